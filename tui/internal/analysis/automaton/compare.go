package automaton

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/scenarios/private/circuit"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// NewModel works out the machine that others are compared with. The error is a
// [Refusal] if the machine is no automaton. Other errors name two transitions on
// one symbol, or a tape on which a step fails.
func NewModel(s *scenarios.Scenario) (*Automaton, error) {
	model, err := fullTable(s, 0)
	if err != nil {
		return nil, err
	}
	if !model.emits() && !structure.HasAccepting(model.def) {
		return nil, &Refusal{s.File, `it has no accepting state and emits nothing, so there is nothing to compare; ` + notationOf(s).accepting}
	}
	return model, nil
}

// Compare returns nil if s accepts the same tapes as the model and, if the
// model emits, gives the same output on each. Otherwise it returns a
// [Difference], or an error like those of [NewModel].
func Compare(s *scenarios.Scenario, model *Automaton) error {
	a, err := lazyTable(s, 0)
	if err != nil {
		return err
	}
	c, err := newComparison(a, model, model.emits())
	if err != nil {
		return err
	}
	err = c.search()
	if d := new(Difference); errors.As(err, &d) {
		d.Advice = a.advice(s, model, d.Symbols)
	}
	return err
}

// CompareStates returns nil if a machine behaves the same from two of its states,
// and otherwise an error as [Compare] does.
func CompareStates(s *scenarios.Scenario, first, second int) error {
	var sides []*Automaton
	for _, state := range []int{first, second} {
		a, err := lazyTable(s, state)
		if err != nil {
			return err
		}
		a.name = a.def.States[state].Name
		sides = append(sides, a)
	}
	c, err := newComparison(sides[0], sides[1], true)
	if err != nil {
		return err
	}
	return c.search()
}

// comparison runs two automata side by side, on the inputs of both.
type comparison struct {
	Inputs
	mine, model *Automaton
	// myIndex and modelIndex give each symbol's index in that side's alphabet, or -1.
	myIndex, modelIndex []int
	comparesOutput      bool
}

func newComparison(mine, model *Automaton, comparesOutput bool) (*comparison, error) {
	c := &comparison{mine: mine, model: model, comparesOutput: comparesOutput}
	switch {
	case mine.IsClocked && !model.IsClocked:
		return nil, &Refusal{mine.name, "it is a clocked machine, and the model reads symbols"}
	case model.IsClocked && !mine.IsClocked:
		return nil, &Refusal{mine.name, `the model is a clocked machine, whose only keys are boolean "sensors" and which waits for no event`}
	case !model.IsClocked:
		c.Alphabet = slices.Compact(slices.Sorted(slices.Values(slices.Concat(mine.Alphabet, model.Alphabet))))
		c.myIndex, c.modelIndex = lists.Map(c.Alphabet, mine.symbolIndex), lists.Map(c.Alphabet, model.symbolIndex)
		return c, nil
	}
	signals := slices.Concat(model.Signals, mine.signalsNotIn(model))
	if len(signals) > circuit.MaxSignals {
		return nil, &Refusal{mine.name, fmt.Sprintf("it and the model have %d signals between them, and the limit is %d", len(signals), circuit.MaxSignals)}
	}
	c.Inputs = clockedInputs(signals)
	for combination := range signals.Combinations() {
		c.myIndex = append(c.myIndex, signals.Project(combination, mine.Signals))
		c.modelIndex = append(c.modelIndex, signals.Project(combination, model.Signals))
	}
	return c, nil
}

func (a *Automaton) signalsNotIn(other *Automaton) circuit.Signals {
	return lists.Filter(a.Signals, func(signal string) bool { return !slices.Contains(other.Signals, signal) })
}

// search walks the pairs of rows that tapes lead to, breadth first.
func (c *comparison) search() error {
	type rows struct{ mine, model int32 }
	type pair struct {
		rows
		trail
	}
	queue, seen := []pair{{}}, map[rows]bool{}
	visit := func(mine, theirs Move, by trail) error {
		if c.mine.accepting[mine.To] != c.model.accepting[theirs.To] || !c.sameOutput(mine, theirs) {
			return c.difference(tapeOf(func(i int) trail { return queue[i].trail }, by))
		}
		if at := (rows{mine.To, theirs.To}); !seen[at] {
			seen[at] = true
			queue = append(queue, pair{at, by})
		}
		return nil
	}
	if err := visit(c.mine.start, c.model.start, trail{}); err != nil {
		return err
	}
	for i := 1; i < len(queue); i++ {
		if i*len(c.Alphabet) > maxMoves {
			return &Refusal{c.mine.name, "the search passes the limit of 4,000,000 moves"}
		}
		at := queue[i].rows
		if err := errors.Join(c.mine.fill(at.mine), c.model.fill(at.model)); err != nil {
			return err
		}
		for symbol := range c.Alphabet {
			if err := visit(c.mine.move(at.mine, c.myIndex[symbol]), c.model.move(at.model, c.modelIndex[symbol]), trail{i, symbol}); err != nil {
				return err
			}
		}
	}
	return nil
}

// OutputText writes an emitted value as it would be printed, so that 0 and "0" are the same.
func OutputText(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	return textual.Value(value)
}

func (c *comparison) sameOutput(mine, theirs Move) bool {
	if !c.comparesOutput || mine.Output == 0 && theirs.Output == 0 {
		return true
	}
	a, b := c.outputTexts(c.mine.outputs[mine.Output]), c.outputTexts(c.model.outputs[theirs.Output])
	joined := c.mine.fromJFLAP || c.model.fromJFLAP
	return slices.Equal(a, b) || joined && strings.Join(a, "") == strings.Join(b, "")
}

// outputTexts writes booleans as 1 and 0 for a clocked machine, where both mean a level.
func (in Inputs) outputTexts(values []any) []string {
	return lists.Map(values, func(value any) string {
		if level, isBoolean := value.(bool); isBoolean && in.IsClocked {
			return digit(level)
		}
		return OutputText(value)
	})
}

func digit(level bool) string {
	if level {
		return "1"
	}
	return "0"
}
