package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/scenarios"
)

func repeat(count int, part func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(part(i))
	}
	return text.String()
}

// numbered repeats a format that takes a number and the one after it.
func numbered(count int, format string) string {
	return repeat(count, func(i int) string {
		return strings.NewReplacer("<i>", fmt.Sprint(i), "<next>", fmt.Sprint(i+1)).Replace(format)
	})
}

func nestedStates(depth int) string {
	return "{" + numbered(depth, "states: {S<i>: {") + "transitions: [{do: [{if: true, do: [a]}]}]" + strings.Repeat("}}", depth) + "}"
}

func TestLimits(t *testing.T) {
	const states = "states: {A: }\n"
	brackets := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for name, c := range map[string]struct{ text, want string }{
		"file":              {states + strings.Repeat("#", 16<<20), "16 MiB"},
		"value":             {states + "about: " + strings.Repeat("x", 1<<20+1), "1 MiB"},
		"list value":        {states + "blackboard: {s: &s " + strings.Repeat("x", 1<<19) + ", v: [*s, *s, *s]}", "1 MiB"},
		"tiny nodes":        {states + "accepts: [" + strings.Repeat("a,", 3_000_000) + "]", "2,000,000 nodes"},
		"tiny lists":        {states + "about: a\n  \"b\naccepts: [" + strings.Repeat("[[[[[]]]]],", 1_000_000) + "]", "2,000,000 nodes"},
		"expressions":       {states + "conditions:\n" + numbered(9, "  c<i>: '\""+strings.Repeat("+", 300_000)+"\" == agent'\n"), "expressions have more"},
		"long name":         {"states:\n  ? " + strings.Repeat("x", 1<<20) + "\n  : {transitions: [" + strings.Repeat("{},", 99) + "]}", "64 MiB"},
		"agents":            {states + "agents: {" + repeat(50_001, func(i int) string { return fmt.Sprintf("a%d,", i) }) + "}", "50,000 agents"},
		"alias bomb":        {"a0: &a0 x\n" + numbered(40, "a<next>: &a<next> [*a<i>, *a<i>]\n"), "2,000,000 nodes"},
		"merge bomb":        {"a0: &a0 {}\n" + numbered(40, "a<next>: &a<next> {<<: [*a<i>, *a<i>]}\n"), "2,000,000 nodes"},
		"aliased text":      {states + "about: &s " + strings.Repeat("x", 1<<20) + "\naccepts: [" + strings.Repeat("*s,", 99) + "]", "64 MiB"},
		"states":            {"states: {" + repeat(100_001, func(i int) string { return fmt.Sprintf("S%d,", i) }) + "}", "100,000 states"},
		"nested states":     {nestedStates(101), "100 levels"},
		"nested lists":      {states + "blackboard: {v: " + brackets(101) + "}", "100 levels"},
		"endless lists":     {states + "blackboard: {v: " + brackets(100_000) + "}", "100 levels"},
		"endless JSON":      {`{"states": ` + brackets(5000) + "}", "100 levels"},
		"nested aliases":    {"a0: &a0 x\n" + numbered(200, "a<next>: &a<next> [*a<i>]\n"), "100 levels"},
		"nested expression": {states + "conditions: {c: " + strings.Repeat("not ", 200) + "true}", "100 levels"},
		"chain of actions":  {states + "actions:\n" + numbered(200, "  a<i>: a<next>\n") + "  a200:", "100 levels"},
		"chain of boards":   {states + "shared:\n" + numbered(200, "  b<i>: {parent: b<next>}\n") + "  b200:", "100 levels"},
		"agents times keys": {states + "blackboard:\n" + numbered(2000, "  k<i>: 0\n") + "agents:\n" + numbered(1001, "  a<i>:\n"), "2,000,000 values"},
	} {
		t.Run(name, func(t *testing.T) {
			if p := refusal(t, "a.yaml", c.text)[0]; !strings.Contains(p.Message, c.want) || p.Line == 0 || len(p.Error()) > 600 {
				t.Errorf("want a short error that names %s, got %.700v", c.want, p)
			}
		})
	}
}

func TestJustInsideTheLimits(t *testing.T) {
	if agent := started(t, mustParse(t, nestedStates(100)), 2).Agents()[0]; !agent.In("S99") {
		t.Error("the innermost of 100 nested states is not active")
	}
	marks := strings.Repeat(",[{", 1<<18)
	s := mustParse(t, "states: {A: }\nname: '"+marks+"'\nabout: |\n  "+marks+"\n"+strings.Repeat("# "+marks+"\n", 3))
	if s.Name != marks {
		t.Error("punctuation in text was taken for nodes")
	}
}

func TestDoublingDefinitionsFailOnlyWhenRun(t *testing.T) {
	for _, text := range []string{
		"actions:\n  a0: wave\n" + numbered(40, "  a<next>: [a<i>, a<i>]\n") + "states: {A: {update: a40}}",
		"conditions:\n  c0: tick > 0\n" + numbered(40, "  c<next>: c<i> and c<i>\n") + "states: {A: {transitions: {when: c40}}}",
	} {
		s := mustParse(t, text)
		if err := started(t, s, 1).Update(s.Dt); err == nil || !strings.Contains(err.Error(), "10,000,000") {
			t.Errorf("got %v, want the limit on a step", err)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, c := range []struct{ states, agents int }{{3000, 1}, {30_000, 1}, {10, 100}, {10, 1000}} {
		data := []byte("blackboard: {hp: 9}\nagents:\n" + numbered(c.agents, "  a<i>: {blackboard: {hp: <i>}}\n") + "states:\n" +
			numbered(c.states, "  S<i>:\n    enter: hp += <i>\n    transitions: {to: S<next>, when: hp > <i>}\n") + fmt.Sprintf("  S%d:\n", c.states))
		b.Run(fmt.Sprintf("states=%d/agents=%d", c.states, c.agents), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s, err := scenarios.Parse("a.yaml", data)
				if err != nil {
					b.Fatal(err)
				}
				started(b, s, 0)
			}
		})
	}
}
