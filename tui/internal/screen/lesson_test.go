package screen

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/fsmdbg/fsmdbg/tui/internal/course/lesson"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
)

// courseKeys is what a learner presses in each lesson, by following its text.
// A comma is enter, ^ is esc, < and > are the arrows, and # the edits of [buildKeys].
var courseKeys = map[string]string{
	"states":     ",u,1,3,323,<<,2,41",
	"actions":    "u,2,uu,3,1Sss,2,1,2",
	"update":     "u,fff,1,ff,u,2, ,:wait 1s,",
	"blackboard": "uu,uu,2,u,++++++,2,:set boxes 99,uu",
	"conditions": ",2,2,1u,1,4u,243u",
	"priority":   "1u,1,u,3,2,12u,<<u",
	"timers":     "1,1uuu,2,1n,2,2uu,2u,2n",
	"flicker":    "3,uuuuuu,3,:set far 14,uuuuuu,3,1uu",
	"sharing":    "A,2,1,1u,Au,1,:add alarm false,u",
	"nesting":    "u,2,1,2,2,1,3,4",
	"automata":   `1,1,:feed 1001,,2,:feed 1,,1,:feed "",`,
	"output":     ",3,:feed 110,,A,1,:feed 110,,:feed 0101,",
	"bughunt":    "<<,:why flee,^,:blame brave,3,:watch brave,C,1,:set brave false,c,2",
	"writing":    ",2,1uuuuu,2,n,1,#",

	"mend-a-machine": "23,2,#,#,#",
	"build-an-enemy": "2,111u,#,#,3,#",
	"two-regions":    "u,13,3,5,2,#,#",
	"rules-and-find": "3n2,2,:find inner and outer,,2,#,#",
	"build-a-dfa":    "2,#,2,#,#,3",

	"event-values":        "1,2,e,25,,3,3,e,70,",
	"nfas-and-subsets":    "1,2,:feed 100,,#,mcs>>>>>>>>>2,#,#",
	"minimising":          "2,mctP,R,3,mcm2,>2,>2,#",
	"goals":               "1234,2,mV^2,512,2,#",
	"clocked":             "1u,2,uu1u1u,mg2^,2,#",
	"regular-expressions": ":feed abba,,1,:feed abc,,#,3,#,#",
}

// menuKeys follows the text and hint of each step that builds on the diagram. An
// item after @ is a state to select, one after = is typed, and any other lists keys.
var menuKeys = map[string][]string{
	"kettle.yaml":      {"@Boil", "m t Idle enter unplug enter"},
	"microwave-1.yaml": {"@Open", "m T 1 t Ready enter"},
	"microwave-2.yaml": {"@Cook", "m t Open enter open enter"},
	"bat-1.yaml":       {"@Chase", "m t Roost enter", "=gap > 8", "enter"},
	"bat-2.yaml":       {"@Chase", "m t Bite enter", "=gap <= 1", "enter", "@Bite", "m t Chase enter", "=after 1s", "enter"},
	"archer-1.yaml":    {"@Rest", "m T 1 h", "=in(\"Stand\")", "enter"},
	"airlock-1.yaml":   {"@Drain", "m T 1 d"},
	"airlock-2.yaml":   {"@Drain", "m t Full enter abort enter", "@Empty", "m t Full enter", "=abort do outer = false", "enter"},
	"contains-00.yaml": {"@Saw0", "m T 2 t Start enter"},
	"ends-01.yaml":     {"@Start", "m T 1 t Saw0 enter", "@Saw0", "m T 1 t Saw0 enter m T 2 t Saw01 enter", "@Saw01", "m T 1 t Saw0 enter"},
	"threes.yaml":      {"@Zero", "m T 2 t One enter", "@One", "m t One enter 0 enter m t Two enter 1 enter", "@Two", "m t Two enter 0 enter m t Zero enter 1 enter"},
	"third-last.yaml":  {"@q", "m t r enter 0,1 enter m a", "@q", "m a"},
	"well.yaml":        {"@Hall", "m T 1 h", "=rope", "enter", "m t Hall enter", "=buy do rope = true", "enter"},
	"merged.yaml":      {"@P", "m T 2 t P enter", "@S", "m T 2 t P enter", "@R", "m d"},
	"either.yaml":      {"@start", "m t ones enter enter"},
}

