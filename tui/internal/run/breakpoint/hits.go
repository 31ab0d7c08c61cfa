package breakpoint

import (
	"iter"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/history"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
)

// Hit is a breakpoint that a step has hit, and the agent that it hit on.
type Hit struct {
	*Breakpoint
	Agent, Step int
}

// watched lists the living agents of a world on which the breakpoint has a
// probe. It looks only at those in among, unless that is nil.
func (b *Breakpoint) watched(w *history.World, among []int) (agents []int) {
	if among != nil {
		return lists.Filter(among, func(agent int) bool { return w.IsAlive(agent) && b.probeOn(w, agent) != nil })
	}
	if b.All && b.spreads {
		return w.Alive()
	}
	for agent := range b.probes {
		if b.spreads { // all its probes are on agents of one name, of which one at most is alive
			return b.watched(w, []int{w.Namesake(agent)})
		}
		if w.IsAlive(agent) {
			agents = append(agents, agent)
		}
	}
	return agents
}

// Arm notes the values before a world's next step.
func (s *Set) Arm(w *history.World) {
	if s.armedAfter == notArmed || !w.IsAt(s.armedAfter) {
		s.arm(s.active, w, nil)
	}
}

const notArmed = -1

func (s *Set) arm(breakpoints []*Breakpoint, w *history.World, among []int) {
	s.armedAfter = notArmed
	for _, b := range breakpoints {
		b.arm(w, among)
	}
}

// setOffBy lists the breakpoints that a held step may have hit.
func (s *Set) setOffBy(step int) []*Breakpoint {
	if !s.source.Traits().Pure {
		return s.active
	}
	for _, b := range s.active[s.index.Len():] {
		s.index.Add(b.compiledTriggers())
	}
	return lists.Map(s.index.SetOff(s.past, step, step), func(i int) *Breakpoint { return s.active[i] })
}

func (b *Breakpoint) arm(w *history.World, among []int) {
	if !b.compares() {
		return
	}
	for _, agent := range b.watched(w, among) {
		p := b.probeOn(w, agent)
		p.before = b.read(p, w.Agent(agent))
	}
}

// TestLatest returns the first breakpoint that the latest step hits, or nil. The
// set must have been armed before that step, and is left armed for the next.
func (s *Set) TestLatest() *Hit {
	if len(s.active) == 0 && len(s.dormant) == 0 {
		s.armedAfter = notArmed
		return nil
	}
	step := s.past.End()
	hit := s.test(s.setOffBy(step), s.past.Live, step, nil)
	if s.source.Traits().Pure {
		s.armedAfter = step
	}
	if s.wakeForNewKeys(s.past.Entries(step)) && hit == nil {
		hit = s.test(s.setOffBy(step), s.past.Live, step, nil) // the newcomer may have hit it as it came
	}
	if hit != nil {
		s.past.MarkHit(step)
	}
	return hit
}

// TestRecorded tests the breakpoints on an earlier step, whenever they were set.
func (s *Set) TestRecorded(step int) *Hit {
	if len(s.active) == 0 {
		return nil
	}
	var among []int
	if s.source.Traits().Sampled {
		// A record changes only its own agent, however many a log has left alive.
		for e := range s.past.Entries(step) {
			among = []int{e.Agent}
			break
		}
	}
	setOff := s.setOffBy(step)
	if len(setOff) == 0 {
		return nil
	}
	s.arm(setOff, s.spare.MoveTo(step-1), among)
	defer s.arm(setOff, s.past.Live, among)
	return s.test(setOff, s.spare.MoveTo(step), step, among)
}

