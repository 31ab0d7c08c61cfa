package debugger

import (
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/timeline"
)

// nowhere is the place of a world that matches no moment of the timeline.
const nowhere = -1

// world is a copy of every agent and board, which can be moved along the timeline.
type world struct {
	group  *fsm.Group
	agents []*fsm.Agent
	boards []*fsm.Blackboard
	at     int
	pacing pacing
}

func newWorld(group *fsm.Group) *world {
	return &world{group: group, agents: group.Agents(), boards: group.Boards()}
}

// pacing is the accumulator of frames. The debugger keeps its own, since it
// can stop between two steps of one frame.
type pacing struct {
	backlog time.Duration
	taken   int // FixedUpdates of a frame whose Update is still to come
}

// next gives the next step of a frame, and the pacing after it.
func (p pacing) next(dt, fixedDt time.Duration) (StepKind, pacing) {
	if p.taken == 0 {
		p.backlog += dt
	}
	if p.backlog >= fixedDt {
		return FixedStep, pacing{p.backlog - fixedDt, p.taken + 1}
	}
	return UpdateStep, pacing{p.backlog, 0}
}

type checkpoint struct {
	snapshot *fsm.Snapshot
	pacing   pacing
}

// agentBytes estimates what a snapshot holds for one agent of a definition.
func agentBytes(def *fsm.Definition) int {
	const fixed, perTimer, perHistory = 320, 8, 8
	size := fixed
	for i := range def.Transitions {
		if def.Transitions[i].For != nil {
			size += perTimer
		}
	}
	for i := range def.States {
		if def.States[i].History != fsm.NoHistory {
			size += perHistory
		}
	}
	return size
}

// checkpoint saves the live world, and estimates how many bytes that takes.
func (d *Debugger) checkpoint() (checkpoint, int) {
	const perBoard, perItem = 32, 32
	w, size := d.live, d.agentBytes
	for _, a := range w.agents {
		size += perItem * len(a.Status().Delayed)
	}
	for _, b := range w.boards {
		size += perBoard + perItem*len(b.Keys())
	}
	return checkpoint{w.group.Snapshot(), w.pacing}, size
}

func (w *world) restore(c checkpoint, at int) {
	// This fails only if a Go program has swapped boards since it attached.
	// The world then stays as it is, which is the best there is to show.
	_ = w.group.Restore(c.snapshot)
	w.at, w.pacing = at, c.pacing
}

func (w *world) apply(e *timeline.Entry) {
	o := fsm.Observation{
		Kind: e.Kind, Verdict: e.Verdict, Phase: e.Phase, Agent: w.agents[e.Agent],
		Index: e.Index, Owner: e.Owner, Depth: e.Depth, Text: e.Text, Value: e.Value, Time: e.Time,
	}
	if isWrite(e.Kind) {
		o.Board = w.boards[e.Board]
		// A Go program's Restore can remove a key, which it may then add again.
		if _, there := o.Board.GetValueLocal(e.Text); there {
			o.Kind = fsm.Wrote
		}
	}
	// The live world has accepted this observation already.
	_ = o.Apply()
}

func isWrite(kind fsm.ObservationKind) bool { return kind == fsm.Wrote || kind == fsm.Added }

// endStep tells every agent that no step is under way. It also marks them as
// replayed, so that they do not ask today's Go funcs about the past.
func (w *world) endStep() {
	for i := range w.agents {
		w.apply(&timeline.Entry{Kind: fsm.Finished, Agent: i})
	}
}

// moveTo brings a world to the moment after a step. No action runs.
func (d *Debugger) moveTo(w *world, step int) *world {
	if w.at == step {
		return w
	}
	if saved, after := d.past.Checkpoint(step); w.at < after || w.at > step {
		w.restore(saved, after)
		w.endStep()
	}
	for w.at < step {
		d.replay(w, w.apply)
	}
	return w
}

// replay takes a world through its next step; apply must apply each entry.
func (d *Debugger) replay(w *world, apply func(*timeline.Entry)) {
	h, entries, _ := d.past.Step(w.at + 1)
	for e := range entries {
		apply(e)
	}
	if kindOf(h) == FixedStep {
		w.endStep()
	}
	if isFramed(h) {
		_, w.pacing = w.pacing.next(d.dt, d.fixedDt)
	}
	w.at++
}

// atCursor is a world at the moment after the cursor's step.
func (d *Debugger) atCursor() *world {
	if d.live.at == d.cursor {
		return d.live
	}
	return d.moveTo(d.view, d.cursor)
}

// shown is atCursor, or a world part of the way through that step.
func (d *Debugger) shown() *world {
	if d.inside == 0 {
		return d.atCursor()
	}
	if d.view.at != nowhere || d.cache.walked != d.version {
		limit, applied := d.Step(d.cursor).Stops[d.inside-1].entries, 0
		d.replay(d.moveTo(d.view, d.cursor-1), func(e *timeline.Entry) {
			if applied++; applied <= limit {
				d.view.apply(e)
			}
		})
		d.view.at, d.cache.walked = nowhere, d.version
	}
	return d.view
}

// cache holds answers that a screen asks for on every redraw.
type cache struct {
	steps   map[stepKey]*Step
	nets    map[netKey][]Item
	jumps   map[*fsm.Definition][]Jump
	gotos   versioned[[]Way]
	items   int // in steps
	walked  int // the version for which the view stands inside a step
	preview versioned[*Preview]
	slots   versioned[[]Cell]
	events  versioned[[]string]
	tape    splitTape
	series  versioned[map[Slot][]float64]
}

type versioned[T any] struct {
	value   T
	version int
	filled  bool
}

func (v *versioned[T]) get(version int, compute func() T) T {
	if !v.filled || v.version != version {
		*v = versioned[T]{compute(), version, true}
	}
	return v.value
}

// setCursor shows the moment after a step, or the nearest one that is held.
func (d *Debugger) setCursor(step int) {
	if step = min(step, d.End()); step > 0 {
		step = max(step, d.Oldest())
	}
	d.cursor, d.inside = max(step, 0), 0
	d.version++
}

// held reports whether a step's record is still there.
func (d *Debugger) held(step int) bool { return d.Oldest() < step && step <= d.End() }
