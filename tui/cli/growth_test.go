package cli

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// BenchmarkGrowth runs commands on two inputs, of which one is ten times the other, and
// reports how many times the CPU time and the memory grow. Both should be at most 15.
// Each run is a process of its own, so the figures include starting up.
//
//	go test ./tui/cli -run '^$' -bench Growth -benchtime 1x
func BenchmarkGrowth(b *testing.B) {
	for _, c := range growthCases {
		b.Run(c.name, func(b *testing.B) {
			b.Chdir(b.TempDir())
			var small, large cost
			for b.Loop() {
				small.add(c.measure(b, c.size/10))
				large.add(c.measure(b, c.size))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(large.cpu.Seconds()*1000/float64(b.N), "cpu-ms")
			b.ReportMetric(float64(large.cpu)/float64(small.cpu), "x-time")
			b.ReportMetric(float64(large.bytes)/float64(small.bytes), "x-memory")
		})
	}
}

type growthCase struct {
	name    string
	size    int // of the larger input
	command string
	files   templates
}

// templates gives files' texts by their names. What stands between « and » is written once
// for each number below the size, with <i> as that number, and <next> as the one after, or 0.
type templates map[string]string

func (t templates) expand(size int) map[string]string {
	files := map[string]string{}
	for name, template := range t {
		var text strings.Builder
		for template != "" {
			var fixed, repeated string
			fixed, template, _ = strings.Cut(template, "«")
			repeated, template, _ = strings.Cut(template, "»")
			text.WriteString(fixed)
			for i := range size {
				numbered := strings.ReplaceAll(repeated, "<i>", strconv.Itoa(i))
				text.WriteString(strings.ReplaceAll(numbered, "<next>", strconv.Itoa((i+1)%size)))
			}
		}
		files[name] = text.String()
	}
	return files
}

type cost struct {
	cpu   time.Duration
	bytes uint64
}

func (c *cost) add(more cost) {
	c.cpu += more.cpu
	c.bytes += more.bytes
}

const memoryFile = "memory"

// mainMeasured is Main, but then writes down the memory that the process has taken from
// the system, which never shrinks. The system's own peak would count its parent's too.
func mainMeasured() {
	status := Main()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if err := os.WriteFile(memoryFile, fmt.Append(nil, memory.Sys), 0o600); err != nil {
		panic(err)
	}
	os.Exit(status)
}

func (c growthCase) measure(b *testing.B, size int) cost {
	b.Helper()
	writeFiles(b, c.files.expand(size))
	command := exec.CommandContext(b.Context(), "fsmdbg-measured", strings.Fields(c.command)...)
	command.Env = append(os.Environ(), "GOGC=100")
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%.1000s", err, output)
	}
	written, err := os.ReadFile(memoryFile)
	if err != nil {
		b.Fatal(err)
	}
	bytes, err := strconv.ParseUint(string(written), 10, 64)
	if err != nil {
		b.Fatal(err)
	}
	return cost{command.ProcessState.UserTime() + command.ProcessState.SystemTime(), bytes}
}

