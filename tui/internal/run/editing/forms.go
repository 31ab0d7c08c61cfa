package editing

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/scenarios/private/editor"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/usage"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// Form is one of the things that can follow the word edit.
type Form struct {
	Word, Args, Help string
	apply            func(c *command, args string) error
}

// Forms is the table that help and the manual come from.
var Forms = []Form{
	{"state", "NAME [in PARENT]", "Add a state.", (*command).addState},
	{"arrow", "FROM -> TO [on EVENT] [when EXPR] [after TIME] [for TIME] [do ACTION]", "Add a transition, tested last.", (*command).addArrow},
	{"rename", "OLD -> NEW", "Rename a state wherever it is used, and in the run.", (*command).rename},
	{"delete", "NAME", "Remove a state with its arrows, or a transition.", (*command).delete},
	{"accept", "NAME", "Make a state accepting, or no longer so.", (*command).toggleAccept},
	{"final", "NAME", "Make a state final, or no longer so.", (*command).toggleFinal},
	{"initial", "NAME", "Make a state the one that its parent, or the machine, starts in.", (*command).setInitial},
	{"transition", "NAME PART [VALUE]", "Set or remove a transition's on, when, after, for, to, name, rank or do.", (*command).changeTransition},
	{"action", "STATE PHASE [N] [ACTION]", "Add an enter, update, fixed_update or exit action, or replace or remove the Nth.", (*command).changeAction},
	{"key", "KEY EXPR", "Add a key to the machine's blackboard.", (*command).addKey},
	{"keep", "KEY", "Write a key's present value to the file, as its starting value.", (*command).keep},
	{"undo", "", "Take back the last edit, byte for byte.", nil},
	{"redo", "", "Make the edit that was last undone again.", nil},
}

// errUsage says that arguments do not have the shape of their form.
var errUsage = errors.New("wrong arguments")

func (f Form) misused() error {
	return usage.Errorf("write it as: %s", strings.TrimSpace("edit "+f.Word+" "+f.Args))
}

// command is an edit that is being worked out.
type command struct {
	Subject
	*Change
	editor *editor.Editor
}

func (c *command) say(format string, args ...any) {
	c.description = fmt.Sprintf(format, args...)
	c.Summary = c.description
}

func (c *command) addState(args string) error {
	name, parts := cutClauses(args, "in")
	c.State = script.Unquote(name)
	parent := script.Unquote(parts["in"])
	c.say("Added the state %s.", c.State)
	if parent != "" {
		c.say("Added the state %s in %s.", c.State, parent)
	}
	return c.editor.AddState(c.State, parent)
}

func (c *command) addArrow(args string) error {
	from, rest, found := cutArrow(args)
	if !found {
		return errUsage
	}
	to, parts := cutClauses(rest, "on", "when", "after", "for", "do")
	arrow := editor.Arrow{
		From: c.sourceName(from), To: script.Unquote(to),
		On: events(parts["on"]), When: parts["when"], After: parts["after"], For: parts["for"], Do: parts["do"],
	}
	if err := cmp.Or(checkTime("after", arrow.After), checkTime("for", arrow.For)); err != nil {
		return err
	}
	c.State = arrow.From
	c.Rank = len(c.transitionsOf(arrow.From)) + 1
	c.say("Added the transition %s -> %s.", script.Unquote(from), arrow.To)
	if len(arrow.On) > 0 {
		c.say("Added the transition %s -> %s on %s.", script.Unquote(from), arrow.To, strings.Join(arrow.On, ", "))
	}
	return c.editor.AddArrow(arrow)
}

func (c *command) rename(args string) error {
	old, name, found := cutArrow(args)
	if !found {
		return errUsage
	}
	c.State = script.Unquote(name)
	r, err := c.editor.Rename(script.Unquote(old), c.State, renameInCommands)
	if err != nil {
		return err
	}
	c.Renaming = r
	c.say("Renamed %s to %s.", r.Old, r.New)
	if r.ComputedAt > 0 {
		c.Summary += fmt.Sprintf(" Line %d takes a state's name from a value, and values were not changed.", r.ComputedAt)
	}
	return nil
}

