package grade

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/automaton"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
)

// form is a scenario whose machines are inspected without being run.
type form struct {
	*scenarios.Scenario
	agents []*fsm.Agent
	// machines has each definition once. The first is the one that tapes are fed to.
	machines []*fsm.Definition
}

func newForm(s *scenarios.Scenario) (*form, error) {
	group, err := s.Start()
	if err != nil {
		return nil, err
	}
	f, seen := &form{Scenario: s, agents: group.Agents()}, map[*fsm.Definition]bool{}
	for _, agent := range f.agents {
		def, err := agent.Definition()
		if err != nil {
			return nil, err
		}
		if !seen[def] {
			seen[def] = true
			f.machines = append(f.machines, def)
		}
	}
	return f, nil
}

// checkForm gives a result for each requirement of the key. It also fails a
// submission that would pass or fail a key's tapes by the order of its transitions.
func (suite Suite) checkForm(s, key *scenarios.Scenario) (results []Result) {
	need, feeds := key.Require, suite.Key != nil && len(key.Accepts)+len(key.Rejects) > 0
	if !feeds && need == (scenarios.Requirements{}) {
		return nil
	}
	f, err := newForm(s)
	if err != nil {
		return []Result{{Test: "start", Err: err}}
	}
	add := func(name string, err error) {
		results = append(results, Result{Test: "require " + name, Group: Require, Err: err})
	}
	if need.Deterministic {
		add("deterministic", f.deterministic(suite.emptyMoveTest(key)))
	}
	if err := automaton.UndeclaredNFA(s, f.machines[0]); feeds && err != nil && need.Deterministic {
		results[0].voids = Tapes
	} else if feeds && err != nil {
		results = append(results, Result{Test: "one transition on each symbol, or nondeterministic: true", Err: err, voids: Tapes})
	}
	if need.Complete {
		add("complete", automaton.Complete(s, f.machines[0], suite.alphabet(f, key)))
	}
	if need.MaxStates > 0 {
		add(fmt.Sprintf("max_states %d", need.MaxStates), f.checkMaxStates(need.MaxStates))
	}
	if need.NoBlackboard {
		add("no_blackboard", f.noBlackboard())
	}
	if need.NoRegex {
		add("no_regex", f.noRegex())
	}
	return results
}

// alphabet lists every symbol that the machine, the key or the model knows of.
func (suite Suite) alphabet(f *form, key *scenarios.Scenario) []string {
	symbols := slices.Concat(suite.askedSymbols(key), automaton.AlphabetOf(f.machines[0]))
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

// askedSymbols lists the symbols of the key's machine and tapes, and of the model.
func (suite Suite) askedSymbols(key *scenarios.Scenario) []string {
	symbols, _ := suite.teacherSymbols(key)
	isEmpty := suite.emptyTapeTest(key)
	for _, tape := range slices.Concat(key.Accepts, key.Rejects) {
		if !isEmpty(tape) {
			symbols = append(symbols, script.Symbols(tape)...)
		}
	}
	return symbols
}

// emptyMoveTest returns a func that tells whether a submission's symbol can only have been
// meant as an empty move: it is a word such as ε, and the teacher never uses it as a symbol.
func (suite Suite) emptyMoveTest(key *scenarios.Scenario) func(symbol string) bool {
	isEmpty := suite.emptyTapeTest(key)
	asked := sync.OnceValue(func() []string { return suite.askedSymbols(key) }) // few submissions need it
	return func(symbol string) bool { return isEmpty(symbol) && !slices.Contains(asked(), symbol) }
}

func (f *form) deterministic(isEmptyMove func(symbol string) bool) error {
	if f.Regex != "" {
		return errors.New("it is a regular expression, not a deterministic automaton")
	}
	for _, def := range f.machines {
		for i, t := range def.Transitions {
			if t.Empty || slices.ContainsFunc(t.Events, isEmptyMove) {
				from, to := structure.Ends(def, i)
				return fmt.Errorf("it is nondeterministic: %q has an empty move, to %q", from, to)
			}
		}
		if reason := automaton.Ambiguity(def); reason != "" {
			return errors.New("it is nondeterministic: " + reason)
		}
		if random := findExpression(def, func(e syntax.Effects) bool { return e.Random }); random != nil {
			return fmt.Errorf("it is nondeterministic: %s depends on random numbers", random)
		}
	}
	return nil
}

// findExpression returns a condition, action or timer of a machine that passes the test, or nil.
func findExpression(def *fsm.Definition, test func(syntax.Effects) bool) *syntax.Node {
	var trees []*syntax.Node
	for _, c := range def.Conditions {
		// A condition with children has no effects but theirs.
		if len(c.Children) == 0 {
			trees = append(trees, c.Tree)
		}
	}
	for _, action := range def.Actions {
		trees = append(trees, action.Tree)
	}
	for _, t := range def.Transitions {
		for _, timer := range []*fsm.TimerInfo{t.After, t.For} {
			if timer != nil {
				trees = append(trees, timer.Tree)
			}
		}
	}
	return lists.Find(trees, func(tree *syntax.Node) bool { return test(tree.Effects()) })
}

func (f *form) noRegex() error {
	if f.Regex != "" {
		return errors.New("it is a regular expression, and must be written as states")
	}
	return nil
}

func (f *form) checkMaxStates(limit int64) error {
	var states int64
	for _, def := range f.machines {
		states += int64(len(def.States) - 1)
	}
	if states > limit {
		return fmt.Errorf("it has %d states, and may have %d", states, limit)
	}
	return nil
}

func (f *form) noBlackboard() error {
	for _, agent := range f.agents {
		for board := agent.Blackboard(); board != nil; board = board.Parent() {
			if keys := board.Keys(); len(keys) > 0 {
				return fmt.Errorf("it keeps %q on a blackboard, and may remember only by its states", keys[0])
			}
		}
	}
	readsPast := func(e syntax.Effects) bool {
		return slices.Contains(e.Reads, syntax.Previous) || slices.Contains(e.Builtins, "output")
	}
	for _, def := range f.machines {
		if reader := findExpression(def, readsPast); reader != nil {
			return fmt.Errorf("%s reads its own past, and it may remember only by its states", reader)
		}
	}
	return nil
}
