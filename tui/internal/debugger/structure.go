package debugger

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// leafOf is the innermost active state, or 0.
func leafOf(status fsm.Status) int {
	if len(status.Active) == 0 {
		return 0
	}
	return status.Active[len(status.Active)-1].State
}

// Leaf is an agent's innermost active state, or 0.
func Leaf(a *fsm.Agent) int { return leafOf(a.Status()) }

// landing is the leaf that a first entry into a state leads to.
func landing(def *fsm.Definition, state int) int {
	for range def.States {
		info := &def.States[state]
		next := info.Initial
		if next == 0 && info.History != fsm.NoHistory {
			next = def.States[info.Parent].Initial
		}
		if state == 0 || next == 0 {
			break
		}
		state = next
	}
	return state
}

// Within reports whether state is outer or lies inside it.
func Within(def *fsm.Definition, state, outer int) bool {
	for state > outer {
		state = def.States[state].Parent
	}
	return state == outer
}

// candidates lists the transitions of a leaf and the states round it, in the
// order that they are tested.
func candidates(def *fsm.Definition, leaf int) []int {
	if leaf == 0 || def.States[leaf].Final && def.States[leaf].Parent == 0 {
		return nil
	}
	all := slices.Clone(def.States[0].Transitions)
	for s := leaf; s > 0; s = def.States[s].Parent {
		all = append(all, def.States[s].Transitions...)
	}
	return all
}

// HasAccepting reports whether a machine has an accepting state, and so passes judgement on tapes.
func HasAccepting(def *fsm.Definition) bool {
	return slices.ContainsFunc(def.States, func(s fsm.StateInfo) bool { return s.Accept })
}

// Ends names where a transition starts and where it leads.
func Ends(def *fsm.Definition, transition int) (from, to string) {
	t := &def.Transitions[transition]
	from, to = sourceName(def, t.From), "("+string(t.Kind)+")"
	if t.Kind == fsm.ToTarget {
		to = def.States[t.To].Name
	}
	return from, to
}

func sourceName(def *fsm.Definition, state int) string {
	if state == 0 {
		return "any"
	}
	return def.States[state].Name
}

// StateIndex finds a state by name, or gives 0.
func StateIndex(def *fsm.Definition, name string) int {
	return slices.IndexFunc(def.States[1:], func(s fsm.StateInfo) bool { return s.Name == name }) + 1
}

func stateNames(def *fsm.Definition) []string {
	var names []string
	for _, s := range def.States[1:] {
		names = append(names, s.Name)
	}
	return names
}

func transitionNames(def *fsm.Definition) []string {
	var names []string
	for _, t := range def.Transitions {
		names = append(names, t.Name)
	}
	return names
}

func eventNames(def *fsm.Definition) []string {
	var names []string
	for _, t := range def.Transitions {
		names = append(names, t.Events...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ownerOf is the nearest board that has the key, or nil.
func ownerOf(b *fsm.Blackboard, key string) *fsm.Blackboard {
	for ; b != nil; b = b.Parent() {
		if _, ok := b.GetValueLocal(key); ok {
			break
		}
	}
	return b
}

// Values returns every key that an agent can see.
func Values(a *fsm.Agent) map[string]any {
	values := map[string]any{}
	for b := a.Blackboard(); b != nil; b = b.Parent() {
		for _, key := range b.Keys() {
			if _, shadowed := values[key]; !shadowed {
				values[key], _ = b.GetValueLocal(key)
			}
		}
	}
	return values
}

// Jump is a goto in one of a machine's actions.
type Jump struct {
	// From is the state whose action it is, or the source of the transition.
	From, To int
	// Action is its index in the definition.
	Action int
	Phase  fsm.Phase
	// Transition is -1 unless Phase is [fsm.TransitionPhase].
	Transition int
	// Guards are the conditions of the branches round it, outermost first.
	Guards []*fsm.Condition
}

func (j *Jump) site() actionSite {
	if j.Phase == fsm.TransitionPhase {
		return actionSite{j.Action, j.Transition, j.Phase}
	}
	return actionSite{j.Action, j.From, j.Phase}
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
	f.states = map[string]int{}
	for i, s := range def.States {
		f.states[s.Name] = i
	}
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
	const mostVisits = 1000
	for _, index := range actions {
		if !f.leadsToJump[index] || *visits > mostVisits {
			continue
		}
		*visits++
		act := &f.def.Actions[index]
		for _, name := range act.Gotos {
			if at.To, at.Action = f.states[name], index; at.To > 0 {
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
