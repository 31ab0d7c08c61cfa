# A state machine to make your own. Open it with fsmdbg, leave it open, and
# edit: each time you save, your run is replayed on the new machine.
name: Lamp
about: A lamp on a battery. It switches itself off when the battery runs out.

# What the machine knows. Conditions read these values and actions change them.
blackboard:
  charge: 10

# The machine is in one state at a time, and starts in the first.
states:
  Dark:
    about: Off, and charging.
    update: charge = min(charge + 1, 10) # runs on every Update in this state
    transitions:
      - name: switch on
        on: press # waits for this event...
        when: charge > 0 # ...and takes it only if this holds
        to: Lit

  Lit:
    about: On, and using up the battery.
    enter: log("Click!") # runs once, on the way in
    update: charge -= 1
    transitions:
      - {name: switch off, on: press, to: Dark}
      # With no event to wait for, a transition is tested on every Update.
      - {name: run down, when: charge <= 0, to: Dark}

# Commands on the keys 1 to 9.
inputs:
  press: send press
  drain: set charge 0

# "fsmdbg test FILE" runs these.
tests:
  lights when pressed:
    - update
    - send press
    - expect in("Lit")
  goes dark when the battery is flat:
    - send press
    - update 11
    - expect in("Dark") and charge == 0
