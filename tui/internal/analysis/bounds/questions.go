package bounds

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// summary is what many questions need to know of a solved machine.
type summary struct {
	// anyTime holds between any two steps.
	anyTime env
	// passing lists the points at which a step may pass through a leaf.
	passing []point
}

func (m *machine) summarize() *summary {
	if m.summary == nil {
		isPassing := func(p point) bool { return p.leaf != 0 && (p.jump != 0 || p.phase == updating && m.def.Settle) }
		m.summary = &summary{m.joinedInside(0), lists.Filter(m.points, isPassing)}
	}
	return m.summary
}

// joinedInside gives the values between steps while a state is active.
func (m *machine) joinedInside(state int) (joined env) {
	for _, leaf := range m.leaves {
		if m.rules.Contains(state, leaf) {
			joined = m.either(joined, m.between(leaf))
		}
	}
	return joined
}

// Interval gives the lowest and highest values that a key with a number may have
// between steps while a state is active. State 0 stands for any time.
func (r *Result) Interval(agent, state int, key string) (low, high float64) {
	if r == nil {
		return -largest, largest
	}
	m := r.machines[agent]
	e := m.summarize().anyTime
	if state > 0 {
		e = m.joinedInside(state)
	}
	var all value
	if e != nil {
		all = m.reader(unknownLeaf, m.anyDt).name(key, e)
	}
	switch all.kind {
	case nothing:
		return largest, -largest
	case number:
		return all.low, all.high
	}
	return -largest, largest
}

// MayBe reports whether a condition may have that value after a step. One that
// cannot be evaluated counts as false. A condition that names a state is also
// read wherever a step may pass through one. With started, the time before an
// agent's first state is left out.
func (r *Result) MayBe(agent int, condition *syntax.Node, want, started bool) bool {
	if r == nil {
		return true
	}
	m := r.machines[agent]
	if condition.Kind == syntax.And && !want {
		// Each part may be settled by a different region.
		if !slices.ContainsFunc(condition.Args, func(part *syntax.Node) bool { return r.MayBe(agent, part, false, started) }) {
			return false
		}
	}
	mayBeAt := func(p point) bool { return m.mayBe(p.leaf, m.load(p), condition, want) }
	if (!started || m.leavesMachine) && mayBeAt(point{}) {
		return true
	}
	named := condition.Effects().States
	for _, state := range m.statesToRead(condition, named, want) {
		if !m.inEveryConfiguration(state, func(leaf int) bool { return !mayBeAt(point{leaf: leaf}) }) {
			return true
		}
	}
	return len(named) > 0 && slices.ContainsFunc(m.summarize().passing, mayBeAt)
}

// statesToRead gives the states in whose leaves a condition may have that value. All
// the leaves outside those that it names are alike to it, so one reading of their joined
// values often settles them. Many rules in a large machine would otherwise take long.
func (m *machine) statesToRead(condition *syntax.Node, named []*syntax.Node, want bool) (states []int) {
	everywhere := []int{0}
	for _, arg := range named {
		name, _ := arg.AsText()
		states = append(states, m.stateByName[name]) // 0, the whole machine, if the name is computed
	}
	if m.hasRegions[0] || slices.Contains(states, 0) {
		return everywhere
	}
	const outsideThem = 0 // the leaf with which no state is active
	if m.mayBe(outsideThem, m.summarize().anyTime, condition, want) {
		return everywhere
	}
	return states
}

// Always reports whether a condition is true whenever an innermost state is
// active between steps, provided that the pinned keys have those values.
func (r *Result) Always(agent, leaf int, condition *syntax.Node, pinned map[string]any) bool {
	if r == nil {
		return false
	}
	m := r.machines[agent]
	e := m.between(leaf)
	for name, concrete := range pinned {
		k := m.key(name)
		if k.slot != noSlot {
			e = m.with(e, k.slot, m.texts.setOf(concrete)) // no difference with a sensor is known between steps
		} else if !k.unknown {
			m.keys[name] = key{slot: noSlot, fixed: m.texts.setOf(concrete)}
			defer func() { m.keys[name] = k }()
		}
	}
	return !m.mayBe(leaf, e, condition, false)
}

// InEveryConfiguration reports whether, at any time that the agent is in some
// state between steps, at least one of its innermost states passes the test.
func (r *Result) InEveryConfiguration(agent int, test func(leaf int) bool) bool {
	return r != nil && r.machines[agent].inEveryConfiguration(0, test)
}

func (m *machine) inEveryConfiguration(state int, test func(leaf int) bool) bool {
	passes := func(inner int) bool { return m.inEveryConfiguration(inner, test) }
	children := m.rules.Children(state)
	switch {
	case m.rules.IsParallel(state):
		return slices.ContainsFunc(m.rules.Regions(state), passes)
	case len(children) > 0 || state == 0:
		return !slices.ContainsFunc(children, func(child int) bool { return !passes(child) })
	}
	return m.tables[point{leaf: state}] == nil || test(state)
}

func (m *machine) mayBe(leaf int, e env, condition *syntax.Node, want bool) bool {
	if e == nil {
		return false
	}
	r := m.reader(leaf, m.anyDt)
	yes, no := r.split(condition, e)
	if want {
		return yes != nil
	}
	return no != nil || r.mayFail
}
