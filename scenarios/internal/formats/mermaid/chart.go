package mermaid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// chart is what a diagram has said so far.
type chart struct {
	title    string
	root     *state
	states   []*state // in order of first mention
	byID     map[string]*state
	warnings []source.Note
	// divided holds the ids of the states with a -- in them, and "" for the top level.
	divided map[string]bool
	// comment is the line after the header, which may say that this is an automaton.
	comment string
	classes map[styled]bool
	// accepting lists the ids that a class statement makes accepting.
	accepting []reference
}

func newChart() *chart {
	return &chart{root: &state{}, byID: map[string]*state{}, classes: map[styled]bool{}}
}

type state struct {
	reference
	// A box shows the first alias, or else the first description.
	alias, description string
	about              []string
	parent             *state
	claim              claim // the parent's
	arrows             []arrow
	starts             []arrow // from this state's own [*]
	end                *state  // this state's own [*], once an arrow leads there
	final              bool
	entered            bool     // as a whole, so that it needs a start
	regions            int      // how many have been numbered in it
	isRegion           bool     // made by --, and named by no id
	hasArrows          bool     // drawn in it as a scope
	children           []*state // filled in last, since a state may move until then

	// In an automaton, the first description may list outputs, and a state may
	// stand for the source of any-state transitions.
	descriptionMarkup string
	outputs           []string
	isAny             bool
}

type arrow struct {
	to     *state
	label  string
	at     source.Pos
	events []string

	// In an automaton, the label's markup lists symbols and outputs.
	markup             string
	outputs            []string
	stays, isEmptyMove bool
}

// claim is how strongly a mention between braces says that a state belongs there.
type claim int

const (
	noted claim = iota
	connected
	declared
)

// warn keeps the first warning of a line, as the rest follow from it.
func (c *chart) warn(at source.Pos, format string, args ...any) {
	if n := len(c.warnings); n == 0 || n < maxWarnings && c.warnings[n-1].Line != at.Line {
		c.warnings = append(c.warnings, source.Note{Pos: at, Message: fmt.Sprintf(format, args...)})
	}
}

// mention returns the state with an id, which is one state wherever it is named.
//
// Mermaid draws a state in the last composite that names it. This does the same, except
// that a state never moves to an outer composite, and an arrow alone never moves a
// declared state: either would leave a composite without its start.
func (c *chart) mention(ref reference, scope *state, strength claim) *state {
	if ref.id == terminal {
		return scope.owner()
	}
	s := c.byID[ref.id]
	switch {
	case s == nil:
		s = &state{reference: ref, parent: scope, claim: strength}
		c.byID[ref.id] = s
		c.states = append(c.states, s)
	case s.parent == scope:
		s.claim = max(s.claim, strength)
	case strength == noted, scope == c.root, scope.within(s), s.within(scope):
	case scope.owner() == c.root && s.parent.owner() != c.root:
	case scope.within(s.parent), strength >= s.claim:
		s.parent, s.claim = scope, strength
	}
	return s
}

// within reports whether s is outer or lies inside it. It looks no further up
// than the limit on nesting, which is enforced when the chart is complete.
func (s *state) within(outer *state) bool {
	for range limit.Depth {
		if s == outer || s == nil {
			break
		}
		s = s.parent
	}
	return s == outer
}

func (c *chart) connect(from, to reference, label string, scope *state) {
	scope.hasArrows = true
	if from.id != terminal {
		tail := c.mention(from, scope, connected)
		tail.arrows = append(tail.arrows, arrow{to: c.target(to, scope, connected), label: oneLine(plain(label)), markup: label, at: from.at})
		return
	}
	first := c.target(to, scope, declared)
	scope.starts = append(scope.starts, arrow{to: first, at: from.at})
	if plain(label) != "" {
		first.describe("At the start: " + strings.TrimSpace(label))
	}
}

// target returns the state at an arrow's head.
func (c *chart) target(to reference, scope *state, strength claim) *state {
	if to.id != terminal {
		s := c.mention(to, scope, strength)
		s.entered = true
		return s
	}
	if scope.end == nil {
		if scope != c.root {
			to.id = scope.id + ":" + terminal // no id has a colon
		}
		scope.end = &state{reference: to, parent: scope, final: true}
	}
	return scope.end
}

// caption adds a description, which a box shows in place of its id.
func (s *state) caption(markup string) {
	s.description = cmp.Or(s.description, oneLine(plain(markup)))
	s.descriptionMarkup = cmp.Or(s.descriptionMarkup, markup)
	s.describe(markup)
}

// describe adds marked-up text to what is told about the state.
func (s *state) describe(markup string) {
	// Diagrams often repeat an alias where they reopen a composite.
	if text := plain(markup); text != "" && !slices.Contains(s.about[:min(len(s.about), 1)], text) {
		s.about = append(s.about, text)
	}
}
