name: Rules and find
about: An airlock passes its tests, and a search still manages to open both doors.
agents: {Airlock: {}}

dt: 1s
fixed_dt: 1s
blackboard: {inner: false, outer: false}
sensors: []
states:
  Full:
    transitions:
      - {name: inner, on: inner, do: inner = not inner}
      - {name: drain, on: pump, to: Drain, when: not inner}
  Drain:
    transitions:
      - {name: knock, on: inner, do: inner = not inner}
      - {name: drained, to: Empty, after: 1s}
  Empty:
    transitions:
      - {name: outer, on: outer, do: outer = not outer}
      - {name: fill, on: pump, to: Full, when: not outer}

inputs: {inner: send inner, outer: send outer, pump: send pump}

rules:
  one door at a time: not (inner and outer)

lesson:
  - say: >-
      In this airlock, `1` and `2` work the inner and outer doors, which changes no state,
      and `3` the pump. Go outside: press `3`, then `n` to wait until the air is out,
      and then `2`.
    setup: update
    hint: The pump runs only while the inner door is shut. The outer door works only in Empty.
    by: send outer
    explore: true
    until: outer and not inner
    solution: [send pump, next, send outer]
    because: That is how it is meant to be used, and a test would try just that. But a test tries only what its author thought of.
  - ask: >-
      A rule says what must hold after every step, whatever anyone presses. Which rule says
      that the two doors are never open together?
    setup: [send outer, send pump]
    explore: true
    choices: [not inner, not (inner and outer), inner or outer]
    answer: not (inner and outer)
    hint: It must be true with both shut, and with just one open.
    because: "This file has it, under `rules`. The debugger reads it after each step, and stops you if it is false."
  - say: >-
      Can the rule be broken? Let the debugger try every order of keys. Press `:`, type
      `find inner and outer` and press `enter`.
    hint: The command find takes a condition, and searches for the fewest moves that make it true.
    by: find
    until: inner and outer
    solution: find inner and outer
    because: It found the fewest moves, not counting waits, and has run them. The top line says that the rule is broken, and the Log shows how.
  - ask: Go back with the `left` arrow, and watch inner in the Blackboard pane. In which state was the inner door opened?
    explore: true
    choices: [Full, Drain, Empty]
    answer: Drain
    hint: Stop where inner goes from false to true, and read the top line.
    because: The transition knock works the door while the air is on its way out. Nobody would think of testing that, but a player would do it.
  - say: >-
      Fix the airlock. After each change, a search tries to break the rule. Select a state, press `m`
      for the menu and `T` for its transitions, and delete the one that is to blame.
    hint: >-
      Delete knock: with `◆` on Drain, press `m`, `T`, `1` and `d`.
    build:
      file: airlock-1.yaml
      diagram: true
      starter: |
        blackboard: {inner: false, outer: false}
        states:
          Full:
            transitions:
              - {name: inner, on: inner, do: inner = not inner}
              - {name: drain, on: pump, to: Drain, when: not inner}
          Drain:
            transitions:
              - {name: knock, on: inner, do: inner = not inner}
              - {name: drained, to: Empty, after: 1s}
          Empty:
            transitions:
              - {name: outer, on: outer, do: outer = not outer}
              - {name: fill, on: pump, to: Full, when: not outer}

        inputs: {inner: send inner, outer: send outer, pump: send pump}

        rules:
          one door at a time: not (inner and outer)
      solution: |
        blackboard: {inner: false, outer: false}
        states:
          Full:
            transitions:
              - {name: inner, on: inner, do: inner = not inner}
              - {name: drain, on: pump, to: Drain, when: not inner}
          Drain:
            transitions:
              - {name: drained, to: Empty, after: 1s}
          Empty:
            transitions:
              - {name: outer, on: outer, do: outer = not outer}
              - {name: fill, on: pump, to: Full, when: not outer}

        inputs: {inner: send inner, outer: send outer, pump: send pump}

        rules:
          one door at a time: not (inner and outer)

        tests:
          the way out: [send inner, expect inner, send inner, send pump, frame 10, send outer, expect outer]
          the way in: [send pump, frame 10, send outer, send outer, send pump, send inner, expect inner]
    because: >-
      The search has tried every state that the keys can reach, so this is a proof. To see
      it, type `:find inner and outer` again. `fsmdbg verify FILE` does this for every rule.
  - say: >-
      Now a new feature: the event abort must bring the airlock back to Full, from Drain and
      from Empty. Add it, and keep the rule.
    hint: >-
      Add a transition to Full from each, with `m` and `t`. In Empty the outer door may be open, so
      shut it on the way: `abort do outer = false`.
    build:
      file: airlock-2.yaml
      diagram: true
      solution: |
        blackboard: {inner: false, outer: false}
        states:
          Full:
            transitions:
              - {name: inner, on: inner, do: inner = not inner}
              - {name: drain, on: pump, to: Drain, when: not inner}
          Drain:
            transitions:
              - {name: abort, on: abort, to: Full}
              - {name: drained, to: Empty, after: 1s}
          Empty:
            transitions:
              - {name: outer, on: outer, do: outer = not outer}
              - {name: fill, on: pump, to: Full, when: not outer}
              - {name: rescue, on: abort, to: Full, do: outer = false}

        inputs: {inner: send inner, outer: send outer, pump: send pump}

        rules:
          one door at a time: not (inner and outer)

        tests:
          the way out: [send inner, expect inner, send inner, send pump, frame 10, send outer, expect outer]
          the way in: [send pump, frame 10, send outer, send outer, send pump, send inner, expect inner]
          abort while draining: [send pump, send abort, expect in("Full")]
          abort when empty: [send pump, frame 10, send abort, expect in("Full")]
          abort with the door open: [send pump, frame 10, send outer, send abort, expect in("Full")]
    because: The rule was written before abort existed, and still guards it. Tests show that good things can happen, and rules that bad things cannot.
