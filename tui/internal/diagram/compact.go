package diagram

import (
	"cmp"
	"slices"
)

// labelGap keeps two labels from reading as one.
var labelGap = point{2, 1}

type pieceKind int

const (
	wallPiece pieceKind = iota
	segmentPiece
	labelPiece
	headPiece
)

// piece is something that compacting slides along its axis: a wall or a segment
// that lies across the axis, a label or an arrowhead.
type piece struct {
	kind     pieceKind
	owner    int    // a state or an arrow
	part     int    // which wall or segment, or the axis of the wire under a label
	variable int    // its position
	key      int    // its place in the order along the axis
	reach    [2]int // its first and last cell, from the variable
	lanes    [2]int // the first and last row or column that it occupies
}

// compactor squeezes a figure along one axis. In each row or column things keep
// their order, so nothing comes to overlap and no crossing is added.
type compactor struct {
	*figure
	solver *solver
	axis   int
	pieces []piece
	walls  [][2]int // variables, for each state
	points [][]int  // variables, for each point of each wire
	labels []int    // variables, for each wire
	lanes  []int    // the last piece seen in each lane
}

func (c *compactor) compact(f *figure, axis, room int) {
	c.figure, c.axis = f, axis
	c.pieces, c.walls, c.labels = c.pieces[:0], c.walls[:0], c.labels[:0]
	c.points = slices.Grow(c.points[:0], len(f.wires))[:len(f.wires)]
	s := c.solver
	s.reset()
	for state := range f.states {
		c.addBox(state)
	}
	for a := range f.wires {
		c.addWire(a)
	}
	c.keepOrder()
	c.keepLabelsApart()
	if root := c.walls[f.root]; room > 0 {
		s.prefer(root[high], root[low], -room-1, overflowWeight)
	}
	s.solve()
	c.apply()
}

// add records a piece that covers an area. Pieces that slide up and down take
// one more column, so that they never end up touching side by side.
func (c *compactor) add(p piece, covers area) {
	other := 1 - c.axis
	p.lanes = [2]int{covers[low][other], covers[high][other] + clearance[other]}
	c.pieces = append(c.pieces, p)
}

// weigh scales a weight for the axis: a row is as tall as two columns are wide.
func (c *compactor) weigh(weight int) int { return weight * (1 + c.axis) }

func (c *compactor) addBox(state int) {
	s, box, st := c.solver, c.boxes[state], &c.states[state]
	var walls [2]int
	for side := range walls {
		if walls[side] = walls[low]; side == low || !st.dot {
			walls[side] = s.variable(box[side][c.axis])
		}
		p := piece{kind: wallPiece, owner: state, part: side, variable: walls[side], key: box[side][c.axis]}
		if state == c.root {
			p.key = (2*side - 1) * unbounded
		}
		c.add(p, box)
		if side == low && c.axis == xAxis && st.composite() && state != c.root {
			p.reach[high] = c.titleEnd(state)
			c.add(p, area{box[low], box[low]})
		}
	}
	weight := 2 * stretchWeight
	if st.composite() {
		weight = wrapWeight
	}
	s.span(walls[low], walls[high], c.leastSize(state)[c.axis]-1, c.weigh(weight))
	c.walls = append(c.walls, walls)
}

func (c *compactor) addWire(a int) {
	s, w := c.solver, &c.wires[a]
	from, to, last := c.arrows[a].from, c.arrows[a].to, w.segments()-1
	vars := slices.Grow(c.points[a][:0], last+2)[:last+2]
	vars[0], vars[last+1] = c.wallAt(from, w.points[0]), c.wallAt(to, w.points[last+1])
	for i := range w.segments() {
		if w.axisOf(i) != c.axis {
			if i > 0 || !c.states[from].dot {
				vars[i] = s.variable(w.points[i][c.axis])
			}
			vars[i+1] = vars[i]
		}
	}
	c.points[a] = vars
	carrier := w.labelSegment()
	for i := range w.segments() {
		if w.axisOf(i) == c.axis {
			c.shorten(a, i)
			continue
		}
		p := piece{kind: segmentPiece, owner: a, part: i, variable: vars[i], key: w.points[i][c.axis]}
		covers := w.segment(i)
		if i == carrier {
			other, before := 1-c.axis, covers
			before[high][other] = w.label[low][other] - 1 - clearance[other]
			covers[low][other] = w.label[high][other] + 1 + clearance[other]
			c.add(p, before)
		}
		c.add(p, covers)
	}
	if w.axisOf(0) != c.axis {
		c.centrePort(from, vars[0])
	}
	if w.axisOf(last) != c.axis {
		c.centrePort(to, vars[last+1])
	} else {
		back := -w.heading(last)
		p := piece{kind: headPiece, owner: a, variable: vars[last+1], key: w.points[last+1][c.axis], reach: [2]int{back, back}}
		c.add(p, area{w.head(), w.head()})
	}
	c.labels = append(c.labels, none)
	if carrier != none {
		c.addLabel(a, carrier)
	}
}

