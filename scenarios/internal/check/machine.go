package check

import (
	"iter"
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
)

// machine is a document's machine with its names resolved.
type machine struct {
	*checker
	written *document.Machine
	agents  []*document.Agent
	// root stands for the machine itself: its update actions are the global
	// ones, and its transitions the any-state ones.
	root    *state
	states  []*state // in preorder, from root
	byName  map[string]*state
	events  map[string]bool // that a transition waits for
	actions map[string][]*document.Action
	named   map[string]*document.Expr
	uses    []*use

	keys      *keyTable
	logic     *logic
	summaries map[**document.Action]*effects
}

type state struct {
	*document.State
	index, end  int // descendants have the indexes between these
	parent      *state
	children    []*state
	transitions []*transition
	polled      []*transition // the first few that wait for no event
}

type transition struct {
	*document.Transition
	source, target *state
	when           *use // nil if there is no condition
	guard          *formula
	after, hold    timer
}

// use is an expression or a statement at one place in a machine.
type use struct {
	document.Expr
	Subject
	role    role
	refs    []expr.Reference
	formula *formula // of a condition
}

type role uint8

const (
	statementRole role = iota
	timerRole
	guardRole
	branchRole
	definitionRole // of a named condition
)

func (r role) isCondition() bool { return r >= guardRole }

// mostRivals bounds how many transitions any one is compared with.
const mostRivals = 32

func newMachine(c *checker, written *document.Machine, agents []*document.Agent) *machine {
	m := &machine{
		checker: c, written: written, agents: agents, byName: map[string]*state{}, events: map[string]bool{},
		actions: map[string][]*document.Action{}, named: map[string]*document.Expr{}, summaries: map[**document.Action]*effects{},
	}
	m.root = m.addState(nil, &document.State{
		Initial: written.Initial, Enter: written.Enter, Update: written.Global, Exit: written.Exit,
		Transitions: written.Any, States: written.States,
	})
	for _, action := range written.Actions {
		m.actions[action.Name.Value] = action.Do
		m.addActions(m.about(m.root), action.Do)
	}
	for _, condition := range written.Conditions {
		m.named[condition.Name.Value] = condition.Expr
		m.addUse(m.about(m.root), definitionRole, condition.Expr)
	}
	m.keys = newKeyTable(m)
	m.logic = newLogic(m)
	for _, u := range m.uses {
		if u.role.isCondition() {
			u.formula = m.logic.formula(&u.Expr, u.State)
		}
	}
	for _, s := range m.states {
		for _, t := range s.transitions {
			if t.target, t.guard = m.lookUp(t.To), always; t.when != nil {
				t.guard = t.when.formula
			}
		}
	}
	return m
}

func (m *machine) addState(parent *state, written *document.State) *state {
	s := &state{State: written, index: len(m.states), parent: parent}
	if m.states = append(m.states, s); parent != nil {
		m.byName[s.Name.Value] = s
	}
	m.addActions(m.about(s), slices.Concat(s.Enter, s.Update, s.FixedUpdate, s.Exit))
	for _, written := range s.Transitions {
		t := &transition{Transition: written, source: s, after: readTimer(written.After), hold: readTimer(written.For)}
		s.transitions = append(s.transitions, t)
		if len(t.On) == 0 && len(s.polled) <= mostRivals {
			s.polled = append(s.polled, t)
		}
		for _, event := range t.On {
			m.events[event.Value] = true
		}
		about := m.aboutTransition(t)
		t.when = m.addUse(about, guardRole, t.When)
		m.addUse(about, timerRole, t.After)
		m.addUse(about, timerRole, t.For)
		m.addActions(about, t.Do)
	}
	for _, child := range s.States {
		s.children = append(s.children, m.addState(s, child))
	}
	s.end = len(m.states)
	return s
}

func (m *machine) addActions(about Subject, actions []*document.Action) {
	for _, action := range actions {
		switch action.Kind {
		case document.Statement:
			m.addUse(about, statementRole, &document.Expr{Text: action.Text, Parsed: action.Parsed})
		case document.Branch:
			m.addUse(about, branchRole, action.If)
			m.addActions(about, action.Do)
			m.addActions(about, action.Else)
		}
	}
}

func (m *machine) addUse(about Subject, r role, e *document.Expr) *use {
	if e == nil {
		return nil
	}
	u := &use{Expr: *e, Subject: about, role: r, refs: e.Parsed.References()}
	m.uses = append(m.uses, u)
	return u
}

func (m *machine) about(s *state) Subject {
	return Subject{Machine: m.written.Name.Value, State: s.Name.Value}
}

func (m *machine) aboutTransition(t *transition) Subject {
	about := m.about(t.source)
	about.Transition = t.Title()
	return about
}

// lookUp gives the state that name names, or nil if the file leaves it out.
func (m *machine) lookUp(name document.Text) *state {
	if !name.Given() {
		return nil
	}
	return m.byName[name.Value]
}

// initial gives where entering s goes on to, or nil if it stops at s. For a
// history state that is where it goes with nothing to restore.
func (m *machine) initial(s *state) *state {
	if next := m.lookUp(s.Initial); next != nil {
		return next
	}
	if s.History.Given() {
		if next := m.lookUp(s.parent.Initial); next != nil && !next.History.Given() {
			return next
		}
		s = s.parent
	}
	for _, child := range s.children {
		if !child.History.Given() {
			return child
		}
	}
	return nil
}

// landing gives the innermost state that is active after entering s, or nil if
// that depends on history.
func (m *machine) landing(s *state) *state {
	for s != nil && len(s.children) > 0 {
		s = m.initial(s)
	}
	if s == nil || s.History.Given() {
		return nil
	}
	return s
}

// contains reports whether other is s or lies within it.
func (s *state) contains(other *state) bool { return s.index <= other.index && other.index < s.end }

// canRest reports whether s can be the innermost active state of a run that goes on.
func (s *state) canRest() bool {
	return s.parent != nil && len(s.children) == 0 && !s.History.Given() && !s.Final
}

// outwards yields s and then the states around it, without the root.
func (s *state) outwards() iter.Seq[*state] {
	return func(yield func(*state) bool) {
		for at := s; at.parent != nil && yield(at); {
			at = at.parent
		}
	}
}

// leaves reports whether t exits its source.
func (t *transition) leaves() bool { return t.target != nil || t.ExitMachine }

// passedOver reports whether "reenter: false" skips t while leaf is active.
func (t *transition) passedOver(leaf *state) bool {
	return t.NoReenter && t.target != nil && t.target.contains(leaf)
}

// timer is an after or a for. One that is left out has the length 0.
type timer struct {
	length   time.Duration
	computed bool
	text     string // of a computed timer that depends on keys alone
}

func readTimer(e *document.Expr) timer {
	if e == nil {
		return timer{}
	}
	if seconds, ok := document.Constant(e.Parsed).(float64); ok {
		return timer{length: time.Duration(seconds*1e9 + 0.5)}
	}
	if slices.ContainsFunc(e.Parsed.References(), func(ref expr.Reference) bool { return ref.Kind != expr.Read }) {
		return timer{computed: true}
	}
	return timer{computed: true, text: squeeze(e.Value)}
}

func (t timer) isZero() bool { return t == timer{} }

// within reports whether t is surely over once other is.
func (t timer) within(other timer) bool {
	if t.computed || other.computed {
		return t.isZero() || t.text != "" && t == other
	}
	return t.length <= other.length
}
