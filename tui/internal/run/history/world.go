package history

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/model"
)

// noStep is the place of a world that matches no step of the timeline.
const noStep = -1

// World is a copy of every agent and board, which can be moved to any step
// that its history holds.
type World struct {
	Group *fsm.Group
	// Boards has nil for each that no agent sees.
	Boards []*fsm.Blackboard

	past   *History
	at     int
	pacing model.Frames

	joined   []*life      // in the group's order, with some that have left; see members
	leavers  int          // how many of those have
	agents   []*fsm.Agent // nil for each that is not alive
	lives    []*life      // by agent; nil unless it is alive
	viewers  []int        // by board: how many members see it
	rosterAt int          // a step after which the placeholders are the right ones

	unfinished []int // the agents that have had an event or a FixedUpdate in the step being replayed
}

// Clone returns another world at the same step.
func (w *World) Clone() *World {
	clone := &World{
		Group: w.Group.Clone(), agents: slices.Clone(w.agents), Boards: slices.Clone(w.Boards), past: w.past,
		joined: slices.Clone(w.members()), lives: slices.Clone(w.lives), viewers: slices.Clone(w.viewers), rosterAt: w.rosterAt,
	}
	for i, a := range clone.Group.Agents() {
		clone.agents[clone.joined[i].agent] = a
		b := a.Blackboard()
		for _, index := range clone.joined[i].boards {
			clone.Boards[index], b = b, b.Parent()
		}
	}
	clone.at, clone.pacing = w.at, w.pacing
	return clone
}

// IsAt reports whether the world shows the state after a step.
func (w *World) IsAt(step int) bool { return w.at == step }

// Invalidate says that the world has been changed, and matches no step.
func (w *World) Invalidate() { w.at = noStep }

// NextInFrame is the kind of step that a frame would take now.
func (w *World) NextInFrame() StepKind {
	if isFixed, _ := w.pacing.Next(w.past.dt, w.past.fixedDt); isFixed {
		return FixedStep
	}
	return UpdateStep
}

// RunFrame runs the rest of a frame on a copy of the world. Nothing is recorded.
func (w *World) RunFrame() error {
	w.Invalidate()
	for {
		var isFixed bool
		isFixed, w.pacing = w.pacing.Next(w.past.dt, w.past.fixedDt)
		if !isFixed {
			return w.Group.Update(w.past.dt)
		}
		if err := w.Group.FixedUpdate(w.past.fixedDt); err != nil {
			return err
		}
	}
}

// Frames tells how far the frames have got.
func (w *World) Frames() model.Frames { return w.pacing }

// Checkpoint is the whole state of a run after some step.
type Checkpoint struct {
	snapshot *fsm.Snapshot
	members  []*life
	pacing   model.Frames
	size     int // an estimate, in bytes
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

// checkpoint saves the live world.
func (h *History) checkpoint() Checkpoint {
	const fixed, perBoard, perItem = 512, 32, 64
	w, size := h.Live, fixed+h.copiedBytes()
	for _, l := range w.members() {
		size += h.records[l.agent].kind.bytes + perItem*len(w.agents[l.agent].Status().Delayed)
	}
	for _, b := range w.Group.Boards() {
		size += perBoard + perItem*len(b.Keys())
	}
	return Checkpoint{w.Group.Snapshot(), slices.Clone(w.members()), w.pacing, size}
}

func (w *World) restore(c Checkpoint, at int) {
	if w.past.changing {
		w.setMembers(c.members, at)
	}
	// This fails only if a Go program has swapped boards since it attached.
	// The world then stays as it is, which is the best there is to show.
	_ = w.Group.Restore(c.snapshot)
	w.at, w.pacing = at, c.pacing
}

func (w *World) apply(e *Entry) {
	switch e.Kind {
	case fsm.Joined:
		w.replayJoin(e.Value.(*life))
		return
	case fsm.Left:
		w.replayLeave(w.lives[e.Agent])
		return
	case fsm.Received, fsm.FixedUpdated:
		w.unfinished = append(w.unfinished, e.Agent)
	}
	o := fsm.Observation{
		Kind: e.Kind, Verdict: e.Verdict, Phase: e.Phase, Agent: w.agents[e.Agent],
		Index: e.Index, Owner: e.Owner, Depth: e.Depth, Text: e.Text, Value: e.Value, Time: e.Time,
	}
	if e.IsWrite() {
		o.Board = w.Boards[e.Board]
	}
	// The live world has accepted this observation already.
	_ = o.Apply()
}

// EndStep tells every agent that no step is under way. It also marks them as
// replayed, so that they do not ask today's Go funcs about the past.
func (w *World) EndStep() {
	for _, l := range w.members() {
		w.apply(&Entry{Kind: fsm.Finished, Agent: l.agent})
	}
}

// MoveTo brings the world to the state after a step. No action runs.
func (w *World) MoveTo(step int) *World {
	w.catchUp()
	if w.at == step {
		return w
	}
	if saved, after := w.past.Checkpoint(step); w.at < after || w.at > step {
		w.restore(saved, after)
		w.EndStep()
	}
	for w.at < step {
		w.replayWhole(w.apply)
	}
	return w
}

// replay takes a world through its next step; apply must apply each entry.
func (w *World) replay(apply func(*Entry)) {
	h, entries, _ := w.past.Packed(w.at + 1)
	for e := range entries {
		apply(e)
	}
	if h.Framed {
		_, w.pacing = w.pacing.Next(w.past.dt, w.past.fixedDt)
	}
	w.at++
}

// replayWhole is replay, and then ends the step. The history does not hold the ends of
// agents' turns, without which one would still be in its FixedUpdate or handling its event.
func (w *World) replayWhole(apply func(*Entry)) {
	w.unfinished = w.unfinished[:0]
	w.replay(apply)
	for _, agent := range w.unfinished {
		w.apply(&Entry{Kind: fsm.Finished, Agent: agent})
	}
}

// MoveInside brings the world to a stop part of the way through a step.
func (w *World) MoveInside(step int, stop Stop) {
	applied := 0
	w.MoveTo(step - 1).replay(func(e *Entry) {
		applied++
		if applied <= stop.entries {
			w.apply(e)
		}
	})
	w.Invalidate()
}

// Visit takes the world through a held step, and calls see before each item
// takes effect. The item is reused between turns.
func (w *World) Visit(step int, see func(*Item)) {
	var item Item
	w.MoveTo(step - 1).replayWhole(func(e *Entry) {
		item = w.past.itemOf(e)
		if e.Kind == fsm.Wrote {
			item.Old, _ = w.Boards[e.Board].GetValueLocal(e.Text)
		}
		see(&item)
		w.apply(e)
	})
}