// test takes a world that was armed before a step, and has just been through it.
func (s *Set) test(breakpoints []*Breakpoint, w *history.World, step int, among []int) (first *Hit) {
	if s.past.Changing() && s.past.KindAt(step) == history.ReloadStep {
		s.arm(breakpoints, w, among) // its agents join again, but are no newcomers
		return nil
	}
	entries := s.past.Entries(step)
	for _, b := range breakpoints {
		var agents []int
		if b.compares() {
			agents = lists.Filter(s.changedFor(b, w, entries, among), func(agent int) bool { return b.probes[agent].holdsOn(w.Agent(agent)) })
		} else {
			agents = s.happenedTo(b, w, entries)
		}
		if first == nil && len(agents) > 0 {
			first = &Hit{b, agents[0], step}
		}
	}
	return first
}

func (p *probe) holdsOn(a *fsm.Agent) bool { return p.condition == nil || a.Holds(p.condition) }

// happenedTo lists the first agent that did what a breakpoint waits for, and meets
// its condition. That is read after the step, but with the event that was being handled.
func (s *Set) happenedTo(b *Breakpoint, w *history.World, entries iter.Seq[*history.Entry]) []int {
	kind := observedFor[b.Kind]
	var handled history.Entry // an agent's turn is never interrupted, so one is enough
	for e := range entries {
		if e.Kind == fsm.Received || e.Kind == fsm.Updated || e.Agent != handled.Agent {
			handled = history.Entry{Agent: e.Agent}
		}
		if e.Kind == fsm.Received {
			handled = *e
		}
		if e.Kind != kind || e.CrossesMachine() || s.past.TextOf(e) != b.Target || b.probeOn(w, e.Agent) == nil {
			continue
		}
		a := w.Agent(e.Agent)
		restore := a.Suppose(handled.Text, handled.Values())
		holds := b.probes[e.Agent].holdsOn(a)
		restore()
		if holds {
			return []int{e.Agent}
		}
	}
	return nil
}

// changedFor lists, in order, the agents for which a watched value has changed,
// or a condition has turned true.
func (s *Set) changedFor(b *Breakpoint, w *history.World, entries iter.Seq[*history.Entry], among []int) (agents []int) {
	var leavers []int // whose last values count too
	if s.past.Changing() {
		for e := range entries {
			if e.Kind == fsm.Joined && b.probeOn(w, e.Agent) != nil {
				b.probes[e.Agent].before = nil
			} else if e.Kind == fsm.Left && b.probeOn(w, e.Agent) != nil {
				leavers = append(leavers, e.Agent)
			}
		}
	}
	for _, agent := range append(s.affected(b, w, entries, among), leavers...) {
		p := b.probeOn(w, agent)
		after := b.read(p, w.Agent(agent))
		if after == nil && !w.IsAlive(agent) {
			continue // it has lost sight of a shared key, which has not changed
		}
		if !values.Same(p.before, after) && (b.Kind == Watch || after == true) {
			agents = append(agents, agent)
		}
		p.before = after
	}
	slices.Sort(agents)
	return agents
}

// affected is watched, less the agents for which a step cannot have changed
// anything. Agents that are stepped one by one would otherwise take quadratic time.
func (s *Set) affected(b *Breakpoint, w *history.World, entries iter.Seq[*history.Entry], among []int) []int {
	// A program's own values may also change behind a pointer, with no step.
	if b.All && !s.source.Traits().InProcess {
		if agent, alone := w.OnlyAgentOf(entries); alone && b.probeOn(w, agent) != nil {
			return []int{agent}
		}
	}
	return b.watched(w, among)
}

// Untestable finds a breakpoint that reads what the past does not keep, so that
// TestRecorded cannot test it. It is nil if there is none.
func (s *Set) Untestable() *Breakpoint {
	live := s.past.Live
	for _, b := range s.active {
		for _, agent := range b.watched(live, nil) {
			condition := b.probeOn(live, agent).condition
			if condition == nil {
				continue
			}
			if tree := s.spare.MoveTo(s.past.End()).Agent(agent).ExplainCondition(condition); !tree.Known && tree.Err == nil {
				return b
			}
		}
	}
	return nil
}
