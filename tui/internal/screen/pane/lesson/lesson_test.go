package lesson

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	course "github.com/fsmdbg/fsmdbg/tui/internal/course/lesson"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/panetest"
)

type stage struct{ finished bool }

func (s *stage) Finished()                         { s.finished = true }
func (s *stage) Editing() bool                     { return false }
func (s *stage) UnlessUnsaved(_ string, do func()) { do() }

func TestAQuestionIsAnsweredByItsDigit(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	b, c := panetest.New(t, "states: {A: }\nlesson: [{ask: Which, choices: [A, B], answer: B, because: It is.}]", "")
	s := &stage{}
	p := New(c, s, course.Start(b.Debugger, nil), course.LoadProgress(), "test")
	p.Press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("1")}, true)
	b.Shows(p, "✗ A 2) B")
	p.Press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("2")}, true)
	b.Shows(p, "✓ B: It is.", "enter finish")
	p.Press(tea.KeyMsg{Type: tea.KeyEnter}, true)
	if !s.finished || !strings.HasPrefix(b.Said, "Not that one") {
		t.Errorf("finished is %v, after saying %q", s.finished, b.Said)
	}
}
