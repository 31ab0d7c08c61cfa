package debugger

import (
	"errors"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/timeline"
)

// StepKind is what started a step.
type StepKind uint8

// The kinds of step. The last two come only from Go programs.
const (
	UpdateStep StepKind = iota
	FixedStep
	SendStep
	GotoStep
	SetStep
	AddStep
	RestoreStep
	ActionStep
)

func (k StepKind) String() string {
	return [...]string{"update", "fixed", "send", "goto", "set", "add", "restore", "action"}[k]
}

// framedBit marks, in a header, a step that a frame took.
const framedBit = 0x80

func kindOf(h timeline.Header) StepKind { return StepKind(h &^ framedBit) }
func isFramed(h timeline.Header) bool   { return h&framedBit != 0 }

// maxStepBytes stops a step that logs without end before it takes all memory.
const maxStepBytes = 128 << 20

// recorder turns observations of the live world into steps.
type recorder struct {
	d       *Debugger
	agents  map[*fsm.Agent]int
	boards  map[*fsm.Blackboard]int
	viewers []int // by board: the first agent that sees it
	stop    func()

	draft  timeline.Draft
	agent  int
	driven bool // the debugger itself is taking the step
	depth  int  // steps of the program's own that are under way
}

func (r *recorder) start(d *Debugger) {
	*r = recorder{d: d, agents: map[*fsm.Agent]int{}, boards: map[*fsm.Blackboard]int{}, viewers: make([]int, len(d.live.boards))}
	for i, b := range d.live.boards {
		r.boards[b] = i
	}
	for i, a := range slices.Backward(d.live.agents) {
		r.agents[a] = i
		for b := a.Blackboard(); b != nil; b = b.Parent() {
			r.viewers[r.boards[b]] = i
		}
	}
	r.stop = fsm.Observe(r.see, d.live.agents...)
}

func (r *recorder) see(o fsm.Observation) {
	if r.driven {
		r.note(o)
	} else if r.d.origin == FromProgram {
		r.follow(o)
	}
}

// follow records a step that the debugger did not ask for.
func (r *recorder) follow(o fsm.Observation) {
	switch {
	case o.Kind == fsm.Began:
		r.depth++
	case o.Kind == fsm.Finished:
		r.depth = max(r.depth-1, 0)
	case r.depth == 0 && o.Board != nil:
		r.agent = r.viewers[r.boards[o.Board]]
	}
	if r.note(o); r.depth == 0 {
		r.commitUnasked()
	}
}

// commitUnasked ends a program's own step. A cursor at the end follows it.
func (r *recorder) commitUnasked() {
	d := r.d
	if r.draft.Size() == 0 {
		return
	}
	following := d.cursor == d.End() && d.inside == 0
	d.commit(timeline.Header(r.kind()))
	if r.draft.Reset(); following {
		d.setCursor(d.End())
	}
}

func (r *recorder) note(o fsm.Observation) {
	// A scenario's conditions can be evaluated again, so their results need no room.
	if o.Kind == fsm.Began || o.Kind == fsm.Finished || o.Kind == fsm.Checked && r.d.origin == FromScenario {
		return
	}
	board, known := r.boards[o.Board]
	if o.Agent != nil {
		r.agent = r.agents[o.Agent]
	} else if !known {
		return
	}
	if r.draft.Size() > maxStepBytes && o.Agent != nil {
		o.Agent.Fail(errors.New("one step passed the limit of 128 MiB of logs and values"))
	}
	r.draft.Add(timeline.Entry{
		Kind: o.Kind, Verdict: o.Verdict, Phase: o.Phase, Agent: r.agent, Board: board,
		Index: o.Index, Owner: o.Owner, Depth: o.Depth, Text: o.Text, Value: o.Value, Time: o.Time,
	})
}

var stepKinds = map[fsm.ObservationKind]StepKind{
	fsm.Updated: UpdateStep, fsm.FixedUpdated: FixedStep, fsm.Sent: SendStep, fsm.Jumped: GotoStep, fsm.Restored: RestoreStep,
}

// kind works out what the drafted step was.
func (r *recorder) kind() StepKind {
	kind := SetStep
	for e := range r.draft.Entries() {
		started, ok := stepKinds[e.Kind]
		switch {
		case ok:
			return started
		case !isWrite(e.Kind):
			kind = ActionStep
		case e.Kind == fsm.Added && kind == SetStep:
			kind = AddStep
		}
	}
	return kind
}

// order is one step for the debugger to take.
type order struct {
	kind   StepKind
	framed bool
	// line is how the journal says it.
	line line
	do   func(w *world) error
}

// take makes one step from the cursor, in place of any future. A scenario's
// step that fails leaves the run as it was. It returns the breakpoint that the
// step hits, or nil.
func (d *Debugger) take(o order, emit func(Output)) (*Breakpoint, error) {
	if err := d.ReadOnly(); err != nil {
		return nil, err
	}
	w, r := d.moveTo(d.live, d.cursor), &d.recorder
	d.armBreakpoints(w)
	r.agent, r.driven = d.selected, true
	err := o.do(w)
	r.driven = false
	defer r.draft.Reset()
	if err != nil && (d.origin == FromScenario || r.draft.Size() == 0) {
		if d.origin == FromScenario {
			w.at = nowhere
		}
		return nil, err
	}
	if lost := d.End() - d.cursor; lost > 0 {
		d.truncate(d.cursor)
		emit(Replaced{After: d.cursor, Steps: lost})
	}
	header := timeline.Header(o.kind)
	if o.framed {
		header |= framedBit
		_, w.pacing = w.pacing.next(d.dt, d.fixedDt)
	}
	d.journal.add(o.line, d.cursor+1)
	hit := d.commit(header)
	d.setCursor(d.End())
	emit(Stepped{d.cursor})
	return hit, err
}

// commit appends the draft, which the live world has been through.
func (d *Debugger) commit(header timeline.Header) *Breakpoint {
	draft := &d.recorder.draft
	oldest := d.Oldest()
	d.past.Append(header, draft, d.checkpoint)
	d.live.at = d.End()
	d.index.add(d.End(), d.foldedAs(d.End()), draft.Entries(), d.definitions)
	hit := d.hitBy(d.live, draft.Entries())
	if hit != nil {
		d.index.markHit(d.End())
	}
	if d.Oldest() > oldest {
		d.index.forget(d.Oldest())
		if d.cursor > 0 && d.cursor <= d.Oldest() {
			d.setCursor(d.Oldest())
		}
	}
	d.version++
	return hit
}

// truncate forgets the future of a step.
func (d *Debugger) truncate(step int) {
	d.journal.truncate(step, d.kindAt)
	d.past.Truncate(step)
	d.index.truncate(step, d)
	d.cache.steps, d.cache.nets = nil, nil
	for _, w := range []*world{d.live, d.view, d.scratch} {
		if w.at > step {
			w.at = nowhere
		}
	}
}

// kindAt gives the kind of a step up to the end.
func (d *Debugger) kindAt(step int) StepKind {
	if step <= d.Oldest() {
		return d.forgottenKind(step)
	}
	header, _, _ := d.past.Step(step)
	return kindOf(header)
}

// forgottenKind serves the journal, which looks back from the oldest moment
// for the start of its frame. The pacing tells how far that is.
func (d *Debugger) forgottenKind(step int) StepKind {
	saved, after := d.past.Checkpoint(d.Oldest())
	if after-step < saved.pacing.taken {
		return FixedStep
	}
	return UpdateStep
}
