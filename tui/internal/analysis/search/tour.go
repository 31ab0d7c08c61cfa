package search

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// tour looks for runs by following the machine's diagram. The first time that it finds
// a state active, it tries to fire each of that state's transitions from there.
//
// The other passes try every move in every combination of states and values, and
// so may never get far along a chain of states that each have a history or a sensor
// of their own. A tour takes a few steps for each transition. It proves nothing.
type tour struct {
	*pass
	// visited and fired are by agent, and then by state or transition.
	visited, fired [][]bool
	stops          []stop
	// sends has the moves that send each event or family.
	sends   map[awaited][]edge
	presses []edge
	active  []int
}

// stop is a place in the tour, with the states that are active there for the first time.
type stop struct {
	entry
	states []agentState
}

type agentState struct{ agent, state int }

// awaited is an event or a family of them, for one agent.
type awaited struct {
	agent    int
	name     string
	isFamily bool
}

// tour makes a pass of that kind, unless every target has a run.
func (x *exploration) tour(targets []*target) {
	targets = lists.Filter(targets, func(t *target) bool { return t.run == nil && t.Kind != sent })
	if len(targets) == 0 {
		return
	}
	t := &tour{pass: x.newPass(targets, thoroughShare), sends: map[awaited][]edge{}}
	t.moves = slices.Clip(t.moves) // it adds some of its own
	t.indexMoves()
	t.trackFiring()

	start := t.first()[0]
	t.noteStop(start)
	t.step(start, -1) // which starts the machines
	for ; len(t.stops) > 0 && t.goesOn(); t.stops = t.stops[1:] {
		t.leave(t.stops[0])
		t.release(&t.stops[0].entry)
	}
}

func (t *tour) indexMoves() {
	for i, m := range t.moves {
		switch m.order.Verb {
		case Press:
			t.presses = append(t.presses, edge(i))
		case Send:
			event := awaited{agent: m.agent, name: m.order.Name}
			t.sends[event] = append(t.sends[event], edge(i))
			for name := range model.Families(m.order.Name) {
				family := awaited{m.agent, name, true}
				t.sends[family] = append(t.sends[family], edge(i))
			}
		}
	}
}

func (t *tour) trackFiring() {
	for _, def := range t.outline.defs {
		t.visited = append(t.visited, make([]bool, len(def.States)))
		t.fired = append(t.fired, make([]bool, len(def.Transitions)))
	}
	t.hooks.Fired = func(agent, transition int) {
		t.fired[agent][transition] = true
		t.world.fired(agent, transition)
	}
}

// leave tries each transition of a stop's states, and the inputs if that does not fire them all.
func (t *tour) leave(from stop) {
	firedAll := true
	for _, s := range from.states {
		for _, transition := range t.outline.defs[s.agent].States[s.state].Transitions {
			if !t.fired[s.agent][transition] && t.goesOn() {
				t.tryToFire(from.entry, s.agent, transition)
			}
			firedAll = firedAll && t.fired[s.agent][transition]
		}
	}
	if t.relevance.drifts {
		t.step(from.entry, -1) // a regular action may have a goto
	}
	if firedAll {
		return
	}
	for _, press := range t.presses {
		if pressed, ok := t.step(from.entry, press); ok {
			t.step(pressed, -1)
		}
	}
}

// tryToFire sets the sensors that a transition's guard reads, and then sends its event or waits.
func (t *tour) tryToFire(at entry, agent, transition int) {
	const maxWaits = 10
	def := t.outline.defs[agent]
	info, ok := &def.Transitions[transition], true
	t.unpack(at.packed)
	for _, s := range t.settingsFor(agent, info.Condition) {
		set, parses := t.moveFor(s)
		if !parses {
			return
		}
		at, ok = t.step(at, set)
		if !ok {
			return
		}
	}
	for waits := 0; ok && waits < maxWaits; waits++ {
		for _, send := range t.sendsFor(agent, info) {
			if !t.fired[agent][transition] {
				t.step(at, send)
			}
		}
		t.unpack(at.packed)
		mayHelp := waits == 0 || t.relevance.drifts
		if t.fired[agent][transition] || !t.probe.Active(agent, info.From) || !mayHelp {
			return
		}
		var frames edge
		frames, ok = t.waitForChange(at)
		if ok {
			at = t.arriveAnew(at, frames)
		}
	}
}

func (t *tour) sendsFor(agent int, info *fsm.TransitionInfo) (sends []edge) {
	for _, event := range info.Events {
		sends = append(sends, t.sends[awaited{agent: agent, name: event}]...)
	}
	for _, pattern := range info.Matching {
		members := t.sends[awaited{agent, model.Family(pattern), true}]
		sends = append(sends, members[:min(len(members), maxEventVariants)]...)
	}
	return sends
}

func (t *tour) moveFor(s setting) (set edge, ok bool) {
	m, ok := t.game.setMove(s)
	if ok {
		t.moves = append(t.moves, m)
	}
	return edge(len(t.moves) - 1), ok
}

// step takes a move or one frame, and reports whether that worked.
func (t *tour) step(from entry, e edge) (to entry, ok bool) {
	if !t.goesOn() {
		return to, false
	}
	t.unpack(from.packed)
	err := t.take(e)
	if err == nil {
		return t.arriveAnew(from, e), true
	}
	if e < 0 || !t.isRefusal(err, &t.moves[e]) {
		t.noteFailure(from, e, err)
	}
	return to, false
}

// arriveAnew is like arrive, but goes on from a state that has been seen, too.
func (t *tour) arriveAnew(from entry, e edge) entry {
	t.judge(from, e, true)
	t.scratch = t.key(t.scratch[:0], false)
	t.seen.add(t.scratch)
	to := t.addNode(from, e, len(t.scratch), nil)[0]
	t.noteStop(to)
	return to
}

// noteStop keeps the place that the world is in, if a state is active for the first time.
func (t *tour) noteStop(here entry) {
	var states []agentState
	for agent := range t.agents {
		t.active = t.probe.AppendActive(t.active[:0], agent)
		for _, state := range t.active {
			if !t.visited[agent][state] {
				t.visited[agent][state] = true
				states = append(states, agentState{agent, state})
			}
		}
	}
	if len(states) > 0 {
		t.stops = append(t.stops, stop{here, states})
	} else {
		t.release(&here)
	}
}
