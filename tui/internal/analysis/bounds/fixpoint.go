package bounds

import (
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// phase tells apart the values before the global actions from those after, since
// a machine may leave it to them to bring a value back in range.
type phase uint8

const (
	// atRest is between steps, and between the events of one step.
	atRest phase = iota
	// updating is in an Update, before the global actions. A machine with none does not use it.
	updating
)

// point is a place in a run: a leaf is active, or 0 for none, and a goto to the
// state jump may be about to take effect.
type point struct {
	leaf  int
	phase phase
	jump  int
	// afterChange is set if the goto was in a change of state, so that it skips no regular action.
	afterChange bool
}

// table holds the values that the slots may have at a point. With regions, the
// tables of all the active leaves hold at once.
type table struct {
	slots  []growing
	queued bool
}

func seconds(d time.Duration) value { return exactly(float64(d) / 1e9) }

// workPerNewSlot charges a table for its memory, of which it takes more than time.
const workPerNewSlot = 30

// tableWork is the least that the tables cost, if every leaf can be reached.
func (a *analysis) tableWork() (work int) {
	for _, m := range a.machines {
		work += len(m.leaves) * len(m.slots) * workPerNewSlot
	}
	return work
}

// solve runs the steps until no set grows, and reports whether it got that far.
func (a *analysis) solve() bool {
	for _, m := range a.machines {
		m.start()
	}
	for a.grew {
		a.grew = false
		for _, m := range a.machines {
			clear(m.lastTests)
			for _, p := range m.points {
				m.enqueue(p)
			}
			for len(m.queue) > 0 {
				if !a.spend(1) {
					return false
				}
				p := m.queue[0]
				m.queue = m.queue[1:]
				m.tables[p].queued = false
				m.stepFrom(p)
			}
		}
	}
	return a.spend(0)
}

func (m *machine) start() {
	status := m.agent.Status()
	if status.Dt != 0 {
		m.anyDt = m.anyDt.join(seconds(status.Dt))
	}
	m.remembers = len(status.History) > 0
	for _, active := range status.Active {
		m.entered[active.State] = true
	}
	for event := range m.inbox.fromGame {
		m.allowAnyValues(event)
	}
	for _, delayed := range status.Delayed {
		m.receive(delayed.Event, nil)
		m.allowAnyValues(delayed.Event)
	}
	for _, action := range m.outside.Actions {
		if event, isFixed := action.Args[0].AsText(); isFixed && action.IsCall("send") && len(action.Args) == 1 {
			m.receive(event, nil)
		} else {
			m.inputs = append(m.inputs, action)
		}
	}
	e := make(env, len(m.slots))
	for i, s := range m.slots {
		e[i] = s.start
	}
	leaves := m.agent.Leaves()
	if len(leaves) == 0 {
		leaves = []int{0}
	}
	for _, leaf := range leaves {
		m.arrive(point{leaf: leaf}, e)
	}
}

func (m *machine) enqueue(p point) {
	if t := m.tables[p]; !t.queued {
		t.queued = true
		m.queue = append(m.queue, p)
	}
}

// arrive adds values to the table of a point.
func (m *machine) arrive(p point, e env) {
	if e == nil || !m.spend(len(e)) {
		return
	}
	if m.tables[p] == nil {
		m.spend(workPerNewSlot * len(e))
		m.tables[p] = &table{slots: make([]growing, len(e))}
		m.points = append(m.points, p)
		m.grew = true
		m.enqueue(p)
	}
	for slot, v := range e {
		m.grow(p, slot, v)
	}
}

func (m *machine) grow(p point, slot int, v value) {
	if m.tables[p].slots[slot].add(v, m.slots[slot].limits) {
		m.grew = true
		m.enqueue(p)
	}
}

// load gives the values at a point, with all that may have been written from
// outside the agent since it got there.
func (m *machine) load(p point) env {
	t := m.tables[p]
	if t == nil {
		return nil
	}
	m.spend(len(t.slots))
	e := append(env{}, lists.Map(t.slots, func(g growing) value { return g.value })...)
	if p.jump != 0 {
		return e // the step is not over
	}
	for i, s := range m.slots {
		outside := s.sensed
		if len(s.writers) > 1 || len(s.writers) == 1 && s.writers[0] != m {
			outside = outside.join(s.written.value)
		}
		if outside.isEmpty() {
			continue
		}
		if s.isField {
			e[i] = outside
		}
		e[i] = e[i].join(outside)
		for _, difference := range s.differences {
			e[difference] = anyNumber
		}
	}
	return e
}

// between gives the values between steps while a leaf is active.
func (m *machine) between(leaf int) env { return m.load(point{leaf: leaf}) }

// set makes a flag true, and asks for another round if that is news.
func (a *analysis) set(flag *bool) {
	if !*flag {
		*flag, a.grew = true, true
	}
}
