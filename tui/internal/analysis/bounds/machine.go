package bounds

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
)

// analysis is the part of the work that all agents share.
type analysis struct {
	*World
	followsKeys bool
	machines    []*machine
	byName      map[string]*machine
	cells       map[cellID]*cell
	texts       textTable
	// anyDt is the value of dt where an Update or a FixedUpdate may be under way.
	anyDt value

	// grew is set by any change that calls for another round.
	grew            bool
	work, nextPause int
	stopped         bool
}

type cellID struct {
	board *fsm.Blackboard
	key   string
}

// cell is a key of one board that can change, or a field of the events that one agent gets.
type cell struct {
	// sensed holds what the game may write, or for a field, what it may be sent with.
	sensed                     value
	unknown, isField, isShared bool
	// written holds what actions leave in it, and writers is who runs them. It
	// is how agents that share a board affect each other.
	written growing
	writers []*machine
	limits  *limits
}

// machine is the analysis of one agent.
type machine struct {
	*analysis
	agent   *fsm.Agent
	outside *Outside
	def     *fsm.Definition
	rules   *model.Rules

	// inputs are the actions from outside whose effect depends on the point.
	inputs      []*syntax.Node
	stateByName map[string]int
	// leaves lists the innermost states, after 0 for no state.
	leaves []int
	// hasRegions is set for a state that is parallel or has a parallel one inside.
	hasRegions []bool
	keys       map[string]key
	slots      []slot
	// stateSlots follows, as booleans, the states in regions that some in() names.
	stateSlots  map[int]int
	differences map[pair]int

	tables map[point]*table
	points []point
	queue  []point
	inbox  inbox
	// shared is by state, and lastTests has the tests of those in this round; see shared.go.
	shared    map[int]*sharedTransitions
	lastTests map[sharedTest]testOutcome

	entered, fired []bool
	// interrupted is set for a state that may stay active in an Update while something fires inside it.
	interrupted []bool
	// firings tells, by transition, how each affects those that fire along with it.
	firings  []firing
	partners map[int][]int
	// acting lists those of allTransitions that can affect a partner.
	acting, allTransitions []int
	// strayJumps are targets that may be jumped to from any state.
	strayJumps                  []int
	fails, moves, leavesMachine bool
	// remembers is set if history may restore states that were left before the start.
	remembers bool
	summary   *summary
}

// key says where an expression finds the values of a name.
type key struct {
	slot  int
	fixed value // if it has no slot
	// field is set if the name is that of an event's value.
	field                      string
	missing, constant, unknown bool
}

const noSlot = -1

// slot is a place in an env.
type slot struct {
	*cell
	start value
	// firstWriter and lastWriter span the states whose actions may write it in an Update.
	firstWriter, lastWriter int
	// differences lists the slots of the differences that it is an operand of.
	differences []int
}

func newAnalysis(w *World, followsKeys bool) *analysis {
	a := &analysis{
		World: w, followsKeys: followsKeys, byName: map[string]*machine{}, cells: map[cellID]*cell{},
		texts: textTable{bits: map[string]uint64{}}, anyDt: seconds(w.Dt),
	}
	for i, agent := range w.Agents {
		def, err := agent.Definition()
		if err != nil || def.Nondeterministic {
			return nil
		}
		m := newMachine(a, agent, def, &w.Outside[i])
		a.machines = append(a.machines, m)
		a.byName[agent.Name()] = m
		m.findCells()
	}
	for _, m := range a.machines {
		m.assignSlots()
		m.findActing()
	}
	return a
}

