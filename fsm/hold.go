package fsm

import (
	"sort"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/model"
)

// notHeld marks a For timer that is not counting.
const notHeld time.Duration = -1

func (a *Agent) timeHeld(t *transition) time.Duration {
	if since := a.held[t.hold]; since != notHeld {
		return a.clock - since
	}
	return 0
}

// hold notes that a For timer's condition holds, and returns for how long it has.
func (a *Agent) hold(t *transition) time.Duration {
	a.timersRead[t.hold] = a.round
	if a.held[t.hold] == notHeld {
		a.held[t.hold] = a.clock
	}
	return a.clock - a.held[t.hold]
}

// release notes that a For timer's condition does not hold.
func (a *Agent) release(t *transition) { a.timersRead[t.hold], a.held[t.hold] = a.round, notHeld }

func (a *Agent) markTested(t *transition, verdict Verdict) {
	switch {
	case t.hold < 0:
	case verdict == NotMet:
		a.held[t.hold] = notHeld
	case (verdict == Holding || verdict == Ready) && a.held[t.hold] == notHeld:
		a.held[t.hold] = a.clock
	}
}

// keepForTimers reads the conditions with a For timer that an Update's tests did
// not, so that a timer restarts whenever its condition turns false. It leaves out
// those of the states that the winners are about to exit.
func (a *Agent) keepForTimers(winners []model.Pick) {
	a.indexes = a.indexes[:0]
	for _, winner := range winners {
		if winner.Domain != model.NoDomain {
			a.indexes = append(a.indexes, winner.Domain)
		}
	}
	for _, p := range a.places {
		if !p.active {
			continue
		}
		for _, t := range p.state.holds {
			if a.timersRead[t.hold] != a.round && !a.program.liesInside(p.state, a.indexes) {
				a.keepForTimer(t)
			}
		}
	}
}

// liesInside reports whether s is nested in one of some states, which are in
// the order written and not in each other.
func (p *program) liesInside(s *state, states []int) bool {
	i := sort.Search(len(states), func(i int) bool { return p.states[states[i]].end > s.id })
	return i < len(states) && states[i] < int(s.id)
}

func (a *Agent) keepForTimer(t *transition) {
	holds := t.condition == nil || a.holdsQuietly(t)
	if counting := a.held[t.hold] != notHeld; holds == counting {
		return
	}
	verdict := NotMet
	if holds {
		verdict = Holding
	}
	a.report(Observation{Kind: Timed, Index: int(t.id), Text: t.name, Verdict: verdict})
	a.markTested(t, verdict)
}

// holdsQuietly treats an error or a panic as false, since an earlier transition
// may exist to guard against that failure.
func (a *Agent) holdsQuietly(t *transition) (holds bool) {
	if end := a.compareSlots(t.guard); end.op.ends() {
		return end.op == opFire
	}
	nodes := a.spent.nodes
	_ = a.inspect(func() {
		defer func() { nodes = a.spent.nodes }()
		defer a.recoverFrom(t.name)
		a.spent.nodes = nodes
		holds = a.holdsGuard(t)
	})
	a.spent.nodes = nodes
	if nodes > maxNodes {
		a.Fail(tooManyNodes("condition", t.condition.name()))
	}
	return holds
}
