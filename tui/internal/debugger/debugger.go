// Package debugger runs machines one step at a time, keeps their past and
// explains what they do. Everything that changes a run is a command; see
// [Commands]. It knows nothing of screens, and starts no goroutine.
package debugger

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/timeline"
)

// historyBytes is how much of the past is kept.
const historyBytes = 256 << 20

// Origin says where a run's steps come from.
type Origin uint8

const (
	// FromScenario runs can take a new step anywhere in their past.
	FromScenario Origin = iota
	// FromProgram runs call Go funcs, which cannot be undone, so their past is read-only.
	FromProgram
	// FromTrace runs are read from a file, and take no steps of their own.
	FromTrace
)

// Debugger is one run, with a cursor on the moment that is shown.
type Debugger struct {
	name        string
	origin      Origin
	scenario    *scenarios.Scenario // nil unless FromScenario
	builtin     string              // the scenario's name, if it is a built-in
	dt, fixedDt time.Duration
	definitions []*fsm.Definition // by agent
	agentBytes  int               // what the agents take up in a checkpoint

	// live takes the steps. Copies show the past, and answer questions.
	live, view, scratch *world
	past                *timeline.Timeline[checkpoint]
	recorder            recorder
	index               index
	journal             journal

	cursor   int
	inside   int // how many stops of the step at the cursor are shown; 0 is all
	selected int
	supposed Cell // see Suppose

	breakpoints    []*Breakpoint
	lastBreakpoint int

	saved   []string // the files that hold this run, and may be replaced unasked
	trace   *traceFile
	version int // changes whenever a cached answer may be stale
	cache   cache
}

// New starts a run of a scenario.
func New(s *scenarios.Scenario) (*Debugger, error) { return newScenarioRun(s, historyBytes) }

func newScenarioRun(s *scenarios.Scenario, capacity int) (*Debugger, error) {
	group, err := s.Start()
	if err != nil {
		return nil, err
	}
	d := &Debugger{name: s.Name, scenario: s, dt: s.Dt, fixedDt: s.FixedDt}
	return d, d.adopt(group, capacity)
}

// The times of a step in a Go program that has not yet shown its own.
const (
	defaultDt      = 100 * time.Millisecond
	defaultFixedDt = 50 * time.Millisecond
)

// Attach debugs machines that a Go program built, with the rest of their group
// if they have one. It also records the steps that the program takes itself.
func Attach(machines ...fsm.Runner) (*Debugger, error) {
	group, err := groupOf(machines)
	if err != nil {
		return nil, err
	}
	first := group.Agents()[0]
	d := &Debugger{name: first.Name(), origin: FromProgram, dt: defaultDt, fixedDt: defaultFixedDt}
	if dt := first.Delta(); dt > 0 {
		d.dt = dt
	}
	return d, d.adopt(group, historyBytes)
}

func groupOf(machines []fsm.Runner) (*fsm.Group, error) {
	var agents []*fsm.Agent
	for _, m := range machines {
		if isNil(m) || m.Core() == nil {
			return nil, errors.New("a machine is nil")
		}
		agents = append(agents, m.Core())
	}
	if len(agents) == 0 {
		return nil, errors.New("there is no machine to debug")
	}
	group := agents[0].Group()
	if group == nil || slices.ContainsFunc(agents, func(a *fsm.Agent) bool { return a.Group() != group }) {
		return fsm.NewGroup(agents...)
	}
	return group, nil
}

func (d *Debugger) adopt(group *fsm.Group, capacity int) error {
	d.live = newWorld(group)
	sizes := map[*fsm.Definition]int{}
	for _, a := range d.live.agents {
		definition, err := a.Definition()
		if err != nil {
			return err
		}
		d.definitions = append(d.definitions, definition)
		if sizes[definition] == 0 {
			sizes[definition] = agentBytes(definition)
		}
		d.agentBytes += sizes[definition]
		a.CatchPanics(true)
	}
	d.view, d.scratch = newWorld(group.Clone()), newWorld(group.Clone())
	start, size := d.checkpoint()
	d.past = timeline.New(start, size, capacity)
	d.index.start(d.live)
	d.recorder.start(d)
	return nil
}

