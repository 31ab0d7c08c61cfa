package fsm

import (
	"fmt"
	"reflect"
	"slices"
)

// Add puts machines at the end of the group, under the rules of [NewGroup]. On
// an error it adds none. One that an action adds can be told events at once,
// and takes its first Update in the group's next step.
func (g *Group) Add(machines ...Runner) error {
	agents, err := g.agentsOf(machines)
	if err != nil {
		return err
	}
	isLeaving := func(a *Agent) bool { return slices.Contains(g.leaving, a) }
	if err := g.admit(slices.DeleteFunc(slices.Clone(agents), isLeaving)); err != nil {
		return err
	}
	g.leaving = slices.DeleteFunc(g.leaving, func(a *Agent) bool { return slices.Contains(agents, a) })
	g.grown = true
	return nil
}

// Remove takes machines out of the group, so that they can step alone or join
// another. On an error it removes none. From an action, it takes effect once
// the step is over.
func (g *Group) Remove(machines ...Runner) error {
	agents, err := g.agentsOf(machines)
	if err != nil {
		return err
	}
	for _, a := range agents {
		if a.group != g {
			return fmt.Errorf("the agent %q is not in the group", a.name)
		}
	}
	g.leaving = append(g.leaving, agents...)
	g.dropLeavers()
	return nil
}

func (g *Group) agentsOf(machines []Runner) ([]*Agent, error) {
	if g == nil {
		return nil, errNilGroup
	}
	agents := make([]*Agent, len(machines))
	for i, m := range machines {
		if v := reflect.ValueOf(m); m == nil || v.Kind() == reflect.Pointer && v.IsNil() || m.Core() == nil {
			return nil, errNilAgent
		}
		agents[i] = m.Core()
	}
	return agents, nil
}

func (g *Group) admit(agents []*Agent) error {
	names := map[string]bool{}
	for _, a := range agents {
		switch {
		case a == nil:
			return errNilAgent
		case a.group != nil:
			return fmt.Errorf("the agent %q is in a group already", a.name)
		case names[a.name] || g.byName[a.name] != nil:
			return fmt.Errorf("two agents have the name %q", a.name)
		}
		if err := a.checkIdle(); err != nil {
			return err
		}
		names[a.name] = true
	}
	for _, a := range agents {
		g.add(a)
		for _, o := range g.observers {
			o.Add(a)
			o.see(Observation{Kind: Joined, Agent: a, Value: g})
		}
	}
	return nil
}

func (g *Group) add(a *Agent) {
	if g.byName == nil {
		g.byName = map[string]*Agent{}
	}
	a.group, a.place = g, len(g.agents)
	g.agents, g.byName[a.name], g.hasMessages = append(g.agents, a), a, append(g.hasMessages, 0)
	if g.pendingEvents > 0 {
		a.leaveFastPath()
	}
}

func (g *Group) dropLeavers() {
	if g != nil && len(g.leaving) > 0 && !g.busy {
		g.dropLeaversIfIdle()
	}
}

func (g *Group) dropLeaversIfIdle() {
	for _, a := range g.members() {
		if a.mode != idle {
			a.leaveFastPath() // so that the end of its step comes back here
			return
		}
	}
	leaving := g.leaving
	g.leaving = nil
	g.drop(leaving)
}

// drop releases agents from the group. They keep their undelivered events.
func (g *Group) drop(agents []*Agent) {
	// At each observation, the group is as that observation describes it.
	for _, a := range agents {
		if a.group != g {
			continue
		}
		g.dropUnseen(a)
		for _, o := range g.observers {
			o.see(Observation{Kind: Left, Agent: a})
			o.Remove(a)
		}
	}
}

func (g *Group) dropUnseen(a *Agent) {
	for _, m := range a.inbox {
		if m.delay > 0 {
			a.schedule(m.event, m.delay, &m.values)
		} else {
			a.queue = append(a.queue, event{name: m.event, values: m.values})
		}
	}
	g.pendingEvents -= len(a.inbox)
	delete(g.byName, a.name)
	g.agents[a.place], g.hasMessages[a.place] = nil, 0
	g.gaps++
	a.group, a.inbox = nil, nil
	a.leaveFastPath()
	if 2*g.gaps > len(g.agents) {
		g.closeGaps()
	}
}

// members lists the agents in order. One that leaves makes a gap, which is closed only now,
// so that many can leave one by one without moving the others each time.
func (g *Group) members() []*Agent {
	if g.gaps > 0 {
		g.closeGaps()
	}
	return g.agents
}

func (g *Group) closeGaps() {
	kept := 0
	for i, a := range g.agents {
		if a != nil {
			g.agents[kept], g.hasMessages[kept], a.place = a, g.hasMessages[i], kept
			kept++
		}
	}
	clear(g.agents[kept:])
	g.agents, g.hasMessages, g.gaps = g.agents[:kept], g.hasMessages[:kept], 0
}
