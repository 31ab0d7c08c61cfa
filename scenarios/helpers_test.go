package scenarios_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/scenarios"
)

// mark stands in a test's file where the caret is expected.
const mark = "‸"

func mustParse(t testing.TB, text string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// started starts a scenario and takes some Updates.
func started(t testing.TB, s *scenarios.Scenario, updates int) *fsm.Group {
	t.Helper()
	group, err := s.Start()
	for ; err == nil && updates > 0; updates-- {
		err = group.Update(s.Dt)
	}
	if err != nil {
		t.Fatal(err)
	}
	return group
}

func refusal(t *testing.T, file, text string) scenarios.Problems {
	t.Helper()
	_, err := scenarios.Parse(file, []byte(text))
	var problems scenarios.Problems
	if !errors.As(err, &problems) {
		t.Fatalf("want problems, got %v", err)
	}
	return problems
}

func unmarked(text string) string { return strings.Replace(text, mark, "", 1) }

// expectAtMark checks a problem's message, and that it points at the mark.
func expectAtMark(t *testing.T, p scenarios.Problem, text, pattern string) {
	t.Helper()
	before, _, _ := strings.Cut(text, mark)
	line := strings.Count(before, "\n") + 1
	column := utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
	if p.Line != line || p.Column != column || !regexp.MustCompile(pattern).MatchString(p.Message) {
		t.Errorf("want %d:%d /%s/, got\n%v", line, column, pattern, p)
	}
}

func valueOf(a *fsm.Agent, key string) any {
	value, _ := a.Blackboard().GetValue(key)
	return value
}
