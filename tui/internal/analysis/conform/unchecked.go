package conform

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// maxNamed is how many keys a note names.
const maxNamed = 5

// noteGiven takes a logged value, which is nil if no expression can use it.
func (m *Machine) noteGiven(key string, value any) {
	if value == nil {
		return
	}
	m.given[key] = true
	if got := syntax.TypeOf(value); m.hasKey(key) && got != m.types[key] {
		m.mistyped[key] = got
	}
}

func (a *Agent) noteDisputed(keys []string) {
	for _, key := range keys {
		if a.isDisputed(key) {
			a.machine.world.disputed[key] = true
		}
	}
}

func (m *Machine) noteTransitionName(name string) {
	if unknown := m.world.unknownTransitions; name != "" && len(m.named[name]) == 0 && len(unknown) < maxNamed {
		unknown[name] = true
	}
}

// DescribeUnchecked says what the machines depend on that their records never
// gave, or gave with the wrong type, and what else the check had to pass over. It is "" if there is nothing.
func DescribeUnchecked(machines []*Machine) string {
	notes := []string{describeGaps(machines), describeUnreadableRules(machines)}
	if len(machines) > 0 {
		notes = append(notes, machines[0].world.describeDoubts()...)
	}
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
}

func (w *world) describeDoubts() (notes []string) {
	if len(w.disputed) > 0 {
		keys := spell.FirstFew(slices.Sorted(maps.Keys(w.disputed)), maxNamed)
		notes = append(notes, fmt.Sprintf("rules on %s were not always checked, since a shared key must be logged for each agent that sees it", textual.List(keys, "and")))
	}
	if len(w.unknownTransitions) > 0 {
		names := lists.Map(slices.Sorted(maps.Keys(w.unknownTransitions)), strconv.Quote)
		notes = append(notes, "the model has no transition named "+textual.List(names, "or"))
	}
	return notes
}

func describeUnreadableRules(machines []*Machine) string {
	var rules []string
	for _, m := range machines {
		for _, rule := range m.invariants {
			if name := m.unloggedName(rule.tree); m.isUsed && name != "" {
				rules = append(rules, fmt.Sprintf("%q (%s)", rule.name, name))
			}
		}
	}
	if len(rules) == 0 {
		return ""
	}
	slices.Sort(rules)
	named := spell.FirstFew(slices.Compact(rules), maxNamed)
	return "a rule is not fully checked if it reads what no log gives: " + textual.List(named, "and")
}

// unloggedName returns something that a rule reads and that a record never settles, or "".
func (m *Machine) unloggedName(tree *syntax.Node) string {
	effects := tree.Effects()
	if len(effects.Builtins) > 0 {
		return effects.Builtins[0]
	}
	return lists.Find(effects.Reads, func(key string) bool { return key == syntax.Previous && !m.hasKey(key) })
}

func describeGaps(machines []*Machine) string {
	var gaps []string
	if missing := missingNames(machines); len(missing) > 0 {
		gaps = append(gaps, "no "+textual.List(missing, "or"))
	}
	gaps = append(gaps, describeMistyped(machines)...)
	if len(gaps) == 0 {
		return ""
	}
	return fmt.Sprintf("the log gives %s, so what depends on that was not checked", strings.Join(gaps, ", and "))
}

func describeMistyped(machines []*Machine) []string {
	var clashes []string
	for _, m := range machines {
		for key, got := range m.mistyped {
			clashes = append(clashes, fmt.Sprintf("%s for %s, which is %s in the model", got, key, m.types[key]))
		}
	}
	slices.Sort(clashes)
	clashes = slices.Compact(clashes)
	return clashes[:min(len(clashes), maxNamed)]
}

func missingNames(machines []*Machine) []string {
	missing := keySet{}
	lacksTimes := false
	for _, m := range machines {
		if !m.isUsed {
			continue
		}
		for key := range m.reads {
			if !m.given[key] && m.hasKey(key) {
				missing[key] = true
			}
		}
		hasTimers := slices.ContainsFunc(m.def.Transitions, func(t fsm.TransitionInfo) bool { return t.After != nil || t.For != nil })
		lacksTimes = lacksTimes || hasTimers && !m.hasTimes
	}
	names := slices.Sorted(maps.Keys(missing))
	if more := len(names) - maxNamed; more > 0 {
		names = append(names[:maxNamed], textual.Count(more, "more key"))
	}
	if lacksTimes {
		names = append(names, "times")
	}
	return names
}
