// Package structure answers questions about a machine's definition, whose
// states and transitions go by their indexes.
package structure

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// AnyWithin reports whether one of the states is outer or lies inside it.
func AnyWithin(def *fsm.Definition, states []int, outer int) bool {
	return slices.ContainsFunc(states, func(state int) bool { return def.Rules().Contains(outer, state) })
}

// NamesOf gives the name of each of the states.
func NamesOf(def *fsm.Definition, states []int) []string {
	return lists.Map(states, func(state int) string { return def.States[state].Name })
}

// Names lists some states in one text, or says that there is none.
func Names(def *fsm.Definition, states []int) string {
	return cmp.Or(strings.Join(NamesOf(def, states), ", "), "no state")
}

// Except gives those of the states that are not among the others.
func Except(states, others []int) []int {
	return lists.Filter(states, func(state int) bool { return !slices.Contains(others, state) })
}

// HasAccepting reports whether a machine has an accepting state, and so accepts or rejects input strings.
func HasAccepting(def *fsm.Definition) bool {
	return slices.ContainsFunc(def.States, func(s fsm.StateInfo) bool { return s.Accept })
}

// Ends names where a transition starts and where it leads.
func Ends(def *fsm.Definition, transition int) (from, to string) {
	t := &def.Transitions[transition]
	from, to = SourceName(def, t.From), "("+string(t.Kind)+")"
	if t.Kind == fsm.ToTarget {
		to = def.States[t.To].Name
	}
	if IsAnyStateOfRegion(def, transition) {
		from = "any"
	}
	return from, to
}

// IsAnyStateOfRegion reports whether a reader has made a transition of a region stand
// for an any-state one, as for a layer of an Animator.
func IsAnyStateOfRegion(def *fsm.Definition, transition int) bool {
	t := &def.Transitions[transition]
	return t.Internal && t.Name == "any -> "+def.States[t.To].Name
}

// ShortName is a state's name without the path that a reader has put before its label.
func ShortName(s *fsm.StateInfo) string {
	if strings.HasSuffix(s.Name, "."+s.Label) || strings.HasSuffix(s.Name, "/"+s.Label) {
		return cmp.Or(s.Label, s.Name)
	}
	return s.Name
}

// SourceName names a state as the start of a transition or goto.
func SourceName(def *fsm.Definition, state int) string {
	if state == 0 {
		return "any"
	}
	return def.States[state].Name
}

// StateIndex finds a state by name, or gives 0.
func StateIndex(def *fsm.Definition, name string) int {
	return slices.IndexFunc(def.States[1:], func(s fsm.StateInfo) bool { return s.Name == name }) + 1
}

// StatesByName is [StateIndex] for every name at once.
func StatesByName(def *fsm.Definition) map[string]int {
	byName := make(map[string]int, len(def.States))
	for state := 1; state < len(def.States); state++ {
		byName[def.States[state].Name] = state
	}
	return byName
}

// OrdinaryStatesByName is [StatesByName] without the history states, which are never active.
func OrdinaryStatesByName(def *fsm.Definition) map[string]int {
	byName := StatesByName(def)
	maps.DeleteFunc(byName, func(_ string, state int) bool { return def.States[state].History != fsm.NoHistory })
	return byName
}

// StateNames lists the states in the order written.
func StateNames(def *fsm.Definition) []string {
	return lists.Map(def.States[1:], func(s fsm.StateInfo) string { return s.Name })
}

// TransitionNames lists the transitions in the order written.
func TransitionNames(def *fsm.Definition) []string {
	return lists.Map(def.Transitions, func(t fsm.TransitionInfo) string { return t.Name })
}

// TransitionName reads a typed name. It also takes an unnamed transition as the screen shows it, or
// with its spaces left out.
func TransitionName(def *fsm.Definition, typed string) string {
	from, to, arrow := strings.Cut(strings.Replace(typed, "→", "->", 1), "->")
	if !arrow || slices.Contains(TransitionNames(def), typed) {
		return typed
	}
	return strings.TrimSpace(from) + " -> " + strings.TrimSpace(to)
}

// Survey is what only a walk through the whole definition can tell.
type Survey struct {
	Jumps         []Jump
	ComputedGotos []string
	Events        []string
	// Takers gives, for each event, the transitions that wait for it.
	Takers map[string][]int
	// Matchers are the transitions that wait for a family of events.
	Matchers []int
}

// NewSurvey surveys a definition.
func NewSurvey(def *fsm.Definition) *Survey {
	s := &Survey{Jumps: Jumps(def), ComputedGotos: ComputedGotos(def), Events: EventNames(def), Takers: map[string][]int{}}
	for i, t := range def.Transitions {
		if len(t.Matching) > 0 {
			s.Matchers = append(s.Matchers, i)
		}
		for _, event := range t.Events {
			s.Takers[event] = append(s.Takers[event], i)
		}
	}
	return s
}