func (c *compactor) wallAt(state int, p point) int {
	if p[c.axis] == c.boxes[state][low][c.axis] {
		return c.walls[state][low]
	}
	return c.walls[state][high]
}

// ends returns the variables at the low and high end of a segment that runs along the axis.
func (c *compactor) ends(a, i int) (first, last int) {
	if c.wires[a].heading(i) < 0 {
		return c.points[a][i+1], c.points[a][i]
	}
	return c.points[a][i], c.points[a][i+1]
}

// shorten pulls the ends of a segment together. The shorter a jog, the harder
// it is pulled, since one that vanishes takes two bends with it.
func (c *compactor) shorten(a, i int) {
	w := &c.wires[a]
	weight := c.weigh(wireWeight)
	if w.isJog(i) {
		weight += c.weigh(240 / (w.segment(i).length(c.axis) + 1))
	}
	first, last := c.ends(a, i)
	least := 0
	if c.arrows[a].dashed && i == w.segments()-1 {
		least = 3 + clearance[c.axis] // room to show a dash
	}
	c.solver.span(first, last, least, weight)
}

func (c *compactor) centrePort(state, port int) {
	if st := &c.states[state]; st.composite() || st.dot {
		return
	}
	c.solver.align(c.walls[state][low], port, (c.boxes[state].length(c.axis)-1)/2, 2*centreWeight)
}

func (c *compactor) addLabel(a, carrier int) {
	s, w := c.solver, &c.wires[a]
	length := w.label.length(c.axis)
	start := s.variable(w.label[low][c.axis])
	c.labels[a] = start
	c.add(piece{
		kind: labelPiece, owner: a, part: w.axisOf(carrier),
		variable: start, key: w.anchor[c.axis], reach: [2]int{0, length - 1},
	}, w.label)
	if w.axisOf(carrier) != c.axis {
		straddle(s, start, c.points[a][carrier], length, c.axis)
		return
	}
	// In a column, a corner or an arrowhead is enough to lead into a label.
	lead := [2]int{c.style.lead[c.axis], c.style.lead[c.axis]}
	if c.axis == yAxis {
		lead[high] = 0
		if carrier > 0 {
			lead[low] = 0
		}
	}
	if c.arrows[a].dashed {
		lead[low] = 1 + clearance[c.axis] // room to show a dash
	}
	if carrier == w.segments()-1 {
		lead[high]++
	}
	if w.heading(carrier) < 0 {
		slices.Reverse(lead[:])
	}
	first, last := c.ends(a, carrier)
	s.require(first, start, 1+lead[low])
	s.require(start, last, length+lead[high])
	s.align(first, start, (w.segment(carrier).length(c.axis)-length)/2, centreWeight)
}

