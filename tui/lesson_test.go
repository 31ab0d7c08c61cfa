package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/fsmdbg/fsmdbg/tui/internal/lesson"
)

// courseKeys is what a learner presses in each lesson, by following its text.
// A comma is enter, and < is the left arrow.
var courseKeys = map[string]string{
	"states":     ",u,1,3,323,<<,2,41",
	"actions":    "u,2,uu,3,1Sss,2,1,2",
	"update":     "u,fff,1,ff,u,2, ,:wait 1s,",
	"blackboard": "uu,uu,2,u,++++++,1,:set boxes 99,uu",
	"conditions": ",2,2,1u,1,4u,243u",
	"priority":   "1u,1,u,3,2,12u,<<u",
	"timers":     "1,1uuu,2,1n,2,2uu2u,2n",
	"flicker":    "3,uuuuuu,3,:set far 14,uuuuuu,3,1uu",
	"sharing":    "A,2,1,1u,Au,1,:add alarm false,u",
	"nesting":    "zzu,2,1,2,2,1,3,4",
	"automata":   `1,1,:feed 1001,,2,:feed 1,,1,:feed "",`,
	"output":     ",3,:feed 110,,A,1,:feed 110,,:feed 0101,",
	"bughunt":    "<<,:why flee,2,:blame brave,3,:watch brave,C,1,:set brave false,c,2",
	"writing":    ",1,1uuuuu,2,n,1,",
}

// learner sits at a screen of the default size.
type learner struct {
	*testing.T
	m *model
}

func isolateProgress(t *testing.T) {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, home)
	}
}

func newLearner(t *testing.T, scenario string) learner {
	t.Helper()
	m := newModel(terminalTheme(false))
	if err := m.open(Options{Scenario: scenario, Resume: true}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.close)
	return learner{t, m}
}

func (l learner) press(keys string) learner {
	special := map[rune]tea.KeyType{',': tea.KeyEnter, '<': tea.KeyLeft, ' ': tea.KeySpace}
	for _, r := range keys {
		msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
		if kind, ok := special[r]; ok {
			msg.Type = kind
		}
		l.m.Update(msg)
		for s := l.m.screen; s.work.busy(); {
			l.m.Update(workMsg{s})
		}
		l.m.View()
	}
	return l
}

func (l learner) sees(texts ...string) {
	l.Helper()
	for _, text := range texts {
		if view := ansi.Strip(l.m.View()); !strings.Contains(view, text) {
			l.Fatalf("%q is not on the screen:\n%s", text, view)
		}
	}
}

func TestTheWholeCourseByItsKeys(t *testing.T) {
	isolateProgress(t)
	l := newLearner(t, "")
	for _, name := range lesson.Course() {
		if rows := l.m.screen.lesson.rows(defaultWidth - 4); rows > 4 {
			t.Errorf("%s takes %d rows from the other panes", name, rows)
		}
		l.sees("step 1 of", "Machine", "Conditions", "Blackboard", "Log")
		l.press(courseKeys[name]).sees("enter finish")
		l.press(",")
	}
	if next, ok := lesson.LoadProgress().NextLesson(); ok || l.m.picker == nil {
		t.Errorf("the course has not ended; next is %q", next)
	}
}

func TestALearnerGetsHelpAndComesBack(t *testing.T) {
	isolateProgress(t)
	l := newLearner(t, "conditions")
	l.press(",").sees("Lesson 5, step 2 of", "Answer with a key from 1 to 2")
	l.press("41").sees("Not that one", "step 1 ")
	l.press("2,,").sees("not done yet", "step 1 ")
	l.press("h").sees("Hint: The key 2")
	l.press("h").sees("set mouse true")
	l.press("134uR").sees("step 1 ")
	l.press("Nuu,").sees("step 4 of", "step 2 ", "has been put where this step starts")
	l.press("P").sees("step 3 of")
	newLearner(t, "conditions").sees("step 3 of", "where you left off")
	l.press("2,").sees("step 4 of", "u update")
}

func TestATeachersLesson(t *testing.T) {
	isolateProgress(t)
	path := filepath.Join(t.TempDir(), "own.yaml")
	const own = "states: {A: {}}\nlesson:\n- {ask: Which state?, answer: A}\n- {say: Broken., setup: goto B}\n- say: \"See:\\n`  x: 1`\"\n"
	if err := os.WriteFile(path, []byte(own), 0o600); err != nil {
		t.Fatal(err)
	}
	l := newLearner(t, path)
	l.press(",b,").sees("Not that")
	l.press(",a,,").sees("lesson step 2", "go on")
	l.press(",").sees("│   x: 1")
}
