package conform

import (
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
)

// step is a record that is being checked.
type step struct {
	*Record
	agent     *Agent
	following []*Record
	changes   map[string]any
}

func (a *Agent) begin(r *Record, following []*Record) *step {
	s := &step{Record: r, agent: a, following: following}
	a.machine.isUsed = true
	a.machine.hasTimes = a.machine.hasTimes || r.HasTime
	for _, v := range r.Values {
		if !a.machine.reads[v.Key] {
			continue
		}
		if s.changes == nil {
			s.changes = map[string]any{}
		}
		s.changes[v.Key] = usable(v.Value)
	}
	return s
}

// usable gives nil for a value that expressions have no type for.
func usable(value any) any {
	list, _ := value.([]any)
	if syntax.TypeOf(value) == syntax.Unknown || slices.ContainsFunc(list, func(item any) bool { return usable(item) == nil }) {
		return nil
	}
	return value
}

func (s *step) keepValues() {
	m := s.agent.machine
	for key, value := range s.changes {
		if !values.Same(s.agent.values[key], value) {
			s.agent.unreadRules = append(s.agent.unreadRules, m.ruleReaders.ofKey[key]...)
		}
		s.agent.values[key] = value
		m.noteGiven(key, value)
		if m.shared[key] {
			m.world.lastShared[key] = value
		}
	}
}

// side is a point near a record at which the values can be read.
type side uint8

const (
	beforeRecord side = iota
	afterRecord
	// afterFrame is after the records with the same time, for a game that prints its values last.
	afterFrame
)

var allSides = []side{beforeRecord, afterRecord, afterFrame}

// reading is what is known of the values and states at one point of a log.
type reading struct {
	*step
	side side
	// A key is in doubt if it is in doubted, or may be written in a step that makes the move.
	doubted keySet
	move    *move
	// source is a state that is known to be active, and statesKnown is set if
	// the agent's belief holds for the others.
	source      int
	statesKnown bool
	// stateTime is the most that state_time can be.
	stateTime instant
	hasEvent  bool
	bodies    map[*syntax.Node]any // named conditions and formulas, which may use each other many times
}

// reading gives what a move's guard may have read, on one side of the record.
func (s *step) reading(mv *move, side side) *reading {
	a, m := s.agent, s.agent.machine
	r := &reading{step: s, side: side, move: mv}
	if mv.isGoto() {
		return r
	}
	// Another region's change in the same step may have been logged already.
	sinceLastChange := s.HasTime && a.lastChange.known && s.Time-a.lastChange.at > maxJitter+s.Precision
	r.source, r.statesKnown = mv.source, !mv.follows && (!m.hasRegions || sinceLastChange)
	r.hasEvent = !mv.follows && s.Event != "" && m.def.Transitions[mv.transition].Takes(s.Event)
	if entered := a.possible[mv.source].earliest; s.HasTime && entered.known {
		elapsed := s.Time - entered.at
		r.stateTime = instant{elapsed + s.slack(elapsed), true}
	}
	return r
}

// settled gives the values and states as the record leaves them.
func (s *step) settled(doubted keySet) *reading {
	return &reading{step: s, side: afterRecord, doubted: doubted, statesKnown: true}
}

// key gives nil if the value is not known.
func (r *reading) key(key string) any {
	m := r.agent.machine
	if m.isEventValue(key) {
		return r.eventValue(key)
	}
	if r.isDoubted(key) {
		return nil
	}
	if value, changed := r.laterValue(key); changed {
		return usable(value)
	}
	if value, changed := r.changes[key]; changed && r.side != beforeRecord {
		return value
	}
	if r.agent.isDisputed(key) {
		return nil
	}
	return r.agent.values[key]
}

// isDisputed reports whether another agent has since logged a different value for a shared key.
// Neither can be believed, since one log may have several groups, each with its own boards.
func (a *Agent) isDisputed(key string) bool {
	m := a.machine
	return m.shared[key] && !values.Same(a.values[key], m.world.lastShared[key])
}

func (r *reading) isDoubted(key string) bool {
	m := r.agent.machine
	if r.move == nil {
		return r.doubted[key]
	}
	isEverWritten := m.writes[key] || m.world.writes[key]
	return isEverWritten && slices.ContainsFunc(m.writtenWith(r.move), func(keys keySet) bool { return keys[key] })
}

