// Package bounds proves things about a group of agents without listing its
// states. It works out a set of values for each key in each innermost state:
// an interval for a number, and the possible texts for text.
//
// The sets only ever hold too much. What lies outside them never happens, with
// any seed and whatever the game does, while what lies inside may or may not.
// Timers are not followed: a transition with one may fire or wait at any time.
//
// The method is abstract interpretation. steps.go runs each part of a step on sets of
// values, fixpoint.go repeats that until no set grows, and questions.go reads the result.
package bounds

import (
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
)

// World is a scenario's agents, and all that can be done to them from outside.
type World struct {
	// Agents are where the runs start, between two steps. They are only read.
	Agents      []*fsm.Agent
	Dt, FixedDt time.Duration
	// AnyTiming says that the clocks are not to be relied on, not even to be positive.
	AnyTiming bool
	// Outside has an entry for each agent.
	Outside []Outside
	// Pause, unless it is nil, is called about every millisecond. False ends the analysis.
	Pause func() bool
}

// Outside is what the game and the user may do with one agent, between any two steps.
type Outside struct {
	// Sensors may be set to any value in their ranges.
	Sensors []fsm.Sensor
	// Unknown lists the keys that may change, or be added, even in the middle of a step.
	Unknown []string
	// Events may be sent with any values.
	Events []string
	// Actions may be run: assignments, and calls of send and goto.
	Actions []*syntax.Node
	// Questions are the conditions that will be asked about. Knowing them makes the answers sharper.
	Questions []*syntax.Node
}

// Result is what an analysis has found. A nil Result knows nothing, so all its answers are "may".
type Result struct {
	machines []*machine
}

const (
	// maxWork bounds an analysis to about a second, in values read or copied.
	maxWork      = 30_000_000
	workPerPause = 25_000
)

// Analyze works out the bounds. If that is too much work, it follows no key and
// settles only what the control graph decides. It returns nil if even that is
// too much, if it was stopped, or if an agent is an NFA.
func Analyze(w *World) *Result {
	for _, followsKeys := range []bool{true, false} {
		a := newAnalysis(w, followsKeys)
		if a == nil {
			return nil
		}
		if a.tableWork() <= maxWork && a.solve() {
			a.work, a.nextPause = 0, 0 // the questions have as much again, between them
			return &Result{a.machines}
		}
		if a.stopped {
			return nil
		}
	}
	return nil
}

// MayEnter reports whether a state is active at the start or may be entered, if only in passing.
func (r *Result) MayEnter(agent, state int) bool { return r == nil || r.machines[agent].entered[state] }

// MayFire reports whether a transition may fire.
func (r *Result) MayFire(agent, transition int) bool {
	return r == nil || r.machines[agent].fired[transition]
}

// MayMove reports whether any agent may fire a transition or change its state.
func (r *Result) MayMove() bool {
	return r == nil || slices.ContainsFunc(r.machines, func(m *machine) bool { return m.moves })
}

// Received lists the events that an agent may be sent by the engine or by an action,
// whether its own, another agent's or one from [Outside]. It lacks those whose
// names are not written out anywhere.
func (r *Result) Received(agent int) (events []string) {
	if r != nil {
		for event := range r.machines[agent].inbox.sent {
			events = append(events, event)
		}
	}
	slices.Sort(events)
	return events
}

// MayFail reports whether an expression may stop a step. It leaves out the limits of size, and steps that loop.
func (r *Result) MayFail() bool {
	return r == nil || slices.ContainsFunc(r.machines, func(m *machine) bool { return m.fails })
}
