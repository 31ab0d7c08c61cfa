// Package document holds a scenario file as plain data, with the place of
// every part, and decodes it from YAML. Aliases and merge keys are expanded,
// and whatever the file may write as one item or as a list is a list here.
package document

import (
	"iter"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// Pos is a line and a column of the file, each from 1. The zero Pos marks a
// part that the file leaves out.
type Pos = source.Pos

// Text is a scalar as the file gives it.
type Text struct {
	Value string
	Pos
}

// Given reports whether the file has this text.
func (t Text) Given() bool { return t.Line > 0 || t.Value != "" }

// Expr is an expression. A nil *Expr is one that the file leaves out.
type Expr struct {
	Text
	Parsed *expr.Expr
}

// Document is one scenario file.
type Document struct {
	// Source finds the place of an offset inside a Text: see Locate.
	Source *source.File

	Name, About Text
	Dt, FixedDt Interval
	Seed        int64
	Shared      []*Board

	// Main is the top-level machine, named after the scenario. It is nil in
	// a file that has only machines and agents.
	Main *Machine
	// Machines are those under the key "machines".
	Machines []*Machine
	// Agents is never empty: with none in the file it holds the default
	// agent, whose Name has no position.
	Agents []*Agent

	Inputs           []*Input
	Tests            []*Test
	Accepts, Rejects []Text
	Scene            *Scene
	Lesson           []*LessonStep

	// Labels holds the words of every action that is a Label.
	Labels map[string]bool
}

// Locate gives the place of a byte offset in the value of t.
func (d *Document) Locate(t Text, offset int) Pos {
	return d.Source.Locate(t.Pos, t.Value, offset)
}

// AllMachines lists the top-level machine, if there is one, and then the rest.
func (d *Document) AllMachines() []*Machine {
	if d.Main == nil {
		return d.Machines
	}
	return append([]*Machine{d.Main}, d.Machines...)
}

// Interval is dt or fixed_dt. Duration holds the default if Text is not given.
type Interval struct {
	Text
	Duration time.Duration
}

// Entry is a blackboard key, with nested maps flattened to dotted keys. Value
// is a float64, a bool, a string or a []any of such values.
type Entry struct {
	Key   Text
	Value any
}

// Board is a shared blackboard.
type Board struct {
	Name, Parent Text
	Values       []Entry
}

// Machine is a definition that agents run.
type Machine struct {
	// Name is the key under "machines", or the scenario's name for the
	// top-level machine. No two machines of a document have the same.
	Name                Text
	Parent, Initial     Text
	Blackboard          []Entry
	Conditions          []*NamedCondition
	Actions             []*NamedAction
	Enter, Global, Exit []*Action
	Any                 []*Transition
	States              []*State
}

// AllStates yields the states at every depth, each before its children.
func (m *Machine) AllStates() iter.Seq[*State] {
	return func(yield func(*State) bool) { walkStates(m.States, yield) }
}

func walkStates(states []*State, yield func(*State) bool) bool {
	for _, s := range states {
		if !yield(s) || !walkStates(s.States, yield) {
			return false
		}
	}
	return true
}

// NamedCondition is an entry under "conditions".
type NamedCondition struct {
	Name Text
	Expr *Expr
}

// NamedAction is an entry under "actions".
type NamedAction struct {
	Name Text
	Do   []*Action
}

// State is a state at any depth.
type State struct {
	Name, About Text
	// Label is what a diagram shows in place of the name: a Mermaid alias.
	Label                            string
	Enter, Update, FixedUpdate, Exit []*Action
	Transitions                      []*Transition
	Final, Accept                    bool
	// History is "shallow" or "deep" if it is given.
	History, Initial Text
	Parent           *State // nil at the top level
	States           []*State
}

// Transition is an entry under "transitions" or "any".
type Transition struct {
	Pos
	From             *State // nil for an any-state transition
	Name, To         Text
	When, After, For *Expr
	On               []Text
	Do               []*Action
	NoReenter        bool // the file says "reenter: false"
	ExitMachine      bool
}

// Title is the transition's name, or the one it gets by default.
func (t *Transition) Title() string {
	if t.Name.Given() {
		return t.Name.Value
	}
	from, to := "any", "(stay)"
	if t.From != nil {
		from = t.From.Name.Value
	}
	if t.ExitMachine {
		to = "(exit)"
	} else if t.To.Given() {
		to = t.To.Value
	}
	return from + " -> " + to
}

// ActionKind tells apart the things that a list of actions can hold.
type ActionKind int

// The kinds of action.
const (
	Label     ActionKind = iota // words that only appear in the log
	Named                       // the name of an entry under "actions"
	Statement                   // an assignment or a call
	Branch                      // {if, do, else}
)

// Action is an item in a list of actions.
type Action struct {
	Kind ActionKind
	// Text is the action as written. A branch has only the position.
	Text
	Parsed   *expr.Expr // of a Statement
	If       *Expr      // of a Branch
	Do, Else []*Action  // of a Branch
}

// Agent is one running copy of a machine.
type Agent struct {
	Name Text
	// Machine is not given for an agent on the top-level machine. Parent and
	// Initial, if given, replace the machine's.
	Machine, Parent, Initial Text
	Blackboard               []Entry
	// Runs is the machine that Machine names.
	Runs *Machine
}

// Input is a set of debugger commands on a key.
type Input struct {
	Name        Text
	Key         Text // as the file gives it, if it does
	Do, Release []Text
}

// Test is a named list of debugger commands.
type Test struct {
	Name     Text
	Commands []Text
}

// Scene is a picture of the world.
type Scene struct {
	Map     Text
	Sprites []*Sprite
}

// Sprite is a piece of text drawn on the scene for an agent.
type Sprite struct {
	// Text is a template, such as "G {hp}".
	Text                  *Expr
	X, Y, When            *Expr
	Color, Agent, Machine Text
}

// LessonStep is one step of a lesson.
type LessonStep struct {
	Pos
	Say, Ask, Hint, Answer, Because Text
	Until                           *Expr
	Choices, Setup, Solution        []Text
}
