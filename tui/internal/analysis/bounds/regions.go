package bounds

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// Regions affect each other in two ways. What one writes changes the values that
// hold in the others' states. And transitions that fire together have all their
// guards read first, and their lists of actions run in between each other's.

// disturbOthers adds what a piece wrote to the tables of the leaves that may stay active beside it.
func (p *piece) disturbOthers(at point, domain int) {
	if len(p.written) == 0 || !p.hasRegions[0] || at.leaf == 0 {
		return
	}
	p.spend(len(p.leaves))
	for _, leaf := range p.leaves[1:] {
		other := point{leaf: leaf, phase: at.phase}
		exits := domain != model.NoDomain && p.rules.Contains(domain, leaf)
		if leaf == at.leaf || exits || !p.rules.Coexist(leaf, at.leaf) || !overlap(p.load(other), p.before) {
			continue
		}
		for _, end := range p.flow {
			for _, slot := range p.written {
				p.grow(other, slot, end.env[slot])
			}
		}
	}
}

func overlap(e, other env) bool {
	for slot := range e {
		if e[slot].meet(other[slot]).isEmpty() {
			return false
		}
	}
	return e != nil
}

// firing is what a transition may do to those that fire along with it.
type firing struct {
	// wrote has, by slot, the values that it may leave after any of its lists of actions.
	wrote map[int]*growing
	fails bool
}

// runAmongPartners runs a list of actions in a change of state, after whatever
// the transitions that fire along with this one may have done.
func (p *piece) runAmongPartners(actions []int, f flow) flow {
	partners := p.partnersOf(p.transition)
	if len(partners) == 0 {
		return p.run(actions, f)
	}
	f = slices.Clone(f)
	for _, partner := range partners {
		other := &p.firings[partner]
		p.spend(1 + len(other.wrote))
		for i := range f {
			for slot, v := range other.wrote {
				f[i].env = p.with(f[i].env, slot, f[i].env[slot].join(v.value))
			}
		}
		if other.fails {
			for _, at := range slices.Clone(f) {
				f = p.merge(f, path{at.env, failed})
			}
		}
	}
	f = p.run(actions, f)
	p.noteFiring(f)
	return f
}

func (p *piece) noteFiring(f flow) {
	own := &p.firings[p.transition]
	if own.wrote == nil {
		own.wrote = map[int]*growing{}
	}
	for _, at := range f {
		if at.outcome == failed {
			p.set(&own.fails)
		}
		for _, slot := range p.written {
			if own.wrote[slot] == nil {
				own.wrote[slot] = new(growing)
			}
			p.grew = own.wrote[slot].add(at.env[slot], p.slots[slot].limits) || p.grew
		}
	}
}

// noteStrayJumps allows for a transition with no target whose state a partner
// exits: its goto then takes effect somewhere else.
func (p *piece) noteStrayJumps(domain int) {
	if domain != model.NoDomain || len(p.partnersOf(p.transition)) == 0 {
		return
	}
	for _, end := range p.flow {
		if end.outcome > 0 && !slices.Contains(p.strayJumps, end.outcome) {
			p.strayJumps, p.grew = append(p.strayJumps, end.outcome), true
		}
	}
}

// partnersOf lists the transitions that may fire in the same round as one, to some effect.
func (m *machine) partnersOf(transition int) []int {
	if transition == noTransition || !m.hasRegions[0] {
		return nil
	}
	partners, known := m.partners[transition]
	if known {
		return partners
	}
	// Two transitions that run no action cannot affect each other.
	others := m.acting
	if _, acts := slices.BinarySearch(m.acting, transition); acts {
		others = m.allTransitions
	}
	if m.spend(len(others)) {
		partners = lists.Filter(others, func(other int) bool { return m.mayFireTogether(transition, other) })
		m.partners[transition] = partners
	}
	return partners
}

// findActing lists the transitions that may run an action, or enter or exit a state that has a slot.
func (m *machine) findActing() {
	var busy []int
	for state, s := range m.def.States {
		if _, followed := m.stateSlots[state]; followed || len(s.Entry)+len(s.Exit) > 0 {
			busy = append(busy, state)
		}
	}
	for index := range m.def.Transitions {
		acts := len(m.def.Transitions[index].Actions) > 0
		if domain, _ := m.rules.DomainRange(index); domain != model.NoDomain {
			first, _ := slices.BinarySearch(busy, domain)
			acts = acts || first < len(busy) && m.rules.Contains(domain, busy[first])
		}
		if acts {
			m.acting = append(m.acting, index)
		}
		m.allTransitions = append(m.allTransitions, index)
	}
}

func (m *machine) mayFireTogether(transition, other int) bool {
	t, u := &m.def.Transitions[transition], &m.def.Transitions[other]
	if t.From == u.From || t.From == 0 || u.From == 0 || !m.rules.Coexist(t.From, u.From) || !m.hasRegions[m.rules.Around(t.From, u.From)] {
		return false
	}
	_, domain := m.rules.DomainRange(transition)
	_, otherDomain := m.rules.DomainRange(other)
	switch {
	case m.rules.Conflict(model.Pick{Transition: transition, Domain: domain}, model.Pick{Transition: other, Domain: otherDomain}):
		return false
	case !t.NeedsEvent() || !u.NeedsEvent():
		return t.NeedsEvent() == u.NeedsEvent()
	}
	return slices.ContainsFunc(t.Events, u.Takes) || slices.ContainsFunc(u.Events, t.Takes) || familiesOverlap(t.Matching, u.Matching)
}

func familiesOverlap(patterns, others []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return slices.ContainsFunc(others, func(other string) bool {
			return model.Matches(pattern, model.Family(other)) || model.Matches(other, model.Family(pattern))
		})
	})
}
