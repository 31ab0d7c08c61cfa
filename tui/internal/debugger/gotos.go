package debugger

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// Gotos forecasts the gotos in the Update and FixedUpdate actions of the
// selected agent's active states. They lead out of a state as transitions do.
func (d *Debugger) Gotos() []Way {
	return d.cache.gotos.get(d.version, func() []Way {
		def, a := d.definitions[d.selected], d.atCursor().agents[d.selected]
		leaf := Leaf(a)
		active := slices.DeleteFunc(d.jumps(), func(j Jump) bool {
			return leaf == 0 || a.Done() || j.Phase != fsm.RegularPhase && j.Phase != fsm.FixedUpdatePhase || !Within(def, leaf, j.From)
		})
		if len(active) == 0 {
			return nil
		}
		ways, _ := d.explain(func(*fsm.TransitionInfo) bool { return false }, active)
		return ways
	})
}

// jumps is a fresh copy of the selected agent's [Jumps].
func (d *Debugger) jumps() []Jump {
	def := d.definitions[d.selected]
	found, ok := d.cache.jumps[def]
	if !ok {
		if found = Jumps(def); d.cache.jumps == nil {
			d.cache.jumps = map[*fsm.Definition][]Jump{}
		}
		d.cache.jumps[def] = found
	}
	return slices.Clone(found)
}
