// Package conform checks what a game says that it did against a model of it.
//
// A log may begin anywhere, and may leave out events, times, values and the
// states that a step only passes through. So the checker does not run the model.
// It keeps the states that may be active, reads conditions as true, false or
// unknown, and finds fault only with what is impossible however the gaps are filled.
package conform

import (
	"fmt"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// Record is one thing that a game logged about an agent. Any part may be missing.
type Record struct {
	State       string
	Event       string
	EventValues []Value
	Transition  string
	// Forced is set if the game has set the state itself, with no transition.
	Forced bool
	// Values are those that changed. A nil value is one that can no longer be compared.
	Values []Value

	Time    time.Duration
	HasTime bool
	// Precision is how finely the log gives its times.
	Precision time.Duration

	// Updates counts the agent's Updates. A log that gives it promises a record
	// for every change of a value, and for every innermost state entered.
	Updates    int64
	HasUpdates bool
}

// Value is a key with its value.
type Value struct {
	Key   string
	Value any
}

// Finding is what a record means in the model.
type Finding struct {
	// Transitions are those that the record's change can be put down to. There
	// are none for a goto, or for a chain of transitions in one step.
	Transitions []int
	// Faults are sentences, each about one thing that the model cannot do.
	Faults []string
	// LacksArrow is set if nothing in the model leads to the record's state from the agent's last.
	LacksArrow bool
}

// Agent follows one agent through its records.
type Agent struct {
	machine *Machine
	belief
	values     map[string]any // as last logged, of the keys that the model reads
	counts     map[int]*count // by transition with a for timer
	overdue    overdue
	broken     map[string]bool // the rules that are known to be broken
	outOfRange keySet          // the sensors that are known to be outside their ranges
	lastState  string
	lastEvent  string // of the record before, which a game may print ahead of its change

	// unreadRules may have changed since they were last read, and possibleAtRules has the possible states of that time.
	unreadRules, possibleAtRules []int
}

// NewAgent starts to follow an agent of which nothing is known yet.
func (m *Machine) NewAgent() *Agent {
	a := &Agent{machine: m, values: map[string]any{}, counts: map[int]*count{}, broken: map[string]bool{}, outOfRange: keySet{}}
	for index := range m.invariants {
		a.unreadRules = append(a.unreadRules, index)
	}
	return a
}

// Check takes the agent's next record. Since one step may print several, following
// has the agent's records that come straight after it: the next, and any more with the same time.
func (a *Agent) Check(r *Record, following []*Record) Finding {
	step := a.begin(r, following)
	var found Finding
	if fault := a.lateFault(r); fault != "" {
		found.Faults = append(found.Faults, fault)
	}
	found.Faults = append(found.Faults, a.contractFaults(r)...)
	a.machine.noteTransitionName(r.Transition)
	a.checkChange(step, &found)
	step.keepValues()
	a.noteCounts(step)
	a.noteOverdue(step)
	found.Faults = append(found.Faults, a.brokenRules(step)...)
	a.lastEvent = r.Event
	return found
}

// checkChange judges the record's state and transition, and moves the belief on.
func (a *Agent) checkChange(s *step, found *Finding) {
	m, from := a.machine, a.lastState
	if s.State != "" {
		a.lastState = s.State
	}
	state, known := m.states[s.State]
	switch {
	case s.State != "" && !known:
		if s.State != from {
			found.Faults = append(found.Faults, m.describeMissing(from, s.State))
		}
		a.belief = belief{}
	case a.possible == nil || s.Forced && known:
		if known {
			a.start(s, state)
		}
	case s.State != from && known || s.Transition != "":
		a.judge(s, state, found)
	case known:
		a.noteEntry(s, state)
	}
}

func (a *Agent) judge(s *step, state int, found *Finding) {
	routes := a.findRoutes(s, state)
	namedFault := routes.namedFault
	switch {
	case state > 0 && !routes.reached[state] && !a.mayBeIn(state):
		found.Faults = append(found.Faults, a.describeImpossible(state, routes.blocked))
		found.LacksArrow = len(routes.blocked) == 0
	case namedFault != "":
		found.Faults = append(found.Faults, namedFault)
	case state == 0 || s.Transition != "" || !a.mayBeIn(state):
		found.Transitions = a.likeliest(s, routes.direct)
	}
	if state > 0 {
		a.enter(s, state, routes)
	}
}

func (m *Machine) describeMissing(from, state string) string {
	suggestion := m.suggestState(state)
	if from == "" {
		return fmt.Sprintf("the model has no state %s%s", state, suggestion)
	}
	return fmt.Sprintf("the model has no transition from %s to %s, and no such state%s", from, state, suggestion)
}

// suggestState helps with only the first few names, since each is compared with every state.
func (m *Machine) suggestState(name string) string {
	const maxSuggestions = 20
	suggestion, known := m.suggestions[name]
	if !known && len(m.suggestions) < maxSuggestions {
		suggestion = textual.Suggest(name, structure.StateNames(m.def))
		m.suggestions[name] = suggestion
	}
	return suggestion
}

func (a *Agent) describeImpossible(state int, blocked []string) string {
	m := a.machine
	left := lists.Filter(a.possibleLeaves(), func(leaf int) bool { return !m.rules.Coexist(leaf, state) })
	change := fmt.Sprintf("from %s to %s", structure.Names(m.def, left), m.def.States[state].Name)
	if len(blocked) == 0 {
		return "the model has no transition " + change
	}
	const maxReasons = 3
	sentence := fmt.Sprintf("the model could not have gone %s: %s", change, blocked[0])
	for _, reason := range blocked[1:min(len(blocked), maxReasons)] {
		sentence += "; " + reason
	}
	if more := len(blocked) - maxReasons; more > 0 {
		sentence += fmt.Sprintf("; and %s could not fire either", textual.Count(more, "more transition"))
	}
	return sentence
}
