package screen

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

const door = `blackboard: {force: 0, locked: false}
states:
  Shut:
    enter: click
    transitions:
      - {on: push, to: Open}
      - {when: force > 3, to: Broken}
  Open:
  Broken:
`

// answers types a text as it is, and presses enter.
func (u *user) answers(text string) *user { return u.paste(text).press("enter") }

func (u *user) fileHas(texts ...string) *user {
	u.Helper()
	file := readFile(u, u.m.screen.watcher.path)
	for _, text := range texts {
		if !strings.Contains(file, text) {
			u.Fatalf("the file lacks %q:\n%s\n%s", text, file, u.screen())
		}
	}
	return u
}

// openDoor has Shut selected in the Machine pane.
func openDoor(t *testing.T) *user {
	t.Helper()
	return openAt(t, writeFile(t, filepath.Join(t.TempDir(), "door.yaml"), door), 80, 24).press("u").selectState("Shut")
}

func TestWhatIsTypedBecomesAnEventAConditionOrATime(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"knock":                "on: knock",
		"knock twice":          "on: knock twice",
		"knock, ring":          "on: [knock, ring]",
		"force":                "on: force",
		"after":                "on: after",
		"locked":               "when: locked",
		"not locked":           "when: not locked",
		"force<1":              "when: force<1",
		"locked for 1s":        "when: locked, for: 1s",
		"after 2s":             "after: 2s",
		"kick when force >= 1": "when: force >= 1",
		"":                     "- {to: Open}",
	} {
		openDoor(t).press("m t enter").answers(typed).fileHas(want)
	}
}

func TestATargetIsChosenOnTheDiagram(t *testing.T) {
	t.Parallel()
	u := openDoor(t).press("m t").sees("▸Open Broken Shut", "Shut →")
	for _, c := range [][2]string{{"right", "Broken"}, {"down", "Shut"}, {"left left left", "Shut"}, {"b", "Broken"}, {"esc", "Shut"}} {
		if got := u.press(c[0]).m.screen.subject().State; got != c[1] {
			t.Errorf("after %s, %s is selected:\n%s", c[0], got, u.screen())
		}
	}
	u.press("m t").click("Broken  │").sees("Shut → Broken on:").answers("kick").fileHas("{on: kick, to: Broken}")
	u.press("m t Op").sees("▸Open Op (new)").press("right enter").answers("x").fileHas("  Op:", "{on: x, to: Op}")
}

func TestATransitionIsDragged(t *testing.T) {
	t.Parallel()
	left, move, release := tea.MouseButtonLeft, tea.MouseActionMotion, tea.MouseActionRelease
	u := openDoor(t).click("Open  │").mouse(left, release, "Open  │").seesNo(" on:")
	u.click("Open  │").mouse(left, move, "Broken  │").sees("Open → Broken").mouse(left, release, "Log").seesNo("Open → Broken")
	u.click("Open  │").mouse(left, move, "Log").mouse(left, release, "Open  │").sees("Open → Open on:").press("esc")
	u.click("Open  │").mouse(left, move, "▶").mouse(left, release, "Shut    ┃").answers("pull").fileHas("{on: pull, to: Shut}")
}

func TestNamesAreCompletedAndNewKeysAskedFor(t *testing.T) {
	t.Parallel()
	u := openDoor(t).press("m t enter not space lo").sees("tab locked").press("tab").answers("and wet and hp < 2")
	u.sees("wet starts at false").press("enter").sees("hp starts at 0").answers("5").fileHas("not locked and wet", "wet: false", "hp: 5")
	u.press("m A x").answers("slams += 1").sees("slams starts at 0").press("enter").fileHas("exit: slams += 1", "slams: 0")
}

func TestLikelyMistakesInATriggerAreCaught(t *testing.T) {
	t.Parallel()
	openDoor(t).press("m t enter").answers("2s").fileHas("after: 2s")
	openDoor(t).press("m t enter").answers("after 2s and locked").sees("takes a time, not a condition")
	u := openDoor(t).press("m t enter").answers("mood == happy").seesNo("If you meant text")
	u.press("enter").sees(`If you meant text, press esc and write "happy".`)
}

func TestARefusedEditKeepsItsPrompt(t *testing.T) {
	t.Parallel()
	u := openDoor(t).press("m s").answers("Open").sees("✗", "new state: Open").press("2 enter").fileHas("  Open2:")
	u.press("m t Ajar enter").answers("force <").sees("✗", "on: force <").answers(" 1").fileHas("  Ajar:", "to: Ajar")
}

