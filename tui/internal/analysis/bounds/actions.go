package bounds

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
)

// path is one way that a list of actions may have gone so far.
type path struct {
	env env
	// outcome is running, failed, or the target of a goto.
	outcome int
}

const (
	running = 0
	failed  = -1
)

// flow holds a path for each outcome.
type flow []path

// piece is a part of a step that is followed as a whole: a transition with its
// exits and entries, a jump, or the actions of some states.
type piece struct {
	*reader
	// before holds at its beginning, and flow now.
	before env
	flow   flow
	// jumpsAtOnce is set in regular, fixed-update and global actions, whose rest a goto skips.
	jumpsAtOnce bool
	written     []int // slots
	// transition is the one that fires, or noTransition.
	transition int
}

const noTransition = -1

func (m *machine) reader(leaf int, dt value) *reader { return &reader{machine: m, leaf: leaf, dt: dt} }

func (m *machine) newPiece(leaf int, dt value, e env) *piece {
	const workPerPiece = 12
	m.spend(workPerPiece)
	return &piece{reader: m.reader(leaf, dt), before: e, flow: flow{{env: e}}, transition: noTransition}
}

func (m *machine) merge(f flow, more ...path) flow {
	for _, p := range more {
		i := slices.IndexFunc(f, func(other path) bool { return other.outcome == p.outcome })
		switch {
		case p.env == nil:
		case i < 0:
			f = append(f, p)
		default:
			f[i].env = m.either(f[i].env, p.env)
		}
	}
	return f
}

// run follows a list of actions.
func (p *piece) run(actions []int, f flow) flow {
	for _, index := range actions {
		var next flow
		for _, at := range f {
			if at.outcome == failed || at.outcome != running && p.jumpsAtOnce || !p.spend(1) {
				next = p.merge(next, at)
			} else {
				next = p.merge(next, p.runOne(index, at)...)
			}
		}
		f = next
	}
	return f
}

func (p *piece) runOne(index int, at path) flow {
	action := &p.def.Actions[index]
	switch {
	case action.Tree != nil:
		return p.perform(action.Tree, at)
	case action.Condition < 0:
		return p.run(action.Parts, flow{at})
	}
	p.mayFail = false
	yes, no := p.split(p.def.Conditions[action.Condition].Tree, at.env)
	result := p.failure(p.mayFail, at)
	result = p.merge(result, p.run(action.Parts, p.merge(nil, path{yes, at.outcome}))...)
	return p.merge(result, p.run(action.Otherwise, p.merge(nil, path{no, at.outcome}))...)
}

// failure gives the path on which the step stops here. A scenario's step is then
// undone, but a game goes on with what has been done so far.
func (p *piece) failure(mayFail bool, at path) flow {
	if !mayFail {
		return nil
	}
	p.set(&p.fails)
	return flow{{at.env, failed}}
}

// perform follows an assignment or a call.
func (p *piece) perform(n *syntax.Node, at path) flow {
	p.mayFail, p.mayMiss = false, false
	after := flow{at}
	switch message, sends := n.Message(); {
	case sends:
		p.send(message, at.env)
	case n.Kind == syntax.Assign:
		after[0].env = p.assign(n, at.env)
	case n.IsCall("goto"):
		after = p.goTo(n.Args[0], at)
	case n.IsCall("cancel"):
		p.evalAs(text, n.Args[0], at.env)
	default:
		p.evalAll(n.Args, at.env)
	}
	return p.merge(p.failure(p.mayFail || p.mayMiss, at), after...)
}

func (p *piece) assign(n *syntax.Node, e env) env {
	k := p.key(n.Name)
	if k.missing || k.field != "" || p.startOf(n.Name).isEmpty() {
		p.mayFail = true
		if k.unknown {
			return e
		}
		return nil
	}
	v := p.evalAs(p.startOf(n.Name).kind, n.Args[0], e)
	if k.slot == noSlot {
		return e
	}
	return p.write(e, k.slot, v)
}

func (p *piece) write(e env, slot int, v value) env {
	if !slices.Contains(p.written, slot) {
		p.written = append(p.written, slot)
	}
	p.spend(len(p.written))
	for _, difference := range p.slots[slot].differences {
		e = p.write(e, difference, anyNumber)
	}
	return p.with(e, slot, v)
}

func (p *piece) goTo(name *syntax.Node, at path) (after flow) {
	for _, target := range p.statesNamed(name, at.env) {
		after = p.merge(after, path{at.env, target})
		if p.jumpsAtOnce && p.activity(target, at.env).includes(1) {
			after = p.merge(after, at) // going to an active state does nothing
		}
	}
	return after
}

// setActive notes the entry or exit of a state, if it has a slot.
func (p *piece) setActive(state int, isActive bool, f flow) flow {
	slot, followed := p.stateSlots[state]
	if !followed {
		return f
	}
	f = slices.Clone(f)
	for i := range f {
		f[i].env = p.write(f[i].env, slot, truth(!isActive, isActive))
	}
	return f
}
