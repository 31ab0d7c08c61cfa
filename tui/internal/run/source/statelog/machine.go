package statelog

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/conform"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
)

// machine is a definition that agents of a log run.
type machine struct {
	def      *fsm.Definition
	rules    *model.Rules
	template *fsm.Agent
	states   map[string]int

	// Only a machine made of the changes seen has this.
	changes map[change]int

	// Only a model's machine has these.
	checker      *conform.Machine
	modelAgent   string
	standIns     *fsm.Blackboard
	hasForTimers bool
}

func newMachine(template *fsm.Agent) *machine {
	def := definitionOf(template)
	return &machine{def: def, rules: def.Rules(), template: template, states: structure.OrdinaryStatesByName(def)}
}

func seenMachine(k *kind) (*machine, error) {
	template, err := k.build()
	if err != nil {
		return nil, err
	}
	m := newMachine(template)
	m.changes = map[change]int{}
	for i, t := range m.def.Transitions {
		m.changes[change{m.def.States[t.From].Name, m.def.States[t.To].Name, len(t.Events) > 0}] = i
	}
	return m, nil
}

func modelMachine(a *fsm.Agent, checker *conform.Machine) *machine {
	m := newMachine(a)
	m.checker, m.modelAgent, m.standIns = checker, a.Name(), standIns(a)
	m.hasForTimers = slices.ContainsFunc(m.def.Transitions, func(t fsm.TransitionInfo) bool { return t.For != nil })
	return m
}

// landing gives the innermost states to show for a logged state: those that a
// transition enters if they fit, or else the nearest to where the agent is.
func (m *machine) landing(a *fsm.Agent, state int, transitions []int) (leaves []int, byTransition bool) {
	if len(transitions) > 0 {
		t := &m.def.Transitions[transitions[0]]
		leaves = a.Landing(t.From, t.To, t.AlsoTo...)
	} else if a.Leaves() == nil {
		leaves = a.Landing(0, a.Status().Initial)
	}
	if slices.ContainsFunc(leaves, func(leaf int) bool { return m.rules.Contains(state, leaf) }) {
		return leaves, len(transitions) > 0
	}
	from := 0
	for _, leaf := range a.Leaves() {
		if from == 0 || m.rules.Around(leaf, state) > m.rules.Around(from, state) {
			from = leaf
		}
	}
	return a.Landing(from, state), false
}

// changesTo lists, in order, the states to exit and to enter so that some
// innermost states are active. Those inside the domain are entered again, unless
// it is [model.NoDomain]. With no leaves, every state is left.
func (m *machine) changesTo(a *fsm.Agent, leaves []int, domain int) (exits, entries []int) {
	active, wanted := m.withAncestors(a.Leaves()), m.withAncestors(leaves)
	wantedChildren := map[int]int{} // how many, by parent
	for _, state := range wanted {
		wantedChildren[m.def.States[state].Parent]++
	}
	stays := func(state int) bool {
		for ; state > 0; state = m.def.States[state].Parent {
			parent := m.def.States[state].Parent
			if parent == domain {
				return false
			}
			if m.rules.IsParallel(parent) {
				continue
			}
			if count := wantedChildren[parent]; count > 1 || count == 1 && !hasState(wanted, state) {
				return false
			}
		}
		return len(leaves) > 0
	}
	for _, state := range slices.Backward(active) {
		if !stays(state) {
			exits = append(exits, state)
		}
	}
	return exits, lists.Filter(wanted, func(state int) bool { return !hasState(active, state) || !stays(state) })
}

// withAncestors lists some innermost states and all those around them, sorted.
func (m *machine) withAncestors(leaves []int) []int {
	var states []int
	previous := -1
	for _, leaf := range slices.Sorted(slices.Values(leaves)) {
		// Those that contain the previous leaf are listed already.
		start := len(states)
		for state := leaf; state > previous; state = m.def.States[state].Parent {
			states = append(states, state)
		}
		slices.Reverse(states[start:])
		previous = leaf
	}
	return states
}

func hasState(sorted []int, state int) bool {
	_, found := slices.BinarySearch(sorted, state)
	return found
}
