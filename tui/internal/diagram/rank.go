package diagram

import (
	"math/rand/v2"
	"slices"
)

// plan holds the choices that lead to one figure. In the layered stages "top"
// and "down" follow the flow, and so mean left and right when it is horizontal.
type plan struct {
	flow         int // the axis along which the layers follow each other
	cut          int // index in cuts
	tight        bool
	labelLayers  int    // between two layers of states; with more, labels take turns and need less width
	supple       bool   // long arrows may bend round what they pass
	breadthFirst bool   // how cycles are broken
	seed         uint64 // 0 follows the order of the graph
	flat         []int  // arrows to draw across the flow, between neighbours in one layer
}

// layering is the work in progress on one plan.
type layering struct {
	*figure
	plan
	cross    int // the other axis than flow
	solver   *solver
	random   *rand.Rand
	chains   [][]int  // for each state, the states that flat arrows tie it to, itself included
	ends     [][2]int // for each arrow, its upper and lower state
	hops     [][]*hop // for each arrow
	vertices []*vertex
	hopCount int
}

// level is the layered inside of one composite state. Its first and last layers
// are gates: the points at which arrows meet the composite's border.
type level struct {
	state  int
	layers []*layer
}

type layer struct {
	blocks   []*block
	vertices []*vertex // those of the blocks, in order
	load     int       // the room that labels take across the flow
}

// block is a run of vertices that stay side by side.
type block struct {
	vertices []*vertex
	key      float64
}

// vertex is a state, or a point at which an arrow passes a layer.
type vertex struct {
	state, arrow int
	labelled     bool
	layer, index int
	hops         [2][]*hop // to the layers above and below
	inner        *level
	bounds       [2]int // solver variables for its extent across the flow
	pin          int    // solver variable for the wire, if it is not a state
	tied         [2]bool
	loopSide     int
}

// hop is the piece of an arrow between one layer and the next.
type hop struct {
	arrow int
	ends  [2]*vertex
	pins  [2]int // solver variables for where it meets each end
	at    [2]int // their values
	track int    // where, along the flow, it steps from one to the other
	side  [2]*point
}

// link is the part of an arrow within one level. An end is a child, or none for a gate.
type link struct {
	arrow int
	ends  [2]int
	owned bool // no outer level has a part of this arrow
}

// tieChains joins states into chains by the plan's flat arrows, skipping those that cannot be flat.
func (l *layering) tieChains() {
	l.chains = make([][]int, len(l.states))
	for s := range l.chains {
		l.chains[s] = []int{s}
	}
	for _, i := range l.flat {
		from, to := l.arrows[i].from, l.arrows[i].to
		if !l.canTie(from, to) {
			continue
		}
		left, right := l.chains[from], l.chains[to]
		if left[0] == from {
			slices.Reverse(left)
		}
		if right[0] != to {
			slices.Reverse(right)
		}
		chain := slices.Concat(left, right)
		for _, s := range chain {
			l.chains[s] = chain
		}
	}
}

func (l *layering) canTie(from, to int) bool {
	for _, s := range []int{from, to} {
		chain := l.chains[s]
		if len(chain) > 1 && (l.states[s].loop != none || chain[0] != s && chain[len(chain)-1] != s) {
			return false
		}
	}
	between := 0
	for _, a := range l.arrows {
		p, q := l.leader(a.from), l.leader(a.to)
		if p == l.leader(from) && q == l.leader(to) || p == l.leader(to) && q == l.leader(from) {
			between++
		}
	}
	return l.leader(from) != l.leader(to) && between == len(l.arrowsBetween(from, to))
}

// leader returns the state that stands for s's chain.
func (l *layering) leader(s int) int { return l.chains[s][0] }

