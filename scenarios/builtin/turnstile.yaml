name: Turnstile
about: A coin unlocks it, and a push lets one person through.
blackboard: {coins: 0, people: 0}
states:
  Locked:
    transitions:
      - {name: pay, on: coin, to: Unlocked, do: coins += 1}
  Unlocked:
    transitions:
      - {name: pass, on: push, to: Locked, do: people += 1}
inputs:
  coin: send coin
  push: send push
tests:
  a coin lets one through: [send coin, send push, send push, expect people == 1]
