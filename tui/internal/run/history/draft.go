package history

import "iter"

// Draft collects a step that may yet fail. Its zero value is empty.
//
// It is read several times, which is quickest if its entries are not packed. But a
// step may have millions, so all but the latest few are.
type Draft struct {
	earlier pack
	latest  []Entry
}

const maxUnpacked = 64

// Add appends an entry.
func (d *Draft) Add(e Entry) {
	if e.fields()&hasText == 0 {
		e.Text = "" // as packing would leave it, since like steps are told by their texts
	}
	d.latest = append(d.latest, e)
	if len(d.latest) == maxUnpacked || e.isLong() {
		for i := range d.latest {
			d.earlier.add(&d.latest[i])
		}
		d.latest = d.latest[:0]
	}
}

// isLong reports whether an entry must be packed at once, for [Draft.Size] to count it.
func (e *Entry) isLong() bool {
	const maxShort = 256
	text, _ := e.Value.(string)
	list, _ := e.Value.([]any)
	return len(e.Text)+len(text)+len(list) > maxShort
}

// Size is about the bytes that the draft would take in the history, and is 0 only if it is empty.
func (d *Draft) Size() int { return d.earlier.size() + len(d.latest) }

// Entries lists what was added. The entries must not be changed or kept.
func (d *Draft) Entries() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		if len(d.earlier.data) > 0 && !d.yieldEarlier(yield) {
			return
		}
		for i := range d.latest {
			if !yield(&d.latest[i]) {
				return
			}
		}
	}
}

func (d *Draft) yieldEarlier(yield func(*Entry) bool) (goOn bool) {
	for e := range d.earlier.entries(d.earlier.data) {
		if !yield(e) {
			return false
		}
	}
	return true
}

// Reset empties the draft.
func (d *Draft) Reset() {
	const worthKeeping = 1 << 20
	d.latest = d.latest[:0]
	p := &d.earlier
	if p.size() > worthKeeping {
		*p = pack{}
	}
	clear(p.textIDs)
	*p = pack{data: p.data[:0], texts: p.texts[:0], textIDs: p.textIDs, boxed: p.boxed[:0]}
}
