name: States and transitions
about: A door is in one state at a time, and events move it along the arrows.
agents: {Door: {}}

states:
  Shut:
    transitions:
      - {name: open, on: open, to: Open}
      - {name: lock, on: lock, to: Locked}
  Open:
    transitions:
      - {name: close, on: close, to: Shut}
  Locked:
    transitions:
      - {name: unlock, on: unlock, to: Shut}

inputs:
  open: send open
  close: send close
  lock: send lock
  unlock: send unlock

lesson:
  - say: >-
      Welcome! A state machine describes a thing that is in one state at a time.
      This one is a door. Each box in the Machine pane is a state that the door
      can be in. You cannot break anything here. Press `enter` to go on.
  - say: The machine has not started yet. Press `u`, for Update, to start it.
    hint: Press the letter `u` on your keyboard.
    until: in("Shut")
    solution: update
    because: >-
      The door is now in Shut, its initial state. The state that a machine is in
      is called the active state. Its box has a heavy line, and the top line names it.
      Press `enter` to go on.
  - say: >-
      Each arrow is a transition: a way from one state to another. These wait for
      an event, which is news from outside. Press `1` to send the event open.
    hint: The door must be Shut when you press `1`. If it is Locked, `4` unlocks it.
    until: in("Open")
    solution: send open
    because: >-
      The transition fired: the door left Shut and entered Open. Each thing that
      you do to a machine is one step of its run, and the Log pane lists them.
  - ask: The door is Open. If the event lock comes now, where does the door end up? Look at the arrows, then press the number of your answer.
    choices: [Locked, Shut, still Open]
    answer: still Open
    hint: Is there an arrow called lock that starts at Open?
    because: Only the arrows that leave the active state count, and lock starts at Shut. See for yourself in the next step.
  - say: Press `3` to send lock, and see what the Log says. Then find a way to get the door Locked.
    hint: Close it first with `2`, then lock it with `3`.
    until: in("Locked")
    solution: [send lock, send close, send lock]
    because: >-
      An event that no arrow takes is dropped, and is not kept for later. That is
      the point of a state machine: this door can never be open and locked at once.
  - say: This debugger can go back in time. Press the `left` arrow key until the door is Open again.
    hint: Each press of `left` goes back one step, and `right` goes forward.
    until: in("Open")
    solution: back 2
    because: So no mistake is final. And if you are ever lost in a lesson, `R` puts everything back as it was when the task began.
  - ask: What is the smallest number of events that takes the door from Locked to Open?
    setup: [send close, send lock]
    choices: [one event, two events, three events]
    answer: two events
    hint: Follow the arrows from Locked, and count them.
    because: No arrow leads straight there, so the way goes through Shut.
  - say: Open the door.
    hint: Unlock it with `4`, then open it with `1`.
    until: in("Open")
    solution: [send unlock, send open]
    because: States, one of them active, and transitions between them. That is a whole state machine. The rest of the course builds on it.
