package conform

import (
	"maps"
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
)

// Machine is one agent of a model, ready to check any number of a game's.
type Machine struct {
	def    *fsm.Definition
	rules  *model.Rules
	states map[string]int
	// stateOrHistory also has the history states, which a goto can name and a record cannot.
	stateOrHistory map[string]int
	world          *world

	actions     []effects
	moves       [][]*move // by source
	transitions []*move
	named       map[string][]*move
	invariants  []invariant
	ruleReaders ruleReaders
	events      *eventIndex   // of all the transitions
	indexes     []*stateIndex // see [Machine.index]

	types map[string]syntax.Type // of the keys on all the agent's boards

	shared keySet // those that are on a parent board
	reads  keySet // those that a condition, timer or rule reads

	// These tell what the log has given so far.
	given            keySet
	mistyped         map[string]syntax.Type // keys that it gave with another type than the model's
	hasTimes, isUsed bool

	hasRegions bool
	// hasCounts is set if a transition has a for timer.
	hasCounts bool
	// hasChains is set if one step can make a change of state after another.
	hasChains bool
	// canLeave is set if the machine can be in no state, which no record shows.
	canLeave bool

	writes      keySet // by any action
	chainWrites keySet // by the moves that can follow another in one step

	// These are kept once worked out, since many moves share them.
	exitWrites   map[exit]keySet
	besideWrites map[neighbours]keySet

	suggestions map[string]string // by the name of a state that the model lacks
}

// world is what the agents of a model have in common.
type world struct {
	sent         map[string]bool // the events that actions send
	sentFamilies map[string]bool // the families that those belong to
	sendsAny     bool            // an action sends an event whose name is computed
	writes       keySet          // the shared keys that an action writes
	lastShared   map[string]any  // each shared key's value, as any agent last logged it
	dt           time.Duration

	// What a pass must mention.
	disputed           keySet          // shared keys that left a rule undecided
	unknownTransitions map[string]bool // the first few that records name
}

// move is a transition or a goto.
type move struct {
	transition int // -1 for a goto
	source     int
	// targets is empty for a transition that enters nothing, and for a goto whose target is computed.
	targets []int
	guard   *syntax.Node // nil if there is none
	// follows is set if it can be made in the very step that entered its source.
	follows bool

	entries []int    // once known, if no history decides them
	written []keySet // see [Machine.writtenWith]
}

func (mv *move) isGoto() bool { return mv.transition < 0 }

// NewMachines prepares each agent of a scenario that has just been started.
func NewMachines(s *scenarios.Scenario, agents []*fsm.Agent) ([]*Machine, error) {
	w := &world{
		sent: map[string]bool{}, sentFamilies: map[string]bool{}, writes: keySet{}, lastShared: map[string]any{}, dt: s.Dt,
		disputed: keySet{}, unknownTransitions: map[string]bool{},
	}
	machines := make([]*Machine, len(agents))
	for i, a := range agents {
		def, err := a.Definition()
		if err != nil {
			return nil, err
		}
		machines[i] = newMachine(def, a.Blackboard(), w)
	}
	for _, rule := range s.CompileRules() {
		machines[rule.Agent].addInvariant(rule)
	}
	// Which transitions can follow another depends on what every agent sends.
	for _, m := range machines {
		m.addMoves()
	}
	return machines, nil
}

func newMachine(def *fsm.Definition, own *fsm.Blackboard, w *world) *Machine {
	m := &Machine{
		def: def, rules: def.Rules(), world: w, named: map[string][]*move{},
		states: structure.OrdinaryStatesByName(def), stateOrHistory: structure.StatesByName(def),
		types: map[string]syntax.Type{}, mistyped: map[string]syntax.Type{},
		shared: keySet{}, reads: keySet{}, given: keySet{}, writes: keySet{}, chainWrites: keySet{},
		exitWrites: map[exit]keySet{}, besideWrites: map[neighbours]keySet{}, suggestions: map[string]string{},
		ruleReaders: ruleReaders{ofKey: map[string][]int{}, ofState: map[int][]int{}},
	}
	for board := own; board != nil; board = board.Parent() {
		for _, key := range board.Keys() {
			if !m.hasKey(key) {
				value, _ := board.GetValueLocal(key)
				m.types[key], m.shared[key] = syntax.TypeOf(value), board != own
			}
		}
	}
	m.hasRegions = m.rules.MaxLeaves() > 1
	for _, condition := range def.Conditions {
		if len(condition.Children) == 0 {
			m.noteReads(condition.Tree)
		}
	}
	m.sumUpActions()
	return m
}

func (m *Machine) hasKey(key string) bool {
	_, found := m.types[key]
	return found
}

func (m *Machine) noteReads(tree *syntax.Node) {
	for _, key := range tree.Effects().Reads {
		m.reads[key] = true
	}
}

