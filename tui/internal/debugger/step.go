package debugger

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/timeline"
)

// Step is everything that happened in one step.
type Step struct {
	// Number is 0 in a preview.
	Number int
	Kind   StepKind
	// Agent is the one addressed, or the first to take part.
	Agent int
	Items []Item
	// Stops are where a walk through the step pauses.
	Stops []Stop
	// Omitted counts the items left out of a step of absurd length.
	Omitted int
}

// Item is one observation. Its fields are those of [fsm.Observation].
type Item struct {
	Kind fsm.ObservationKind
	// Agent is the one at work, in a write too.
	Agent int
	// Board is the index of the board written to; see [Debugger.Slots].
	Board               int
	Index, Owner, Depth int
	Phase               fsm.Phase
	Verdict             fsm.Verdict
	Text                string
	Value, Old          any
	Time                time.Duration
	// Test is set in a Tested item, and Tree in a Branched one, with the
	// values of that moment.
	Test *fsm.Explanation
	Tree *fsm.Tree
}

// Stop is a test, change of state or action, with the items that it led to.
type Stop struct {
	// Item is the index of its first item, and End the index after its last.
	Item, End int
	entries   int // how many entries of the record bring a world to End
}

// Limits on what one Step holds, since a step may run millions of actions or
// events. The parts of named actions are the first to go.
const (
	maxItems       = 500_000
	maxNestedItems = 100_000
	maxExplained   = 20_000
)

// crowd is the number of agents above which a Step tells of one agent only.
const crowd = 6

// stepKey is a step with the agent that it is cut down to, or -1.
type stepKey struct{ number, only int }

// Step returns the record of a step, or nil if it is not held. In a crowd, an
// Update or FixedUpdate holds only what the selected agent did.
func (d *Debugger) Step(number int) *Step {
	const cachedItems = 50_000
	if !d.held(number) {
		return nil
	}
	key := stepKey{number, -1}
	if len(d.live.agents) > crowd && d.kindAt(number) <= FixedStep && d.origin == FromScenario {
		key.only = d.selected
	}
	if s := d.cache.steps[key]; s != nil {
		return s
	}
	s := d.readStep(key, true)
	if d.cache.items += len(s.Items) + 1; d.cache.steps == nil || d.cache.items > cachedItems {
		d.cache.steps, d.cache.items = map[stepKey]*Step{}, len(s.Items)
	}
	d.cache.steps[key] = s
	return s
}

// Outline is Step without condition trees and without the cache, for going
// through many steps in order.
func (d *Debugger) Outline(number int) *Step {
	if !d.held(number) {
		return nil
	}
	return d.readStep(stepKey{number, -1}, false)
}

// Items goes through all that a held step did, however much that is. It is
// quicker than Outline, but leaves out Old. The item is reused between turns.
func (d *Debugger) Items(number int) (StepKind, iter.Seq[*Item]) {
	header, entries, _ := d.past.Step(number)
	return kindOf(header), func(yield func(*Item) bool) {
		var item Item
		for e := range entries {
			if item = d.itemOf(e); !yield(&item) {
				return
			}
		}
	}
}

func (d *Debugger) readStep(key stepKey, explain bool) *Step {
	w := d.moveTo(d.scratch, key.number-1)
	s := &Step{Number: key.number, Kind: d.kindAt(key.number)}
	entries := 0
	d.replay(w, func(e *timeline.Entry) {
		if entries++; key.only >= 0 && e.Agent != key.only {
			w.apply(e)
			return
		}
		item := d.itemOf(e)
		if len(s.Items) == 0 {
			s.Agent = e.Agent
		}
		switch a := w.agents[e.Agent]; {
		case e.Kind == fsm.Wrote:
			item.Old, _ = w.boards[e.Board].GetValueLocal(e.Text)
		case !explain || len(s.Items) > maxExplained:
		case e.Kind == fsm.Tested:
			test := a.Explain(e.Index)
			test.Verdict, item.Test = e.Verdict, &test
		case e.Kind == fsm.Branched && e.Index >= 0:
			def := d.definitions[e.Agent]
			item.Tree = a.ExplainCondition(def.Condition(def.Actions[e.Index].Condition))
		}
		w.apply(e)
		s.add(item, entries)
	})
	return s
}

