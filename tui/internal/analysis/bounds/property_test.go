package bounds_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/bounds"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/machinetest"
)

var machines = flag.Uint64("machines", 150, "how many random machines the bounds are checked on")

// worldOf allows all that a [machinetest.Game] does.
func worldOf(t *testing.T, s *scenarios.Scenario, agents []*fsm.Agent) *bounds.World {
	w := &bounds.World{Agents: agents, Dt: s.Dt, FixedDt: s.FixedDt}
	for _, a := range agents {
		def, _ := a.Definition()
		outside := bounds.Outside{Events: []string{"x", "y", "z"}, Sensors: def.Sensors}
		for _, key := range machinetest.Sensors(def) {
			if !def.DeclaresSensors {
				outside.Sensors = append(outside.Sensors, fsm.Sensor{Key: key})
			}
		}
		for _, text := range []string{"c = 2", "down = true", "down = false", "s = 1"} {
			action, err := syntax.ParseAction(text)
			if err != nil {
				t.Fatal(err)
			}
			outside.Actions = append(outside.Actions, action)
		}
		w.Outside = append(w.Outside, outside)
	}
	for _, rule := range s.CompileRules() {
		w.Outside[rule.Agent].Questions = append(w.Outside[rule.Agent].Questions, rule.Condition.Tree())
	}
	return w
}

// checker plays a scenario at random, and says where it leaves the bounds.
type checker struct {
	*machinetest.Game
	result *bounds.Result
	// kept lists the rules that the bounds prove.
	kept      []scenarios.AgentRule
	intervals map[string][2]float64
	escape    string
}

func (c *checker) analyze(t *testing.T, s *scenarios.Scenario) {
	c.result = bounds.Analyze(worldOf(t, s, c.Group.Clone().Agents()))
	c.intervals = map[string][2]float64{}
	c.kept = slices.DeleteFunc(s.CompileRules(), func(rule scenarios.AgentRule) bool {
		return c.result.MayBe(rule.Agent, rule.Condition.Tree(), false, false)
	})
}

func (c *checker) observe(o fsm.Observation) {
	agent := slices.Index(c.Agents, o.Agent)
	if o.Kind == fsm.Entered && !c.result.MayEnter(agent, o.Index) || o.Kind == fsm.Fired && !c.result.MayFire(agent, o.Index) {
		c.escape = fmt.Sprintf("%v %s was ruled out", o.Kind, o.Text)
	}
}

// step reports whether the run can go on. It goes on after an error, as a game does, but not past a limit.
func (c *checker) step(step machinetest.Step) bool {
	if err := step.Do(); err != nil {
		if text := err.Error(); strings.Contains(text, "limit") || strings.Contains(text, "loop") || strings.Contains(text, "infinity") {
			return false
		}
		if !c.result.MayFail() {
			c.escape = fmt.Sprint("no step was to fail, but ", err)
		}
	}
	for agent, a := range c.Agents {
		for _, state := range append(a.Leaves(), 0) {
			for _, key := range []string{"a", "c", "s", "n", "f", "g", "last", "noise"} {
				c.checkValue(agent, state, key)
			}
		}
	}
	for _, rule := range c.kept {
		if !c.Agents[rule.Agent].Holds(rule.Condition) {
			c.escape = rule.Name + " was proved"
		}
	}
	return true
}

func (c *checker) checkValue(agent, state int, key string) {
	name := fmt.Sprint(key, " of agent ", agent, " in state ", state)
	interval, known := c.intervals[name]
	if !known {
		interval[0], interval[1] = c.result.Interval(agent, state, key)
		c.intervals[name] = interval
	}
	if x, _ := c.Agents[agent].Blackboard().GetValue(key); x.(float64) < interval[0] || x.(float64) > interval[1] {
		c.escape = fmt.Sprintf("%s is %v, outside %v", name, x, interval)
	}
}

// withSharedTests adds so many any-state transitions and states that the leaves share their tests.
func withSharedTests(t *testing.T, text []byte) []byte {
	type object = map[string]any
	var file object
	if err := json.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	transitions, isList := file["any"].([]any)
	if !isList && file["any"] != nil {
		transitions = []any{file["any"]}
	}
	states := file["states"].(object)
	names := slices.Sorted(maps.Keys(states))
	for i, guard := range []string{"c > 1", "down", fmt.Sprintf("in(%q)", names[0])} {
		transitions = append(transitions, object{"to": names[i%len(names)], "on": "z", "when": guard})
	}
	transitions = append(transitions, object{"on": "z", "when": "c < 3", "do": "c += 1"})
	for i := range 100 {
		states[fmt.Sprint("Unused", i)] = object{}
		transitions = append(transitions, object{"to": fmt.Sprint("Unused", i), "on": "unsent"})
	}
	file["any"] = transitions
	padded, err := json.Marshal(file)
	if err != nil {
		t.Fatal(err)
	}
	return padded
}

func TestNoRunLeavesTheBounds(t *testing.T) {
	t.Parallel()
	proofs := 0
	for seed := range *machines {
		text := machinetest.Scenario(seed, []machinetest.Style{machinetest.Floating, machinetest.Floating, machinetest.Timed}[seed%3])
		if seed%10 == 0 {
			text = withSharedTests(t, text)
		}
		s, err := scenarios.Parse("case.json", text)
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		r := rand.New(rand.NewPCG(seed, 2))
		game, err := machinetest.NewGame(s, []float64{0, 10, 3, 5, -7.5, 1e6, 10 * r.Float64()})
		if err != nil {
			t.Fatal(err)
		}
		c := &checker{Game: game}
		c.analyze(t, s)
		proofs += len(c.kept)
		fsm.Observe(c.observe, game.Agents...)
		start := game.Group.Snapshot()
		for run := range 12 {
			var taken []string
			for i := range 50 {
				step := game.Steps[0]
				if r.IntN(1+run%4) == 0 {
					step = game.Steps[r.IntN(len(game.Steps))]
				}
				taken = append(taken, step.Name)
				if !c.step(step) {
					break
				}
				if c.escape != "" {
					t.Fatalf("seed %d: after %q, %s\n%s", seed, taken, c.escape, text)
				}
				if run == 11 && i == 10 {
					c.analyze(t, s) // from the middle of a run
				}
			}
			_ = game.Group.Restore(start)
		}
	}
	t.Logf("%d rules were proved", proofs)
	if proofs < int(*machines)/3 {
		t.Error("too few rules were proved for the comparison to mean much")
	}
}
