package scenarios_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func mistakes(t testing.TB) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/mistakes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

// TestMistakes loads files that have one mistake each, and expects one error.
func TestMistakes(t *testing.T) {
	standIns := strings.NewReplacer("⇥", "\t", "⍽", "\u00a0", "␛", "\x1b", "␀", "\x00", "␤", "\u2028", "�", "\xe9")
	for _, file := range mistakes(t) {
		name, pattern, _ := strings.Cut(file.Name, " => ")
		t.Run(name, func(t *testing.T) {
			text := standIns.Replace(string(file.Data))
			problems := refusal(t, name, unmarked(text))
			expectAtMark(t, problems[0], text, pattern)
			if len(problems) > 1 || problems[0].Rule != "load" || problems[0].Severity != "error" {
				t.Errorf("want one load error, got\n%v", problems)
			}
		})
	}
}