func (s *Step) add(item Item, entries int) {
	switch {
	case item.Kind == fsm.Checked:
		return
	case item.Kind == fsm.Updated || item.Kind == fsm.FixedUpdated:
		// Every agent keeps its turn.
	case len(s.Items) >= maxItems, len(s.Items) >= maxNestedItems && (item.Depth > 0 || item.Kind == fsm.Wrote):
		s.Omitted++
		return
	}
	switch item.Kind {
	case fsm.Tested, fsm.Exited, fsm.Entered, fsm.Ran, fsm.Branched, fsm.Received, fsm.Failed:
		s.Stops = append(s.Stops, Stop{Item: len(s.Items)})
	}
	s.Items = append(s.Items, item)
	// What starts another agent's turn belongs to no stop.
	if _, starts := stepKinds[item.Kind]; len(s.Stops) > 0 && !starts {
		last := &s.Stops[len(s.Stops)-1]
		last.End, last.entries = len(s.Items), entries
	}
}

func (d *Debugger) itemOf(e *timeline.Entry) Item {
	return Item{
		Kind: e.Kind, Agent: e.Agent, Board: e.Board, Index: e.Index, Owner: e.Owner, Depth: e.Depth,
		Phase: e.Phase, Verdict: e.Verdict, Text: d.textOf(e), Value: e.Value, Time: e.Time,
	}
}

// textOf puts back the name that the timeline keeps as an index.
func (d *Debugger) textOf(e *timeline.Entry) string {
	switch def := d.definitions[e.Agent]; e.Kind {
	case fsm.Tested, fsm.Fired:
		return def.Transitions[e.Index].Name
	case fsm.Entered, fsm.Exited, fsm.Jumped:
		return def.States[e.Index].Name
	case fsm.Ran, fsm.Branched:
		if e.Index >= 0 {
			return def.Actions[e.Index].Name
		}
	}
	return e.Text
}

// Turn is what one agent did in a step.
type Turn struct {
	Agent int
	Items []Item
}

// Turns splits a step by agent, in the agents' order.
func (s *Step) Turns() []Turn {
	var turns []Turn
	places := map[int]int{}
	for start, i := 0, 1; start < len(s.Items); i++ {
		agent := s.Items[start].Agent
		if i < len(s.Items) && s.Items[i].Agent == agent {
			continue
		}
		if place, ok := places[agent]; ok {
			turns[place].Items = append(turns[place].Items, s.Items[start:i]...)
		} else {
			places[agent], turns = len(turns), append(turns, Turn{agent, s.Items[start:i:i]})
		}
		start = i
	}
	slices.SortFunc(turns, func(a, b Turn) int { return a.Agent - b.Agent })
	return turns
}

// Mentions reports whether a held step fired, entered, ran, wrote or said
// anything whose name contains the text, in any letter case.
func (d *Debugger) Mentions(step int, text string) bool {
	if !d.held(step) {
		return false
	}
	text = strings.ToLower(text)
	header, entries, _ := d.past.Step(step)
	for e := range entries {
		if e.Kind != fsm.Tested && strings.Contains(strings.ToLower(d.textOf(e)), text) {
			return true
		}
	}
	return kindOf(header).String() == text
}

// Inside returns how many of the stops of the step at the cursor are shown, or
// 0 if no walk is under way. Agents are then as they were after that stop.
func (d *Debugger) Inside() int { return d.inside }

// Walk shows the step at the cursor up to its nth stop, from 1. Any other n
// ends the walk, as every command that moves the cursor does.
func (d *Debugger) Walk(n int) {
	if s := d.Step(d.cursor); s == nil || n < 1 || n > len(s.Stops) {
		n = 0
	}
	d.inside = n
	d.version++
}
