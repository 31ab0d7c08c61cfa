name: Castle
dt: 1/60
seed: 7
shared:
  world: {values: {alarm: false, player: {x: 30}}}
parent: world
blackboard: {hp: 100, route: [1, 2.5, "007"]}
actions:
  panic:
    - {if: hp < 25, do: goto("Flee"), else: hp -= random() * 9}
any:
  - {name: die, to: Dead, when: hp <= 0}
states:
  On duty:
    update: panic
    initial: Walk
    states:
      Resume: {history: deep, initial: Look}
      Walk:
        transitions:
          - {to: Look, after: 0.1}
          - {on: [hit, kick], do: hp -= 10}
      Look:
        accept: true
        transitions:
          - {to: Walk, when: chance(0.5), for: 20ms}
          - {name: finish, on: bell, to: Done}
          - {on: quit, exit_machine: true}
      Done: {final: true}
  Flee:
    transitions: {to: Resume, after: 50ms, do: [hp = 60, alarm = true]}
  Dead: {final: true}
machines:
  thief:
    states:
      Walk: {transitions: {to: Flee, when: alarm}}
      Flee:
agents:
  south: {blackboard: {hp: 40}}
  robin: {machine: thief, parent: world}
  north: {initial: Flee}
