// Package automaton works out what a machine does on every input string (a tape),
// to compare it with another machine or to convert it to a DFA. For a clocked
// machine, a symbol is a combination of its signals at a clock edge.
package automaton

import (
	"cmp"
	"fmt"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/scenarios/private/circuit"
)

// The limits on an automaton's table. maxMoves also limits the search through two of them.
const (
	maxRows  = 200_000
	maxMoves = 4_000_000
)

// Refusal says why a machine's behaviour on every tape cannot be worked out.
type Refusal struct{ File, Reason string }

func (r *Refusal) Error() string { return r.File + " cannot be compared: " + r.Reason }

// Inputs are what an automaton reads.
type Inputs struct {
	// Alphabet lists the symbols in the order written. A clocked machine's
	// are the combinations of its Signals, in order, each written like "01".
	Alphabet  []string
	Signals   circuit.Signals
	IsClocked bool
}

// Move is where a symbol leads, and the index of what is emitted on the way. Output 0 is nothing.
type Move struct{ To, Output int32 }

// Automaton is what feed does with a machine on every tape, as a table. The
// engine itself fills it in, so nesting, regions, history, final states, settling
// and any-state transitions mean just what they do in a run. An NFA has none of
// those, and its rows are worked out only as they are needed.
type Automaton struct {
	Inputs
	// name is what messages call it: its file, or the state that it starts in.
	name    string
	def     *fsm.Definition
	symbols map[string]int
	// initial is the state that it is entered at.
	initial int
	start   Move
	// needsReset is set if the first symbol only enters the machine, as a clocked machine's first Update does.
	needsReset bool
	// A row is the innermost states, with what the history states remember.
	leaves    [][]int
	accepting []bool
	moves     [][]Move
	// outputs lists each sequence of values that a move emits, and outputIndex finds one by its text.
	outputs     [][]any
	outputIndex map[string]int32
	// fromJFLAP is set for a JFLAP file, whose outputs are joined into one string.
	fromJFLAP bool
	// subsets is nil unless the machine is an NFA.
	subsets *subsets
}

// stuck is the row after a dropped symbol. The zero Move leads there.
const stuck = 0

// fullTable is [lazyTable] with every row filled in.
func fullTable(s *scenarios.Scenario, from int) (*Automaton, error) {
	a, err := lazyTable(s, from)
	for row := int32(0); err == nil && int(row) < len(a.moves); row++ {
		err = a.fill(row)
	}
	return a, err
}

// lazyTable leaves the rows of an NFA for [Automaton.fill]. The machine is
// entered at the state from, or if that is 0, as it normally is.
func lazyTable(s *scenarios.Scenario, from int) (*Automaton, error) {
	a, agent, err := inspect(s)
	if err != nil {
		return nil, err
	}
	a.initial = cmp.Or(from, a.initial)
	a.addRow(nil, false)
	a.moves[stuck] = make([]Move, len(a.Alphabet))
	if a.def.Nondeterministic {
		a.subsets = newSubsets(a)
		a.start.To = a.subsets.row([]int{a.initial})
		return a, nil
	}
	a.needsReset = a.IsClocked && from == 0
	return a, (&explorer{Automaton: a, agent: agent, dt: s.Dt}).explore()
}

// inspect returns an automaton with no rows yet, or says why s is not one.
func inspect(s *scenarios.Scenario) (*Automaton, *fsm.Agent, error) {
	group, err := s.Start()
	if err != nil {
		return nil, nil, err
	}
	if len(group.Agents()) > 1 {
		return nil, nil, &Refusal{s.File, "it has several agents"}
	}
	agent := group.Agents()[0]
	def, err := agent.Definition()
	if err != nil {
		return nil, nil, err
	}
	if err := UndeclaredNFA(s, def); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", s.File, err)
	}
	inputs, reason := inputsOf(def, agent)
	if reason != "" {
		// In a diagram that is not marked as an automaton, an arrow with no label has an event made up for it.
		if advice := NeverAccepts(s, def); advice != "" && notationOf(s) == mermaidNotation {
			reason += "; " + advice
		}
		return nil, nil, &Refusal{s.File, reason}
	}
	a := &Automaton{
		Inputs: inputs, name: s.File, def: def, symbols: map[string]int{}, initial: agent.Status().Initial,
		outputs: [][]any{nil}, outputIndex: map[string]int32{}, fromJFLAP: scenarios.FormatOf(s.File) == "jflap",
	}
	for i, symbol := range a.Alphabet {
		a.symbols[symbol] = i
	}
	return a, agent, nil
}

func (a *Automaton) addRow(leaves []int, accepting bool) int32 {
	a.leaves = append(a.leaves, leaves)
	a.accepting = append(a.accepting, accepting)
	a.moves = append(a.moves, nil)
	return int32(len(a.moves) - 1)
}

// addOutput returns the index of a sequence of emitted values. Those that compare as the same have one index.
func (a *Automaton) addOutput(values []any) int32 {
	if len(values) == 0 {
		return 0
	}
	key := fmt.Sprintf("%q", a.outputTexts(values))
	if a.outputIndex[key] == 0 {
		a.outputIndex[key] = int32(len(a.outputs))
		a.outputs = append(a.outputs, values)
	}
	return a.outputIndex[key]
}

func (a *Automaton) emits() bool { return len(a.outputs) > 1 }

// fill works out the moves of a row that has none yet.
func (a *Automaton) fill(row int32) error {
	if a.moves[row] != nil || a.subsets == nil {
		return nil
	}
	if err := a.checkSize(0); err != nil {
		return err
	}
	return a.subsets.fill(row)
}

// checkSize refuses a table that is too large. remembered is how many history states each row stores.
func (a *Automaton) checkSize(remembered int) error {
	switch {
	case len(a.moves)-1 > maxRows: // stuck may never be reached
		return &Refusal{a.name, "its subset construction passes the limit of 200,000 states"}
	case len(a.moves)*(len(a.Alphabet)+remembered) > maxMoves:
		return &Refusal{a.name, "its table passes the limit of 4,000,000 moves"}
	}
	return nil
}

// symbolIndex returns -1 for a symbol that is not in the alphabet.
func (a *Automaton) symbolIndex(symbol string) int {
	if i, known := a.symbols[symbol]; known {
		return i
	}
	return -1
}

// move takes the index of a symbol, or -1.
func (a *Automaton) move(row int32, symbol int) Move {
	if symbol < 0 {
		return Move{}
	}
	return a.moves[row][symbol]
}