// buildKeys does the same for the steps that build in Source. It starts on a
// line, from 1. An item after = is typed, and any other lists keys.
var buildKeys = map[string]struct {
	line int
	keys []string
}{
	"microwave-3.yaml": {11, []string{"=enter: left = 3", "enter"}},
	"bat-3.yaml":       {2, []string{"=any: {to: Fled, when: hp < 30}", "enter pgdown pgdown up up up up up up end enter shift+tab shift+tab", "=Fled: {final: true}"}},
	"archer-2.yaml": {10, []string{
		"end enter shift+tab shift+tab", "=Torch:", "enter", "=states:", "enter",
		"=Dark: {transitions: {on: flick, to: Lit}}", "enter", "=Lit: {transitions: {on: flick, to: Dark}}",
	}},
	"subsets.yaml": {8, []string{"end left left p down down down end left left p q", strings.Repeat("left ", 18) + "q"}},
	"release.yaml": {6, []string{"end left left backspace 0 down down down down end left left backspace 1"}},
	"ends-ab.yaml": {4, []string{"end left left", "=(b|a)*"}},
	"numbers.yaml": {4, []string{"ctrl+k", "=regex: 1[01]*|0"}},
	"even.yaml":    {4, []string{"ctrl+k", "=regex: 0*(10*10*)*"}},
}

// builds passes the step that is shown by its [menuKeys] or [buildKeys].
func (u *user) builds() *user {
	u.Helper()
	file := u.m.screen.d.session.Step().Build.File
	if keys := menuKeys[file]; keys != nil {
		return u.sees("✗", "▸ Machine").follows(keys).sees("✓ done", "Your file passes")
	}
	edit := buildKeys[file]
	u.sees("✗", "▸ Source", "enter edit").press("pgup pgup" + strings.Repeat(" down", edit.line-1) + " enter")
	return u.follows(edit.keys).press("ctrl+s").sees("✓ done", "Your file passes")
}

func (u *user) follows(items []string) *user {
	u.Helper()
	for _, item := range items {
		switch item[0] {
		case '=':
			u.send(keyMsg(item[1:]))
		case '@':
			u.press("pgup").selectState(item[1:])
		default:
			u.press(item)
		}
	}
	return u
}

func learn(t *testing.T, scenario string) *user {
	t.Helper()
	return openAs(t, options{Scenario: scenario, Resume: true}, defaultWidth, defaultHeight)
}

// types presses a key for each character: a comma is enter, ^ esc, and < and > the arrows.
func (u *user) types(keys string) *user {
	named := map[rune]string{',': "enter", '^': "esc", '<': "left", '>': "right", ' ': "space"}
	for _, r := range keys {
		if r == '#' {
			u.builds()
		} else {
			u.press(cmp.Or(named[r], string(r)))
		}
	}
	return u
}

// taughtMarks are those that a lesson must name in the step where they first appear.
var taughtMarks = strings.Fields("●─▶ ▶ ◉ (H) › ○ ⊞ ┄ ┆ ✓ ✗ ★ ☆ ◇ ◷ • ● ◆ ⚑ ! ▸ ↓ × ⇄ ┃━ ▲ ▇ ░")