// buildLevel layers and orders the inside of a composite, then of each composite in it.
// gates lists, in order, the arrows that come through its top and bottom borders.
// It returns nil if the graph proves too large.
func (l *layering) buildLevel(outer int, gates [2][]int) *level {
	links := l.links(outer, &gates)
	ranks, depth := l.rank(outer, links)
	stride := l.labelLayers + 1
	lv := &level{state: outer, layers: make([]*layer, depth*stride+1)}
	for i := range lv.layers {
		lv.layers[i] = &layer{}
	}
	for _, s := range l.states[outer].children {
		if l.leader(s) != s {
			continue
		}
		b := &block{}
		for _, member := range l.chains[s] {
			l.vertices[member] = &vertex{state: member, arrow: none, layer: ranks[s] * stride}
			b.vertices = append(b.vertices, l.vertices[member])
		}
		at := lv.layers[ranks[s]*stride]
		at.blocks = append(at.blocks, b)
	}
	var gateOf [2]map[int]*vertex
	for side, arrows := range gates {
		gateOf[side] = make(map[int]*vertex, len(arrows))
		for _, a := range arrows {
			gateOf[side][a] = lv.addPoint(a, side*depth*stride)
		}
	}
	var paths [][2]*vertex
	for _, k := range links {
		ends := [2]*vertex{gateOf[low][k.arrow], gateOf[high][k.arrow]}
		for side, s := range k.ends {
			if s != none {
				ends[side] = l.vertices[s]
			}
		}
		paths = append(paths, ends)
		l.hopCount += ends[high].layer - ends[low].layer
	}
	if l.hopCount > maxHops {
		return nil
	}
	for i, k := range links {
		l.thread(lv, k.arrow, paths[i])
	}
	l.seatLabels(lv, links, paths)
	l.order(lv)
	for _, s := range l.states[outer].children {
		if v := l.vertices[s]; l.states[s].composite() {
			if v.inner = l.buildLevel(s, l.gatesOf(v)); v.inner == nil {
				return nil
			}
		}
	}
	return lv
}

// gatesOf lists the arrows that pass through a composite's border and do not stop at it.
func (l *layering) gatesOf(v *vertex) (gates [2][]int) {
	for side, hops := range v.hops {
		for _, h := range hops {
			if l.ends[h.arrow][1-side] != v.state {
				gates[side] = append(gates[side], h.arrow)
			}
		}
	}
	return gates
}

// links finds the parts of arrows inside outer, all pointing down. It adds gates
// for the arrows between outer itself and its descendants.
func (l *layering) links(outer int, gates *[2][]int) []link {
	var links, siblings []link
	for side, arrows := range gates {
		for _, a := range arrows {
			k := link{arrow: a, ends: [2]int{none, none}}
			k.ends[1-side] = l.childToward(outer, l.ends[a][1-side])
			links = append(links, k)
		}
	}
	for i, a := range l.arrows {
		from, to := l.childToward(outer, a.from), l.childToward(outer, a.to)
		k := link{arrow: i, ends: [2]int{from, to}, owned: true}
		switch {
		case a.from == outer && to != none:
			gates[low], links = append(gates[low], i), append(links, k)
		case a.to == outer && from != none:
			gates[high], links = append(gates[high], i), append(links, k)
		case from != none && to != none && l.leader(from) != l.leader(to):
			siblings = append(siblings, k)
		default:
			continue
		}
		l.ends[i] = [2]int{a.from, a.to}
	}
	turn := l.sequence(outer, siblings)
	for _, k := range siblings {
		if turn[l.leader(k.ends[low])] > turn[l.leader(k.ends[high])] {
			slices.Reverse(k.ends[:])
			slices.Reverse(l.ends[k.arrow][:])
		}
		links = append(links, k)
	}
	return links
}

