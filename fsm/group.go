package fsm

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/model"
)

// Group steps agents together, in order, and carries events between them.
type Group struct {
	agents  []*Agent // with a nil for each gap; see members
	gaps    int
	byName  map[string]*Agent
	shared  map[string]*Blackboard // see Share
	backlog time.Duration          // frame time that no FixedUpdate has used yet
	busy    bool                   // a step of the whole group is under way

	leaving   []*Agent // removed during the step under way
	observers []*Observer
	grown     bool // Add has been called, so a snapshot of its size may be of other agents

	pendingEvents int    // messages that wait in inboxes
	delivered     int    // messages handed over in this step
	hasMessages   []byte // 1 for each agent whose inbox may hold some
}

// NewGroup checks the agents' definitions and joins them. Their names must
// differ, and an agent can be in one group only.
func NewGroup(agents ...*Agent) (*Group, error) {
	g := &Group{}
	if err := g.admit(agents); err != nil {
		return nil, err
	}
	return g, nil
}

// Disband empties the group, so that its agents can step alone or join another. An
// agent keeps any events that have not been delivered yet. During a step it is an
// error.
func (g *Group) Disband() error {
	if g != nil && g.busy {
		return errors.New("a group cannot be disbanded inside a step")
	}
	if err := g.checkIdle(); err != nil {
		return err
	}
	g.drop(g.Agents())
	*g = Group{observers: g.observers, shared: g.shared}
	return nil
}

func (g *Group) checkIdle() error {
	if g == nil {
		return errNilGroup
	}
	for _, a := range g.members() {
		if err := a.checkIdle(); err != nil {
			return err
		}
	}
	return nil
}

// Agents lists the agents in the order that they step.
func (g *Group) Agents() []*Agent { return slices.Clone(orZero(g).members()) }

// Agent returns the agent with that name, or nil.
func (g *Group) Agent(name string) *Agent { return orZero(g).byName[name] }

// Boards lists every board that an agent can see, each once, in a fixed order.
func (g *Group) Boards() []*Blackboard {
	var boards []*Blackboard
	seen := map[*Blackboard]bool{}
	for _, a := range orZero(g).members() {
		for b := a.board; b != nil && !seen[b]; b = b.parent {
			seen[b], boards = true, append(boards, b)
		}
	}
	return boards
}

// Share keeps boards under their names, so that agents which join later can be
// given them as parents, even after every agent that saw them has left.
func (g *Group) Share(boards ...*Blackboard) {
	g = orZero(g)
	if g.shared == nil {
		g.shared = map[string]*Blackboard{}
	}
	for _, b := range boards {
		g.shared[b.Name()] = b
	}
}

// SharedBoard returns the board with that name that [Group.Share] was given, or nil.
func (g *Group) SharedBoard(name string) *Blackboard { return orZero(g).shared[name] }

// Update updates each agent, then delivers the events that they sent each other.
func (g *Group) Update(dt time.Duration) error { return g.step((*Agent).updateInGroup, dt) }

// FixedUpdate is Update's counterpart for [Agent.FixedUpdate].
func (g *Group) FixedUpdate(dt time.Duration) error { return g.step((*Agent).fixedUpdateInGroup, dt) }

// Frame is one turn of a game loop. It adds dt to an accumulator, runs a
// FixedUpdate for each whole fixedDt in it, and then runs Update.
func (g *Group) Frame(dt, fixedDt time.Duration) error {
	switch {
	case g == nil:
		return errNilGroup
	case dt < 0 || dt > maxClock:
		return badStep(dt)
	case fixedDt <= 0:
		return fmt.Errorf("the fixed dt is %v, but must be positive", fixedDt)
	case uint64(g.backlog+dt)/uint64(fixedDt) > maxFixedUpdates:
		return fmt.Errorf("a frame of %v would pass the limit of 1,000 FixedUpdates of %v", dt, fixedDt)
	}
	frames := model.Frames{Backlog: g.backlog}
	for {
		var isFixed bool
		isFixed, frames = frames.Next(dt, fixedDt)
		g.backlog = frames.Backlog
		if !isFixed {
			return g.Update(dt)
		}
		if err := g.FixedUpdate(fixedDt); err != nil {
			return err
		}
	}
}

func (g *Group) step(part func(*Agent, time.Duration) error, dt time.Duration) error {
	if err := g.checkIdle(); err != nil {
		return err
	}
	g.busy = true
	agents := g.members() // any that join now take their first turn in the next step
	for _, a := range agents {
		if a.observers != nil {
			a.report(Observation{Kind: Began})
		}
	}
	var err error
	for _, a := range agents {
		a.spent = usage{}
		err = part(a, dt)
		if err != nil {
			break
		}
	}
	err = g.deliver(err)
	g.busy = false
	for _, a := range agents {
		a.afterStep(err)
	}
	g.dropLeavers()
	return err
}

func (a *Agent) updateInGroup(dt time.Duration) error {
	if a.fastPath {
		return a.Update(dt) // nothing observes it, and the busy group holds its events
	}
	a.beginTurn()
	a.update(dt)
	return a.endTurn()
}

func (a *Agent) fixedUpdateInGroup(dt time.Duration) error {
	a.beginTurn()
	a.fixedUpdate(dt)
	return a.endTurn()
}
