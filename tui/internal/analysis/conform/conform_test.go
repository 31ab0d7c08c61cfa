package conform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/scenarios/private/scenariotest"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/source/statelog"
)

// verdict is what checking a log gives.
type verdict struct {
	faults, fired, remarks []string
	unchecked              string
	line                   int // that is being played
}

func (v *verdict) Apply(o fsm.Observation) error {
	switch o.Kind {
	case fsm.Fired:
		def, _ := o.Agent.Definition()
		v.fired = append(v.fired, fmt.Sprint(v.line, " ", def.Transitions[o.Index].Name))
	case fsm.Warned:
		v.remarks = append(v.remarks, o.Text)
	}
	return o.Apply()
}

// check plays JSON lines against a model. Each fault and firing comes after its line.
func check(t testing.TB, s *scenarios.Scenario, lines string) (v verdict) {
	t.Helper()
	model, err := statelog.NewModel(s)
	if err != nil {
		t.Fatal(err)
	}
	log := statelog.New(strings.NewReader(lines), statelog.Options{Agent: "game", Bare: true, Model: model, Warn: func(int, string) {}})
	for atEnd := false; !atEnd && err == nil; {
		atEnd, err = log.ReadMore()
	}
	if err != nil || log.Len() == 0 {
		return v
	}
	player, err := statelog.NewPlayer(log)
	for step := 1; err == nil && player.Behind(); step++ {
		var outcome statelog.Outcome
		v.line = log.Line(step)
		outcome, err = player.Play(&v)
		for _, fault := range outcome.Faults {
			v.faults = append(v.faults, fmt.Sprint(log.Line(step), " ", fault))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	v.unchecked = player.Unchecked()
	return v
}

// short spells a log briefly: records are separated by ";", and each has words
// such as State, @time, !event, #updates, ~transition, agent: and key=value.
func short(log string) (lines string) {
	for record := range strings.SplitSeq(log, ";") {
		var fields, values []string
		for _, word := range strings.Fields(record) {
			key, value, isValue := strings.Cut(word, "=")
			switch {
			case strings.HasPrefix(word, "event."):
				fields = append(fields, fmt.Sprintf(`"event_values": {%q: %s}`, strings.TrimPrefix(key, "event."), value))
			case isValue:
				values = append(values, fmt.Sprintf("%q: %s", key, value))
			case word == "forced", word == "new":
				fields = append(fields, fmt.Sprintf("%q: true", word))
			case word[0] == '@':
				fields = append(fields, `"t": `+word[1:])
			case word[0] == '#':
				fields = append(fields, `"updates": `+word[1:])
			case word[0] == '!':
				fields = append(fields, fmt.Sprintf(`"event": %q`, word[1:]))
			case word[0] == '~':
				fields = append(fields, fmt.Sprintf(`"transition": %q`, word[1:]))
			case strings.HasSuffix(word, ":"):
				fields = append(fields, fmt.Sprintf(`"agent": %q`, word[:len(word)-1]))
			default:
				fields = append(fields, fmt.Sprintf(`"state": %q`, word))
			}
		}
		lines += "{" + strings.Join(append(fields, `"values": {`+strings.Join(values, ", ")+"}"), ", ") + "}\n"
	}
	return lines
}

const orc = `
blackboard: {hp: 100, range: 30, sees: false, pause: 2, ammo: 3}
conditions: {near: range < 2}
rules:
  alive: hp >= 0
  armed: not in("Strike") or ammo > 0
states:
  Idle:
    transitions:
      - {name: spot, on: spotted, to: Chase}
      - {name: stare, when: sees, for: 1s, to: Chase}
      - {name: nap, after: pause, to: Sleep}
  Chase:
    update: range -= 1
    transitions:
      - {name: run, to: Flee, when: hp < 25, do: hp = 40}
      - {name: close, to: Strike, when: near}
      - {name: growl, on: hurt, when: hp > 50}
  Strike: {transitions: {name: recover, to: Chase, after: 0.5s}}
  Flee: {transitions: {name: calm, to: Idle, when: state_time > 2}}
  Sleep: {transitions: {name: snore, to: Sleep, after: 1s}}
`

const nested = `
states:
  Calm: {transitions: {on: seen, to: Back}}
  Fight:
    transitions: [{on: lost, to: Calm}, {name: tire, after: 5s, to: Calm, when: in("Hit")}]
    states:
      Back: {history: shallow}
      Chase: {transitions: {on: near, to: Hit}}
      Hit:
`

const regions = `
blackboard: {x: 0}
states:
  Menu: {transitions: [{name: new, on: new, to: Game}, {name: load, on: load, to: Aim}]}
  Game:
    parallel: true
    states:
      Legs: {states: {Stand: {transitions: {when: x == 1, to: Walk, do: x = 5}}, Walk: }}
      Arms: {states: {Rest: {transitions: {when: x == 1, to: Hold}}, Aim: {transitions: {when: in("Walk"), to: Fire}}, Hold: , Fire: }}
`

const squad = `
shared: {team: {values: {alarm: false}}}
parent: team
states: {Idle: {transitions: {when: alarm, to: Alert}}, Alert: }
`

const knight = `
blackboard: {range: 30, rage: false}
sensors: {range: [0, 50], rage: }
events: {hit: {damage: 10}}
formulas: {limit: 'rage ? 80 : 50'}
states: {Fight: {transitions: {name: reel, on: hit, when: event.damage >= limit, to: Down}}, Down: }
`

func TestFaults(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, model, log, fault string }{
		{"a false guard", orc, "Chase range=30; Strike range=9", "2 game: the model could not have gone from Chase to Strike: close needs near, but range was 30 and is now 9"},
		{"a guard that is true before", orc, "Chase range=1; Strike range=9", ""},
		{"a guard that is true after", orc, "Chase range=9; Strike range=1", ""},
		{"a value that is printed later in the frame", orc, "Chase @0 range=9; Strike @1; @1 range=1", ""},
		{"a key that is never given", orc, "Chase; Strike", ""},
		{"a key that is first given with the change", orc, "Chase; Strike range=9", ""},
		{"a key that the change writes", orc, "Chase hp=100; Flee hp=40", ""},
		{"a key that has become null", orc, "Chase range=30; range=null; Strike", ""},
		{"a key that has become an object", orc, `Chase range=30; range={"v":"inf"}; Strike`, ""},
		{"an earlier transition", orc, "Chase hp=10 range=1; Strike", "2 game: the model could not have gone from Chase to Strike: run is tested before close, and would have fired instead"},
		{"another event", orc, "Idle sees=false; Chase !hurt", "spot waits for spotted, not hurt; stare needs sees, but sees is false"},
		{"an event of the game's own", orc, "Idle sees=false; Chase !alarm", ""},
		{"an event that is left out", orc, "Idle sees=false; Chase", ""},

		{"an early timer", orc, "Chase @0; Strike @1; Chase @1.25", "3 game: the model could not have gone from Strike to Chase: recover waits 500ms, but Strike was active for only 0.25"},
		{"a timer within a frame", orc, "Chase @0; Strike @1.001; Chase @1.49", ""},
		{"times in whole seconds", orc, "Chase @0; Strike @1; Chase @1", ""},
		{"a state that began before the log", orc, "Strike @1; Chase @1.01", ""},
		{"a state that began at no time", orc, "Chase @1; Strike; Chase @1.01", ""},
		{"a state that ended at no time", orc, "Chase @0.01; Strike @1; Chase", ""},
		{"a computed timer", orc, "Flee @0 pause=3; Idle @5; Sleep @7.5", "nap waits 3s"},
		{"a computed timer that is not known", orc, "Flee @0; Idle @5; Sleep @5.5", ""},
		{"state_time", orc, "Chase @0; Flee @1; Idle @1.5", "calm needs state_time > 2"},
		{"an early for", orc, "Idle @0 sees=false; @5 sees=true; Chase @5.2 !hurt", "stare needs sees for 1s, but that held for"},
		{"a for among samples", orc, "Idle @0 sees=false; Idle @5 sees=true; Chase @5.2 !hurt", ""},
		{"a break that no Update need have seen", orc, "Idle @0 sees=true; @5 sees=false; @5.01 sees=true; Chase @5.2 !hurt", ""},
		{"a parent's timer", nested, "Calm @0; Chase @1; Hit @5.5; Calm @6 !seen", ""},
		{"a parent's early timer", nested, "Calm @0; Chase @1; Hit @2.5; Calm @3 !seen", "tire waits 5s, but Fight was active for only 2"},
		{"in", nested, "Calm @0; Chase @1; Calm @9 !seen", `tire needs in("Hit")`},

		{"a named transition", orc, "Chase hp=20 range=9; hp=10; ~growl !hurt", "3 game: the model could not have fired that transition: growl needs hp > 50"},
		{"a named transition of another state", orc, "Idle; ~growl", "growl does not start from the agent's state"},
		{"a named transition to another state", orc, "Chase; Strike ~run", "run does not lead to Strike"},
		{"a name of the game's own", orc, "Chase; Strike ~lunge", ""},
		{"a named loop", orc, "Idle @0; Sleep @2; Sleep @3 ~snore; Sleep @3.5 ~snore", "4 game: the model could not have fired that transition: snore waits 1s"},

		{"a late guard", orc, "Chase #1 hp=10; #5 hp=9; #9 hp=8", "2 game: the model would have fired run by now: it has been ready for 3 Updates"},
		{"a guard on time", orc, "Chase #1 hp=10; Flee #2 hp=40", ""},
		{"a late timer", orc, "Chase @0 #1; Strike @1 #10; @1.7 #17; Chase @6 #60", "4 game: the model would have fired recover by now"},
		{"late, in a log that does not count Updates", orc, "Chase @0 hp=10; @5 hp=9; @9 hp=8", ""},

		{"a rule", orc, "Idle hp=1; hp=-5; hp=-6; hp=1", `2 game: the rule "alive" is broken: hp >= 0 is false, since hp is -5`},
		{"a rule with no state logged", orc, "hp=-5", `1 game: the rule "alive"`},
		{"a rule about a state", orc, "Chase @0 ammo=0; Strike @1; Chase @2", `2 game: the rule "armed" is broken`},
		{"a rule in the middle of a step", orc, "Chase @0 ammo=0; Strike @1; @1 ammo=3", ""},

		{"a state that the game has set", orc, "Idle range=9; Strike forced; Chase; Strike", "4 game: the model could not have gone from Chase to Strike"},
		{"a second play", orc, "Chase @0 hp=10; Flee @9; Chase @0; Strike @1", ""},
		{"a new agent of the same name, at the same time", orc, "Chase @0 hp=10; Flee @0; new hp=100 @0; Chase @0", ""},
		{"a second play has its own values", orc, "Idle @5 range=30; Chase @0; Strike @1", ""},
		{"a second play of another agent", orc, "orc1: Chase @1; orc2: Idle @2; orc1: Flee @9; orc1: Idle @0; orc2: Flee @3", ""},
		{"after a damaged record", orc, "Idle; Chase @x; Flee", ""},

		{"history", nested, "Calm @0; Chase; Hit; Calm; Hit; Calm; Chase", "7 game: the model has no transition from Calm to Chase"},
		{"nothing to remember", nested, "Calm @0; Hit", "2 game: the model has no transition from Calm to Hit"},
		{"a past before the log", nested, "Calm; Hit", ""},

		{"either way into regions", regions, "Menu; Stand; Aim", ""},
		{"the wrong way into regions", regions, "Menu; Stand !new; Aim", "3 game: the model has no transition from Rest to Aim"},
		{"a key that another region writes", regions, "Menu x=0; Stand; Rest; Walk x=5; Hold", ""},
		{"another region's state", regions, "Menu @0; Stand @1; Aim @1; Fire @2.5", `needs in("Walk")`},
		{"a region that the log has not shown", regions, "Walk; Fire", ""},

		{"a shared key", squad, "a1: Idle alarm=false; a1: Alert", "needs alarm, but alarm is false"},
		{"a shared key that another agent has logged", squad, "a1: Idle alarm=false; a2: Idle alarm=true; a1: Alert", ""},

		{"an event's value and a formula", knight, "Fight rage=true; Down !hit event.damage=60", "reel needs event.damage >= limit, but event.damage is 60 and rage is true"},
		{"an event's value that is enough", knight, "Fight rage=false; Down !hit event.damage=60", ""},
		{"an event's value that is left out", knight, "Fight rage=true; Down !hit", ""},
		{"a wrong field", knight, "Fight; !hit event.damag=1", `the event hit has no field damag; did you mean "damage"?`},
		{"a field of the wrong type", knight, "Fight; !hit event.damage=true", "must be a number, not a boolean"},
		{"a sensor outside its range", knight, "Fight range=50; range=51; range=52", "2 game: the sensor range is 51, outside its range of 0 to 50"},

		{"a goto's condition", `{blackboard: {x: 0}, states: {A: {update: {if: x > 1, do: goto("B")}}, B: }}`, "A x=0; B", "its goto needs x > 1, but x is 0"},
		{"a state passed through on an event", `states: {A: {transitions: {to: B}}, B: {enter: send("e"), transitions: {on: e, to: C}}, C: }`, "A; C", ""},
		{"a timer that settling cannot skip", "{settle: true, states: {A: {transitions: {on: e, to: B}}, B: {transitions: {after: 1s, to: C}}, C: }}", "A; C", "waits 1s in B, which was not logged"},
	} {
		faults := check(t, scenariotest.Parse(t, "model.yaml", c.model), short(c.log)).faults
		if c.fault == "" && len(faults) > 0 || c.fault != "" && (len(faults) != 1 || !strings.Contains(faults[0], c.fault)) {
			t.Errorf("%s:\n got %q\nwant %q", c.name, faults, c.fault)
		}
	}
}

func TestAChangeIsAttributedToATransitionThatCouldFire(t *testing.T) {
	t.Parallel()
	s := scenariotest.Parse(t, "model.yaml", `
blackboard: {x: 0}
states:
  Awake:
    transitions: [{name: bump, on: bump, to: Hop}, {name: kick, on: kick, to: Hop}]
    states:
      Walk: {transitions: {name: edge, to: Hop, when: x >= 10}}
      Hop:
`)
	for log, want := range map[string]string{
		"Walk x=0; Hop x=12":       "2 edge",
		"Walk x=0; Hop x=12 !kick": "2 kick",
		"Walk x=0; !bump; Hop":     "3 bump",
		"Walk; Hop ~bump":          "2 bump",
		"Walk x=0; Hop":            "the log does not say which transition fired: it may be bump or kick",
		"Walk; Hop":                "the log does not say which transition fired: it may be bump, kick or edge",
	} {
		v := check(t, s, short(log))
		if got := strings.Join(append(v.fired, v.remarks...), "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", log, got, want)
		}
	}
}