func (c *command) delete(args string) error {
	if name := script.Unquote(args); structure.StateIndex(c.Definition, name) > 0 {
		transitions, err := c.editor.DeleteState(name)
		c.say("Deleted the state %s.", name)
		if transitions > 0 {
			c.say("Deleted the state %s and %s.", name, textual.Count(transitions, "transition"))
		}
		return err
	}
	t, name, err := c.findTransition(args, structure.StateNames(c.Definition))
	if err != nil {
		return err
	}
	c.State = t.From
	c.say("Deleted the transition %s.", name)
	return c.editor.DeleteTransition(t)
}

func (c *command) toggleAccept(args string) error {
	return c.toggle(args, "accepting", c.editor.ToggleAccept)
}

func (c *command) toggleFinal(args string) error {
	return c.toggle(args, "final", c.editor.ToggleFinal)
}

func (c *command) toggle(args, adjective string, toggle func(string) (bool, error)) error {
	c.State = script.Unquote(args)
	isNow, err := toggle(c.State)
	c.say("%s is no longer %s.", c.State, adjective)
	if isNow {
		c.say("%s is now %s.", c.State, adjective)
	}
	return err
}

func (c *command) setInitial(args string) error {
	c.State = script.Unquote(args)
	parent, err := c.editor.SetInitial(c.State)
	c.say("The machine starts in %s.", c.State)
	if parent != "" {
		c.say("%s starts in %s.", parent, c.State)
	}
	return err
}

var partNames = map[string]string{
	"on": "event", "when": "condition", "after": `"after"`, "for": `"for"`, "to": "target", "name": "name", "rank": "rank", "do": "actions",
}

func (c *command) changeTransition(args string) error {
	typed, part, value := cutPart(args)
	if part == "" {
		return errUsage
	}
	t, name, err := c.findTransition(typed, nil)
	if err != nil {
		return err
	}
	c.State, c.Rank = t.From, t.Index+1
	c.say("Changed the %s of %s.", partNames[part], name)
	if value == "" {
		c.say("Removed the %s of %s.", partNames[part], name)
	}
	switch part {
	case "on":
		return c.editor.SetEvents(t, events(value))
	case "do":
		number, action := cutNumber(value)
		return c.editor.SetTransitionAction(t, number, action)
	case "rank":
		c.Rank, _ = strconv.Atoi(value) // the editor refuses 0
		return c.editor.SetRank(t, c.Rank)
	case "after", "for":
		if err := checkTime(part, value); err != nil {
			return err
		}
	case "to", "name":
		value = script.Unquote(value)
	}
	if part == "to" && value != "" {
		c.say("The transition %s now leads to %s.", name, value)
	}
	return c.editor.SetField(t, part, value)
}

var phases = []string{"enter", "update", "fixed_update", "exit"}

func (c *command) changeAction(args string) error {
	state, phase, rest := script.CutWord(args, phases...)
	if !slices.Contains(phases, phase) {
		return fmt.Errorf("say when the action runs, after the state: %s", textual.List(phases, "or"))
	}
	c.State = script.Unquote(state)
	number, action := cutNumber(rest)
	c.say("Changed the %s actions of %s.", phase, c.State)
	return c.editor.SetAction(c.State, phase, number, action)
}

func (c *command) addKey(args string) error {
	key, text, hasEquals := strings.Cut(args, "=")
	key = strings.TrimSpace(key)
	if !hasEquals || strings.Contains(key, " ") {
		key, text = script.Word(args)
	}
	if strings.TrimSpace(text) == "" {
		return errUsage
	}
	value, err := c.Evaluate(text)
	if word := strings.TrimSpace(text); err != nil && syntax.CheckKey(word) == nil {
		value, err = word, nil // as in the file, a bare word that is no key is text
	}
	if err != nil {
		return fmt.Errorf("%w; if that is text, put it in quotes", err)
	}
	c.say("Added the key %s, which starts at %s.", key, textual.Brief(value))
	return c.editor.AddKey(key, value)
}

func (c *command) keep(args string) error {
	key := script.Unquote(args)
	if err := usage.CheckKey(c.Agent, key); err != nil {
		return err
	}
	value := values.Get(c.Agent, key)
	c.say("%s now starts at %s.", key, textual.Brief(value))
	if board := values.Owner(c.Agent.Blackboard(), key); board != c.Agent.Blackboard() {
		return c.editor.SetKey(board.Name(), key, value)
	}
	if !c.editor.HasKey(key) {
		return c.editor.AddKey(key, value)
	}
	return c.editor.SetKey("", key, value)
}