// sequence numbers the chains in outer by a walk from its initial state.
// Turning round every arrow that runs against the numbers breaks all cycles.
func (l *layering) sequence(outer int, links []link) []int {
	next := make([][]int, len(l.states))
	entered := make([]bool, len(l.states))
	for _, k := range links {
		from, to := l.leader(k.ends[low]), l.leader(k.ends[high])
		next[from], entered[to] = append(next[from], to), true
	}
	var dots, sources []int
	children := l.states[outer].children
	for _, s := range children {
		shuffle(l.random, next[s])
		if l.states[s].dot {
			dots = append(dots, s)
		} else if !entered[l.leader(s)] {
			sources = append(sources, s)
		}
	}
	turn := make([]int, len(l.states))
	seen := make([]bool, len(l.states))
	clock := 0
	var descend func(s int)
	descend = func(s int) {
		if !seen[s] {
			seen[s] = true
			for _, t := range next[s] {
				descend(t)
			}
			clock--
			turn[s] = clock
		}
	}
	for _, start := range slices.Concat(dots, sources, children) {
		if !l.breadthFirst {
			descend(l.leader(start))
			continue
		}
		for queue := []int{l.leader(start)}; len(queue) > 0; queue = queue[1:] {
			if s := queue[0]; !seen[s] {
				clock++
				seen[s], turn[s] = true, clock
				queue = append(queue, next[s]...)
			}
		}
	}
	return turn
}

// shuffle leaves items as they are if random is nil.
func shuffle[T any](random *rand.Rand, items []T) {
	if random != nil {
		random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
}

// rank gives each chain the rank that makes the links shortest in all.
// The top gates have rank 0, and the bottom gates rank depth.
func (l *layering) rank(outer int, links []link) (ranks []int, depth int) {
	s := l.solver
	s.reset()
	border := [2]int{s.variable(0), s.variable(0)}
	s.span(border[low], border[high], 0, 1)
	ranks = make([]int, len(l.states))
	children := l.states[outer].children
	for _, c := range children {
		ranks[c] = s.variable(0)
		s.require(border[low], ranks[c], 1)
		s.require(ranks[c], border[high], 1)
	}
	for _, k := range links {
		ends := border
		for side, c := range k.ends {
			if c != none {
				ends[side] = ranks[l.leader(c)]
			}
		}
		s.span(ends[low], ends[high], 1, 2)
	}
	s.solve()
	top := s.value[border[low]]
	for _, c := range children {
		ranks[c] = s.value[ranks[c]] - top
	}
	return ranks, s.value[border[high]] - top
}

func (lv *level) addPoint(arrow, at int) *vertex {
	v := &vertex{state: none, arrow: arrow, layer: at}
	lv.layers[at].blocks = append(lv.layers[at].blocks, &block{vertices: []*vertex{v}})
	return v
}

// thread joins two vertices with a hop for each layer between them.
func (l *layering) thread(lv *level, arrow int, ends [2]*vertex) {
	for upper := ends[low]; upper != ends[high]; {
		lower := ends[high]
		if upper.layer+1 < lower.layer {
			lower = lv.addPoint(arrow, upper.layer+1)
		}
		h := &hop{arrow: arrow, ends: [2]*vertex{upper, lower}}
		upper.hops[high] = append(upper.hops[high], h)
		lower.hops[low] = append(lower.hops[low], h)
		l.hops[arrow] = append(l.hops[arrow], h)
		upper = lower
	}
}

// seatLabels puts each label in the emptiest label layer that its arrow passes,
// leaning toward the source. Short arrows have the least choice, so they go first.
func (l *layering) seatLabels(lv *level, links []link, paths [][2]*vertex) {
	var waiting []int
	for i, k := range links {
		if k.owned && len(l.words.labels[k.arrow].lines) > 0 {
			waiting = append(waiting, i)
		}
	}
	length := func(i int) int { return paths[i][high].layer - paths[i][low].layer }
	slices.SortStableFunc(waiting, func(i, j int) int { return length(i) - length(j) })
	for _, i := range waiting {
		a := links[i].arrow
		source := paths[i][low]
		if l.ends[a][low] != l.arrows[a].from {
			source = paths[i][high]
		}
		var seat *vertex
		least := unbounded
		for _, h := range l.hops[a] {
			v := h.ends[high]
			cost := lv.layers[v.layer].load + abs(v.layer-source.layer)
			if v.layer%(l.labelLayers+1) != 0 && cost < least {
				seat, least = v, cost
			}
		}
		seat.labelled = true
		lv.layers[seat.layer].load += l.words.labels[a].size[l.cross] + 2
	}
}

func abs(n int) int { return max(n, -n) }
