package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/automaton"
	"github.com/fsmdbg/fsmdbg/tui/internal/course/grade"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/explain"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/report"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

type tester struct {
	keyName, modelName string
	logModel           string
	cover, json, csv   bool

	suite   grade.Suite
	stderr  io.Writer
	refused int
}

// testResult is an item of test --json.
type testResult struct {
	File    string `json:"file"`
	Test    string `json:"test"`
	Passed  bool   `json:"passed"`
	Message string `json:"message"`
	// Tape is the one that --like found.
	Tape  *string       `json:"tape,omitempty"`
	Cover *grade.Report `json:"cover,omitempty"`
}

func newTestCommand() *cobra.Command {
	var t tester
	c := &cobra.Command{
		Use:   "test SCENARIO...",
		Short: "Run tests, or mark a folder of submissions",
		Long: "Run each scenario's tests, accepts, rejects and lesson solutions, and carry on\n" +
			"past failures and files that do not load. A folder stands for the files in it.",
		Example:           "  fsmdbg test guard.yaml --cover\n  fsmdbg test submissions/ --tests key.yaml\n  fsmdbg test submissions/ --like model.yaml\n  fsmdbg test game.log --model guard.yaml",
		Args:              arguments(1, math.MaxInt),
		ValidArgsFunction: completeScenarios,
		RunE:              t.run,
	}
	c.Flags().StringVar(&t.keyName, "tests", "", "take the tests from this `key` instead")
	c.Flags().StringVar(&t.modelName, "like", "", "find the shortest tape on which this `model` automaton differs")
	c.Flags().BoolVar(&t.cover, "cover", false, "name the states, transitions and condition leaves never reached")
	c.Flags().DurationVar(&t.suite.Timeout, "timeout", 30*time.Second, "how long one test may run; 0 for no limit")
	c.Flags().BoolVar(&t.json, "json", false, "print a JSON list")
	c.Flags().BoolVar(&t.csv, "csv", false, "print a gradebook, with a row for each file")
	addModelFlag(c, &t.logModel)
	return c
}

func (t *tester) run(c *cobra.Command, names []string) error {
	if t.json && t.csv {
		return errors.New("--json and --csv each print the marks; choose one")
	}
	// A gradebook has the details in its rows.
	t.stderr = c.ErrOrStderr()
	if t.csv {
		t.stderr = io.Discard
	}
	sheet, unmarked, err := t.markAll(c, names)
	if err != nil {
		return err
	}
	results, failures := []testResult{}, 0
	for _, m := range sheet {
		results, failures = append(results, m.results...), failures+m.total-m.passed
	}
	switch {
	case t.json:
		fmt.Fprint(t.stderr, unmarkedLines(unmarked))
		err = report.WriteJSON(c.OutOrStdout(), results)
	case t.csv:
		err = printGradebook(c.OutOrStdout(), sheet, unmarked)
	default:
		err = printMarks(c.OutOrStdout(), sheet, unmarked)
	}
	switch {
	case err == nil && t.refused > 0:
		return fmt.Errorf("%s could not be compared; --like needs states that change only on symbols, and --tests marks any machine", textual.Count(t.refused, "file"))
	case err != nil || failures > 0:
		return &failed{err}
	}
	return nil
}

func (t *tester) markAll(c *cobra.Command, names []string) (sheet []*marks, unmarked []string, err error) {
	if t.logModel != "" {
		sheet, err = t.markLogs(names)
		return sheet, nil, err
	}
	if err := t.loadTeacherFiles(c); err != nil {
		return nil, nil, err
	}
	files, unmarked, err := grade.Files(names, t.keyName, t.modelName)
	for _, file := range files {
		m := t.mark(file)
		if t.suite.HasPoints() {
			score := t.suite.Score(m.outcomes)
			m.score = &score
		}
		sheet = append(sheet, m)
	}
	return sheet, unmarked, err
}

func (t *tester) loadTeacherFiles(c *cobra.Command) error {
	for _, flag := range []string{"tests", "like"} {
		if f := c.Flag(flag); f.Changed && f.Value.String() == "" {
			return fmt.Errorf("--%s needs the name of a file", flag)
		}
	}
	stderr := c.ErrOrStderr()
	if t.keyName != "" {
		key, err := grade.LoadKey(t.keyName)
		if err != nil {
			return err
		}
		if t.keyName != t.modelName {
			warn(stderr, key)
		}
		t.suite.Key = key
	}
	answer := t.suite.Key
	if t.modelName != "" {
		var err error
		answer, err = t.loadModel(stderr)
		if err != nil {
			return err
		}
	}
	if t.suite.Key != nil {
		for _, failure := range t.suite.TapesFailedBy(answer) {
			fmt.Fprintf(stderr, "warning: %s itself fails the key's test %s, so a right answer may fail it too\n", spell.Escape(answer.File), spell.Escape(failure.Test))
		}
	}
	for _, name := range t.suite.Unweighted() {
		fmt.Fprintf(stderr, "warning: no test is run for %q, so its points are left out of the total\n", name)
	}
	return nil
}