const (
	manyKeys = `blackboard:
«  k<i>: 0
»conditions:
«  c<i>: k<i> < 5
»states:
«  S<i>: {enter: k<next> = 1, transitions: {to: S<next>, when: c<i>}}
»`
	manyEvents = `events:
«  e<i>: {damage: 1}
»states:
  Hub:
    transitions:
«      - {to: S<i>, on: e<i>, when: event.damage > 0}
»«  S<i>: {transitions: {to: Hub, on: back}}
»`
	manyRegions = `parallel: true
states:
«  R<i>: {states: {A<i>: {transitions: {to: B<i>, on: go}}, B<i>: {transitions: {to: A<i>, after: 100ms}}}}
»`
	manyRules = `blackboard: {hp: 0}
rules:
«  r<i>: hp < 1<i>
»states: {A: {transitions: {to: B, on: go, do: hp = 1}}, B: {transitions: {to: A, on: go}}}
`
	manyAgents = `blackboard: {hp: 0}
agents:
«  a<i>: {blackboard: {hp: <i>}}
»states: {A: {transitions: {to: B, when: hp > 3}}, B: {transitions: {to: A, after: 200ms}}}
`
	// In the next three, two sizes grow together.
	manyAnyStates = `any:
«  - {to: S<i>, on: e<i>}
»states:
«  S<i>: {transitions: {to: S<next>, on: go}}
»`
	ruleForEachKey = `blackboard:
«  k<i>: 0
»rules:
«  r<i>: k<i> < 5
»states: {A: {transitions: {to: B, on: go}}, B: {transitions: {to: A, on: go}}}
`
	ruleForEachState = `sensors: []
blackboard: {hp: 1}
rules:
«  r<i>: not in("S<i>") or hp > 0
»states:
«  S<i>: {transitions: {to: S<next>, on: go}}
»`
	sensorChain = `blackboard:
«  k<i>: false
»sensors:
«  - k<i>
»states:
«  S<i>: {transitions: {to: S<next>, when: k<i>}}
»`
	longDFA = `states:
  start: {accept: true, transitions: [{on: a, to: q0}, {on: b, to: start}]}
«  q<i>: {transitions: [{on: a, to: q<next>}, {on: b, to: start}]}
»`
	longSCXML = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
«<state id="S<i>"><transition event="e<i>" target="S<next>"/></state>
»</scxml>`
	longJFLAP = `<structure><type>fa</type><automaton>
<state id="999999" name="start"><initial/><final/></state>
<transition><from>999999</from><to>0</to><read>a</read></transition>
«<state id="<i>" name="q<i>"/><transition><from><i></from><to><next></to><read>ab</read></transition>
»</automaton></structure>`
	longController = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!91 &9100000
AnimatorController:
  m_Name: Player
  m_AnimatorParameters:
«  - m_Name: T<i>
    m_Type: 9
»  m_AnimatorLayers:
  - m_Name: Base
    m_StateMachine: {fileID: 5}
    m_SyncedLayerIndex: -1
--- !u!1107 &5
AnimatorStateMachine:
  m_Name: Base
  m_DefaultState: {fileID: 10}
  m_ChildStates:
«  - m_State: {fileID: 1<i>}
»«--- !u!1102 &1<i>
AnimatorState:
  m_Name: S<i>
  m_Transitions:
  - {fileID: 2<i>}
--- !u!1101 &2<i>
AnimatorStateTransition:
  m_Conditions:
  - m_ConditionMode: 1
    m_ConditionEvent: T<i>
  m_DstState: {fileID: 1<next>}
»`
	longTrace = `{"format":"fsmdbg-trace","version":1,` +
		`"definitions":[{"name":"a","states":[{"name":"a","parent":-1,"initial":1},{"name":"Work","parent":0}]}],` +
		`"boards":[{"name":"a","parent":-1}],"agents":[{"name":"a","definition":0,"board":0,"status":{"initial":1}}]}
«{"step":[{"kind":"added","board":0,"text":"k<i>","value":1}]}
»`
	someSteps = "update 3; send go; why; update 2; back 2"
)

