package debugger

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// Gotos forecasts those of the jumps that the selected agent's active states
// could take in their Update or FixedUpdate actions. Jumps come from [Jumps].
func (d *Debugger) Gotos(jumps []Jump) []Way {
	def, a := d.definitions[d.selected], d.atCursor().agents[d.selected]
	leaf := Leaf(a)
	active := slices.DeleteFunc(slices.Clone(jumps), func(j Jump) bool {
		return leaf == 0 || a.Done() || j.Phase != fsm.RegularPhase && j.Phase != fsm.FixedUpdatePhase || !Within(def, leaf, j.From)
	})
	if len(active) == 0 {
		return nil
	}
	ways, _ := d.explain(func(*fsm.TransitionInfo) bool { return false }, active)
	return ways
}
