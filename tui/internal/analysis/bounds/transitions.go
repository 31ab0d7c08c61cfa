package bounds

import (
	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/model"
)

// tester is a leaf that tests transitions.
type tester struct {
	at point
	// knownLeaf is the leaf as guards see it: unknownLeaf if the test is shared.
	knownLeaf int
	dt        value
}

// poll fires each transition that waits for no event, and gives the values with
// which the leaf may still run its regular actions.
func (m *machine) poll(at point, e env, dt value) (idle env) {
	leaf := tester{at, at.leaf, dt}
	for _, state := range m.rules.TestedFor(at.leaf) {
		shared := m.shared[state]
		if shared == nil {
			var defeated env
			defeated, e = m.pollEach(leaf, m.def.States[state].Transitions, e)
			idle = m.either(idle, defeated)
		} else if e != nil {
			m.pollEach(leaf, shared.staying, e)
			e = m.testOnce(sharedTest{state: state, dt: dt}, at, e, func() env {
				_, rest := m.pollEach(tester{at, unknownLeaf, dt}, shared.leaving, e)
				return rest
			})
		}
	}
	return m.either(idle, e)
}

// pollEach gives the values with which a transition may be picked and yet
// lose to one in another region, and those with which none is picked.
func (m *machine) pollEach(by tester, transitions []int, e env) (defeated, rest env) {
	m.spend(len(transitions))
	for _, t := range transitions {
		info := &m.def.Transitions[t]
		if info.NeedsEvent() {
			continue
		}
		var fires env
		fires, e = m.try(by, t, e)
		if widest, _ := m.rules.DomainRange(t); info.From > 0 && widest != model.NoDomain && m.hasRegions[widest] {
			defeated = m.either(defeated, fires)
		}
	}
	return defeated, e
}

// takeEvents fires each transition that waits for an event which may come.
func (m *machine) takeEvents(at point, e env) {
	leaf, untaken := tester{at, at.leaf, m.anyDt}, map[string]env{}
	for _, state := range m.rules.TestedFor(at.leaf) {
		shared := m.shared[state]
		if shared == nil {
			m.offerEach(leaf, m.def.States[state].Transitions, e, untaken)
			continue
		}
		m.offerEach(leaf, shared.staying, e, untaken)
		m.testOnce(sharedTest{state: state, forEvent: true}, at, e, func() env {
			m.offerEach(tester{at, unknownLeaf, m.anyDt}, shared.leaving, e, map[string]env{})
			return nil
		})
	}
}

// offerEach keeps in untaken, for each event, the values with which no transition so far takes it.
func (m *machine) offerEach(by tester, transitions []int, e env, untaken map[string]env) {
	m.spend(len(transitions))
	for _, t := range transitions {
		info := &m.def.Transitions[t]
		if m.inbox.hasFamily(info.Matching) {
			m.try(by, t, e)
			continue
		}
		for _, event := range info.Events {
			offered, isNarrowed := untaken[event]
			if !isNarrowed {
				offered = e
			}
			if m.inbox.has(event) {
				_, untaken[event] = m.try(by, t, offered)
			}
		}
	}
}

// try tests a transition and fires it. It gives the values with which it may fire, and may not.
func (m *machine) try(by tester, transition int, e env) (fires, rest env) {
	if e == nil || !m.spend(1) {
		return nil, nil
	}
	info := &m.def.Transitions[transition]
	r := m.reader(by.knownLeaf, by.dt)
	r.taking = info
	fires = e
	if info.Condition >= 0 {
		fires, rest = r.split(m.def.Conditions[info.Condition].Tree, e)
	}
	r.mayMiss = false
	for _, timer := range []*fsm.TimerInfo{info.After, info.For} {
		if timer != nil {
			rest = e
		}
		if timer != nil && timer.Tree != nil {
			r.delay(timer.Tree, e)
		}
	}
	if r.mayFail || r.mayMiss {
		m.set(&m.fails)
	}
	if targets := m.rules.Targets(transition); info.NoReenter && len(targets) > 0 {
		isBlocked := truth(false, true)
		for _, target := range targets {
			isBlocked = smaller(isBlocked, r.activity(target, e))
		}
		if isBlocked.high == 1 {
			rest = e
		}
		if isBlocked.low == 1 {
			fires = nil
		}
	}
	if fires != nil {
		m.fire(by.at, transition, fires, by.dt)
	}
	return fires, rest
}