func TestEveryEditOfAStateHasAnEntry(t *testing.T) {
	t.Parallel()
	u := openDoor(t).press("m r").answers("in use").fileHas("  in use:").sees("▶ in use")
	u.press("m A enter").sees("enter: click").answers("clack").fileHas("enter: clack")
	u.press("m A u").answers("force += 1").fileHas("update: force += 1").press("m A enter ctrl+u enter")
	u.press("m S").answers("Tight").fileHas("Tight:").press("m d").sees("Deleted the state Tight")
	u.selectState("Open").press("m I m F").fileHas("initial: Open", "final: true")
	u.press("m T a enter").answers("reset").fileHas("any:", "on: reset").press("m k").answers("age 3").fileHas("age: 3")
	u.click("age   ").press("+ m K").fileHas("age: 4")
	for range 11 {
		u.press("m u")
	}
	u.fileHolds(u.m.screen.watcher.path, door).press("m").seesNo("undo").press("U").fileHas("in use:")
}

func TestEveryEditOfATransitionHasAnEntry(t *testing.T) {
	t.Parallel()
	u := openDoor(t).press("m T").sees("2 → Broken force > 3").press("2 h").sees("when: force > 3")
	u.press("end 0 enter").fileHas("force > 30").press("m T 2 f").answers("1s").press("m T 2 a").answers("2s").fileHas("for: 1s", "after: 2s")
	u.press("m T 2 +").fileHas("}\n      - {on: push").press("m T 1 d m T 1 n").answers("a, b").fileHas("on: [a, b]")
	u.press("m T 1 r").answers("go in").fileHas("name: go in").press("m T 1 A a").answers("creak").fileHas("do: creak")
	u.rightClick("go in").press("t b enter").fileHas("to: Broken")
}

func TestTransitionsWithOneNameAreToldApart(t *testing.T) {
	t.Parallel()
	u := openText(t, "states:\n  A: {transitions: [{name: x, on: a, to: B}]}\n  B: {transitions: [{name: x, on: b, to: A}]}\n")
	u.command("goto B").rightClick("on b, key").press("n").answers("c").fileHas("on: a", "on: c")
	u.rightClick("B: {transitions").press("esc").click("A: {transitions").press("m").sees("─ A ─")
}

func TestAnAutomatonIsBuiltFromTheMenu(t *testing.T) {
	t.Parallel()
	u := openText(t, "nondeterministic: true\nstates:\n  q0:\naccepts: [a, '']\n").sees("add states, transitions", "2 of 2 wrong")
	u.press("m t q1 enter a enter m a").sees("1 of 2 wrong")
	u.press("up m t enter enter").sees("all pass").fileHas("on: ε")
}

func TestTheMenuOffersNoEditThatCannotBeMade(t *testing.T) {
	t.Parallel()
	openDoor(t).press("l enter # esc l m").sees("breakpoint", "once the edits in Source are saved").seesNo("add a state")
	openAt(t, "states", 80, 24).press("m").sees("breakpoint").seesNo("add a state")
	attach(t, stove(t)).press("m").sees("breakpoint").seesNo("add a state")
}

func TestTheDiagramStaysInViewAsItOutgrowsThePane(t *testing.T) {
	t.Parallel()
	u := openDoor(t)
	for i := range 8 {
		name := fmt.Sprint("Corridor", i)
		u.press("m t").answers(name).answers("go").sees("◆", name+" │").seesNo("nearby")
	}
	u.sees("more")
}

func TestCtrlZUndoesAnEditAndNeverSuspendsAfterOne(t *testing.T) {
	t.Parallel()
	u := openDoor(t).click("force   ").press("m t enter").answers("knock").fileHas("knock")
	u.press("ctrl+z").fileHolds(u.m.screen.watcher.path, door).press("ctrl+z").sees("no edit to undo").press("ctrl+y").fileHas("knock")
}

func TestAnySymbolCanBeTyped(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string][]string{
		"#": {"#"}, ";": {";"}, ",": {","}, `"`: {`"`}, "<": {"<"}, "0 1": {"0", "1"}, "a,#, b": {"a", "#", "b"}, `"x y", z`: {"x y", "z"}, "do": {"do"}, "a do emit(1)": {"a"},
	} {
		u := openText(t, "states:\n  q0: {accept: true}\n").press("m t enter").answers(typed)
		if all := u.m.screen.Machine().Transitions; len(all) != 1 || !slices.Equal(all[0].Events, want) {
			t.Errorf("%s gives %+v:\n%s", typed, all, u.screen())
		}
	}
}