// takes goes through lessons by their keys, and wants each mark explained by the
// time it is shown. A legend may take that many rows more than the lesson's text.
func (u *user) takes(lessons []string, legendRows int) {
	taught := ""
	look := func() {
		s := u.m.screen
		step, lines := s.d.session.Step(), strings.Split(u.screen(), "\n")
		if most := map[bool]int{false: 4, true: 5}[step.Build != nil]; s.room().Top-1 > most+legendRows {
			u.Fatalf("%s takes %d rows from the other panes", s.lesson.Title(), s.room().Top-1)
		}
		pane := strings.Join(lines[1:s.room().Top+1], "\n")
		if strings.Contains(pane, "off the path") || strings.Contains(pane, "…") {
			u.Fatalf("a learner who follows the text sees:\n%s", u.screen())
		}
		_, legend, _ := strings.Cut(pane, "Marks: ")
		if legend != "" && legendRows == 0 {
			u.Fatalf("marks are explained twice:\n%s", u.screen())
		}
		taught += step.Say + step.Ask + step.Because + legend
		below := strings.Join(lines[s.room().Top+1:len(lines)-1], "\n")
		for _, mark := range taughtMarks {
			if s.prompt == nil && strings.Contains(below, mark) && !strings.Contains(taught, mark) {
				u.Fatalf("%s has not been explained:\n%s", mark, u.screen())
			}
		}
	}
	for _, name := range lessons {
		u.sees("step 1 of", "Machine", "Conditions", "Log")
		for _, r := range courseKeys[name] {
			look()
			u.types(string(r))
		}
		look()
		u.sees("enter finish").types(",")
	}
}

func TestTheWholeCourseByItsKeys(t *testing.T) {
	isolateProgress(t)
	l := learn(t, "")
	l.takes(lesson.Course(), 0)
	if next := lesson.LoadProgress().NextLesson(); next != "" || l.m.picker == nil {
		t.Errorf("the course has not ended; next is %q", next)
	}
}

func TestALaterPartTakenAloneExplainsItsMarks(t *testing.T) {
	for _, part := range lesson.Parts[1:] {
		isolateProgress(t)
		learn(t, part.Name).takes(part.Lessons, 1)
	}
}

// learnAt opens a step, from 1, as stored progress would.
func learnAt(t *testing.T, name string, step int) *user {
	t.Helper()
	isolateProgress(t)
	u := learn(t, name)
	u.m.screen.d.session.Resume(step - 1)
	u.resize(defaultWidth, defaultHeight)
	return u
}

func TestAnNFAsConditionsSpeakOfSymbols(t *testing.T) {
	learnAt(t, "nfas-and-subsets", 1).sees("on 0, 1").seesNo("key 0").types("1,").sees("Next symbol: your prediction?")
}

func TestAZoomedPaneDoesNotHideTheFileToBuild(t *testing.T) {
	t.Parallel()
	learn(t, "clocked").types("1u,2,uu1u1u,mg2,2,").sees("Machine", "Conditions")
}

func TestLeavingThePathIsNoticed(t *testing.T) {
	l := learnAt(t, "states", 2).types("1u").sees("off this step's path", "R return")
	l.types("h").sees("Press R first").types("R").seesNo("path").types("u").sees("✓ done")
	learnAt(t, "states", 3).types("3").sees("off the path").types("4").seesNo("path").types("1").sees("✓ done")
	learnAt(t, "states", 4).command("send close").sees("off the path", "R puts it back", "3) still Open").types("R").sees("▶ Open")
	learnAt(t, "conditions", 7).types("4321u").seesNo("path", "✓ done")
}

func TestStepsJudgeWhatTheyAsk(t *testing.T) {
	for _, c := range []struct {
		name     string
		step     int
		commands string
		passes   bool
	}{
		{"automata", 5, "feed 2", true}, {"automata", 5, "feed 10", true}, {"automata", 5, "feed 11", false}, {"automata", 5, "send 1", false},
		{"automata", 7, "feed 11", false}, {"automata", 7, "send 1", false}, {"automata", 7, "feed ''", true}, {"automata", 3, "feed 11", false},
		{"states", 6, "send unlock; send open", false}, {"states", 6, "seek 2", true}, {"states", 8, "back 2", false},
		{"states", 2, "send open; send close", false}, {"states", 5, "send close; send lock", false},
		{"blackboard", 2, "set battery 2", false}, {"blackboard", 2, "update 4", true}, {"blackboard", 7, "set boxes 100", false},
		{"actions", 7, "send whistle; send ball", false}, {"nesting", 8, "send start; send swap", false},
		{"bughunt", 2, "why die", false}, {"bughunt", 4, "seek 4", false}, {"output", 7, "feed 0 1 0 1", true},
	} {
		if u := learnAt(t, c.name, c.step).command(c.commands); strings.Contains(u.screen(), "✓ done") != c.passes {
			t.Errorf("after %s, passing should be %v:\n%s", c.commands, c.passes, u.screen())
		}
	}
}