func newMachine(a *analysis, agent *fsm.Agent, def *fsm.Definition, outside *Outside) *machine {
	states, transitions := len(def.States), len(def.Transitions)
	m := &machine{
		analysis: a, agent: agent, outside: outside, def: def, rules: def.Rules(),
		stateByName: structure.StatesByName(def), leaves: []int{0}, hasRegions: make([]bool, states),
		keys: map[string]key{}, stateSlots: map[int]int{}, differences: map[pair]int{}, tables: map[point]*table{}, inbox: newInbox(outside.Events),
		entered: make([]bool, states), fired: make([]bool, transitions), interrupted: make([]bool, states),
		firings: make([]firing, transitions), partners: map[int][]int{},
		shared: map[int]*sharedTransitions{}, lastTests: map[sharedTest]testOutcome{},
	}
	for i, s := range def.States {
		if len(s.FixedUpdate) > 0 {
			a.anyDt = a.anyDt.join(seconds(a.FixedDt))
		}
		for outer := i; outer >= 0 && m.rules.IsParallel(i) && !m.hasRegions[outer]; outer = def.States[outer].Parent {
			m.hasRegions[outer] = true
		}
		if i > 0 && len(m.rules.Children(i)) == 0 && s.History == fsm.NoHistory {
			m.leaves = append(m.leaves, i)
		}
	}
	m.findSharedTransitions()
	return m
}

// trees lists all the expressions and actions that the agent may evaluate.
func (m *machine) trees() []*syntax.Node {
	trees := slices.Concat(m.outside.Actions, m.outside.Questions)
	guard := func(condition int) {
		if condition >= 0 {
			trees = append(trees, m.def.Conditions[condition].Tree)
		}
	}
	for _, action := range m.def.Actions {
		trees = append(trees, action.Tree)
		guard(action.Condition)
	}
	for _, t := range m.def.Transitions {
		guard(t.Condition)
		for _, timer := range []*fsm.TimerInfo{t.After, t.For} {
			if timer != nil {
				trees = append(trees, timer.Tree)
			}
		}
	}
	return slices.DeleteFunc(trees, func(n *syntax.Node) bool { return n == nil })
}

// findCells notes the keys that the agent, or the game through it, may change.
func (m *machine) findCells() {
	cellOf := func(name string) *cell {
		id := cellID{values.Owner(m.agent.Blackboard(), name), name}
		if m.cells[id] == nil {
			m.cells[id] = new(cell)
		}
		return m.cells[id]
	}
	for _, sensor := range m.outside.Sensors {
		allowed := anyOfKind[m.startOf(sensor.Key).kind]
		if sensor.Range != nil && allowed.kind == number {
			allowed = between(sensor.Range.Min, sensor.Range.Max)
		}
		c := cellOf(sensor.Key)
		c.sensed = c.sensed.join(allowed)
	}
	for _, name := range m.outside.Unknown {
		cellOf(name).unknown = true
	}
	for _, tree := range m.trees() {
		if tree.Kind != syntax.Assign {
			continue
		}
		if c := cellOf(tree.Name); len(c.writers) == 0 || c.writers[len(c.writers)-1] != m {
			c.writers = append(c.writers, m)
		}
	}
}

func (m *machine) startOf(name string) value { return m.texts.setOf(values.Get(m.agent, name)) }

// key gives the place of a name. One that the analysis did not meet has no slot.
func (m *machine) key(name string) key {
	k, known := m.keys[name]
	if known {
		return k
	}
	board := values.Owner(m.agent.Blackboard(), name)
	c := m.cells[cellID{board, name}]
	field, isField := syntax.EventField(name)
	k = key{slot: noSlot}
	switch {
	case board != nil && c == nil:
		k.fixed, k.constant = m.startOf(name), true
	case board != nil:
		k.fixed, k.unknown = anyOfKind[m.startOf(name).kind], c.unknown
	case name == syntax.Previous || name == syntax.Event:
		k.fixed = anyText
	case isField:
		k.field = field
		for _, event := range m.def.Events {
			k.fixed = k.fixed.join(anyOfKind[m.texts.setOf(m.defaultOf(event.Name, field)).kind])
		}
	case c != nil && c.unknown:
		k.fixed, k.missing, k.unknown = anyValue, true, true
	default:
		k.missing = true
	}
	m.keys[name] = k
	return k
}

