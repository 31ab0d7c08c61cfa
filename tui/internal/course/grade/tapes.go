package grade

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/automaton"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
)

// tapeTest is an input string (a tape) from "accepts" or "rejects", and its outcome.
type tapeTest struct {
	text   string
	accept bool
	err    error
}

func (t tapeTest) title() string {
	if t.accept {
		return fmt.Sprintf("accepts %q", t.text)
	}
	return fmt.Sprintf("rejects %q", t.text)
}

// CheckTapes tests a scenario's own input strings: those that it must accept, and
// then those that it must reject. The error is nil for each that passes.
func CheckTapes(s *scenarios.Scenario) (errs []error) {
	for _, tape := range (Suite{}).feedTapes(&runner{scenario: s, timeout: learnerTimeout}, s) {
		errs = append(errs, tape.err)
	}
	return errs
}

// TapesFailedBy lists the key's tapes that one of the teacher's own machines gets wrong. A file
// with no accepting state is not taken for an answer, so it fails none.
func (suite Suite) TapesFailedBy(answer *scenarios.Scenario) (failed []Result) {
	f, err := newForm(answer)
	if err != nil || !structure.HasAccepting(f.machines[0]) {
		return nil
	}
	for _, tape := range suite.feedTapes(&runner{scenario: answer, timeout: suite.Timeout}, suite.Key) {
		if tape.err != nil {
			failed = append(failed, Result{Test: tape.title(), Group: Tapes, Err: tape.err})
		}
	}
	return failed
}

// feedTapes tests the key's tapes. They share one run, since feed starts it again,
// and starting a run takes time in proportion to the size of the machine.
func (suite Suite) feedTapes(r *runner, key *scenarios.Scenario) (tapes []tapeTest) {
	for i, text := range slices.Concat(key.Accepts, key.Rejects) {
		tapes = append(tapes, tapeTest{text: text, accept: i < len(key.Accepts)})
	}
	if len(tapes) == 0 {
		return nil
	}
	isEmpty := suite.emptyTapeTest(key)
	startErr := r.try(func(t *trial) error {
		ambiguity := sync.OnceValue(func() error { return automaton.UndeclaredNFA(r.scenario, t.d.Definition(0)) })
		neverAccepts := automaton.NeverAccepts(r.scenario, t.d.Definition(0))
		for i := range tapes {
			tape := &tapes[i]
			tape.err = t.feed(tape.text, isEmpty(tape.text))
			if tape.err != nil || t.fed.Accepted == tape.accept {
				continue
			}
			tape.err = errors.New(t.fed.Sentence)
			if neverAccepts != "" {
				tape.err = fmt.Errorf("%w\n%s", tape.err, neverAccepts)
			} else if ambiguity() != nil {
				tape.err = fmt.Errorf("%w\nonly the first transition is taken where %w", tape.err, ambiguity())
			}
		}
		return nil
	})
	if startErr != nil {
		for i := range tapes {
			tapes[i].err = startErr
		}
	}
	return tapes
}

// emptyTapeTest returns a func that tells whether a tape of the key stands for the
// empty one, as ε does. That is up to the key and the model, and never to the
// submission, which could otherwise choose what it is asked.
func (suite Suite) emptyTapeTest(key *scenarios.Scenario) func(tape string) bool {
	symbols, keysWord := suite.teacherSymbols(key)
	return func(tape string) bool {
		_, isSymbol := slices.BinarySearch(symbols, tape)
		return !isSymbol && (automaton.IsEpsilon(tape) || tape == "λ" || tape == keysWord)
	}
}

// teacherSymbols lists, sorted, the symbols of the key's machine and of the model.
// It also returns the key's word for an empty move.
func (suite Suite) teacherSymbols(key *scenarios.Scenario) (symbols []string, epsilon string) {
	if theirs, err := newForm(key); err == nil {
		symbols, epsilon = automaton.AlphabetOf(theirs.machines[0]), theirs.machines[0].Epsilon
	}
	if suite.Model != nil && !suite.Model.IsClocked {
		symbols = append(symbols, suite.Model.Alphabet...)
	}
	slices.Sort(symbols)
	return symbols, epsilon
}

// feed runs a tape, and leaves its verdict in t.fed.
func (t *trial) feed(tape string, isEmpty bool) error {
	if isEmpty {
		tape = ""
	} else if tape != "" && tape == t.d.Definition(0).Epsilon {
		// feed would take the machine's own word for the empty tape, unless its symbols are spaced out.
		tape = strings.Join(script.Symbols(tape), " ") + " "
	}
	t.fed = nil
	if err := t.run(script.Split("feed " + script.Quote(tape))); err != nil {
		return err
	}
	if t.fed == nil {
		return errors.New("the tape was not read to its end")
	}
	return nil
}
