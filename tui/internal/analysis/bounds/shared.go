package bounds

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// Every leaf tests the transitions of the states around it, so a machine with many
// any-state transitions would cost their number times that of its leaves. Where that
// product is large, leaves with the same values and exit actions share one test.
// The test then cannot tell which of them is active, which only matters to in() and NoReenter.

// minSharedTests is the product from which a state's transitions are shared.
const minSharedTests = 10_000

// sharedTransitions are those of one state.
type sharedTransitions struct {
	// staying have no target. They end in the leaf that tested them, so each leaf still tests these.
	staying, leaving []int
}

// sharedTest is all that testing a state's transitions depends on, but for the values.
type sharedTest struct {
	state int
	// exits is the innermost state around the leaf that has exit actions.
	exits    int
	phase    phase
	dt       value
	forEvent bool
}

// testOutcome is the values that a test began with, and those with which nothing fired.
type testOutcome struct{ given, rest env }

func (m *machine) findSharedTransitions() {
	if m.hasRegions[0] {
		return
	}
	for state, s := range m.def.States {
		if inside := m.rules.End(state) - state - 1; inside*len(s.Transitions) < minSharedTests {
			continue
		}
		shared := new(sharedTransitions)
		for _, t := range s.Transitions {
			if m.def.Transitions[t].Kind == fsm.Stay {
				shared.staying = append(shared.staying, t)
			} else {
				shared.leaving = append(shared.leaving, t)
			}
		}
		m.shared[state] = shared
	}
}

// testOnce runs a test, unless the last leaf like this one had the same values in this round.
func (m *machine) testOnce(test sharedTest, at point, e env, run func() (rest env)) (rest env) {
	test.phase, test.exits = at.phase, at.leaf
	for test.exits > 0 && len(m.def.States[test.exits].Exit) == 0 {
		test.exits = m.def.States[test.exits].Parent
	}
	m.spend(len(e))
	if last, known := m.lastTests[test]; known && slices.Equal(last.given, e) {
		return last.rest
	}
	rest = run()
	m.lastTests[test] = testOutcome{e, rest}
	return rest
}
