package structure

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// Jump is a goto in one of a machine's actions.
type Jump struct {
	// From is the state whose action it is, or the source of the transition.
	From, To int
	// Action is its index in the definition.
	Action int
	Phase  fsm.Phase
	// Transition is -1 unless Phase is [fsm.TransitionPhase].
	Transition int
	// Guards are the conditions of the branches around it, outermost first.
	Guards []*fsm.Condition
}

// Jumps finds every goto whose target is known before the run.
func Jumps(def *fsm.Definition) []Jump {
	f := jumpFinder{def: def, leadsToJump: make([]bool, len(def.Actions))}
	for i, act := range def.Actions {
		f.leadsToJump[i] = len(act.Gotos) > 0 || slices.ContainsFunc(slices.Concat(act.Parts, act.Otherwise), func(part int) bool { return f.leadsToJump[part] })
	}
	if !slices.Contains(f.leadsToJump, true) {
		return nil
	}
	f.states = StatesByName(def)
	for i, s := range def.States {
		for phase, list := range [][]int{fsm.EntryPhase: s.Entry, fsm.RegularPhase: s.Regular, fsm.FixedUpdatePhase: s.FixedUpdate, fsm.ExitPhase: s.Exit} {
			f.search(list, Jump{From: i, Phase: fsm.Phase(phase), Transition: -1}, new(int))
		}
		for _, t := range s.Transitions {
			f.search(def.Transitions[t].Actions, Jump{From: i, Phase: fsm.TransitionPhase, Transition: t}, new(int))
		}
	}
	return f.jumps
}

type jumpFinder struct {
	def         *fsm.Definition
	states      map[string]int
	leadsToJump []bool
	jumps       []Jump
}

// search counts its visits, since shared actions can multiply without limit.
func (f *jumpFinder) search(actions []int, at Jump, visits *int) {
	const maxVisits = 1000
	for _, index := range actions {
		if !f.leadsToJump[index] || *visits > maxVisits {
			continue
		}
		*visits++
		act := &f.def.Actions[index]
		for _, name := range act.Gotos {
			at.To, at.Action = f.states[name], index
			if at.To > 0 {
				f.jumps = append(f.jumps, at)
			}
		}
		then, otherwise := at, at
		if guard := f.def.Condition(act.Condition); guard != nil {
			then.Guards, otherwise.Guards = append(slices.Clip(at.Guards), guard), append(slices.Clip(at.Guards), fsm.Not(guard))
		}
		f.search(act.Parts, then, visits)
		f.search(act.Otherwise, otherwise, visits)
	}
}

// ComputedGotos names the actions that go to a state whose name is computed.
func ComputedGotos(def *fsm.Definition) (names []string) {
	for _, action := range def.Actions {
		if len(action.Gotos) == 0 && action.Tree.IsCall("goto") {
			names = append(names, action.Name)
		}
	}
	return names
}
