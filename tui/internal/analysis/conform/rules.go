package conform

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// invariant is one of the model's rules.
type invariant struct {
	name string
	tree *syntax.Node
	keys []string
	// relates is set if it is about several keys or states, which one step may log one by one.
	relates bool
}

func (m *Machine) addInvariant(rule scenarios.AgentRule) {
	tree := rule.Condition.Tree()
	effects := tree.Effects()
	m.noteReads(tree)
	index := len(m.invariants)
	m.invariants = append(m.invariants, invariant{rule.Name, tree, effects.Reads, len(effects.Reads)+len(effects.States) > 1})
	readers := &m.ruleReaders
	for _, key := range effects.Reads {
		readers.ofKey[key] = append(readers.ofKey[key], index)
	}
	namesAnyState := false
	for _, arg := range effects.States {
		name, isFixed := arg.AsText()
		namesAnyState = namesAnyState || !isFixed
		readers.ofState[m.states[name]] = append(readers.ofState[m.states[name]], index)
	}
	if namesAnyState || slices.ContainsFunc(effects.Reads, func(key string) bool { return m.shared[key] }) {
		readers.always = append(readers.always, index)
	}
}

// ruleReaders finds the invariants that a record may change, so that it need not read them all.
type ruleReaders struct {
	ofKey   map[string][]int
	ofState map[int][]int
	// always has those that compute a state's name, or read a key that another agent may log.
	always []int
}

// rulesInDoubt lists, in order, the rules whose truth may have changed since they were last read.
func (a *Agent) rulesInDoubt() []int {
	readers := &a.machine.ruleReaders
	rules := append(a.unreadRules, readers.always...)
	a.unreadRules = nil
	if len(readers.ofState) > 0 {
		// A state that neither was nor is possible has stayed inactive.
		before, now := a.possibleAtRules, a.sortedPossible()
		a.possibleAtRules = now
		changed := slices.Concat(before, now)
		if (before == nil) != (now == nil) {
			changed = slices.Collect(maps.Keys(readers.ofState))
		}
		for _, state := range changed {
			rules = append(rules, readers.ofState[state]...)
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// brokenRules tells of each rule that a record breaks, unless it was broken already.
func (a *Agent) brokenRules(s *step) (faults []string) {
	if len(a.machine.invariants) == 0 {
		return nil
	}
	values := s.settled(nil)
	midStep := len(s.following) > 0 && a.machine.mayBeOneStep(s.Record, s.following[0])
	for _, index := range a.rulesInDoubt() {
		rule := a.machine.invariants[index]
		if rule.relates && midStep || slices.ContainsFunc(rule.keys, s.mayBeRewritten) {
			a.unreadRules = append(a.unreadRules, index)
			continue
		}
		wasBroken := a.broken[rule.name]
		verdict := values.truth(rule.tree)
		if verdict == unknown {
			a.noteDisputed(rule.keys)
		}
		a.broken[rule.name] = verdict == no
		if a.broken[rule.name] && !wasBroken {
			faults = append(faults, a.describeBroken(rule, values))
		}
	}
	return faults
}

// mayBeRewritten reports whether an action may write a key again before the record's
// step ends, as when one takes damage off hp and the next raises it to 0.
func (s *step) mayBeRewritten(key string) bool {
	m, last := s.agent.machine, s.Record
	if !m.writes[key] {
		return false
	}
	for _, next := range s.following {
		if !m.mayBeOneStep(last, next) {
			break
		}
		if slices.ContainsFunc(next.Values, func(v Value) bool { return v.Key == key }) {
			return true
		}
		last = next
	}
	return false
}

func (a *Agent) describeBroken(rule invariant, values *reading) string {
	var facts []string
	for _, key := range rule.keys {
		if value := values.describe(key); value != "" {
			facts = append(facts, fmt.Sprintf("%s is %s", key, value))
		}
	}
	if len(rule.tree.Effects().States) > 0 && a.lastState != "" {
		facts = append(facts, "the state is "+a.lastState)
	}
	sentence := fmt.Sprintf("the rule %q is broken: %s is false", rule.name, rule.tree.Text)
	if len(facts) > 0 {
		sentence += ", since " + textual.List(facts, "and")
	}
	return sentence
}

// mayBeOneStep reports whether two records in a row may both be of one step.
func (m *Machine) mayBeOneStep(r, next *Record) bool {
	switch {
	case r.HasUpdates && next.HasUpdates && r.Updates != next.Updates:
		return false
	case r.HasTime && next.HasTime:
		return r.Time == next.Time
	case next.State == "":
		return len(r.Values) == 0 // a state, and then what entering it wrote
	case r.State == "":
		return len(next.Values) == 0 // what a transition wrote, and then its target
	}
	return m.hasRegions || m.hasChains
}
