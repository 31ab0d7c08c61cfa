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
	poll      instruction  // chooses among the transitions that an Update tests
	steady    func(*Agent) // the regular actions, outermost first
	reactions []reaction   // in the order that their transitions are tested
	allEvents bool         // false if there are too many reactions to scan
}

// reaction is what an event does in a state. Its transition is nil unless that
// fires for certain.
type reaction struct {
	event      string
	transition *transition
	hop        *state // the transition's own, kept here to save a load
}

// Past these, a state leaves the work to the general code.
const (
	maxReactions = 8
	maxSteady    = 32
)

// triflingCost is too little to be worth counting towards maxNodes.
const triflingCost = 1000

// arm decides, after a step, whether the next may take the express path.
func (a *Agent) arm() {
	a.horizon = maxClock
	if len(a.delayed) > 0 {
		a.horizon = a.delayed[0].Due - 1
	}
	a.ready = !a.careful && len(a.queue) == 0 && a.current != nil && !a.current.ends && a.horizon >= a.clock &&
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
	if in := s.poll.skim(a.board.slots); !in.quiet {
		return a.updateFrom(in)
	}
	a.spent = spending{}
	a.ready, a.mode, a.inPhase, a.eventful = false, stepping, true, false
	if s.steady(a); a.eventful {
		a.endPhase()
		return a.finishUpdate()
	}
	a.ready, a.mode, a.inPhase, a.eventful = true, idle, false, false
	return nil
}

// updateFrom goes on with an express Update whose code stopped at in.
func (a *Agent) updateFrom(in *instruction) error {
	if in.hop != nil {
		a.markArrived(in.hop)
		return nil
	}
	a.ready, a.mode, a.spent = false, stepping, spending{}
	if t := in.transition; in.yes == nil && t != nil && t.source.depth <= 1 {
		a.fire(t) // no state is above its source, to run regular actions
	} else {
		a.decide(in)
	}
	return a.finishUpdate()
}

// Send tests the transitions that wait for the event, after entering the
// machine if no state is active. An event that nothing takes is dropped, which
// is no error. From an action, Send queues the event for later in the same step.
func (a *Agent) Send(event string) error {
	if !a.ready || !a.current.allEvents {
		return a.sendInFull(event)
	}
	for reactions := a.current.reactions; len(reactions) > 0; reactions = reactions[1:] {
		r := &reactions[0]
		if r.event != event {
			continue
		}
		if r.hop == nil {
			return a.react(r)
		}
		a.markArrived(r.hop)
		break
	}
	a.draws++
	return nil
}

// react goes on with an express Send that has more to do than hop.
func (a *Agent) react(r *reaction) error {
	if r.transition == nil {
		return a.sendInFull(r.event)
	}
	a.ready, a.mode, a.spent = false, stepping, spending{events: 1}
	a.draws++
	if a.fire(r.transition); len(a.queue) > 0 {
		a.drain()
	}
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
	s.poll = *flat.choice(root.polled, above.poll)
	s.steady = steadyFunc(above.regular)
	if regular := s.steady; len(root.regular) > 0 {
		s.steady = func(a *Agent) { regular(a); a.eventful = true }
	}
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
		r := reaction{event: event}
		if t := s.awaited.transitions[i][0]; t.condition == nil && !t.waits() {
			r.transition, r.hop = t, t.hop
		}
		all = append(all, r)
	}
	return append(all, later...)
}

// steadyFunc joins regular actions into one func.
func steadyFunc(regular []*Action) func(*Agent) {
	switch {
	case len(regular) > maxSteady:
		return func(a *Agent) {
			a.eventful = true
			a.runDownTo(a.current, RegularPhase)
		}
	case len(regular) == 1 && regular[0].run != nil && regular[0].facts.Cost < triflingCost:
		return regular[0].run
	}
	return func(a *Agent) { a.runActions(regular, site{}) }
}

// isHop reports whether all that a transition does is to swap one leaf for a
// sibling, with no action to run and nothing to record.
func (t *transition) isHop() bool {
	from, to := t.source, t.target
	return to != nil && to.parent == from.parent && !to.final && to.history == NoHistory &&
		len(from.children)+len(to.children)+len(from.exit)+len(t.actions)+len(to.entry)+len(to.holds) == 0
}
