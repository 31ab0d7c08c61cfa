// Package check finds the mistakes in a scenario that loads but will not do
// what its writer meant. It stays silent where it cannot be sure, and its work
// grows in step with the file.
package check

import (
	"fmt"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// Finding says what will go wrong at a place, and how to mend it.
type Finding struct {
	document.Pos
	Rule, Message string
	Subject
}

// Subject names what a finding concerns. Any of the names may be empty.
type Subject struct{ Machine, State, Transition string }

type checker struct {
	doc      *document.Document
	boards   map[string]*board
	machines []*machine
	solver   solver
	speller  source.Report // bounds the work spent on "did you mean"
	result   Result
}

// Result is what a check finds.
type Result struct {
	// Findings come in no particular order.
	Findings []Finding
	// Undeclared says what each read of an undeclared key concerns. Loading
	// warns of these itself, by their places.
	Undeclared map[document.Pos]Subject
}

// Run applies every rule but unknown-key.
func Run(doc *document.Document) Result {
	c := &checker{doc: doc, boards: readBoards(doc), solver: newSolver(), result: Result{Undeclared: map[document.Pos]Subject{}}}
	agents := map[*document.Machine][]*document.Agent{}
	for _, agent := range doc.Agents {
		agents[agent.Runs] = append(agents[agent.Runs], agent)
	}
	controls := readControls(doc)
	for _, written := range doc.AllMachines() {
		m := newMachine(c, written, agents[written])
		c.machines = append(c.machines, m)
		m.unreachableStates(controls)
		m.deadEnds(controls)
		m.neverTrue()
		m.shadowedTransitions()
		m.flickers()
		m.reentries()
		m.typeClashes()
		m.undeclaredKeys()
		m.missingSymbols()
	}
	c.unusedKeys(controls)
	c.unhandledEvents()
	return c.result
}

func (c *checker) report(rule string, at document.Pos, about Subject, format string, args ...any) {
	c.result.Findings = append(c.result.Findings, Finding{Pos: at, Rule: rule, Message: fmt.Sprintf(format, args...), Subject: about})
}

func quote(name string) string { return source.Quote(name) }
