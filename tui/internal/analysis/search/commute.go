package search

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/probe"
)

// Two events commute if neither changes what the other reads or changes, as with
// most pairs in different regions. Either order then leads to the same state, so a
// thorough pass tries only one: after a move, it skips the earlier moves that commute with it.
//
// No state is lost, nor found later. Of all the moves that lead to a state from one
// move nearer the start, the last in order cannot have been skipped: the move that
// it would have been skipped for is later, and leads there too.

// moveSet has a bit for each of the first 64 moves. The others are never skipped.
type moveSet uint64

func setOf(e edge) moveSet { return 1 << uint(e) }

// skip is the moves that need not be tried from a state, and those of them that would fire something.
type skip struct{ moves, firing moveSet }

func (p *pass) skipAfter(from entry, e edge) skip {
	if e < 0 || from.needsFrame {
		return skip{}
	}
	return skip{p.tried & p.commuting[e], p.firing & p.commuting[e]}
}

// maxCommutingStates bounds the machines whose moves are examined.
const maxCommutingStates = 2000

// commutingMoves gives, for each move, the earlier ones that commute with it. It
// is nil if time, chance or the order of the moves matters to the key.
func (p *pass) commutingMoves() []moveSet {
	r := p.relevance
	keepsOrder := func(lens probe.AgentLens) bool { return lens.Previous || lens.Output }
	// A goal needs every arc.
	hasGoals := slices.ContainsFunc(p.targets, func(t *target) bool { return t.Kind == Goal })
	if r.drifts || r.polls || !p.isRepeatable || hasGoals || slices.ContainsFunc(r.lens.Agents, keepsOrder) {
		return nil
	}
	commuting := make([]moveSet, len(p.moves))
	var footprints []*footprint
	for i := range p.moves[:min(len(p.moves), 64)] {
		f := p.footprintOf(&p.moves[i])
		for j, earlier := range footprints {
			if f.isSimple && earlier.isSimple && !f.disturbs(earlier) && !earlier.disturbs(f) {
				commuting[i] |= setOf(edge(j))
			}
		}
		footprints = append(footprints, f)
	}
	return commuting
}

// resource is a key of a board, or else an agent's place for an active state.
type resource struct {
	cell         probe.Cell
	agent, place int
}

// footprint is all that sending an event may read or write.
type footprint struct {
	*pass
	agent int
	def   *fsm.Definition
	// touches is true for what is written, and false for what is only read.
	touches map[resource]bool
	// isSimple is clear if the move may do more than fire one round of transitions.
	isSimple bool
	// visited has the actions and domains that have been added.
	visitedActions, visitedDomains map[int]bool
}

func (p *pass) footprintOf(m *move) *footprint {
	if m.order.Verb != Send || m.takers == nil || m.isGuess || len(p.outline.defs[m.agent].States) > maxCommutingStates {
		return new(footprint)
	}
	f := &footprint{
		pass: p, agent: m.agent, def: p.outline.defs[m.agent], isSimple: true,
		touches: map[resource]bool{}, visitedActions: map[int]bool{}, visitedDomains: map[int]bool{},
	}
	for i, t := range f.def.Transitions {
		if t.Takes(m.order.Name) {
			f.addTransition(i)
		}
	}
	return f
}

func (f *footprint) disturbs(other *footprint) bool {
	for each, writes := range f.touches {
		if _, touched := other.touches[each]; writes && touched {
			return true
		}
	}
	return false
}

func (f *footprint) touch(each resource, writes bool) { f.touches[each] = f.touches[each] || writes }

func (f *footprint) touchState(state int, writes bool) {
	place, _ := f.def.Rules().Places(state)
	f.touch(resource{agent: f.agent, place: place}, writes)
}

func (f *footprint) addTransition(index int) {
	t, rules := &f.def.Transitions[index], f.def.Rules()
	f.isSimple = f.isSimple && t.Kind != fsm.LeaveMachine && t.After == nil
	f.touchState(t.From, false)
	if t.Condition >= 0 {
		f.addTree(f.def.Conditions[t.Condition].Tree)
	}
	f.addActions(t.Actions)
	domain, _ := rules.DomainRange(index)
	if domain == model.NoDomain || f.visitedDomains[domain] {
		return
	}
	f.visitedDomains[domain] = true
	for state := domain + 1; state < rules.End(domain); state++ {
		info := &f.def.States[state]
		f.isSimple = f.isSimple && !info.Final
		f.touchState(state, true)
		f.addActions(slices.Concat(info.Entry, info.Exit))
	}
}

func (f *footprint) addActions(actions []int) {
	for _, index := range actions {
		if f.visitedActions[index] {
			continue
		}
		f.visitedActions[index] = true
		action := &f.def.Actions[index]
		f.addTree(action.Tree)
		if action.Condition >= 0 {
			f.addTree(f.def.Conditions[action.Condition].Tree)
		}
		f.addActions(slices.Concat(action.Parts, action.Otherwise))
	}
}

func (f *footprint) addTree(tree *syntax.Node) {
	effects := tree.Effects()
	if len(effects.Sends)+len(effects.Gotos) > 0 || tree.IsCall("cancel") || slices.Contains(effects.Builtins, "accepted") {
		f.isSimple = false
	}
	for _, key := range slices.Concat(effects.Reads, effects.Writes) {
		// A key that does not matter, such as a count of meals, cannot make the order matter.
		if c, isKey := f.outline.cell(f.agent, key); isKey && slices.Contains(f.relevance.lens.Kept, c) {
			f.touch(resource{cell: c}, slices.Contains(effects.Writes, key))
		}
	}
	for _, arg := range effects.States {
		name, isFixed := arg.AsText()
		f.isSimple = f.isSimple && isFixed
		f.touchState(f.outline.statesByName(f.agent)[name], false)
	}
}
