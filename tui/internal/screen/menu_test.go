package screen

import (
	"slices"
	"testing"

	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
)

func TestTheMenuActsOnTheSelection(t *testing.T) {
	t.Parallel()
	u := openText(t, sentry).press("u m").sees("─ hp ─", "w who set it?").press("b").sees("watch hp").seesNo("who set it?")
	u.rightClick("Hide").sees("─ Hide ─", "go there", "▶ Watch").press("j").sees("▶ Hide")
	u.press("m").click("why is it (not) active?").sees("Hide is active").press("esc")
	u.rightClick("return").sees("─ Hide → Watch return ─").press("b").sees("break fire return")
	u.press("m u").sees("─ Hide → Watch return ─", "step 2 ").press("esc").seesNo("esc close")
	u.press("m").click("Sentry").seesNo("esc close")
}

func TestTheMenuLeavesTheSelectionInView(t *testing.T) {
	t.Parallel()
	u := openAt(t, "guard", 80, 24).press("u shift+tab")
	for _, p := range []pane.Pane{u.m.screen.conditions, u.m.screen.machine} {
		before := u.rowsIn(p)
		if during := u.press("m").rowsIn(p); !slices.Equal(before, during) {
			t.Errorf("the menu covers %s:\n%s", p.Title(), u.screen())
		}
		u.press("esc shift+tab")
	}
}

func TestNoTwoEntriesOfAMenuShareAKey(t *testing.T) {
	t.Parallel()
	for _, u := range []*user{openText(t, sentry), openAt(t, "threes", 120, 40)} {
		s := u.m.screen
		for _, about := range []pane.Subject{{}, {Key: "hp"}, {State: s.Machine().States[1].Name}, s.transitionSubject(1)} {
			s.openMenu(about)
			labels := map[string]string{}
			for _, item := range s.menu.Items {
				if other := labels[item.Key]; other != "" && item.Key != "" {
					t.Errorf("%q and %q both have the key %s", other, item.Label, item.Key)
				}
				labels[item.Key] = item.Label
			}
		}
	}
}

func TestAnInputMayTakeTheMenusKey(t *testing.T) {
	t.Parallel()
	u := openText(t, sentry+"inputs: {melee: {key: m, do: set hp 7}}").click("f2 menu").sees("who set it?")
	u.press("esc m").sees("100 → 7")
}

func TestHintsAndAnswersCanBeClicked(t *testing.T) {
	t.Parallel()
	u := openText(t, sentry).click("update  ").sees("step 1 ").click("space frame").sees("step 4 ")
	u.click("←→ time").sees("step 1 of 4").click("→ time").seesNo("of 4").click("1 horn").sees("▶ Fight")
	u.click("enter edit").sees("hp = ").click("esc cancel").seesNo("hp = ").click("? help").sees("To begin with")

	u.press("esc :").click("a add").sees(":▏")

	u = openText(t, "states: {A: }\nlesson: [{ask: Which?, choices: [Left, Right], answer: Right, because: So it is.}]")
	u.click("1) Left").sees("Not that one").click("Right").sees("So it is.")
}

func TestHelpOpensOnTheFirstKeys(t *testing.T) {
	t.Parallel()
	u := openAt(t, "guard", 80, 24).press("?").sees("m menu", "q quit", "1 hit").seesNo("FixedUpdate", "↓1")
	u.press("?").sees("FixedUpdate").press("?").seesNo("Help")
}

func TestADigitKeepsItsEventInEveryState(t *testing.T) {
	t.Parallel()
	u := openText(t, "states: {Shut: {transitions: {on: open, to: Open}}, Open: {transitions: {on: shut, to: Shut}}}")
	u.press("u").sees("1 open").seesNo("2 shut").press("1").sees("▶ Open", "2 shut").seesNo("1 open")
	u.press("1").sees("▶ Open", "dropped open").press("2").sees("▶ Shut")
}
