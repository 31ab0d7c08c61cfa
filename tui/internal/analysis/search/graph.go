package search

import (
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// Whether a goal is lost, or the agents are deadlocked, depends on all that can
// follow a state. So a thorough pass keeps its steps, and works back along them
// from where the goal holds or something fires. The states that this does not
// reach are dead ends.

// graph is the steps of a pass, between its nodes.
type graph struct {
	objectives []*objective
	arcs       []arc
	// groups has the number of arcs in each group.
	groups []int32
	// failing lists the nodes from which a step fails. What a game does after that is not followed.
	failing []int32
	// outcomes are those of the step being tried.
	outcomes []outcome
	// Once the pass is over, the arcs that lead to a node are those in into from starts[node] up to starts[node+1].
	into, starts []int32
}

// objective is a goal, or for a deadlock, that something fires or the run ends.
type objective struct {
	*target
	// isMet is set for each node where it is met, or is sure to be by one step.
	isMet []bool
	// arcs lists the other arcs that meet it on the way.
	arcs []int32
	// outcomes says which outcomes of the step being tried meet it on the way.
	outcomes []bool
}

type arc struct {
	from, to int32
	// group is certainArc, undeclaredArc, or the index of a group of arcs of which
	// only one need be real, and which so help only if they all do.
	group int32
}

const (
	certainArc = -1 - iota
	// undeclaredArc sets a key that may be a constant.
	undeclaredArc
)

const failedStep int32 = -1

type outcome struct {
	to         int32
	isDoubtful bool
}

// newGraph returns nil if the pass has no use for one.
func (p *pass) newGraph() *graph {
	g := new(graph)
	for _, t := range lists.Filter(p.targets, (*target).isAboutTheFuture) {
		if p.hasAllMoves && (t.tree == nil || !t.tree.Effects().Random) {
			g.objectives = append(g.objectives, &objective{target: t})
		} else {
			p.close(t)
		}
	}
	if len(g.objectives) == 0 {
		return nil
	}
	return g
}

// bytes allows for the lists that working back needs.
func (g *graph) bytes() int {
	const bytesPerArc = 20
	if g == nil {
		return 0
	}
	return len(g.arcs)*bytesPerArc + len(g.objectives)*len(g.objectives[0].isMet)
}

func (g *graph) addNode(p *pass) {
	// A choice made here would count as part of the step.
	decide := p.hooks.Decide
	p.hooks.Decide = nil
	p.turns += len(g.objectives) / conditionsPerTurn
	for _, h := range g.objectives {
		h.isMet = append(withRoom(h.isMet, 1), h.Kind == Deadlock && p.hasEnded() || h.Kind == Goal && p.meets(h.target))
	}
	p.hooks.Decide = decide
}

// noteFiring notes that something fires from a node, by a move that is not tried.
func (g *graph) noteFiring(node int32) {
	for _, h := range g.objectives {
		h.isMet[node] = h.isMet[node] || h.Kind == Deadlock
	}
}

func (g *graph) addOutcome(p *pass, to int32) {
	g.outcomes = append(g.outcomes, outcome{to, p.choices.isDoubtful})
	p.turns += len(g.objectives) / checksPerTurn
	for _, h := range g.objectives {
		passes := slices.ContainsFunc(p.passed, func(v visit) bool { return v.target == h.target })
		h.outcomes = append(h.outcomes, to != failedStep && (h.Kind == Deadlock && p.moved || passes))
	}
}

// addStep turns the outcomes of one step into arcs.
func (g *graph) addStep(from int32, setsUndeclared bool) {
	group := int32(certainArc)
	switch {
	case setsUndeclared:
		group = undeclaredArc
	case slices.ContainsFunc(g.outcomes, func(o outcome) bool { return o.isDoubtful }):
		group = int32(len(g.groups))
		g.groups = append(g.groups, int32(len(g.outcomes)))
	}
	for i, o := range g.outcomes {
		isNeeded := false
		for _, h := range g.objectives {
			h.isMet[from] = h.isMet[from] || h.outcomes[i] && group == certainArc
			isNeeded = isNeeded || !h.isMet[from]
		}
		switch {
		case o.to == failedStep:
			g.failing = append(g.failing, from)
		case isNeeded && (o.to != from || group >= 0):
			for _, h := range g.objectives {
				if h.outcomes[i] {
					h.arcs = append(h.arcs, int32(len(g.arcs)))
				}
			}
			g.arcs = append(withRoom(g.arcs, 1), arc{from, o.to, group})
		}
	}
	g.outcomes = g.outcomes[:0]
	for _, h := range g.objectives {
		h.outcomes = h.outcomes[:0]
	}
}

func (g *graph) sortArcsByTarget(nodes int) {
	starts := make([]int32, nodes+1)
	for _, a := range g.arcs {
		starts[a.to]++
	}
	for node := range nodes {
		starts[node+1] += starts[node]
	}
	arcs := make([]int32, len(g.arcs))
	for i, a := range g.arcs {
		starts[a.to]--
		arcs[starts[a.to]] = int32(i)
	}
	g.into, g.starts = arcs, starts
}

// workBack marks the nodes from which an objective can be met. It begins with those
// that are marked already, and asks of each arc that leads on whether that is enough.
func (g *graph) workBack(h *objective, marked []bool, isEnough func(arc) bool) []bool {
	var queue []int32
	for node := range marked {
		marked[node] = marked[node] || h.isMet[node]
		if marked[node] {
			queue = append(queue, int32(node))
		}
	}
	used := make([]bool, len(g.arcs))
	use := func(arcs []int32) {
		for _, i := range arcs {
			if a := g.arcs[i]; !used[i] && !marked[a.from] && isEnough(a) {
				marked[a.from] = true
				queue = append(queue, a.from)
			}
			used[i] = true
		}
	}
	use(h.arcs)
	for i := 0; i < len(queue); i++ {
		use(g.into[g.starts[queue[i]]:g.starts[queue[i]+1]])
	}
	return marked
}

// surely marks the nodes from which an objective can be met for certain.
func (g *graph) surely(h *objective, nodes int, usesUndeclared bool) []bool {
	left := slices.Clone(g.groups)
	return g.workBack(h, make([]bool, nodes), func(a arc) bool {
		if a.group < 0 {
			return a.group == certainArc || usesUndeclared
		}
		left[a.group]--
		return left[a.group] == 0
	})
}

// perhaps marks the nodes from which an objective may be met, for all that the pass has seen.
func (g *graph) perhaps(h *objective, nodes, expanded int) []bool {
	unknown := make([]bool, nodes)
	for node := expanded; node < nodes; node++ {
		unknown[node] = true
	}
	for _, node := range g.failing {
		unknown[node] = true
	}
	return g.workBack(h, unknown, func(arc) bool { return true })
}

// answerFromGraph settles the goals and the deadlock, as far as the pass has got.
func (p *pass) answerFromGraph(ranOut bool) {
	g, nodes := p.graph, len(p.nodes)
	g.sortArcsByTarget(nodes)
	for _, h := range g.objectives {
		if !p.pause() {
			return
		}
		firstUnsure := slices.Index(g.surely(h, nodes, true), false)
		if firstUnsure >= 0 {
			p.findDeadEnd(h, int32(firstUnsure))
			continue
		}
		if !ranOut || !p.mayProve() {
			continue
		}
		undeclared := p.game.undeclared(p.relevance)
		h.never = h.Kind == Deadlock || len(undeclared) == 0 || !slices.Contains(g.surely(h, nodes, false), false)
		h.doubt = fmt.Sprintf("the goal %q may need the game to write %s; %s", h.Name, textual.List(spell.FirstFew(undeclared, 5), "or"), p.howToDeclare())
	}
}

// findDeadEnd looks for a run to a node from which an objective cannot be met. The nodes are in the order of their moves.
func (p *pass) findDeadEnd(h *objective, firstUnsure int32) {
	perhaps := p.graph.perhaps(h, len(p.nodes), p.expanded)
	first := slices.Index(perhaps, false)
	if first < 0 {
		return
	}
	h.atLeast = p.runToNode(firstUnsure).Moves
	if n := p.nodes[first]; !n.isForced && !n.isWide {
		h.run = p.runToNode(int32(first))
		return
	}
	p.game.seek(p.relevance, []*target{h.target}, thoroughShare, func(other *pass, _ *target) bool {
		other.scratch = other.key(other.scratch[:0], false)
		node, isKnown := p.seen.find(other.scratch)
		return isKnown && !perhaps[node]
	})
}