// assignSlots gives a slot to each thing that can change and that the agent's expressions name.
func (m *machine) assignSlots() {
	if !m.followsKeys {
		return
	}
	visited := map[*syntax.Node]*limits{}
	for _, tree := range m.trees() {
		m.survey(tree, nil, visited)
	}
	for state, s := range m.def.States {
		lists := slices.Concat(s.Entry, s.Exit)
		if state > 0 { // the global actions come after all others
			lists = append(lists, s.Regular...)
		}
		for _, t := range s.Transitions {
			if info := &m.def.Transitions[t]; !info.NeedsEvent() {
				lists = append(lists, info.Actions...)
			}
		}
		m.noteWriter(state, lists, map[int]bool{})
	}
}

// slotFor returns the slot of a name, which it adds if need be, or else noSlot.
func (m *machine) slotFor(name string) int {
	k := m.key(name)
	if k.slot != noSlot {
		return k.slot
	}
	s := slot{firstWriter: len(m.def.States), lastWriter: -1}
	switch board := values.Owner(m.agent.Blackboard(), name); {
	case k.field != "":
		s.cell, s.start = &cell{isField: true}, k.fixed
		m.inbox.fields[k.field] = s.cell
	case board != nil && !k.constant && !k.unknown:
		s.cell, s.start = m.cells[cellID{board, name}], m.startOf(name)
		s.isShared = board != m.agent.Blackboard()
	}
	if s.start.isEmpty() {
		return noSlot
	}
	k.slot = len(m.slots)
	m.keys[name] = k
	m.slots = append(m.slots, s)
	return k.slot
}

// followState gives a slot to a state that may be active beside others, of which its own leaves know nothing.
func (m *machine) followState(name string) {
	state := m.stateByName[name]
	if _, followed := m.stateSlots[state]; followed || m.regionOf(state) == 0 {
		return
	}
	isActive := m.agent.In(name)
	m.stateSlots[state] = len(m.slots)
	m.slots = append(m.slots, slot{cell: new(cell), start: truth(!isActive, isActive), firstWriter: state, lastWriter: state})
}

func (m *machine) noteWriter(state int, actions []int, seen map[int]bool) {
	for _, index := range actions {
		if seen[index] || !m.spend(1) {
			continue
		}
		seen[index] = true
		action := &m.def.Actions[index]
		m.noteWriter(state, action.Parts, seen)
		m.noteWriter(state, action.Otherwise, seen)
		if action.Tree == nil || action.Tree.Kind != syntax.Assign {
			continue
		}
		if i := m.key(action.Tree.Name).slot; i != noSlot {
			s := &m.slots[i]
			s.firstWriter, s.lastWriter = min(s.firstWriter, state), max(s.lastWriter, state)
		}
	}
}

// regionOf gives the innermost region that a state is or lies in, or 0 for none.
func (m *machine) regionOf(state int) int {
	for state > 0 && !m.rules.IsParallel(m.def.States[state].Parent) {
		state = m.def.States[state].Parent
	}
	return state
}

// activityBeside tells whether a state is active while a leaf is.
func (m *machine) activityBeside(leaf, state int) value {
	switch {
	case leaf == 0 || m.def.States[state].History != fsm.NoHistory || !m.rules.Coexist(leaf, state):
		return truth(true, false)
	case m.rules.Contains(state, leaf):
		return truth(false, true)
	}
	if parent := m.def.States[state].Parent; m.rules.IsParallel(parent) {
		return m.activityBeside(leaf, parent)
	}
	return anyBoolean
}

// spend counts work, and reports whether there is time for more.
func (a *analysis) spend(work int) bool {
	a.work += work
	if a.work >= a.nextPause && a.Pause != nil && !a.stopped {
		a.nextPause = a.work + workPerPause
		a.stopped = !a.Pause()
	}
	return a.work <= maxWork && !a.stopped
}
