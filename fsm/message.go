package fsm

import (
	"bytes"
	"fmt"
	"time"
)

// message is an event from another agent.
type message struct {
	event  string
	values Values
	delay  time.Duration
	hops   int // 1 more than the message that led to it
}

// Tell sends an event to an agent of the same group, after a delay that may be
// 0. It arrives once every agent has taken the step under way.
func (a *Agent) Tell(agent, event string, delay time.Duration) error {
	return a.TellWith(agent, event, delay)
}

// TellWith is [Agent.Tell] with values, which must fit the event as the other
// agent's machine declares it.
func (a *Agent) TellWith(agent, event string, delay time.Duration, fields ...Field) error {
	if a == nil || agent == a.name {
		return a.SendAfterWith(event, delay, fields...)
	}
	if a.group == nil || a.group.byName[agent] == nil {
		return a.misuse(fmt.Errorf("there is no agent %q to tell %q", agent, event))
	}
	other := a.group.byName[agent]
	if err := other.program.bind(new(Values), event, fields); err != nil {
		return a.misuse(fmt.Errorf("cannot tell %q: %w", agent, err))
	}
	return a.dispatch([]*Agent{other}, event, delay, fields)
}

// Broadcast sends an event to every other agent of the group, as [Agent.Tell] does.
func (a *Agent) Broadcast(event string, delay time.Duration) error {
	return a.BroadcastWith(event, delay)
}

// BroadcastWith is [Agent.Broadcast] with values. They must fit each machine that
// declares the event, and one that does not receives it without them.
func (a *Agent) BroadcastWith(event string, delay time.Duration, fields ...Field) error {
	if a == nil || a.machine == nil {
		return errNotMade
	}
	if a.group == nil {
		return nil
	}
	if err := a.checkBroadcast(event, fields); err != nil {
		return a.misuse(err)
	}
	return a.dispatch(a.group.members(), event, delay, fields)
}

func (a *Agent) checkBroadcast(event string, fields []Field) error {
	if len(fields) == 0 {
		return nil
	}
	for _, other := range a.group.members() {
		if other == a || other.program.defaults[event] == nil {
			continue
		}
		if err := other.program.bind(new(Values), event, fields); err != nil {
			return fmt.Errorf("cannot tell %q: %w", other.name, err)
		}
	}
	return nil
}

// dispatch needs the fields to fit each recipient that declares the event.
func (a *Agent) dispatch(recipients []*Agent, event string, delay time.Duration, fields []Field) error {
	if err := a.checkDelay(event, delay); err != nil {
		return err
	}
	outside := a.mode != stepping
	if outside {
		if err := a.beginStep(); err != nil {
			return err
		}
	}
	a.leaveFastPath()
	g := a.group
	limit := min(maxMessagesPerAgent*len(g.members()), maxMessages)
	for _, other := range recipients {
		if other == a {
			continue
		}
		if g.delivered+g.pendingEvents >= limit {
			a.Fail(fmt.Errorf("a loop, or too many events: in one step the agents passed the limit of %d events between them, when %s sent %q", limit, a.name, event))
			break
		}
		m := message{event: event, delay: delay, hops: a.hops + 1}
		if other.program.defaults[event] != nil {
			_ = other.program.bind(&m.values, event, fields) // the caller has checked them
		}
		other.inbox, g.hasMessages[other.place] = append(other.inbox, m), 1
		g.pendingEvents++
	}
	if outside {
		return a.endStep()
	}
	return a.err
}

// deliverFor ends one agent's step. If that lies inside another step, it
// leaves the events for the end of that one.
func (g *Group) deliverFor(sender *Agent, err error) error {
	if g.pendingEvents == 0 || g.busy {
		return err
	}
	for _, a := range g.members() {
		if a.mode != idle {
			a.leaveFastPath()
			return err
		}
	}
	for _, a := range g.members() {
		if a != sender {
			a.spent = usage{}
		}
	}
	return g.deliver(err)
}

// deliver hands over the pending events, or on an error drops them. It loops over the agents in
// order until none are left. An agent's limits cover all of its turns in the step.
func (g *Group) deliver(err error) error {
	for next := 0; g.pendingEvents > 0; {
		skipped := bytes.IndexByte(g.hasMessages[next:], 1)
		if skipped < 0 {
			next = 0
			continue
		}
		a := g.agents[next+skipped]
		if err == nil && len(a.inbox) > 0 {
			err = a.readInbox()
		}
		g.pendingEvents -= len(a.inbox)
		g.delivered += len(a.inbox)
		a.inbox, g.hasMessages[a.place], next = a.inbox[:0], 0, a.place+1
		if err != nil {
			a.inbox = nil // a loop may have made it huge
		}
	}
	g.delivered = 0
	return err
}

func (a *Agent) readInbox() error {
	a.beginTurn()
	for i := 0; i < len(a.inbox) && a.err == nil; i++ {
		m := &a.inbox[i]
		if m.delay > 0 {
			a.schedule(m.event, m.delay, &m.values)
			continue
		}
		// A chain with more hops than there are agents is a loop.
		a.hops = m.hops
		if m.hops <= len(a.group.members()) {
			a.spent.allowForEvent()
		}
		a.receive(m.event, &m.values)
	}
	a.hops = 0
	return a.endTurn()
}
