package diagram

import (
	"math/rand/v2"
	"slices"
)

// workBudget ends the search. It counts the solver's steps, not time, so that
// the result is the same on every computer.
const workBudget = 3_000_000

// search looks for the plan whose figure suits the room best.
type search struct {
	*model
	room      point
	wordings  []*wording // for each cut, made when first needed
	solver    solver
	compactor compactor
	random    *rand.Rand
	flattable []int
}

type candidate struct {
	plan   plan
	figure *figure
	cost   int
}

func newSearch(m *model, room point) *search {
	s := &search{model: m, room: room, wordings: make([]*wording, len(cuts)), random: rand.New(rand.NewPCG(1, 2))}
	s.compactor.solver = &s.solver
	for i, a := range m.arrows {
		from, to := &m.states[a.from], &m.states[a.to]
		if a.from != a.to && from.parent == to.parent && !from.composite() && !to.composite() {
			s.flattable = append(s.flattable, i)
		}
	}
	return s
}

// best returns nil if the model is too large to draw.
func (s *search) best() *figure {
	var best [2]candidate
	for _, flow := range []int{yAxis, xAxis} {
		if best[flow] = s.try(plan{flow: flow, labelLayers: 1}); best[flow].figure == nil {
			return nil
		}
	}
	for round := 0; round < 40*len(s.arrows) && s.solver.work < workBudget; round++ {
		flow := yAxis
		if best[xAxis].cost < best[yAxis].cost != (round%4 == 3) {
			flow = xAxis
		}
		if c := s.try(s.vary(best[flow].plan)); c.cost <= best[flow].cost {
			best[flow] = c
		}
	}
	if best[xAxis].cost < best[yAxis].cost {
		return best[xAxis].figure
	}
	return best[yAxis].figure
}

func (s *search) vary(p plan) plan {
	p.flat = slices.Clone(p.flat)
	for range 1 + s.random.IntN(2) {
		switch n := s.random.IntN(14); {
		case n == 0:
			p.tight = !p.tight
		case n == 1:
			p.cut = min(p.cut+1, len(cuts)-1)
		case n == 2:
			p.cut = max(p.cut-1, 0)
		case n == 3:
			p.labelLayers = 3 - p.labelLayers
		case n == 4:
			p.supple = !p.supple
		case n == 5:
			p.breadthFirst = !p.breadthFirst
		case n < 8 || len(s.flattable) == 0:
			p.seed = s.random.Uint64()
		default:
			a := s.flattable[s.random.IntN(len(s.flattable))]
			if i := slices.Index(p.flat, a); i >= 0 {
				p.flat = slices.Delete(p.flat, i, i+1)
			} else {
				p.flat = slices.Insert(p.flat, 0, a)
			}
		}
	}
	return p
}

// try makes the figure for a plan. One that is too large has no figure and an unbounded cost.
func (s *search) try(p plan) candidate {
	if s.wordings[p.cut] == nil {
		s.wordings[p.cut] = newWording(s.model, cuts[p.cut])
	}
	f := &figure{
		model: s.model, words: s.wordings[p.cut], style: &roomy,
		boxes: make([]area, len(s.states)), wires: make([]wire, len(s.arrows)),
	}
	if p.tight {
		f.style = &tight
	}
	l := &layering{
		figure: f, plan: p, cross: 1 - p.flow, solver: &s.solver,
		ends: make([][2]int, len(s.arrows)), hops: make([][]*hop, len(s.arrows)), vertices: make([]*vertex, len(s.states)),
	}
	if p.seed != 0 {
		l.random = rand.New(rand.NewPCG(p.seed, 0))
	}
	l.tieChains()
	top := l.buildLevel(s.root, [2][]int{})
	if top == nil {
		return candidate{cost: unbounded}
	}
	s.solver.work += 300 * l.hopCount
	l.place(top, s.room[l.cross])
	l.route()
	for _, axis := range []int{l.cross, l.flow, l.cross, l.flow} {
		s.compactor.compact(f, axis, s.room[axis])
	}
	return candidate{p, f, f.cost(s.room)}
}