func (t *tester) loadModel(stderr io.Writer) (*scenarios.Scenario, error) {
	s, err := grade.Load(t.modelName)
	if err != nil {
		return nil, err
	}
	warn(stderr, s)
	if t.keyName == "" && (s.Require != scenarios.Requirements{} || len(s.Points) > 0) {
		fmt.Fprintf(stderr, "warning: --like does not read the model's \"require\" or \"points\"; to mark with those too, add --tests %s\n", spell.Escape(t.modelName))
	}
	t.suite.Model, err = automaton.NewModel(s)
	return s, err
}

func (t *tester) load(file string) (*scenarios.Scenario, error) {
	if t.keyName != "" || t.modelName != "" {
		if err := grade.CheckSubmission(file, t.keyName, t.modelName); err != nil {
			return nil, err
		}
	}
	return grade.Load(file)
}

func (t *tester) mark(file string) *marks {
	m := &marks{file: file}
	var cover *grade.Coverage
	s, err := t.load(file)
	if err == nil && t.cover {
		cover, err = grade.NewCoverage(s)
	}
	if err != nil {
		t.record(m, grade.Result{Test: "load", Err: err})
		m.notes = []string{explain.Cause(err)}
		return m
	}
	m.loads, m.warnings = true, s.Warnings
	warn(t.stderr, s)
	results := t.suite.Run(s, cover)
	if grade.IsSavedRun(file) {
		results = append(results, t.suite.Replay(file))
	}
	for _, result := range results {
		t.record(m, result)
		if result.Err != nil {
			m.notes = append(m.notes, "failed: "+result.Test)
		}
	}
	if t.suite.Model != nil {
		t.compare(m, s)
	}
	if cover != nil {
		covered := cover.Report()
		lines := coverLines(covered)
		m.notes = append(m.notes, lines...)
		m.results = append(m.results, testResult{File: file, Test: "cover", Passed: true, Message: strings.Join(lines, "\n"), Cover: &covered})
	}
	return m
}

// record adds a result to a file's marks, and says at once why it failed.
func (t *tester) record(m *marks, r grade.Result) *testResult {
	result := testResult{File: m.file, Test: r.Test, Passed: r.Err == nil}
	m.outcomes = append(m.outcomes, r)
	m.total++
	if result.Passed {
		m.passed++
	} else {
		result.Message = r.Err.Error()
		if r.Source != "" {
			result.Message = commandFailure(r.Source, r.Err).Error()
		}
		fmt.Fprintf(t.stderr, "%s: FAIL %s\n    %s\n", spell.Escape(m.file), spell.Escape(r.Test), strings.ReplaceAll(textual.SafeLines(result.Message), "\n", "\n    "))
	}
	m.results = append(m.results, result)
	return &m.results[len(m.results)-1]
}

func (t *tester) compare(m *marks, s *scenarios.Scenario) {
	err := automaton.Compare(s, t.suite.Model)
	result := t.record(m, grade.Result{Test: "like " + t.modelName, Group: grade.Like, Err: err})
	var difference *automaton.Difference
	var refusal *automaton.Refusal
	switch {
	case err == nil && t.suite.Model.IsClocked:
		result.Message = "equivalent to " + t.modelName + " on every sequence of signals"
	case err == nil:
		result.Message = "equivalent to " + t.modelName + " on every tape"
	case errors.As(err, &difference) && difference.IsClocked:
		m.notes = append(m.notes, strings.Split(result.Message, "\n")...)
		return
	case errors.As(err, &difference):
		tape := difference.Tape()
		result.Tape = &tape
	case errors.As(err, &refusal):
		t.refused++
		m.refused = true
	}
	note := textual.FirstLine(result.Message)
	m.notes = append(m.notes, note)
}

func coverLines(r grade.Report) []string {
	share := func(t grade.Tally) string { return fmt.Sprintf("%d of %d", t.Total-len(t.Missed), t.Total) }
	lines := []string{fmt.Sprintf("reached %s states, %s transitions, %s condition leaves", share(r.States), share(r.Transitions), share(r.Leaves))}
	list := func(heading string, t grade.Tally) {
		for _, name := range t.Missed {
			lines = append(lines, heading+name)
		}
	}
	list("never entered: ", r.States)
	list("never fired:   ", r.Transitions)
	list("never tested:  ", r.Leaves)
	return lines
}
