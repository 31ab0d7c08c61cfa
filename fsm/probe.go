package fsm

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/probe"
)

func init() { probe.Attach = attachProbe }

// groupProbe packs each agent's [record], and the values that can change, into a
// few bytes, where a [Snapshot] takes hundreds. It leaves out the fields that a
// search cannot change.
type groupProbe struct {
	agents        []*Agent
	lenses        []probe.AgentLens
	untimedPlaces [][]int32
	written, kept []*slot
	valueTable

	markedRecords []record
	markedSlots   []slot
}

func attachProbe(group any, lens *probe.Lens, hooks *probe.Hooks) probe.Probe {
	g := group.(*Group)
	places := make([][]int32, len(g.members()))
	for i, a := range g.members() {
		places[i] = untimedPlaces(a.program, &lens.Agents[i])
		a.hooks = hooks
		a.CatchPanics(false)
	}
	boards := g.Boards()
	slotOf := func(c probe.Cell) *slot { return boards[c.Board].local(c.Key) }
	return &groupProbe{
		agents: g.members(), lenses: lens.Agents, untimedPlaces: places, written: lists.Map(lens.Written, slotOf), kept: lists.Map(lens.Kept, slotOf),
		valueTable:    valueTable{texts: map[string]int{}, lists: map[string]int{}},
		markedRecords: make([]record, len(g.members())), markedSlots: make([]slot, len(lens.Written)),
	}
}

func (p *groupProbe) Active(agent, state int) bool {
	a := p.agents[agent]
	return a.isActive(a.program.states[state])
}

func (p *groupProbe) AppendActive(to []int, agent int) []int {
	for _, place := range p.agents[agent].places {
		if place.active {
			to = append(to, int(place.state.id))
		}
	}
	return to
}

func (p *groupProbe) Pack(to []byte) []byte {
	for i, a := range p.agents {
		to = put(put(put(put(to, a.clock), a.dt), a.tick), a.draws)
		to = put(put(putState(to, a.current), a.previous), bit(a.leaving))
		to = putPlaceCount(to, a)
		for _, place := range a.places {
			if place.active {
				to = put(putState(to, place.state), a.clock-place.since)
			} else {
				to = putState(to, nil)
			}
		}
		for _, since := range a.held {
			to = put(to, since-notHeld)
		}
		to = p.putLists(to, a, &p.lenses[i])
	}
	return p.putSlots(to, p.written)
}

// putLists appends the history, delayed events and output, which a key holds
// just as a packed record does.
func (p *groupProbe) putLists(to []byte, a *Agent, lens *probe.AgentLens) []byte {
	for _, s := range a.memories {
		to = putState(to, s)
	}
	delayed := a.delayed.recent
	if len(a.delayed.batches) > 0 {
		delayed = a.delayed.list()
	}
	to = put(to, len(delayed))
	for _, e := range delayed {
		to = put(put(to, p.textNumber(e.Event)), e.Due-a.clock)
		to = p.putValues(to, &e.Values)
	}
	if lens.Output {
		to = put(to, p.listNumber(a.Output()))
	}
	return to
}

func (p *groupProbe) Unpack(packed []byte) {
	from := reader{packed: packed}
	for i, a := range p.agents {
		a.clock, a.dt, a.tick, a.draws = from.duration(), from.duration(), from.next(), from.next()
		a.current, a.previous, a.leaving = from.state(a), int32(from.next()), from.next() == 1
		if a.program.nondeterministic {
			count := int(from.next())
			a.places = slices.Grow(a.places[:0], count)[:count]
		}
		for j := range a.places {
			if s := from.state(a); s != nil {
				a.places[j] = place{state: s, since: a.clock - from.duration(), active: true}
			} else {
				a.places[j] = place{}
			}
		}
		for j := range a.held {
			a.held[j] = from.duration() + notHeld
		}
		for j := range a.memories {
			a.memories[j] = from.state(a)
		}
		a.delayed = delayedEvents{recent: a.delayed.recent[:0]}
		for range from.next() {
			e := DelayedEvent{Event: p.values[from.next()].(string), Due: a.clock + from.duration()}
			p.readValues(&from, a.program, &e)
			a.delayed.add(e)
		}
		a.output = nil
		if p.lenses[i].Output {
			a.output = p.values[from.next()].([]any)
		}
	}
	p.readSlots(&from, p.written)
}

