package automaton

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
)

// UndeclaredNFA returns an error if def, the machine of s, has two transitions on one symbol
// but is not declared nondeterministic, so that it would only ever take the first.
func UndeclaredNFA(s *scenarios.Scenario, def *fsm.Definition) error {
	if def.Nondeterministic {
		return nil
	}
	if ambiguity := Ambiguity(def); ambiguity != "" {
		return fmt.Errorf("%s; remove one, or for an NFA add %s", ambiguity, notationOf(s).nondeterministic)
	}
	return nil
}

// Ambiguity describes a state with two unguarded transitions on one symbol that have
// different effects. It returns "" if there is none.
func Ambiguity(def *fsm.Definition) string {
	type choice struct {
		state  int
		symbol string
	}
	first := make(map[choice]int, len(def.Transitions))
	for i := range def.Transitions {
		t := &def.Transitions[i]
		if t.Condition >= 0 || t.After != nil || t.For != nil || t.NoReenter {
			continue
		}
		for _, symbol := range t.Events {
			earlier, seen := first[choice{t.From, symbol}]
			if !seen {
				first[choice{t.From, symbol}] = i
			} else if !sameEffect(def, &def.Transitions[earlier], t) {
				_, one := structure.Ends(def, earlier)
				from, other := structure.Ends(def, i)
				return fmt.Sprintf("%q has two transitions on %q, to %q and to %q", from, symbol, one, other)
			}
		}
	}
	return ""
}

func sameEffect(def *fsm.Definition, t, u *fsm.TransitionInfo) bool {
	sameAction := func(a, b int) bool { return def.Actions[a].Name == def.Actions[b].Name }
	return t.Kind == u.Kind && t.To == u.To && slices.Equal(t.AlsoTo, u.AlsoTo) && slices.EqualFunc(t.Actions, u.Actions, sameAction)
}

// Complete returns an error if a state of def, the machine of s, has no transition for
// some symbol. Every state of a flat machine is checked, even an unreachable one. Any
// other machine is run, since only the engine knows which state takes a symbol.
func Complete(s *scenarios.Scenario, def *fsm.Definition, alphabet []string) error {
	missing := func(states []int, symbol string) error {
		return fmt.Errorf("%q has no transition for %q", structure.Names(def, states), symbol)
	}
	needsEngine := func(s fsm.StateInfo) bool { return s.Parent > 0 || s.Parallel || s.Final }
	if !def.Settle && !slices.ContainsFunc(def.States, needsEngine) && whyNotAutomaton(def) == "" {
		everywhere := symbolsOf(def, 0)
		alphabet = slices.DeleteFunc(alphabet, func(symbol string) bool { return everywhere[symbol] })
		for state := 1; state < len(def.States); state++ {
			taken := symbolsOf(def, state)
			if i := slices.IndexFunc(alphabet, func(symbol string) bool { return !taken[symbol] }); i >= 0 {
				return missing([]int{state}, alphabet[i])
			}
		}
		return nil
	}
	a, err := fullTable(s, 0)
	if refusal := new(Refusal); errors.As(err, &refusal) {
		return errors.New("whether it is complete cannot be known: " + refusal.Reason)
	}
	// A clocked machine stays where it is if nothing fires.
	for row := int32(stuck + 1); err == nil && !a.IsClocked && int(row) < len(a.moves); row++ {
		if i := slices.IndexFunc(alphabet, func(symbol string) bool { return a.move(row, a.symbolIndex(symbol)).To == stuck }); i >= 0 {
			return missing(a.leaves[row], alphabet[i])
		}
	}
	return err
}

func symbolsOf(def *fsm.Definition, state int) map[string]bool {
	symbols := map[string]bool{}
	for _, t := range def.States[state].Transitions {
		for _, event := range def.Transitions[t].Events {
			symbols[event] = true
		}
	}
	return symbols
}