func TestAPassSaysWhatWasNotChecked(t *testing.T) {
	t.Parallel()
	for log, want := range map[string]string{
		"Idle hp=1 ammo=1 pause=1":                       "the log gives no range, sees or times, so what depends on that was not checked",
		"Idle @0 hp=1 ammo=1 pause=1 range=1 sees=false": "",
		"Idle @0 hp=1 ammo=1 pause=1 range=null sees=0":  "the log gives no range, and a number for sees, which is a boolean in the model, so what depends on that was not checked",
	} {
		if got := check(t, scenariotest.Parse(t, "model.yaml", orc), short(log)).unchecked; got != want {
			t.Errorf("%s: got %q", log, got)
		}
	}
}

func TestAPassNamesTheRulesThatNoLogSettles(t *testing.T) {
	t.Parallel()
	model := scenariotest.Parse(t, "model.yaml", `
blackboard: {hp: 1}
rules: {alive: hp > 0, brief: state_time < 2, onward: previous != "A"}
states: {A: }`)
	const want = `a rule is not fully checked if it reads what no log gives: "brief" (state_time) and "onward" (previous)`
	if got := check(t, model, short("A @0 hp=1; @5 hp=2")).unchecked; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAPassMentionsSharedKeysAndNamesThatItPassedOver(t *testing.T) {
	t.Parallel()
	model := scenariotest.Parse(t, "model.yaml", `
shared: {world: {values: {alarm: false}}}
parent: world
rules: {calm: not (in("Idle") and alarm)}
states:
  Idle: {transitions: {name: see, on: see, to: Fight}}
  Fight: {transitions: {on: rest, to: Idle}}
agents: {a: , b: }`)
	for log, want := range map[string]string{
		"a: Fight alarm=false; b: Fight alarm=false; a: alarm=true; b: Idle":             "rules on alarm were not always checked",
		"a: Fight alarm=false; b: Fight alarm=false; a: alarm=true; b: Idle alarm=false": "",
		"a: Idle alarm=false; a: Fight ~sea":                                             `the model has no transition named "sea"`,
		"a: Idle alarm=false; a: Fight ~see":                                             "",
	} {
		if got := check(t, model, short(log)).unchecked; !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q", log, got)
		}
	}
}

func TestARuleIsReadOnlyOnceItsStepMayHaveEnded(t *testing.T) {
	t.Parallel()
	model := scenariotest.Parse(t, "model.yaml", `
blackboard: {hp: 30}
rules: {never negative: hp >= 0}
states:
  Alive: {transitions: {on: hit, to: Dead, do: hp -= 50}}
  Dead: {enter: hp = 0}`)
	for log, wantFaults := range map[string]int{
		"Alive @0 hp=30; Dead @1 hp=-20; @1 hp=0":          0,
		"Alive @0 hp=30; Dead @1 hp=-20; @1 x=1; @1 hp=0":  0,
		"Alive @0 hp=30; Dead @1 hp=-20; @1 hp=-20":        1,
		"Alive @0 hp=30; Dead @1 hp=-20; @2 hp=0":          1,
		"Alive @0 #1 hp=30; Dead @0 #1 hp=-20; @0 #2 hp=0": 1,
	} {
		if faults := check(t, model, short(log)).faults; len(faults) != wantFaults {
			t.Errorf("%s: got %q", log, faults)
		}
	}
}