// Close stops observing the machines, and lets go of any open file.
func (d *Debugger) Close() {
	d.recorder.stop()
	for _, a := range d.live.agents {
		a.CatchPanics(false)
	}
	if d.trace != nil {
		d.trace.close()
	}
}

// Name is the title of the run.
func (d *Debugger) Name() string { return d.name }

// Origin says where the run's steps come from.
func (d *Debugger) Origin() Origin { return d.origin }

// Scenario returns the scenario that is run, or nil.
func (d *Debugger) Scenario() *scenarios.Scenario { return d.scenario }

// File is the path of the scenario, or "" if there is none on disk to watch or edit.
func (d *Debugger) File() string {
	if d.scenario == nil || d.builtin != "" {
		return ""
	}
	return d.scenario.File
}

// Dt is the time of one frame.
func (d *Debugger) Dt() time.Duration { return d.dt }

// Now is the step after which the run is shown; 0 is the start.
func (d *Debugger) Now() int { return d.cursor }

// End is the latest step.
func (d *Debugger) End() int { return d.past.End() }

// Oldest is the earliest moment that is still held, apart from the start. It
// is 0 until the history outgrows its memory.
func (d *Debugger) Oldest() int { return d.past.Oldest() }

// Version changes whenever anything that the debugger reports may have.
func (d *Debugger) Version() int { return d.version }

// Selected is the index of the agent that commands address.
func (d *Debugger) Selected() int { return d.selected }

// Agents returns the agents at the moment shown. They are only to be read, and
// only until the next command.
func (d *Debugger) Agents() []*fsm.Agent { return d.shown().agents }

// Agent is the selected one of [Debugger.Agents].
func (d *Debugger) Agent() *fsm.Agent { return d.Agents()[d.selected] }

// Definition describes an agent's machine.
func (d *Debugger) Definition(agent int) *fsm.Definition { return d.definitions[agent] }

// Done reports whether every agent has ended.
func (d *Debugger) Done() bool {
	return !slices.ContainsFunc(d.Agents(), func(a *fsm.Agent) bool { return !a.Done() })
}

// ReadOnly says why no step can be taken from the moment shown, or is nil.
func (d *Debugger) ReadOnly() error {
	switch {
	case d.origin == FromTrace:
		return usagef("a trace is read-only: move through it with back, forward, seek and continue")
	case d.origin == FromProgram && d.cursor < d.End():
		return usagef("Go funcs cannot be undone, so the past is read-only: seek %d to go on", d.End())
	}
	return nil
}

// Events lists the events that the selected agent's active states wait for,
// in the order written. With none active, they are those of its initial state.
func (d *Debugger) Events() []string {
	return slices.Clone(d.cache.events.get(d.version, d.readEvents))
}

func (d *Debugger) readEvents() []string {
	def := d.definitions[d.selected]
	status := d.Agent().Status()
	leaf := leafOf(status)
	if leaf == 0 {
		leaf = landing(def, status.Initial)
	}
	var events []string
	seen := map[string]bool{}
	for _, t := range candidates(def, leaf) {
		for _, event := range def.Transitions[t].Events {
			if !seen[event] {
				seen[event], events = true, append(events, event)
			}
		}
	}
	return events
}

func (d *Debugger) scope(agent int) expr.Scope {
	if d.scenario == nil {
		return expr.Scope{Dt: d.dt}
	}
	return d.scenario.Scope(d.live.agents[agent].Name())
}

// UsageError is a command that cannot be carried out as written, as opposed to
// one that ran and failed.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

func usagef(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }

func isNil(m fsm.Runner) bool {
	v := reflect.ValueOf(m)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}
