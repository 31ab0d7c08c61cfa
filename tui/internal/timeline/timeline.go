// Package timeline stores the past of a run as packed differences between
// checkpoints, so that any step is a short replay away.
package timeline

import (
	"iter"
	"slices"
	"sort"
)

// chunkBytes is about 200 small steps, which replay in a tenth of a millisecond.
const chunkBytes = 5 << 10

// Header is one byte that the timeline keeps with each step, for its owner.
type Header byte

// Timeline holds steps numbered from 1. C is a checkpoint: the whole state of
// the run after some step.
type Timeline[C any] struct {
	origin   C
	chunks   []*chunk[C]
	size     int
	capacity int
}

// chunk holds the steps that follow one checkpoint.
type chunk[C any] struct {
	pack
	checkpoint     C
	checkpointSize int
	after          int // the step that the checkpoint follows
	starts         []uint32
}

func (c *chunk[C]) end() int { return c.after + len(c.starts) }

func (c *chunk[C]) total() int { return c.size() + c.checkpointSize + 4*len(c.starts) }

// New starts a timeline at step 0. Past capacity bytes it forgets its oldest
// steps, but never step 0.
func New[C any](origin C, originSize, capacity int) *Timeline[C] {
	t := &Timeline[C]{origin: origin, capacity: capacity}
	t.open(origin, originSize, 0)
	return t
}

func (t *Timeline[C]) open(checkpoint C, size, after int) {
	t.chunks = append(t.chunks, &chunk[C]{checkpoint: checkpoint, checkpointSize: size, after: after})
	t.size += size
}

func (t *Timeline[C]) last() *chunk[C] { return t.chunks[len(t.chunks)-1] }

// Capacity is the size in bytes past which steps are forgotten.
func (t *Timeline[C]) Capacity() int { return t.capacity }

// End is the number of the latest step.
func (t *Timeline[C]) End() int { return t.last().end() }

// Oldest is the earliest moment still held, apart from step 0. The steps
// after it can be read.
func (t *Timeline[C]) Oldest() int { return t.chunks[0].after }

// Append adds a step. Now and then it asks for a checkpoint of the state after
// that step, with its size in bytes.
func (t *Timeline[C]) Append(header Header, step *Draft, checkpoint func() (C, int)) {
	c := t.last()
	t.size -= c.total()
	c.starts = append(c.starts, uint32(len(c.data)))
	c.data, c.agent = append(c.data, byte(header)), 0
	for e := range step.Entries() {
		c.add(e)
	}
	t.size += c.total()
	// Checkpoints of a large run come less often, so they never outweigh its steps.
	if c.size() < max(chunkBytes, 2*c.checkpointSize) {
		return
	}
	c.data, c.starts, c.textIDs = slices.Clone(c.data), slices.Clone(c.starts), nil
	state, size := checkpoint()
	t.open(state, size, c.end())
	for t.size > t.capacity && len(t.chunks) > 2 {
		t.size -= t.chunks[0].total()
		t.chunks[0], t.chunks = nil, t.chunks[1:]
	}
}

// Truncate forgets the steps after step, which is 0 or at least Oldest.
func (t *Timeline[C]) Truncate(step int) {
	if step < t.Oldest() {
		size := t.chunks[0].checkpointSize
		t.chunks, t.size = nil, 0
		t.open(t.origin, size, 0)
		return
	}
	for t.last().after > step {
		t.size -= t.last().total()
		t.chunks = slices.Delete(t.chunks, len(t.chunks)-1, len(t.chunks))
	}
	if c := t.last(); step < c.end() {
		t.size -= c.total()
		c.data, c.starts = c.data[:c.starts[step-c.after]], c.starts[:step-c.after]
		t.size += c.total()
	}
}

func (t *Timeline[C]) chunkAt(moment int) *chunk[C] {
	return t.chunks[sort.Search(len(t.chunks), func(i int) bool { return t.chunks[i].after > moment })-1]
}

// Checkpoint returns the latest checkpoint at or before a moment, and the step
// that it follows.
func (t *Timeline[C]) Checkpoint(moment int) (checkpoint C, after int) {
	if moment < t.Oldest() {
		return t.origin, 0
	}
	c := t.chunkAt(moment)
	return c.checkpoint, c.after
}

// Step reads a step after Oldest, and gives its packed size.
func (t *Timeline[C]) Step(step int) (header Header, entries iter.Seq[*Entry], size int) {
	c := t.chunkAt(step - 1)
	i := step - 1 - c.after
	data := c.data[c.starts[i]:]
	if i+1 < len(c.starts) {
		data = c.data[c.starts[i]:c.starts[i+1]]
	}
	return Header(data[0]), c.entries(data[1:]), len(data)
}