// laterValue finds the next value that a key is given in the record's frame.
func (r *reading) laterValue(key string) (value any, changed bool) {
	for _, next := range r.following {
		if r.side != afterFrame || !r.HasTime || !next.HasTime || next.Time != r.Time {
			break
		}
		if i := slices.IndexFunc(next.Values, func(v Value) bool { return v.Key == key }); i >= 0 {
			return next.Values[i].Value, true
		}
	}
	return nil, false
}

// describe gives "" if the key's value is not known.
func (r *reading) describe(key string) string {
	if value := r.key(key); value != nil {
		return expr.Format(value)
	}
	return ""
}

type truth uint8

const (
	unknown truth = iota
	no
	yes
)

func (t truth) value() any {
	if t == unknown {
		return nil
	}
	return t == yes
}

// truth takes a nil tree for a guard that is not there.
func (r *reading) truth(n *syntax.Node) truth {
	if n == nil {
		return yes
	}
	switch r.value(n) {
	case true:
		return yes
	case false:
		return no
	}
	return unknown
}

// value gives nil if it depends on something that is not known.
func (r *reading) value(n *syntax.Node) any {
	switch {
	case n.Kind == syntax.Literal:
		return n.Value
	case n.Kind == syntax.Name:
		return r.key(n.Name)
	case n.Kind == syntax.Named:
		return r.body(n.Body)
	case n.Kind == syntax.And:
		return r.decide(n.Args, no, yes)
	case n.Kind == syntax.Or:
		return r.decide(n.Args, yes, no)
	case n.Kind == syntax.Choice:
		return r.choose(n)
	case n.IsCall("in"):
		name, _ := r.value(n.Args[0]).(string)
		return r.in(name).value()
	case n.Kind == syntax.Compare && n.Op().IsOrdering() && slices.ContainsFunc(n.Args, isStateTime):
		return r.compareStateTime(n)
	case n.Kind == syntax.BuiltinName, n.Kind == syntax.Opaque, n.IsRandom(), n.IsCall("has", "has_local"):
		return nil
	}
	return apply(n, r.value)
}

func (r *reading) body(body *syntax.Node) any {
	value, done := r.bodies[body]
	if done {
		return value
	}
	value = r.value(body)
	if r.bodies == nil {
		r.bodies = map[*syntax.Node]any{}
	}
	r.bodies[body] = value
	return value
}

// decide is and, or or: one deciding operand settles it, whatever the others are.
func (r *reading) decide(operands []*syntax.Node, deciding, otherwise truth) any {
	result := otherwise
	for _, operand := range operands {
		switch r.truth(operand) {
		case deciding:
			return deciding.value()
		case unknown:
			result = unknown
		}
	}
	return result.value()
}

func (r *reading) choose(n *syntax.Node) any {
	switch r.truth(n.Args[0]) {
	case yes:
		return r.value(n.Args[1])
	case no:
		return r.value(n.Args[2])
	}
	return nil
}

func (r *reading) in(name string) truth {
	m := r.agent.machine
	state, known := m.states[name]
	switch {
	case !known:
		return unknown
	case m.rules.Contains(state, r.source):
		return yes
	case !m.rules.Coexist(state, r.source):
		return no
	case r.statesKnown:
		return r.agent.isIn(state)
	}
	return unknown
}

func isStateTime(n *syntax.Node) bool { return n.Kind == syntax.BuiltinName && n.Name == "state_time" }

// compareStateTime knows the answer if it is the same for the least and the most that state_time can be.
func (r *reading) compareStateTime(n *syntax.Node) any {
	if !r.stateTime.known {
		return nil
	}
	at := func(stateTime time.Duration) any {
		return apply(n, func(operand *syntax.Node) any {
			if isStateTime(operand) {
				return stateTime.Seconds()
			}
			return r.value(operand)
		})
	}
	if least := at(0); least == at(r.stateTime.at) {
		return least
	}
	return nil
}

// apply has the engine work out one operation, on the values of its operands.
func apply(n *syntax.Node, valueOf func(*syntax.Node) any) any {
	operation := *n
	operation.Args = make([]*syntax.Node, len(n.Args))
	for i, operand := range n.Args {
		value := valueOf(operand)
		if value == nil {
			return nil
		}
		operation.Args[i] = literal(value)
	}
	result, err := expr.New(&operation).Eval(expr.Scope{}, nil)
	if err != nil {
		return nil
	}
	return result
}

func literal(value any) *syntax.Node {
	list, isList := value.([]any)
	if !isList {
		return &syntax.Node{Kind: syntax.Literal, Value: value}
	}
	n := &syntax.Node{Kind: syntax.ListOf}
	for _, item := range list {
		n.Args = append(n.Args, literal(item))
	}
	return n
}
