package fsm

import (
	"slices"
	"time"
)

// Most steps of a game are dull: nothing observes them, nothing is queued, and
// at most one transition fires. While an agent is ready for such a step, Update
// and Send take an express path on what was worked out for its active state.
// Anything more marks the step as eventful, and the general code finishes it.

// express is what a leaf state has worked out, with its ancestors' share included.
type express struct {
	poll      *instruction   // chooses among the transitions that an Update tests
	steady    []func(*Agent) // the regular actions, outermost first
	hasGlobal bool
	// reactions lists every event that some transition waits for, unless there
	// are too many to scan.
	allEvents bool
	reactions []reaction
}

// reaction is what an event does in a state. Its transition is nil unless that
// fires for certain.
type reaction struct {
	event      string
	transition *transition
}

// Past these, a state leaves the work to the general code.
const (
	maxReactions  = 8
	maxSteady     = 32
	maxSteadyCost = 1000 // too little to count towards maxNodes
)

// arm decides, after a step, whether the next may take the express path.
func (a *Agent) arm() {
	a.horizon = maxClock
	if len(a.delayed) > 0 {
		a.horizon = a.delayed[0].Due - 1
	}
	a.ready = !a.careful && len(a.queue) == 0 && a.current != nil && a.current.poll != nil && a.horizon >= a.clock &&
		(a.group == nil || a.group.letters == 0)
}

// Update advances the clock by dt and takes one step. With no active state it
// enters the initial one. Otherwise it fires the first transition that can
// fire, any-state ones first, or if none can, runs the active states' regular
// actions. Then it runs the global actions and handles queued events.
func (a *Agent) Update(dt time.Duration) error {
	if !a.ready || uint64(dt) > uint64(a.horizon-a.clock) {
		return a.updateInFull(dt)
	}
	a.markUpdated(dt)
	s := a.current
	a.spent = spending{}
	if in := s.poll.skim(a.board.slots); in != chooseNothing {
		a.ready, a.mode = false, stepping
		a.decide(in)
		return a.finishUpdate()
	}
	a.ready, a.mode, a.inPhase, a.eventful = false, stepping, true, s.hasGlobal
	for _, run := range s.steady {
		if run(a); a.halted {
			break
		}
	}
	if a.eventful {
		a.endPhase()
		return a.finishUpdate()
	}
	a.ready, a.mode, a.inPhase, a.eventful = true, idle, false, false
	return nil
}

// Send tests the transitions that wait for the event, after entering the
// machine if no state is active. An event that nothing takes is dropped, which
// is no error. From an action, Send queues the event for later in the same step.
func (a *Agent) Send(event string) error {
	if !a.ready || !a.current.allEvents {
		return a.sendInFull(event)
	}
	var t *transition
	for i := 0; t == nil; i++ {
		reactions := a.current.reactions
		if i >= len(reactions) {
			a.draws++
			return nil
		}
		if r := &reactions[i]; r.event == event {
			if t = r.transition; t == nil {
				return a.sendInFull(event)
			}
		}
	}
	a.draws++
	if t.hop {
		a.markArrived(t.target)
		return nil
	}
	a.ready, a.mode, a.spent = false, stepping, spending{events: 1}
	a.fire(t)
	a.drain()
	return a.finish()
}

// linkExpress prepares the leaves under s, given what the states above add.
func (p *program) linkExpress(s *state, above inheritance, flat *flattener) {
	root := p.root()
	if s != root {
		above = above.with(s, flat)
	}
	for _, child := range s.children {
		p.linkExpress(child, above, flat)
	}
	if len(s.children) > 0 || s == root || s.ends {
		return
	}
	s.poll, s.hasGlobal = flat.choice(root.polled, above.poll), len(root.regular) > 0
	s.steady = steadyFuncs(above.regular)
	if len(root.awaited.events) <= maxReactions {
		s.reactions = reactionsOf(root, above.reactions)
		s.allEvents = len(s.reactions) <= maxReactions
	}
}

// inheritance is what a state passes down. Its lists stop growing once they
// are too long to be used.
type inheritance struct {
	poll      *instruction
	regular   []*Action
	reactions []reaction
}

func (above inheritance) with(s *state, flat *flattener) inheritance {
	above.poll = flat.choice(s.polled, above.poll)
	if len(above.regular) <= maxSteady {
		above.regular = slices.Concat(above.regular, s.regular)
	}
	above.reactions = reactionsOf(s, above.reactions)
	return above
}

// reactionsOf puts a state's reactions before those that are tested later.
func reactionsOf(s *state, later []reaction) []reaction {
	if len(later) > maxReactions {
		return later
	}
	var all []reaction
	for i, event := range s.awaited.events {
		t := s.awaited.transitions[i][0]
		if t.condition != nil || t.waits() {
			t = nil
		}
		all = append(all, reaction{event, t})
	}
	return append(all, later...)
}

func steadyFuncs(regular []*Action) []func(*Agent) {
	general := []func(*Agent){func(a *Agent) {
		a.kept, a.eventful = a.current.depth, true
		a.runRegular()
	}}
	if len(regular) > maxSteady {
		return general
	}
	var funcs []func(*Agent)
	for _, act := range regular {
		switch {
		case act.facts.Cost > maxSteadyCost:
			return general
		case act.run == nil:
			funcs = append(funcs, func(a *Agent) { a.runCarefully(act, site{}) })
		default:
			funcs = append(funcs, act.run)
		}
	}
	return funcs
}

// isHop reports whether all that a transition does is to swap one leaf for a
// sibling, with no action to run and nothing to record.
func (t *transition) isHop() bool {
	from, to := t.source, t.target
	return to != nil && to.parent == from.parent && !to.final && to.history == NoHistory &&
		len(from.children)+len(to.children)+len(from.exit)+len(t.actions)+len(to.entry)+len(to.holds) == 0
}