func (p *groupProbe) Mark() {
	for i, a := range p.agents {
		p.markedRecords[i].copyFrom(&a.record)
	}
	for i, s := range p.written {
		p.markedSlots[i] = *s
	}
}

func (p *groupProbe) Rewind() {
	for i, a := range p.agents {
		a.copyFrom(&p.markedRecords[i])
	}
	for i, s := range p.written {
		*s = p.markedSlots[i]
	}
}

func (p *groupProbe) Key(to []byte, random bool) []byte {
	for i, a := range p.agents {
		lens := &p.lenses[i]
		if lens.Clock > 0 || lens.Ticks > 0 {
			to = put(put(to, min(a.clock, lens.Clock)), min(a.tick, lens.Ticks))
		}
		if random {
			to = put(to, a.tick+a.draws)
		}
		if lens.Previous {
			to = put(to, a.previous)
		}
		if places := p.untimedPlaces[i]; places != nil {
			to = putUntimed(to, a, places)
		} else {
			to = putTimed(to, a, lens)
		}
		to = p.putLists(to, a, lens)
	}
	return p.putSlots(to, p.kept)
}

func putTimed(to []byte, a *Agent, lens *probe.AgentLens) []byte {
	to = putPlaceCount(to, a)
	for i := range a.places {
		place := &a.places[i]
		if !place.active {
			to = putState(to, nil)
			continue
		}
		to = put(putState(to, place.state), min(a.clock-place.since, lens.InState[place.state.id]))
		for _, t := range place.state.holds {
			to = put(put(to, bit(a.held[t.hold] != notHeld)), min(a.timeHeld(t), lens.Held[t.id]))
		}
	}
	return to
}

// putUntimed is putTimed for an agent of which only the innermost states matter.
func putUntimed(to []byte, a *Agent, places []int32) []byte {
	for _, i := range places {
		var number int32
		if place := &a.places[i]; place.active {
			number = place.state.id + 1
		}
		to = put(to, number)
	}
	return to
}

// untimedPlaces lists the places of a machine's innermost states, which imply all
// the others. It returns nil if the key needs more than those.
func untimedPlaces(p *program, lens *probe.AgentLens) (places []int32) {
	if p.nondeterministic || p.holds > 0 || slices.Max(lens.InState) > 0 {
		return nil
	}
	for _, s := range p.states {
		if len(s.children) == 0 && s.history == NoHistory {
			places = append(places, s.place)
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func put[N ~int | ~int32 | ~int64](to []byte, n N) []byte { return binary.AppendUvarint(to, uint64(n)) }

// putPlaceCount appends how many places an NFA has, since that changes.
func putPlaceCount(to []byte, a *Agent) []byte {
	if a.program.nondeterministic {
		return put(to, len(a.places))
	}
	return to
}

func putState(to []byte, s *state) []byte {
	if s == nil {
		return append(to, 0)
	}
	return put(to, s.id+1)
}

// reader reads, in order, the values that put appended.
type reader struct {
	packed []byte
	at     int
}

// next is binary.Uvarint with no checks, which lets it be inlined.
func (r *reader) next() int64 {
	for n, shift := int64(0), 0; ; shift += 7 {
		b := r.packed[r.at]
		r.at++
		n |= int64(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
}

func (r *reader) duration() time.Duration { return time.Duration(r.next()) }

func (r *reader) state(a *Agent) *state {
	if n := r.next(); n > 0 {
		return a.program.states[n-1]
	}
	return nil
}
