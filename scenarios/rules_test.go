package scenarios_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/scenarios"
)

const farm = `
shared: {farm: {values: {gate: true}}}
parent: farm
blackboard: {x: 0}
conditions: {woolly: wool > 0}
states: {Graze: {transitions: {on: bark, to: Run}}, Run: {final: true}}
machines:
  dog: {blackboard: {x: 1}, states: {Herd: {final: true}}}
agents:
  dolly: {blackboard: {wool: 2}}
  molly:
  rex: {machine: dog}
rules:
  it: `

func TestRuleIsReadByTheAgentsThatHaveItsNames(t *testing.T) {
	for rule, want := range map[string][]int{
		"x >= 0":                    {0, 1, 2},
		"time < 9 or previous == 1": {0, 1, 2},
		"gate":                      {0, 1},
		`not in("Herd") or x == 1`:  {2},
		"wool > 0":                  {0},
		"woolly":                    {0},
		"not has(wool) or wool > 0": {0, 1, 2},
	} {
		s, err := scenarios.Parse("farm.yaml", []byte(farm+rule))
		if err != nil {
			t.Fatal(err)
		}
		group, _ := s.Start()
		var readers []int
		for _, r := range s.CompileRules() {
			readers = append(readers, r.Agent)
			if !group.Agents()[r.Agent].Holds(r.Condition) {
				t.Errorf("%s does not hold for agent %d", rule, r.Agent)
			}
		}
		if !slices.Equal(readers, want) || !slices.Equal(s.Rules, []scenarios.Rule{{Name: "it", Text: rule, Line: 14}}) {
			t.Errorf("%v is read by %v, want %v", s.Rules, readers, want)
		}
	}
}

func TestRuleThatNobodyCanReadIsRefused(t *testing.T) {
	for rule, want := range map[string]string{
		"x > 0 and gaet":      `14:17: no agent can read the rule "it": the key "gaet" .*"gate"`,
		`not in("Hred")`:      `14:14: there is no state "Hred".*"Herd"`,
		`not in(Herd)`:        `14:14: .*write in("Herd")`,
		`gate and in("Herd")`: `14:7: no agent can read the rule "it", as none has all that it names: "dolly" has no state "Herd"`,
		"event.damage < 5":    `14:7: the rule "it" cannot read "event.damage", since it is read between steps`,
		"[x > 0, gate]":       `14:7: "it" takes one expression`,
		"x = 1":               "14:9: ",
		"":                    "14:3: ",
	} {
		_, err := scenarios.Parse("farm.yaml", []byte(farm+rule))
		for part := range strings.SplitSeq(want, ".*") {
			if !strings.Contains(fmt.Sprint(err), part) {
				t.Errorf("%s: got %v, want %s", rule, err, part)
			}
		}
	}
}

func TestCheckReadsRules(t *testing.T) {
	for rule, want := range map[string]string{"limit > 0": "", "limit": "type-clash", "time >= 0": "unused-key"} {
		s, err := scenarios.Parse("a.yaml", []byte("blackboard: {limit: 3}\nstates: {A: {final: true}}\nrules: {it: "+rule+"}"))
		if err != nil {
			t.Fatal(err)
		}
		var found string
		for _, p := range s.Check() {
			found += p.Rule
		}
		if found != want {
			t.Errorf("%s: found %q, want %q", rule, found, want)
		}
	}
}
