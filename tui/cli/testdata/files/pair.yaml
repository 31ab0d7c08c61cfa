shared: {yard: {values: {noise: 0}}}
parent: yard
blackboard: {barks: 0}
actions: {bark: [barks += 1, noise += 1, 'log("woof {barks}")']}
agents: {rex: , fido: , spot: {initial: Asleep}}
states:
  Awake:
    transitions:
      - {on: knock, do: [bark, 'tell("fido", "woof")', 'tell("spot", "woof", 200ms)']}
      - {on: woof, do: bark}
  Asleep:
    transitions: [{on: woof, to: Awake}, {when: noise > 5, to: Awake}]
