package search

import (
	"encoding/binary"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/probe"
)

// world is the copy of the agents that a search steps, with what the debugger
// keeps beside them: the frame's backlog, and the inputs that are held.
type world struct {
	relevance *relevance
	scopes    []expr.Scope
	group     *fsm.Group
	agents    []*fsm.Agent
	probe     probe.Probe
	hooks     probe.Hooks

	dt, fixedDt  time.Duration
	frames       model.Frames
	held         []byte
	stampKeys    []fsm.NumberKey[float64]
	markedHeld   []byte
	markedFrames model.Frames
	isNFA        []bool

	// byState and byTransition give each agent's targets, with nil for none.
	byState, byTransition [][]*target
	// naming gives, by agent and state, the targets whose conditions name the state.
	naming []map[int][]*target

	// The next fields tell of the steps since the world was unpacked. visits has
	// the states entered that a target names, and passed those of them in which its
	// condition was met as the next change began.
	reached        []*target
	visits, passed []visit
	moved          bool
	changes        int
	culprit        int
	// turns counts the steps of each agent, and other work of that size.
	turns int
}

func (s *Search) newWorld(r *relevance, targets []*target) *world {
	start := s.start
	w := &world{
		relevance: r, scopes: s.outline.scopes, group: start.Group.Clone(),
		dt: start.Scenario.Dt, fixedDt: start.Scenario.FixedDt, frames: start.Frames, held: make([]byte, len(start.Held)),
	}
	w.agents = w.group.Agents()
	for i, held := range start.Held {
		if held {
			w.held[i] = 1
		}
	}
	for _, stamp := range r.stamps {
		w.stampKeys = append(w.stampKeys, fsm.NewNumberKey[float64](stamp.cell.Key))
	}
	w.watch(s.outline, targets)
	w.probe = probe.Attach(w.group, &r.lens, &w.hooks)
	return w
}

// allowForRounding has each cooldown go both ways where it is close.
func (w *world) allowForRounding(c *choices) {
	type leaf struct {
		agent int
		tree  *syntax.Node
	}
	isClose := map[leaf]*fsm.Condition{}
	for _, each := range w.relevance.cooldowns {
		isClose[leaf{each.agent, each.Node}] = expr.New(each.isClose).Condition(expr.Scope{Dt: w.dt})
	}
	if len(isClose) == 0 {
		return
	}
	w.hooks.Decide = func(agent int, tree *syntax.Node, holds bool) bool {
		if condition := isClose[leaf{agent, tree}]; condition != nil && w.agents[agent].Holds(condition) {
			return c.either(holds)
		}
		return holds
	}
}

func (w *world) pack(to []byte) []byte {
	return w.probe.Pack(w.appendFrames(append(to, w.held...)))
}

func (w *world) appendFrames(to []byte) []byte {
	return binary.AppendUvarint(to, uint64(w.frames.Backlog)<<1|uint64(min(w.frames.Taken, 1)))
}

const bytesPerTurn = 64

func (w *world) unpack(packed []byte) {
	w.turns += len(packed) / bytesPerTurn
	packed = packed[copy(w.held, packed):]
	frames, size := binary.Uvarint(packed)
	w.probe.Unpack(packed[size:])
	w.frames = model.Frames{Backlog: time.Duration(frames >> 1), Taken: int(frames & 1)}
	w.forgetSteps()
}

func (w *world) forgetSteps() {
	w.reached, w.visits, w.passed, w.moved = w.reached[:0], w.visits[:0], w.passed[:0], false
	w.changes = 0
}

// mark keeps a copy of the world for rewind, which is quicker than unpacking it again.
func (w *world) mark() {
	w.probe.Mark()
	w.markedHeld, w.markedFrames = append(w.markedHeld[:0], w.held...), w.frames
}

func (w *world) rewind(packed []byte) {
	w.turns += len(packed) / bytesPerTurn
	w.probe.Rewind()
	copy(w.held, w.markedHeld)
	w.frames = w.markedFrames
	w.forgetSteps()
}

func (w *world) key(to []byte, random bool) []byte {
	to = append(to, w.held...)
	if w.relevance.backlog {
		to = w.appendFrames(to)
	}
	for i, s := range w.relevance.stamps {
		a := w.agents[s.agent]
		to = binary.BigEndian.AppendUint64(to, s.age(a, w.stampKeys[i].Get(a.Blackboard())))
	}
	return w.probe.Key(to, random)
}

// framesMatter reports whether a frame may change anything that matters.
func (w *world) framesMatter() bool {
	if w.relevance.drifts || w.relevance.polls {
		return true
	}
	for agent := range w.agents {
		if !w.probe.Active(agent, 0) {
			return true
		}
	}
	return false
}

// meets reads a target's condition: a rule is met where it is broken.
func (w *world) meets(t *target) bool {
	if t.Kind == Rule {
		return t.rule.IsBroken(w.agents[t.Agent])
	}
	return w.agents[t.Agent].Holds(t.Condition)
}

// hasEnded reports whether every agent is in a final state, or is an NFA with no branch left.
func (w *world) hasEnded() bool {
	for i, a := range w.agents {
		if !a.Done() && (!w.isNFA[i] || !w.probe.Active(i, 0) || len(a.Leaves()) > 0) {
			return false
		}
	}
	return true
}
