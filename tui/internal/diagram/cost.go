package diagram

// What each flaw costs, in columns of wire.
const (
	bendCost     = 8
	crossingCost = 40
	overflowCost = 1500 // for not fitting at all
	hiddenCost   = 60   // for each column that does not fit; a row costs as much as two
)

// cost measures how hard a figure is to read in the room. Less is better.
func (f *figure) cost(room point) int {
	size := f.size()
	cost := f.words.loss + size[xAxis]*size[yAxis]/10 + size[xAxis] + 2*size[yAxis]
	if f.style == &tight {
		cost += cost/4 + 12*len(f.states)
	}
	for axis, limit := range room {
		if limit > 0 && size[axis] > limit {
			cost += overflowCost + hiddenCost*(1+axis)*(size[axis]-limit)
		}
	}
	for s, box := range f.boxes {
		if least := f.leastSize(s); !f.states[s].composite() {
			cost += box.length(xAxis) - least[xAxis] + 3*(box.length(yAxis)-least[yAxis])
		}
	}
	var segments [2][]area
	for a := range f.wires {
		w := &f.wires[a]
		cost += bendCost * (w.segments() - 1)
		for i := range w.segments() {
			axis := w.axisOf(i)
			cost += (1 + axis) * w.segment(i).length(axis)
			segments[axis] = append(segments[axis], w.segment(i))
		}
		if last := w.segments() - 1; w.heading(last) < 0 {
			cost += 4
			if f.states[f.arrows[a].from].dot {
				cost += 30
			}
		}
	}
	for _, h := range segments[xAxis] {
		for _, v := range segments[yAxis] {
			if x, y := v[low][xAxis], h[low][yAxis]; h[low][xAxis] < x && x < h[high][xAxis] && v[low][yAxis] < y && y < v[high][yAxis] {
				cost += crossingCost
			}
		}
	}
	return cost
}