var growthCases = []growthCase{
	{"run/keys", 10_000, "run m.yaml --script steps", templates{"m.yaml": manyKeys, "steps": someSteps}},
	{"run/regions", 6000, "run m.yaml --script steps", templates{"m.yaml": manyRegions, "steps": someSteps}},
	{"run/agents", 10_000, "run m.yaml --json --script steps", templates{"m.yaml": manyAgents, "steps": someSteps}},
	{"run/trace", 40_000, "run t.jsonl -e back", templates{"t.jsonl": longTrace}},
	{"run/breakpoints", 10_000, "run r.fsm -e back", templates{
		"r.fsm": "# fsmdbg run, format 1\n# builtin: turnstile\n«send coin\nsend push\n»«break when coins == <i>\n»",
	}},
	{"run/log-nulls", 20_000, "run g.log -e back", templates{
		"g.log": `«@fsm {"state": "A", "values": {"k<i>": {"x": 1}}}` + "\n»" + `«@fsm {"values": {"k<i>": null}}` + "\n»",
	}},
	{"run/log-leaving", 40_000, "run g.log --quiet -e back", templates{
		"g.log": `«@fsm {"agent": "a<i>", "state": "A"}` + "\n»" + `«@fsm {"agent": "a<i>", "gone": true}` + "\n»",
	}},
	{"run/breakpoints-and-steps", 5000, "run m.yaml --quiet --script steps", templates{
		"m.yaml": ruleForEachKey,
		"steps":  "«break when k<i> == 3\n»«set k<i> 1\nsend go\n»",
	}},
	{"edit", 3000, "run m.yaml --script steps", templates{"m.yaml": manyKeys, "steps": "edit rename S0 -> First"}},

	{"test/tests", 5000, "test m.yaml --cover", templates{
		"m.yaml": "states:\n«  S<i>: {transitions: {to: S<next>, on: go}}\n»tests:\n«  t<i>: [goto S<i>, send go, expect in(\"S<next>\")]\n»",
	}},
	{"test/tapes", 8000, "test m.yaml", templates{"m.yaml": longDFA + "rejects:\n«  - abaaba<i>\n»"}},
	{"model/events", 8000, "test g.log --model m.yaml", templates{
		"m.yaml": manyEvents,
		"g.log":  `«@fsm {"state": "Hub", "event": "back"}` + "\n" + `@fsm {"state": "S<i>", "event": "e<i>"}` + "\n»",
	}},
	{"model/regions", 6000, "test g.log --model m.yaml", templates{
		"m.yaml": manyRegions,
		"g.log":  strings.Repeat(`@fsm {"state": "A0"}`+"\n"+`@fsm {"state": "B0", "event": "go"}`+"\n", 50),
	}},
	{"model/rules", 20_000, "test g.log --model m.yaml", templates{
		"m.yaml": manyRules,
		"g.log":  strings.Repeat(`@fsm {"state": "A", "values": {"hp": 1}}`+"\n"+`@fsm {"state": "B"}`+"\n", 10),
	}},
	{"model/rules-and-records", 10_000, "test g.log --model m.yaml", templates{
		"m.yaml": ruleForEachKey,
		"g.log":  `«@fsm {"state": "A", "values": {"k<i>": 1}}` + "\n»",
	}},

	{"check/yaml", 8000, "check m.yaml", templates{"m.yaml": manyKeys}},
	{"check/json", 15_000, "check m.json", templates{
		"m.json": `{"states": {«"S<i>": {"transitions": {"to": "S<next>", "on": "go"}}, »"Unused": {}}}`,
	}},
	{"check/mermaid", 15_000, "check m.mmd", templates{"m.mmd": "stateDiagram-v2\n[*] --> S0\n«S<i> --> S<next> : e<i>\n»"}},
	{"check/jflap", 8000, "check m.jff", templates{"m.jff": longJFLAP}},
	{"check/unity", 6000, "check m.controller", templates{"m.controller": longController}},
	{"verify/scxml", 10_000, "verify m.scxml", templates{"m.scxml": longSCXML}},
	{"verify/rules", 20_000, "verify m.yaml", templates{"m.yaml": manyRules}},
	{"verify/state-rules", 3000, "verify m.yaml", templates{"m.yaml": ruleForEachState}},
	{"verify/any-states", 3000, "verify m.yaml", templates{"m.yaml": manyAnyStates}},
	{"verify/regions", 3000, "verify m.yaml", templates{"m.yaml": manyRegions}},
	{"verify/sensors", 3000, "verify m.yaml", templates{"m.yaml": sensorChain}},

	{"export/mermaid", 8000, "export m.yaml --format mermaid", templates{"m.yaml": manyEvents}},
	{"export/yaml", 6000, "export m.yaml --format yaml", templates{"m.yaml": manyKeys}},
	{"export/csharp", 1600, "export m.yaml --format csharp", templates{"m.yaml": manyRegions}},
	{"export/lua", 3000, "export m.yaml --format lua", templates{"m.yaml": manyEvents}},
	{"export/minimal", 15_000, "export m.yaml --minimal --format table", templates{"m.yaml": longDFA}},
}
