package debugger

import (
	"math"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// Slot is a key on one board.
type Slot struct {
	// Board is an index that [Item] uses too.
	Board int
	Key   string
}

// Cell is a slot as the selected agent sees it.
type Cell struct {
	Slot
	BoardName string
	// Distance is 0 on the agent's own board, 1 on its parent, and so on.
	Distance int
	Value    any
	// Shadowed is set if a nearer board has the same key.
	Shadowed bool
}

// Slots lists the keys of the selected agent's boards, nearest board first.
// The list is only to be read.
func (d *Debugger) Slots() []Cell { return d.cache.slots.get(d.version, d.readSlots) }

func (d *Debugger) readSlots() []Cell {
	w := d.shown()
	var cells []Cell
	seen := map[string]bool{}
	for b, distance := d.Agent().Blackboard(), 0; b != nil; b, distance = b.Parent(), distance+1 {
		board := slices.Index(w.boards, b)
		for _, key := range b.Keys() {
			value, _ := b.GetValueLocal(key)
			cells = append(cells, Cell{Slot{board, key}, b.Name(), distance, value, seen[key]})
			seen[key] = true
		}
	}
	return cells
}

// Series returns the recent values of the selected agent's numbers, oldest
// first, one for each step up to the cursor. Before a key was added it is NaN.
func (d *Debugger) Series() map[Slot][]float64 {
	return d.cache.series.get(d.version, func() map[Slot][]float64 {
		// Fewer steps where each is large, so that a redraw stays quick.
		const mostSteps, mostBytes, mostKeys = 96, 32 << 10, 256
		from := d.cursor
		for bytes := 0; d.cursor-from < mostSteps && d.held(from) && bytes < mostBytes; from-- {
			_, _, size := d.past.Step(from)
			bytes += size
		}
		series := map[Slot][]float64{}
		for _, cell := range d.Slots() {
			if _, ok := asNumber(cell.Value); ok && cell.Board >= 0 && len(series) < mostKeys {
				series[cell.Slot] = make([]float64, d.cursor-from+1)
			}
		}
		for step := from; step <= d.cursor; step++ {
			d.moveTo(d.scratch, step).sample(series, step-from)
		}
		return series
	})
}

func (w *world) sample(series map[Slot][]float64, i int) {
	for slot, values := range series {
		value, _ := w.boards[slot.Board].GetValueLocal(slot.Key)
		if n, ok := asNumber(value); ok {
			values[i] = n
		} else {
			values[i] = math.NaN()
		}
	}
}

type netKey struct{ first, last, agent int }

// NetWrites sums up a stretch of held steps: for each value that the selected
// agent sees and that differs across it, one write from the old to the new.
func (d *Debugger) NetWrites(first, last int) []Item {
	const mostKept = 500
	key := netKey{first, last, d.selected}
	if writes, ok := d.cache.nets[key]; ok {
		return writes
	}
	before := Values(d.moveTo(d.scratch, first-1).agents[d.selected])
	after := d.moveTo(d.scratch, last).agents[d.selected]
	var writes []Item
	for b := after.Blackboard(); b != nil; b = b.Parent() {
		for _, name := range b.Keys() {
			if value := visible(after, name); ownerOf(after.Blackboard(), name) == b && !sameValue(before[name], value) {
				writes = append(writes, Item{Kind: fsm.Wrote, Agent: d.selected, Text: name, Old: before[name], Value: value})
			}
		}
	}
	if d.cache.nets == nil || len(d.cache.nets) > mostKept {
		d.cache.nets = map[netKey][]Item{}
	}
	d.cache.nets[key] = writes
	return writes
}

// visible reads a key as an agent sees it, and is nil if there is none.
func visible(a *fsm.Agent, key string) any {
	value, _ := a.Blackboard().GetValue(key)
	return value
}
