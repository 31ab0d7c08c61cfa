package search

import (
	"maps"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/private/probe"
)

// visit is a state that a step has entered, and a target that names it.
type visit struct {
	target *target
	state  int
}

// watch has the engine tell of all that may answer a question.
func (w *world) watch(o *outline, targets []*target) {
	defs := o.defs
	for _, def := range defs {
		w.isNFA = append(w.isNFA, def.Nondeterministic)
		w.byState = append(w.byState, make([]*target, len(def.States)))
		w.byTransition = append(w.byTransition, make([]*target, len(def.Transitions)))
	}
	w.naming = make([]map[int][]*target, len(defs))
	for _, t := range targets {
		switch t.Kind {
		case State:
			w.byState[t.Agent][t.Index] = t
		case Transition:
			w.byTransition[t.Agent][t.Index] = t
		case Truth, Rule, Goal:
			w.watchNamedStates(o.statesByName(t.Agent), t)
		}
	}
	w.hooks = probe.Hooks{Entered: w.entered, Fired: w.fired, Jumping: w.changing, Failed: func(agent int) { w.culprit = agent }}
	if len(targets) > 0 && targets[0].Kind == sent {
		w.watchEvents(targets)
	}
}

// watchNamedStates notes the states that a target's condition names: all of them, if a name is computed.
func (w *world) watchNamedStates(byName map[string]int, t *target) {
	var states []int
	for _, arg := range t.tree.Effects().States {
		name, isFixed := arg.AsText()
		if !isFixed {
			states = slices.Collect(maps.Values(byName))
			break
		}
		if state, exists := byName[name]; exists {
			states = append(states, state)
		}
	}
	slices.Sort(states)
	for _, state := range slices.Compact(states) {
		if w.naming[t.Agent] == nil {
			w.naming[t.Agent] = map[int][]*target{}
		}
		w.naming[t.Agent][state] = append(w.naming[t.Agent][state], t)
	}
}

// watchEvents needs an observer, which is slower than the hooks and takes their place.
func (w *world) watchEvents(targets []*target) {
	type delivery struct {
		agent *fsm.Agent
		event string
	}
	sought := map[delivery]*target{}
	for _, t := range targets {
		sought[delivery{w.agents[t.Agent], t.Name}] = t
	}
	fsm.Observe(func(o fsm.Observation) {
		switch o.Kind {
		case fsm.Received, fsm.Scheduled:
			w.note(sought[delivery{o.Agent, o.Text}])
		case fsm.Entered, fsm.Fired:
			w.moved = true
		}
	}, w.agents...)
}

func (w *world) note(t *target) {
	if t != nil && t.open {
		w.reached = append(w.reached, t)
	}
}

func (w *world) entered(agent, state int) {
	w.moved = true
	w.note(w.byState[agent][state])
	if w.naming[agent] != nil {
		for _, t := range w.naming[agent][state] {
			if v := (visit{t, state}); t.open && t.passing == nil && !slices.Contains(w.visits, v) {
				w.visits = append(w.visits, v)
			}
		}
	}
}

func (w *world) fired(agent, transition int) {
	w.moved = true
	w.note(w.byTransition[agent][transition])
	w.changing(agent)
}

const turnsPerExplanation = 4

// changing reads the conditions that name a state which this step has entered, and may be about to leave.
func (w *world) changing(agent int) {
	// A step that loops takes as long as many others.
	w.changes++
	if w.changes > len(w.agents) {
		w.turns++
	}
	for _, v := range w.visits {
		t := v.target
		if t.Agent != agent || !w.probe.Active(agent, v.state) || slices.Contains(w.passed, v) {
			continue
		}
		// Unlike Holds, an explanation cannot make the step fail.
		w.turns += turnsPerExplanation
		tree := w.agents[agent].ExplainCondition(t.Condition)
		if tree.Known && tree.Holds == (t.Kind != Rule) {
			w.passed = append(w.passed, v)
		}
	}
}
