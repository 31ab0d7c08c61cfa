package search_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/scenarios/private/scenariotest"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/search"
)

// repeat writes a template for each number below count, with <i> as that number and <next> as the one after, or 0.
func repeat(count int, template string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("<i>", fmt.Sprint(i), "<next>", fmt.Sprint((i+1)%count)).Replace(template))
	}
	return text.String()
}

// Each of these has far more combinations of states and values than the budget allows.
func TestEveryPartOfAWideMachineIsReached(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"a ring of states with history": "states:\n" + repeat(40,
			"  P<i>: {transitions: {to: H<next>, on: go}, states: {H<i>: {history: shallow}, A<i>: {transitions: {to: B<i>, on: flip}}, B<i>: {}}}\n"),
		"a sensor and a timer for each state": "blackboard:\n" + repeat(60, "  k<i>: 0\n") + "states:\n" + repeat(60,
			"  S<i>: {transitions: {to: S<next>, when: k<i> > 5, after: 0.2s}}\n"),
		"events with values, and inputs": "blackboard:\n" + repeat(60, "  k<i>: false\n") + "events: {hit: {damage: 1}}\ninputs: {jump: send leap}\nany: {to: S0, on: reset}\nstates:\n" + repeat(60,
			"  S<i>: {transitions: {to: T<i>, on: hit, when: k<i> and event.damage > 5}}\n  T<i>: {transitions: {to: S<next>, on: leap}}\n"),
		"a small machine whose guard needs twenty sensors": "blackboard:\n" + repeat(20, "  k<i>: false\n") +
			"states: {Shut: {transitions: {to: Open, when: " + repeat(20, "k<i> and ") + "true}}, Open: {transitions: {to: Shut, on: close}}}",
		"any-state transitions": "any:\n" + repeat(150, "  - {to: S<i>, on: e<i>}\n") + "states:\n" + repeat(150, "  S<i>: {transitions: {to: S<next>, on: go}}\n"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := scenariotest.Parse(t, "case.yaml", text)
			for subject, verdict := range verdictsOf(t, s, search.Options{Budget: 5000}) {
				want := "reached"
				if subject == "deadlock" {
					want = "never"
				}
				if !strings.HasPrefix(verdict, want) {
					t.Errorf("%s is %s, want %s", subject, verdict, want)
				}
			}
		})
	}
}