func (m *Machine) addMoves() {
	m.moves = make([][]*move, len(m.def.States))
	m.indexes = make([]*stateIndex, len(m.def.States))
	m.canLeave = slices.ContainsFunc(m.def.Transitions, func(t fsm.TransitionInfo) bool { return t.Kind == fsm.LeaveMachine })
	for index := range m.def.Transitions {
		m.addTransition(index)
	}
	m.events = newEventIndex(m.def, lists.Map(m.transitions, func(mv *move) int { return mv.transition }))
	for index, state := range m.def.States {
		m.addGotos(index, state.Entry, true)
		m.addGotos(index, slices.Concat(state.Regular, state.FixedUpdate), false)
		// These take effect when the state is already left, and perhaps logged as left.
		m.addGotos(0, state.Exit, true)
	}
	for _, t := range m.def.Transitions {
		m.addGotos(0, t.Actions, true)
	}
	for _, moves := range m.moves {
		for _, mv := range moves {
			// A goto in a regular action can come after a transition of an inner state.
			if mv.follows || mv.isGoto() {
				m.hasChains = true
				m.addMoveWrites(m.chainWrites, mv)
			}
		}
	}
}

func (m *Machine) addTransition(index int) {
	t := &m.def.Transitions[index]
	mv := &move{transition: index, source: t.From, targets: m.rules.Targets(index), guard: m.condition(t.Condition)}
	m.hasCounts = m.hasCounts || t.For != nil
	mv.follows = m.def.Settle
	if t.NeedsEvent() {
		// An event for a machine in no state enters it first.
		mv.follows = m.isSentByModel(t) || m.canLeave
	}
	if t.Kind == fsm.LeaveMachine {
		mv.targets = m.rules.Starts(0)
	}
	for _, timer := range []*fsm.TimerInfo{t.After, t.For} {
		if timer != nil {
			m.noteReads(timer.Tree)
		}
	}
	m.moves[t.From] = append(m.moves[t.From], mv)
	m.transitions = append(m.transitions, mv)
	m.named[t.Name] = append(m.named[t.Name], mv)
}

func (m *Machine) addGotos(source int, actions []int, follows bool) {
	gotos := m.effectsOf(actions).gotos
	for _, name := range slices.Sorted(maps.Keys(gotos)) {
		mv := &move{transition: -1, source: source, guard: gotos[name], follows: follows}
		if name != computedTarget {
			target, known := m.stateOrHistory[name]
			if !known {
				continue
			}
			mv.targets = []int{target}
		}
		m.moves[source] = append(m.moves[source], mv)
	}
}

func (m *Machine) condition(index int) *syntax.Node {
	if index < 0 {
		return nil
	}
	return m.def.Conditions[index].Tree
}

// isSentByModel reports whether an action, or the engine, may send an event that the transition takes.
func (m *Machine) isSentByModel(t *fsm.TransitionInfo) bool {
	takesDone := slices.ContainsFunc(t.Events, model.IsDoneEvent) || slices.ContainsFunc(t.Matching, func(family string) bool {
		return model.IsDoneEvent(family) || model.Matches(family, model.DoneEvent("any"))
	})
	takesSent := slices.ContainsFunc(t.Events, func(event string) bool { return m.world.sent[event] }) ||
		slices.ContainsFunc(t.Matching, func(pattern string) bool { return m.world.sentFamilies[model.Family(pattern)] })
	return takesDone || takesSent || m.world.sendsAny
}

// areSideBySide reports whether two states lie in different regions of one parallel state.
func (m *Machine) areSideBySide(a, b int) bool {
	return !m.rules.Contains(a, b) && !m.rules.Contains(b, a) && m.rules.Coexist(a, b)
}

// inside lists the states in a state that can be active.
func (m *Machine) inside(outer int) []int {
	var states []int
	for state := outer + 1; state < m.rules.End(outer); state++ {
		if m.def.States[state].History == fsm.NoHistory {
			states = append(states, state)
		}
	}
	return states
}

// entries lists every state that a move may enter. Past gives what a history
// state remembers, or false if that is not known.
func (m *Machine) entries(mv *move, past func(parent int) (model.Active, bool)) []int {
	if mv.entries != nil {
		return mv.entries
	}
	if mv.isGoto() && mv.targets == nil {
		mv.entries = m.inside(0)
		return mv.entries
	}
	var unknown []int
	usesHistory := false
	entries := m.rules.Entries(m.domain(mv), mv.targets, func(parent, state int) int {
		usesHistory = true
		remembered, known := past(parent)
		if !known {
			unknown = append(unknown, parent)
		}
		if remembered == nil {
			return 0
		}
		return remembered.ActiveChild(state)
	})
	for _, parent := range slices.Compact(unknown) {
		entries = append(entries, m.inside(parent)...)
	}
	if mv.isGoto() {
		// A goto leaves the other regions of a parallel state that is active as they are.
		entries = slices.DeleteFunc(entries, func(state int) bool {
			return m.areSideBySide(state, mv.targets[0]) && m.rules.Contains(m.rules.Around(state, mv.targets[0]), mv.source)
		})
	}
	if !usesHistory {
		mv.entries = entries
	}
	return entries
}

// domain is the widest state inside which a move may exit and enter states.
func (m *Machine) domain(mv *move) int {
	if mv.isGoto() {
		return 0
	}
	widest, _ := m.rules.DomainRange(mv.transition)
	return widest
}

func noPast(int) (model.Active, bool) { return nil, false }
