// Package debugger runs machines one step at a time, keeps their past and
// explains what they do. Everything that changes a run is a command; see
// [Commands]. What differs between kinds of run, it asks of its [source.Source].
// It knows nothing of screens, and starts no goroutine.
package debugger

import (
	"fmt"
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/tui/internal/run/breakpoint"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/editing"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/savedrun"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/source"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/usage"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/history"
)

// historyBytes is how much of the past is kept.
const historyBytes = 256 << 20

// Debugger is one run, with a cursor on the step that is shown.
type Debugger struct {
	source source.Source
	traits source.Traits

	history.Reader
	past *history.History
	// live takes the steps. Copies show the past, and answer questions.
	live, view, scratch *history.World
	recorder            *recorder
	game                *Game

	cursor   int
	wanted   int // see returnTo
	inside   int // how many stops of the step at the cursor are shown; 0 is all
	selected int
	supposed Cell // see Suppose

	breakpoints *breakpoint.Set
	rules       ruleTracker
	saved       savedrun.Files
	edits       *editing.History
	// successor is the run that will replace this one, while it catches up.
	successor *Debugger

	version int // counts the calls of invalidate
	ofState stateCache
	ofPast  pastCache
	series  *Series

	outline history.Step // reused by Outline
}

// newDebugger starts a run that keeps so many bytes of its past. On an error it closes the source.
func newDebugger(from source.Source, capacity int) (*Debugger, error) {
	return new(Series).newDebugger(from, capacity)
}

func (series *Series) newDebugger(from source.Source, capacity int) (*Debugger, error) {
	d := &Debugger{source: from, traits: from.Traits(), series: series, saved: savedrun.Files{}, edits: new(editing.History)}
	d.recorder, d.game = &recorder{d: d}, &Game{d: d, course: freeRun}
	group := from.Start(d.recorder)
	past, err := history.New(group, d.traits.Dt, d.traits.FixedDt, capacity)
	if err != nil {
		from.Close()
		return nil, err
	}
	d.Reader, d.past, d.live = past, past, past.Live
	for i, a := range group.Agents() {
		from.Joined(a)
		a.CatchPanics(true)
		past.MayJumpUnseen = past.MayJumpUnseen || !d.traits.Pure || len(d.survey(i).ComputedGotos) > 0
	}
	d.view, d.scratch = d.live.Clone(), d.live.Clone()
	d.breakpoints = breakpoint.NewSet(past, d.scratch, from)
	d.rules = ruleTracker{byAgent: map[int][]scenarios.AgentRule{}, lastRead: notRead}
	if d.traits.Pure {
		d.rules.all = d.Scenario().CompileRules()
	}
	d.recorder.start()
	return d, nil
}

// Close leaves the machines as they were found, and lets go of any open file.
func (d *Debugger) Close() {
	d.recorder.stop()
	d.source.Close()
	if d.successor != nil {
		d.successor.Close()
	}
}

// Source is where the run's steps come from.
func (d *Debugger) Source() source.Source { return d.source }

// Traits describe the source.
func (d *Debugger) Traits() source.Traits { return d.traits }

// Can says why the source does not allow something, as a [usage.Error], or is nil.
func (d *Debugger) Can(ability source.Ability) error {
	if err := d.source.Can(ability); err != nil {
		return usage.Errorf("%s", err)
	}
	return nil
}

// Game steers the program behind the run. It is never nil, and does nothing if there is no program.
func (d *Debugger) Game() *Game { return d.game }

// HasGame reports whether frames are a program's own, and not the debugger's.
func (d *Debugger) HasGame() bool { return d.source.Loop() != nil }

// Name is the title of the run.
func (d *Debugger) Name() string { return d.traits.Name }

// ScenarioFile is the scenario that the selected agent runs, with its place, or nil.
func (d *Debugger) ScenarioFile() *source.Scenario {
	return d.source.Scenario(d.Definition(d.selected))
}

// Scenario is that scenario alone.
func (d *Debugger) Scenario() *scenarios.Scenario {
	if s := d.ScenarioFile(); s != nil {
		return s.Scenario
	}
	return nil
}

// File is the path of the scenario, or "" if there is none on disk to watch or edit.
func (d *Debugger) File() string { return d.ScenarioFile().Path() }

// Dt is the time of one frame.
func (d *Debugger) Dt() time.Duration { return d.traits.Dt }

// Now is the step after which the run is shown; 0 is the start.
func (d *Debugger) Now() int { return d.cursor }

// Version changes whenever anything that the debugger reports may have.
func (d *Debugger) Version() int { return d.version }

// Selected is the index of the agent that commands address.
func (d *Debugger) Selected() int { return d.selected }

// Done reports whether every agent has ended.
func (d *Debugger) Done() bool {
	w := d.shown()
	alive := w.Alive()
	return len(alive) > 0 && !slices.ContainsFunc(alive, func(agent int) bool { return !w.Agent(agent).Done() })
}

// OnlyPast reports whether no command can take a step, from any place in the run.
func (d *Debugger) OnlyPast() bool { return d.source.Can(source.Step) != nil }

// ReadOnlyError says why no step can be taken from the cursor.
type ReadOnlyError struct {
	Reason string
	// Latest is the step from which one can be taken, or 0 if there is none.
	Latest int
}

func (e *ReadOnlyError) Error() string {
	if e.Latest > 0 {
		return fmt.Sprintf("%s: seek %d to go on", e.Reason, e.Latest)
	}
	return e.Reason + ": move through it with back, forward, seek and continue"
}

// Unwrap makes it a [usage.Error] too.
func (e *ReadOnlyError) Unwrap() error { return usage.Errorf("%s", e.Error()) }

// ReadOnly is a [ReadOnlyError] if no step can be taken from the cursor, and otherwise nil.
func (d *Debugger) ReadOnly() error {
	if err := d.source.Can(source.Step); err != nil {
		return &ReadOnlyError{Reason: err.Error()}
	}
	if d.cursor == d.End() || d.game.AtStop() {
		return nil
	}
	if err := d.source.Can(source.Branch); err != nil {
		return &ReadOnlyError{err.Error(), d.End()}
	}
	return nil
}

// Events lists the events that the selected agent's active states wait for,
// in the order written. With none active, they are those of its initial state.
// Any symbol moves an NFA, so there it is the whole alphabet.
func (d *Debugger) Events() []string {
	return slices.Clone(d.ofState.events.get(d.readEvents))
}

func (d *Debugger) readEvents() []string {
	def := d.Definition(d.selected)
	if def.Nondeterministic {
		return d.survey(d.selected).Events
	}
	a := d.Agent().core()
	if a.Leaves() == nil && d.atCursor().IsAlive(d.selected) {
		a = d.scratch.MoveTo(d.cursor).Agent(d.selected)
		defer d.scratch.Invalidate()
		// This enters the machine and runs no action. If it fails, no event is awaited.
		_, _ = a.GetActions(0)
	}
	var events []string
	seen := map[string]bool{}
	for _, t := range a.TestOrder() {
		for _, event := range structure.EventsToOffer(&def.Transitions[t]) {
			if !seen[event] {
				seen[event], events = true, append(events, event)
			}
		}
	}
	return events
}

func (d *Debugger) scope(agent int) expr.Scope { return d.source.Scope(d.live.Agent(agent)) }
