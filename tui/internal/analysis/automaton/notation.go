package automaton

import (
	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
)

// notation says how a format writes the parts of an automaton, so that advice fits the user's file.
type notation struct {
	accepting, nondeterministic, output string
}

var (
	yamlNotation = notation{
		accepting:        `mark one with "accept: true"`,
		nondeterministic: `"nondeterministic: true"`,
		output:           `write an output as "do: emit(1)"`,
	}
	mermaidNotation = notation{
		accepting:        `mark one with a line such as "class q2 accepting"`,
		nondeterministic: `"%% nondeterministic: true" after the header`,
		output:           `add "%% automaton" after the header, and write an output as "a / 1"`,
	}
	// JFLAP's automata are always read as NFAs when they need to be.
	jflapNotation = notation{
		accepting: "make one final in JFLAP",
		output:    "make it a Mealy or Moore machine in JFLAP",
	}
)

func notationOf(s *scenarios.Scenario) notation {
	switch scenarios.FormatOf(s.File) {
	case "mermaid", "markdown", "mdx":
		return mermaidNotation
	case "jflap":
		return jflapNotation
	}
	return yamlNotation
}

// NeverAccepts says how to give def, the machine of s, an accepting state. It returns "" if there is one.
func NeverAccepts(s *scenarios.Scenario, def *fsm.Definition) string {
	if structure.HasAccepting(def) || s.Regex != "" {
		return ""
	}
	return "no state is accepting, so " + notationOf(s).accepting
}
