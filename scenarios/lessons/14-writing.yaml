name: Write your own
about: A kettle shows how a machine is written down, tested and checked.
agents: {Kettle: {}}

blackboard: {heat: 20}

states:
  Idle:
    transitions:
      - {on: switch, to: Boil}
  Boil:
    update: heat += 20
    transitions:
      - {to: Done, when: heat >= 100}
  Done:
    enter: beep
    transitions:
      - {to: Idle, after: 1s, do: heat = 20}

inputs:
  switch: send switch

tests:
  it boils: [send switch, update 5, expect in("Done")]

lesson:
  - say: |-
      A machine is a text file, in YAML. Indenting shows what belongs to what:
      `states:`
      `  Idle:`
      `    transitions: [{on: switch, to: Boil}]`
  - ask: This kettle's file lists the states Idle, Boil and Done, and does not say which is the initial one. Where does it start?
    choices: [Idle, Boil, nowhere]
    answer: Idle
    hint: The small dot in the diagram points at it.
    because: "The first state is the initial one, unless a line such as `initial: Boil` names another."
  - say: |-
      Read this state, then press `1` and `u` until the kettle is Done.
      `  Boil:`
      `    update: heat += 20`
      `    transitions: [{to: Done, when: heat >= 100}]`
    setup: update
    hint: Press `1` once, then `u` five times.
    until: in("Done")
    solution: [send switch, update 5]
    because: "A state's actions go under `enter`, `update`, `fixed_update` and `exit`. Keys are declared at the top of the file: `blackboard: {heat: 20}`."
  - ask: "Done should go back to Idle once it has been active for a second. What completes `{to: Idle, ...}`?"
    choices: ["on: 1s", "after: 1s", "when: 1s"]
    answer: "after: 1s"
    hint: One of them takes an event, one a condition, and one a time.
    because: "A transition has `to` for its target, `on` for an event, `when` for a condition, `after` and `for` for timers, and `do` for its actions."
  - say: "The file says `{to: Idle, after: 1s, do: heat = 20}`. Press `n` to see it fire."
    hint: The key `n` runs on to the next change of state.
    until: in("Idle") and heat == 20
    solution: next
    because: You have now seen the whole of this machine written down.
  - ask: "A test is a list of commands, like those that you typed after `:`. Which command ends the test `[send switch, update 5, ...]` well?"
    choices: [expect in("Done"), goto Done]
    answer: expect in("Done")
    hint: A test should look at the machine, and not push it.
    because: Expect fails unless its condition is true. `fsmdbg test FILE` runs the tests in a file, and `fsmdbg check FILE` finds mistakes such as a state with no way in.
  - say: >-
      Your turn. Quit with `q`, run `fsmdbg new mine.yaml`, then `fsmdbg mine.yaml`.
      Press `E` there to edit it, and add a state. Each time you save, the run is
      replayed on your new machine. Have fun!