func TestAnExplanationSaysWhenTheRunHasLeftIt(t *testing.T) {
	l := learnAt(t, "blackboard", 2).types("uu").sees("▶ Work", "had not yet left Work").seesNo("moved on")
	l.types("uu").sees("▶ Charge", "Before you moved on: At a battery of 2", "N show that again")
	l.types("N").sees("▶ Work", "✓ done").seesNo("moved on")
}

func TestLessonsSpellTheirMarksInASCII(t *testing.T) {
	t.Parallel()
	for _, name := range lesson.Course() {
		u := openAs(t, options{Scenario: name, ASCII: true}, defaultWidth, defaultHeight)
		s, view := u.m.screen, pane.View{Width: defaultWidth, Height: defaultHeight}
		for index := range s.d.session.Len() {
			s.d.session.Resume(index)
			lines := s.lesson.Draw(view).Lines
			s.d.session.Skip()
			text := s.Theme.Render(append(lines, s.lesson.Draw(view).Lines...), view.Width)
			if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Error(text)
			}
		}
	}
}

func TestAPartIsTakenByItsName(t *testing.T) {
	isolateProgress(t)
	l := learn(t, "games").sees("Lesson 8,")
	for _, name := range lesson.PartNamed("games").Lessons[:3] {
		l.types(courseKeys[name] + ",")
	}
	l.sees("Lesson 16,")
	learn(t, "").sees("Lesson 16,")
}

func TestALearnerGetsHelpAndComesBack(t *testing.T) {
	isolateProgress(t)
	l := learn(t, "conditions")
	l.types(",").sees("Lesson 5, step 2 of", "Press the number of your answer")
	l.types("41").sees("Not that one", "step 1 ")
	l.types("2,,").sees("not done yet", "step 1 ")
	l.types("h").sees("Hint: The key 2")
	l.types("h").sees("set mouse true")
	l.types("134uR").sees("step 1 ")
	l.types("Nuu,").sees("step 4 of", "step 2 ", "has been put where this step starts")
	l.types("P").sees("step 3 of")
	learn(t, "conditions").sees("step 3 of", "where you left off")
	l.types("2,").sees("step 4 of", "u update")
}

// An open question refuses why, so no question may tell the learner to ask it.
func TestTheBugHuntAnswersWhy(t *testing.T) {
	isolateProgress(t)
	learn(t, "bughunt").types("<<,:why flee,").sees("is held back")
}

func TestATeachersLesson(t *testing.T) {
	isolateProgress(t)
	path := filepath.Join(t.TempDir(), "own.yaml")
	const own = "states: {A: {}}\nlesson:\n- {ask: Which state?, answer: A}\n- {say: Broken., setup: goto B}\n- say: \"See:\\n`  x: 1`\"\n"
	writeFile(t, path, own)
	l := learn(t, path)
	l.types(",b,").sees("Not that")
	l.types(",a,,").sees("lesson step 2", "go on")
	if view := l.types(",").screen(); !strings.Contains(view, "│   x: 1") {
		t.Errorf("code has lost its indentation:\n%s", view)
	}
}

func TestAQuestionCanShowWhatWasLastBuilt(t *testing.T) {
	u := learnAt(t, "build-an-enemy", 4).builds().press("enter")
	u.sees("step 5 of", "Bite", "Press the number").press("m").seesNo("add a state").press("esc").types("3,").sees("step 6 of", "▸ Source")
	learnAt(t, "build-an-enemy", 5).sees("Bite")
}
