package fsm

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"weak"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// Snapshot is an agent or a group at one point in its run: active states, clocks,
// timers, history, waiting events, output, the seed, blackboard values and the
// fields of each [Behaviour]. It copies values and fields shallowly.
//
// As JSON it is a saved game, which a later run of the program can restore,
// also after states and keys were added.
type Snapshot struct {
	agents  []agentSnapshot
	boards  []boardSnapshot
	outer   []*keyIndex // the keys of the parent boards that an agent's snapshot leaves out
	backlog time.Duration
	saved   *savedGame // in place of the rest, if it was read from JSON
}

// The weak pointers only tell which agent or board it was. A snapshot that is
// kept must not keep alive those that have since left the game.

type agentSnapshot struct {
	name       string
	of         weak.Pointer[Agent]
	board      weak.Pointer[Blackboard]
	program    *program
	record     record
	behaviours []behaviourCopy
}

type boardSnapshot struct {
	name       string
	of, parent weak.Pointer[Blackboard]
	index      *keyIndex
	slots      []slot
}

// Snapshot saves the agent and its own board, but not that board's parents.
func (a *Agent) Snapshot() (*Snapshot, error) {
	if err := a.checkIdle(); err != nil {
		return nil, err
	}
	s := takeSnapshot([]*Agent{a}, []*Blackboard{a.board})
	for b := a.board.parent; b != nil; b = b.parent {
		s.outer = append(s.outer, b.index.share())
	}
	return s, nil
}

// Restore returns the agent to a snapshot of itself, or of another agent on
// the same definition. No action runs. During a step it is an error. After an
// error, nothing has changed.
//
// A Behaviour's fields may point to objects that belong to one agent. So when the
// snapshot is of another agent, this one keeps its own Behaviours, unless the snapshot
// was read from JSON.
func (a *Agent) Restore(s *Snapshot) error {
	_, err := s.restore([]*Agent{a}, []*Blackboard{a.Blackboard()})
	return err
}

// Snapshot saves every agent and every board that they can see. It must be
// called between steps.
func (g *Group) Snapshot() *Snapshot {
	g = orZero(g)
	s := takeSnapshot(g.members(), g.Boards())
	s.backlog = g.backlog
	return s
}

// Restore returns the group to a snapshot of itself or of its clone. It does not add
// or remove agents: if any have joined or left since, that is an error.
func (g *Group) Restore(s *Snapshot) error {
	g = orZero(g)
	if g.grown && s != nil && len(s.agents) == len(g.members()) {
		for i, a := range g.members() {
			if name := s.agents[i].name; name != a.name {
				return fmt.Errorf("the snapshot has the agent %q where the group now has %q", name, a.name)
			}
		}
	}
	backlog, err := s.restore(g.members(), g.Boards())
	if err == nil {
		g.backlog = backlog
	}
	return err
}

// Clone returns an unobserved copy of the agents and all their boards.
func (g *Group) Clone() *Group {
	g = orZero(g)
	boards := map[*Blackboard]*Blackboard{}
	for _, b := range g.Boards() {
		boards[b] = b.Clone()
	}
	for _, b := range g.shared {
		for ; b != nil && boards[b] == nil; b = b.parent {
			boards[b] = b.Clone()
		}
	}
	for _, b := range boards {
		b.parent = boards[b.parent]
	}
	clone := &Group{backlog: g.backlog}
	for _, b := range g.shared {
		clone.Share(boards[b])
	}
	for _, a := range g.members() {
		clone.add(a.cloneOn(boards[a.board]))
	}
	return clone
}

// Clone returns an unobserved copy of the agent, in no group, on a clone of its own
// board. It must be called between steps, and is nil before the definition is frozen.
func (a *Agent) Clone() *Agent {
	if a == nil || a.program == nil {
		return nil
	}
	return a.cloneOn(a.board.Clone())
}

func (a *Agent) cloneOn(board *Blackboard) *Agent {
	twin := &Agent{mode: idle, name: a.name, program: a.program, board: board, owner: a.owner, timersRead: make([]int64, a.program.holds)}
	twin.copyFrom(&a.record)
	twin.CatchPanics(a.catchPanics)
	a.machine.adopt(twin)
	return twin
}

func takeSnapshot(agents []*Agent, boards []*Blackboard) *Snapshot {
	s := &Snapshot{agents: make([]agentSnapshot, len(agents))}
	for i, a := range agents {
		s.agents[i] = agentSnapshot{name: a.name, of: weak.Make(a), board: weak.Make(a.board), program: a.program, behaviours: a.machine.copyBehaviours()}
		s.agents[i].record.copyFrom(&a.record)
	}
	s.boards = lists.Map(boards, func(b *Blackboard) boardSnapshot {
		return boardSnapshot{b.name, weak.Make(b), weak.Make(b.parent), b.index.share(), slices.Clone(b.slots)}
	})
	return s
}

// fit returns a snapshot that lines up with the agents and boards.
func (s *Snapshot) fit(agents []*Agent, boards []*Blackboard) (*Snapshot, error) {
	if s == nil || s.saved == nil && (len(s.agents) != len(agents) || len(s.boards) != len(boards)) {
		return nil, errors.New("the snapshot is nil, or is of other agents or boards")
	}
	for i, a := range agents {
		if err := a.checkIdle(); err != nil {
			return nil, err
		}
		if s.saved == nil && s.agents[i].program != a.program {
			return nil, fmt.Errorf("machine %q: the snapshot is of another definition", a.name)
		}
	}
	if s.saved == nil {
		return s, nil
	}
	fitted, err := s.saved.fit(agents, boards)
	if err != nil {
		return nil, fmt.Errorf("the snapshot does not fit: %w", err)
	}
	return fitted, nil
}

func (s *Snapshot) restore(agents []*Agent, boards []*Blackboard) (backlog time.Duration, err error) {
	s, err = s.fit(agents, boards)
	if err != nil {
		return 0, err
	}
	for i, b := range boards {
		b.restore(s.boards[i])
	}
	for i, a := range agents {
		a.copyFrom(&s.agents[i].record)
		if s.agents[i].of.Value() == a {
			a.machine.restoreBehaviours(s.agents[i].behaviours)
		}
		if a.group != nil {
			a.group.pendingEvents -= len(a.inbox)
		}
		a.inbox = a.inbox[:0]
		a.err, a.halted, a.offering, a.eventName, a.replayed = nil, false, false, "", nil
		a.leaveFastPath()
		if a.observers != nil {
			a.report(Observation{Kind: Restored, Value: a.Status()})
		}
	}
	return s.backlog, nil
}

func (b *Blackboard) restore(s boardSnapshot) {
	var before *Blackboard
	if b.observers != nil {
		before = b.Clone()
	}
	b.setSlots(s.index, append(b.slots[:0], s.slots...))
	if before == nil {
		return
	}
	for _, key := range b.Keys() {
		now := b.local(key)
		if old := before.local(key); old == nil {
			notify(b.observers, Observation{Kind: Added, Board: b, Text: key, Value: now.value()})
		} else if !old.same(now) {
			notify(b.observers, Observation{Kind: Wrote, Board: b, Text: key, Value: now.value(), Old: old.value()})
		}
	}
}
