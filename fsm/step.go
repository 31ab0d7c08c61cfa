package fsm

import (
	"errors"
	"fmt"
	"time"
)

func (a *Agent) updateInFull(dt time.Duration) error {
	if err := a.begin(); err != nil {
		return err
	}
	a.update(dt)
	return a.finish()
}

// FixedUpdate runs the active states' fixed-update actions, in which
// [Agent.Delta] is dt, and handles queued events. It does not move the clock.
func (a *Agent) FixedUpdate(dt time.Duration) error {
	if err := a.begin(); err != nil {
		return err
	}
	a.fixedUpdate(dt)
	return a.finish()
}

// GetActions decides and changes state as Update does, but returns the
// actions, in order, for the caller to [Action.Run].
func (a *Agent) GetActions(dt time.Duration) ([]*Action, error) {
	if err := a.begin(); err != nil {
		return nil, err
	}
	a.collecting, a.careful = true, true
	a.update(dt)
	actions := a.collected
	a.collecting, a.collected = false, nil
	a.takeCare()
	if err := a.finish(); err != nil {
		return nil, err
	}
	return actions, nil
}

// CatchPanics chooses whether a panic in an action, condition or timer becomes
// the step's error. Otherwise it unwinds as usual, and an agent that outlives
// it refuses to step again.
func (a *Agent) CatchPanics(catch bool) {
	a.catchPanics = catch
	a.takeCare()
}

func (a *Agent) takeCare() {
	a.careful = a.collecting || a.catchPanics || a.observers != nil
	a.ready, a.eventful = false, true
}

func (a *Agent) recoverFrom(name string) {
	if cause := recover(); cause != nil {
		a.Fail(fmt.Errorf("%s panicked: %v", name, cause))
	}
}

func (a *Agent) update(dt time.Duration) {
	if len(a.queue) > 0 {
		a.drain()
	}
	if uint64(dt) > uint64(maxClock-a.clock) {
		a.Fail(badStep(dt))
	}
	if a.err != nil {
		return
	}
	a.markUpdated(dt)
	if a.observers != nil {
		a.report(Observation{Kind: Updated, Time: dt})
	}
	if len(a.delayed) > 0 {
		for _, due := range a.takeDue() {
			a.queue = append(a.queue, event{name: due.Event})
		}
	}
	if a.current == nil {
		a.start()
	} else if !a.current.ends {
		a.decide(&a.current.poll)
	}
	a.wrapUp()
}

// finishUpdate takes over from the express path.
func (a *Agent) finishUpdate() error {
	a.wrapUp()
	return a.finish()
}

// wrapUp ends an Update: the global actions, then the queued events.
func (a *Agent) wrapUp() {
	if a.current != nil {
		if global := a.program.root().regular; len(global) > 0 && !a.current.ends {
			a.runPhase(global, RegularPhase, 0)
		}
	}
	if len(a.queue) > 0 {
		a.drain()
	}
}

func badStep(dt time.Duration) error {
	if dt < 0 {
		return fmt.Errorf("dt is %v, but time cannot run backwards", dt)
	}
	return errors.New("the clock would pass the limit of 200 years")
}

func (a *Agent) markUpdated(dt time.Duration) {
	a.clock += dt
	a.dt = dt
	a.tick++
}

// decide fires at most one transition. The states above its source that it
// leaves active, or all of them if none fires, run their regular actions.
func (a *Agent) decide(code *instruction) {
	var t *transition
	if a.observers == nil && !code.missing {
		t = a.execute(code)
	} else {
		t = a.search(func(s *state) []*transition { return s.polled })
	}
	kept := a.current
	if t != nil {
		a.kept = t.source.depth - 1
		a.fire(t)
		for kept != nil && kept.depth > a.kept {
			kept = kept.parent
		}
	}
	a.runDownTo(kept, RegularPhase)
}

// runDownTo runs the regular or the fixed-update actions of s and the states
// around it, outermost first. It reports false if the phase was cut short.
func (a *Agent) runDownTo(s *state, phase Phase) bool {
	if s == nil || s.depth == 0 {
		return true
	}
	list := s.regular
	if phase == FixedUpdatePhase {
		list = s.fixed
	}
	return (s.depth == 1 || a.runDownTo(s.parent, phase)) && (len(list) == 0 || a.runPhase(list, phase, s.id))
}

func (a *Agent) fixedUpdate(dt time.Duration) {
	a.drain()
	if dt < 0 {
		a.Fail(badStep(dt))
	}
	if a.err != nil {
		return
	}
	a.markFixedUpdated(dt)
	if a.observers != nil {
		a.report(Observation{Kind: FixedUpdated, Time: dt})
	}
	if !a.Done() {
		a.runDownTo(a.current, FixedUpdatePhase)
	}
	a.drain()
}

func (a *Agent) markFixedUpdated(dt time.Duration) {
	a.inFixed, a.fixedDt = true, dt
	a.draws++
}

// begin opens a step that the host asked of this agent alone.
func (a *Agent) begin() error {
	if !a.ready {
		return a.beginCarefully()
	}
	a.ready, a.mode, a.spent = false, stepping, spending{}
	return nil
}

func (a *Agent) beginCarefully() error {
	if err := a.checkIdle(); err != nil {
		return err
	}
	a.spent = spending{}
	a.wake()
	if a.observers != nil {
		a.report(Observation{Kind: Began})
	}
	return nil
}

func (a *Agent) checkIdle() error {
	switch {
	case a.mode == idle:
		return nil
	case a.mode != unchecked:
		return a.misuse(errors.New("this call cannot be made inside a step, or after a panic in one"))
	case a.shell == nil:
		return errors.New("an agent must come from New or Spawn")
	}
	return a.shell.Validate()
}

// wake readies the agent for a part in a step.
func (a *Agent) wake() {
	a.ready, a.mode, a.err, a.halted, a.replayed = false, stepping, nil, false, nil
}

// misuse returns an error for a wrong call, which also stops any step.
func (a *Agent) misuse(cause error) error {
	err := fmt.Errorf("machine %q: %w", a.name, cause)
	if a.mode == stepping || a.mode == looking {
		a.Fail(err)
	}
	return err
}

// finish closes a step, once other agents have had their events.
func (a *Agent) finish() error {
	if a.err == nil && !a.careful && !a.hasPending && a.trail == nil && (a.group == nil || a.group.letters == 0) {
		a.mode, a.inFixed = idle, false
		a.arm()
		return nil
	}
	err := a.rest()
	if a.group != nil {
		err = a.group.deliverFor(a, err)
	}
	a.conclude(err)
	return err
}

// end closes a step, and leaves all events for the next.
func (a *Agent) end() error {
	err := a.rest()
	a.conclude(err)
	return err
}

// rest ends the agent's part in a step.
func (a *Agent) rest() error {
	a.settle()
	err := a.err
	if err != nil {
		a.queue = a.queue[:0]
	}
	a.mode, a.err, a.halted, a.trail = idle, nil, false, nil
	return err
}

func (a *Agent) conclude(err error) {
	a.inFixed = false
	if a.observers != nil {
		if err != nil {
			a.report(Observation{Kind: Failed, Text: err.Error()})
		}
		a.report(Observation{Kind: Finished})
	} else if err == nil && !a.ready && a.mode == idle && a.err == nil {
		a.arm()
	}
}
