package check_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/fsm"
)

func pick(r *rand.Rand, options ...string) string { return options[r.IntN(len(options))] }

func randomCondition(r *rand.Rand, depth int) string {
	switch n := r.IntN(8); {
	case depth > 0 && n < 3:
		return "(" + randomCondition(r, depth-1) + pick(r, " and ", " or ") + randomCondition(r, depth-1) + ")"
	case depth > 0 && n == 3:
		return "not " + randomCondition(r, depth-1)
	case n == 4:
		return pick(r, "flag", "chance(0.5)", `in("S1")`, `in("S2")`, "a in [0, 2]", "state_time > 0.1")
	}
	return pick(r, "a", "a", "b", "abs(a - b)", "ghost") + pick(r, " < ", " <= ", " > ", " >= ", " == ", " != ") + pick(r, "0", "1", "2", "b")
}

func randomScenario(r *rand.Rand) string {
	count := 0
	transitions := func(most int) string {
		var all []string
		for range r.IntN(most + 1) {
			count++
			all = append(all, fmt.Sprintf("{name: t%d, %s%s%s}", count,
				pick(r, "to: S0", "to: S1", "to: S2", "to: S3", "to: S4", "to: S5", "to: H", "do: wave", `do: goto("S4")`, "exit_machine: true"),
				pick(r, "", "", "", ", after: 200ms", ", after: 400ms", ", for: 100ms", ", for: 300ms", ", on: x", ", on: [x, y]"),
				pick(r, "", ", when: '"+randomCondition(r, 0)+"'", ", when: '"+randomCondition(r, 2)+"'")))
			if last := &all[len(all)-1]; strings.Contains(*last, "to: S") && r.IntN(4) == 0 {
				*last = strings.Replace(*last, "{", "{reenter: false, ", 1)
			}
		}
		return "[" + strings.Join(all, ", ") + "]"
	}
	text := "blackboard: {a: 0, b: 0, flag: false}\nany: " + transitions(2) + "\nstates:\n  S0: {transitions: @}\n  S1:\n    transitions: @\n" +
		"    states:\n      S2: {transitions: @}\n      H: {history: " + pick(r, "deep", "shallow") + "}\n" +
		"      S3: {states: {S4: {transitions: @}, S5: {transitions: @}}}\n"
	for strings.Contains(text, "@") {
		text = strings.Replace(text, "@", transitions(3), 1)
	}
	return text
}

// Whatever a finding says never happens must not happen in the engine.
func TestWhatIsCalledImpossibleNeverHappens(t *testing.T) {
	r, claims := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		text := randomScenario(r)
		s := load(t, text)
		impossible := map[string]string{}
		for _, p := range s.Check() {
			switch p.Rule {
			case "unreachable-state":
				impossible[p.State] = p.Message
			case "shadowed-transition", "never-true":
				impossible[p.Transition] = p.Message
			}
		}
		claims += len(impossible)
		group, err := s.Start()
		if err != nil {
			t.Fatal(err)
		}
		agent := group.Agents()[0]
		agent.Observe(func(o fsm.Observation) {
			if message, ok := impossible[o.Text]; ok && (o.Kind == fsm.Fired || o.Kind == fsm.Entered) {
				t.Fatalf("%s\nwas said of\n%s", message, text)
			}
		})
		for range 300 {
			switch r.IntN(8) {
			case 0:
				err = agent.Send(pick(r, "x", "y"))
			case 1:
				agent.Blackboard().SetValue("flag", r.IntN(2) == 0)
			case 2, 3:
				agent.Blackboard().SetValue(pick(r, "a", "b"), float64(r.IntN(8)-2)/2)
			default:
				err = group.Update(s.Dt)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if claims < 400 {
		t.Errorf("only %d claims were put to the test", claims)
	}
}

// Each level uses the one below twice, so a walk that repeats itself never ends.
func TestDefinitionsThatDoubleAreReadOnce(t *testing.T) {
	conditions, actions := "conditions:\n  c0: x > 0\n", "actions:\n  a0: goto(\"B\")\n"
	for i := 1; i < 90; i++ {
		conditions += fmt.Sprintf("  c%d: (c%d or x > %[1]d) and (c%[2]d or x < -%[1]d)\n", i, i-1)
		actions += fmt.Sprintf("  a%d: [a%d, a%[2]d]\n", i, i-1)
	}
	text := conditions + actions + "blackboard: {x: 0}\nstates: {A: {update: a89}, B: {transitions: {to: A, when: not c89}}}"
	if found := load(t, text).Check(); len(found) > 0 {
		t.Error(found)
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, n := range []int{3000, 30_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { benchmarkShapes(b, n) })
	}
}

func benchmarkShapes(b *testing.B, n int) {
	for name, shape := range map[string]struct{ head, line string }{
		"ring":  {"states:\n", "  S%[1]d: {update: x += 1, transitions: [{to: S%[2]d, when: x > %[1]d and not seen}, {to: S0, when: abs(x) < %[1]d}]}\n"},
		"chain": {"states:\n", "  S%[1]d: {update: x += 1, transitions: {to: S%[2]d, when: x > %[1]d}}\n"},
		"hub":   {"states:\n  S0:\n    transitions:\n", "      - {to: S0, when: x == %[1]d or seen and x == -%[2]d}\n"},
		"any":   {"states: {S0: }\nany:\n", "  - {to: S0, when: x == %[1]d or seen and x == -%[2]d}\n"},
		"tape":  {"states:\n", "  S%[1]d: {accept: true, transitions: {on: e%[1]d, to: S%[2]d}}\n"},
	} {
		b.Run(name, func(b *testing.B) {
			var text strings.Builder
			text.WriteString("blackboard: {x: 0, seen: false}\n" + shape.head)
			for i := range n {
				fmt.Fprintf(&text, shape.line, i, (i+1)%n)
			}
			s := load(b, text.String())
			for b.Loop() {
				b.ReportMetric(float64(len(s.Check())), "findings")
			}
		})
	}
}
