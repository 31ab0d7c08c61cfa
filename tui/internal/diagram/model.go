package diagram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// none stands for a missing index.
const none = -1

// model is a Graph made ready for layout. Its states are the graph's nodes,
// then an invisible root around them all, then a dot for each initial mark.
type model struct {
	states []state
	arrows []arrow
	root   int
	glyphs *glyphSet
}

type state struct {
	name     string
	kind     NodeKind
	parent   int
	children []int
	dot      bool
	loop     int // the arrow from this state to itself, or none
}

func (s *state) composite() bool { return len(s.children) > 0 }

// arrow stands for all the edges from one state to another.
type arrow struct {
	from, to int
	labels   []string
	dashed   bool
	edges    []int
}

func newModel(g Graph, ascii bool) *model {
	m := &model{root: len(g.Nodes), glyphs: &unicodeGlyphs}
	if ascii {
		m.glyphs = &asciiGlyphs
	}
	for _, n := range g.Nodes {
		s := state{name: strings.TrimSpace(n.Label), kind: n.Kind, parent: n.Parent, loop: none}
		if s.parent == none {
			s.parent = m.root
		}
		s.name = cmp.Or(s.name, defaultNames[n.Kind])
		m.states = append(m.states, s)
	}
	m.states = append(m.states, state{parent: none, loop: none})
	for i, n := range g.Nodes {
		if n.Initial {
			m.arrows = append(m.arrows, arrow{from: len(m.states), to: i})
			m.states = append(m.states, state{parent: m.states[i].parent, dot: true, loop: none})
		}
	}
	for i, s := range m.states {
		if i != m.root {
			m.states[s.parent].children = append(m.states[s.parent].children, i)
		}
	}
	m.mergeEdges(g.Edges)
	return m
}

var defaultNames = map[NodeKind]string{AnyState: "any state", Exit: "exit"}

func (m *model) mergeEdges(edges []Edge) {
	index := map[[2]int]int{}
	for i, e := range edges {
		at, ok := index[[2]int{e.From, e.To}]
		if !ok {
			at = len(m.arrows)
			index[[2]int{e.From, e.To}] = at
			m.arrows = append(m.arrows, arrow{from: e.From, to: e.To, dashed: true})
		}
		a := &m.arrows[at]
		a.edges = append(a.edges, i)
		a.dashed = a.dashed && e.Dashed
		if label := strings.TrimSpace(e.Label); ansi.StringWidth(label) > 0 && !slices.Contains(a.labels, label) {
			a.labels = append(a.labels, label)
		}
		if e.From == e.To {
			m.states[e.From].loop = at
		}
	}
}

// childToward returns the child of outer that is or holds s, or none.
func (m *model) childToward(outer, s int) int {
	for s != none && m.states[s].parent != outer {
		s = m.states[s].parent
	}
	return s
}

// arrowsBetween returns the arrows that join two states, in either direction.
func (m *model) arrowsBetween(s, t int) []int {
	var found []int
	for i, a := range m.arrows {
		if a.from == s && a.to == t || a.from == t && a.to == s {
			found = append(found, i)
		}
	}
	return found
}
