name: Cat
seed: 5
blackboard: {food: 60, distance: 9, wary: false, luck: 0, mood: calm}
any: {name: faint, to: Out, when: food <= 0}
states:
  Stalk:
    update: [distance -= 1, luck = random()]
    transitions:
      - {name: pounce, to: Play, when: distance < 5 and not wary}
      - {name: stretch, to: Stalk, after: 30s}
      - {name: come, to: Play, on: dinner time}
  Play:
    update: food -= 10
    transitions: {name: slink off, to: Stalk, when: food < 25 and wary}
  Out: {final: true}