// keepOrder sweeps along the axis and sets each piece after those it follows in some lane.
func (c *compactor) keepOrder() {
	order := make([]int32, len(c.pieces))
	first, last := 0, 0
	for i := range c.pieces {
		order[i] = int32(i)
		first, last = min(first, c.pieces[i].lanes[low]), max(last, c.pieces[i].lanes[high])
	}
	slices.SortFunc(order, func(i, j int32) int {
		p, q := &c.pieces[i], &c.pieces[j]
		if p.key != q.key {
			return cmp.Compare(p.key, q.key)
		}
		return cmp.Or(p.variable-q.variable, p.reach[high]-q.reach[high], int(i-j))
	})
	c.lanes = slices.Grow(c.lanes[:0], last-first+1)[:last-first+1]
	for i := range c.lanes {
		c.lanes[i] = int(order[0])
	}
	followed := make([]int32, len(c.pieces)) // for each piece, the last that was set after it, plus 1
	for _, i := range order[1:] {
		q := &c.pieces[i]
		lanes := c.lanes
		if i != order[len(order)-1] {
			lanes = lanes[q.lanes[low]-first : max(q.lanes[low], q.lanes[high]+1)-first]
		}
		for lane, j := range lanes {
			lanes[lane] = int(i)
			if followed[j] != i+1 {
				followed[j] = i + 1
				p := &c.pieces[j]
				c.solver.require(p.variable, q.variable, p.reach[high]-q.reach[low]+1+c.gap(p, q))
			}
		}
	}
}

// gap returns the number of cells to leave between p and q, which follows it.
func (c *compactor) gap(p, q *piece) int {
	if p.kind > q.kind {
		p, q = q, p
	}
	switch {
	case p.kind == wallPiece && (p.owner == c.root || q.kind == wallPiece && q.owner == c.root):
		return 0
	case p.kind == wallPiece && q.kind == wallPiece && p.part == high && q.part == low:
		return c.style.boxGap[c.axis]
	case q.kind == labelPiece && q.part == xAxis && c.axis == xAxis:
		// A piece of the label's own wire shows between it and a line that crosses there.
		if p.kind == segmentPiece && p.owner != q.owner || p.kind == wallPiece && c.states[p.owner].composite() {
			return 2
		}
	case p.kind == wallPiece && q.kind == segmentPiece && !c.states[p.owner].composite():
		if a := &c.arrows[q.owner]; q.part == 0 && a.from == p.owner || q.part == c.wires[q.owner].segments()-1 && a.to == p.owner {
			return c.style.inset[c.axis]
		}
	case p.kind == segmentPiece && q.kind == segmentPiece && p.owner == q.owner:
		if abs(p.part-q.part) == 2 && c.wires[p.owner].isJog((p.part+q.part)/2) {
			return -1
		}
	}
	return clearance[c.axis]
}

// keepLabelsApart lets labels touch only when each is one line on a horizontal wire.
func (c *compactor) keepLabelsApart() {
	var labelled []int
	inRow := make([]bool, len(c.wires))
	for a := range c.wires {
		if w := &c.wires[a]; w.labelled {
			labelled = append(labelled, a)
			inRow[a] = w.label.length(yAxis) == 1 && w.axisOf(w.labelSegment()) == xAxis
		}
	}
	other := 1 - c.axis
	for _, a := range labelled {
		for _, b := range labelled {
			gap := labelGap
			if inRow[a] && inRow[b] {
				gap[yAxis] = 0
			}
			p, q := &c.wires[a].label, &c.wires[b].label
			if p[high][c.axis] < q[low][c.axis] && p.gap(*q, other) < gap[other] {
				c.solver.require(c.labels[a], c.labels[b], p.length(c.axis)+gap[c.axis])
			}
		}
	}
}

// apply moves the figure to the solver's answer, with its first cell at 0.
func (c *compactor) apply() {
	origin := c.solver.value[c.walls[c.root][low]] + 1
	at := func(variable int) int { return c.solver.value[variable] - origin }
	for state, walls := range c.walls {
		c.boxes[state][low][c.axis], c.boxes[state][high][c.axis] = at(walls[low]), at(walls[high])
	}
	for a := range c.wires {
		w := &c.wires[a]
		if carrier := w.labelSegment(); carrier != none {
			start, length := at(c.labels[a]), w.label.length(c.axis)
			w.label[low][c.axis], w.label[high][c.axis], w.anchor[c.axis] = start, start+length-1, start
			if w.axisOf(carrier) != c.axis {
				w.anchor[c.axis] = at(c.points[a][carrier])
			}
		}
		for i := range w.points {
			w.points[i][c.axis] = at(c.points[a][i])
		}
		w.simplify()
	}
}
