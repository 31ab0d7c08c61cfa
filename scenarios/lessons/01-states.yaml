name: States
about: A machine is in one state at a time.
states:
  Dark:
    transitions: {on: flip, to: Lit}
  Lit:
    transitions: {on: flip, to: Dark}
inputs:
  flip: send flip
lesson:
  - say: Press u to start the machine.
    until: in("Dark")
    solution: update
  - say: Turn the lamp on.
    hint: Key 1 sends the event flip.
    until: in("Lit")
    solution: send flip
