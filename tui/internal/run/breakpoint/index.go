package breakpoint

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/private/wire"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/history"
)

// Index tells which of many breakpoints or rules a step has set off, so that the step
// need not read the others. It numbers them in the order that they are added.
// It is for a scenario's own run, in which nothing changes unobserved.
type Index struct {
	count  int
	always []int
	byText map[fsm.ObservationKind]map[string]*listeners
	// lookups counts the calls of SetOff.
	lookups int
}

// listeners are those that have one trigger.
type listeners struct {
	numbers    []int
	lastLookup int
}

// Len counts what has been added.
func (x *Index) Len() int { return x.count }

// Add takes the triggers of one more breakpoint or rule.
func (x *Index) Add(triggers []wire.Trigger) {
	number := x.count
	x.count++
	if slices.Contains(triggers, wire.Trigger{Kind: fsm.Began}) {
		x.always = append(x.always, number)
		return
	}
	if x.byText == nil {
		x.byText = map[fsm.ObservationKind]map[string]*listeners{}
	}
	for _, t := range triggers {
		if x.byText[t.Kind] == nil {
			x.byText[t.Kind] = map[string]*listeners{}
		}
		if x.byText[t.Kind][t.Text] == nil {
			x.byText[t.Kind][t.Text] = new(listeners)
		}
		l := x.byText[t.Kind][t.Text]
		l.numbers = append(l.numbers, number)
	}
}

// SetOff lists, in order, those with a trigger in the held steps from first to last.
func (x *Index) SetOff(past *history.History, first, last int) []int {
	x.lookups++
	numbers := slices.Clone(x.always)
	add := func(l *listeners) {
		if l != nil && l.lastLookup != x.lookups {
			numbers, l.lastLookup = append(numbers, l.numbers...), x.lookups
		}
	}
	for step := first; step <= last && len(x.byText) > 0; step++ {
		for e := range past.Entries(step) {
			if byText := x.byText[e.Kind]; byText != nil {
				add(byText[past.TextOf(e)])
				add(byText[""])
			}
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
