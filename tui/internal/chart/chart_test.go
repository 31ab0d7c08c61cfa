package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/diagram"
)

func agents(t *testing.T, text string) []*fsm.Agent {
	s, err := scenarios.Parse("machine.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	group, err := s.Start()
	if err != nil {
		t.Fatal(err)
	}
	return group.Agents()
}

func TestEveryWayBetweenStatesIsAnEdge(t *testing.T) {
	a := agents(t, `
blackboard: {n: 0}
initial: Inner
any: {name: quit, exit_machine: true}
states:
  End: {final: true}
  Outer:
    update: goto("End")
    transitions: [{on: [a, b], when: n > 0}, {to: End, after: 1s, when: n < 0, for: 2s}]
    states: {Inner: }
`)[0]
	def, err := a.Definition()
	if err != nil {
		t.Fatal(err)
	}
	c := New(def, a.Status().Initial)
	edges := []diagram.Edge{
		{From: 3, To: 4, Label: "quit"}, {From: 1, To: 1, Label: "a, b [n > 0]"},
		{From: 1, To: 0, Label: "after 1s [n < 0] for 2s"}, {From: 1, To: 0, Label: "goto", Dashed: true},
	}
	nodes := []diagram.Node{
		{Label: "End", Parent: -1, Kind: diagram.Final}, {Label: "Outer", Parent: -1, Initial: true}, {Label: "Inner", Parent: 1, Initial: true},
		{Parent: -1, Kind: diagram.AnyState}, {Parent: -1, Kind: diagram.Exit},
	}
	if !slices.Equal(c.Edges, edges) || !slices.Equal(c.Nodes, nodes) {
		t.Errorf("got %+v", c.Graph)
	}
}

func TestAMachineTooLargeToDrawIsListed(t *testing.T) {
	var file strings.Builder
	file.WriteString("agents: {a: , b: }\nstates:\n")
	for i := range 3000 {
		fmt.Fprintf(&file, "  S%d: {transitions: {on: go, to: S0}}\n", i)
	}
	text, err := Text(agents(t, file.String()), false)
	if err != nil || strings.Count(text, "\nS2999\n  -> S0  go\n") != 1 {
		t.Errorf("got %.200q, %v", text, err)
	}
}
