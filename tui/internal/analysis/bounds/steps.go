package bounds

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/model"
)

// The pieces of a step are followed in any order and any number of times, which
// covers the order that the engine runs them in.

// stepFrom follows all that may happen next at a point.
func (m *machine) stepFrom(p point) {
	e := m.load(p)
	if p.jump != 0 {
		m.jump(p, e, p.jump)
		return
	}
	for _, target := range m.strayJumps {
		m.jump(p, e, target)
	}
	if p.phase == updating {
		m.finishUpdate(p.leaf, e)
	} else {
		m.runOutside(p.leaf, e)
	}
	switch {
	case p.leaf == 0:
		m.startMachine(p, e)
	case m.hasEnded(p.leaf):
	case p.phase == atRest:
		m.arrive(point{leaf: p.leaf, phase: m.inUpdate()}, e)
		m.takeEvents(p, e)
		m.fixedUpdate(p, e)
		m.update(p, e)
	default:
		m.update(p, e)
	}
}

// inUpdate gives the phase that the pieces of an Update lead to.
func (m *machine) inUpdate() phase {
	if len(m.def.States[0].Regular) == 0 {
		return atRest
	}
	return updating
}

func (m *machine) hasEnded(leaf int) bool { return m.rules.Ends(leaf) && !m.rules.IsParallel(0) }

// runOutside follows what the user's inputs do.
func (m *machine) runOutside(leaf int, e env) {
	for _, action := range m.inputs {
		if target, isFixed := fixedGoto(action); isFixed {
			m.jump(point{leaf: leaf}, e, m.stateByName[target])
			continue
		}
		p := m.newPiece(leaf, m.anyDt, e)
		p.flow = p.perform(action, p.flow[0])
		p.stay(point{leaf: leaf})
	}
}

func fixedGoto(action *syntax.Node) (target string, ok bool) {
	if !action.IsCall("goto") {
		return "", false
	}
	return action.Args[0].AsText()
}

// startMachine enters the initial state, as an Update or an event does.
func (m *machine) startMachine(from point, e env) {
	initial := m.agent.Status().Initial
	if initial == 0 {
		return
	}
	for _, phase := range []phase{atRest, m.inUpdate()} {
		m.eachPast(func(past model.Past) {
			m.newPiece(0, m.anyDt, e).change(point{leaf: from.leaf, phase: phase}, 0, m.rules.StartsAt(initial), past)
		})
	}
}

// finishUpdate runs the global actions. Each leaf does so for itself, so none has to tell the others.
func (m *machine) finishUpdate(leaf int, e env) {
	if m.fails || leaf == 0 || m.rules.Ends(leaf) {
		m.arrive(point{leaf: leaf}, e)
	}
	if leaf == 0 || m.hasEnded(leaf) {
		return
	}
	p := m.newPiece(leaf, seconds(m.Dt), e)
	p.jumpsAtOnce = true
	p.flow = p.run(m.def.States[0].Regular, p.flow)
	p.land(point{leaf: leaf})
	p.share()
}

// update follows the transitions that wait for no event, and the regular actions.
func (m *machine) update(at point, e env) {
	inUpdate, dt := point{leaf: at.leaf, phase: m.inUpdate()}, seconds(m.Dt)
	var idle env
	switch {
	case m.def.Settle && at != inUpdate:
		m.poll(at, e, m.anyDt) // after an event
	case m.def.Settle:
		idle = m.poll(at, e, m.anyDt)
	case at.phase == atRest:
		idle = m.poll(inUpdate, e, dt)
	}
	var own []int
	region := m.regionOf(at.leaf)
	for state := at.leaf; state > 0; state = m.def.States[state].Parent {
		regular := m.def.States[state].Regular
		if state >= region {
			own = slices.Concat(regular, own)
		}
		if at == inUpdate && (state < region || m.interrupted[state]) {
			m.runList(at, e, dt, regular)
		}
	}
	m.runList(inUpdate, m.afterOtherRegions(inUpdate, idle), dt, own)
}

// fixedUpdate follows the fixed-update actions. Those of the leaf's own region run in one go, from the outside in.
func (m *machine) fixedUpdate(at point, e env) {
	var own []int
	region := m.regionOf(at.leaf)
	for state := at.leaf; state >= 0; state = m.def.States[state].Parent {
		if actions := m.def.States[state].FixedUpdate; state >= region {
			own = slices.Concat(actions, own)
		} else {
			m.runList(at, e, seconds(m.FixedDt), actions)
		}
	}
	m.runList(at, e, seconds(m.FixedDt), own)
}

// afterOtherRegions undoes the narrowing of those slots that another region may
// write between the guards of an Update and this leaf's regular actions.
func (m *machine) afterOtherRegions(at point, narrowed env) env {
	region := m.regionOf(at.leaf)
	if region == 0 || narrowed == nil {
		return narrowed
	}
	e, whole := slices.Clone(narrowed), m.load(at)
	if whole == nil {
		return nil
	}
	for i, s := range m.slots {
		if s.firstWriter < region || s.lastWriter >= m.rules.End(region) {
			e[i] = whole[i]
		}
	}
	return e
}

func (m *machine) runList(at point, e env, dt value, actions []int) {
	if e == nil || len(actions) == 0 {
		return
	}
	p := m.newPiece(at.leaf, dt, e)
	p.jumpsAtOnce = true
	p.flow = p.run(actions, p.flow)
	p.stay(at)
}
