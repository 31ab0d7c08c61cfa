package search

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/bounds"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
)

// This file answers for goals and deadlocks from the bounds, where the states are too many to list.

// ruleOutDeadlock looks for a transition that can be made to fire in every state.
func (s *Search) ruleOutDeadlock(g *game) {
	t := lists.Find(s.targets, func(t *target) bool { return t.Kind == Deadlock })
	if t == nil || g.bounds == nil || g.hasLooseTiming {
		return
	}
	allGoOnOrEnd := true
	for agent, def := range g.defs {
		ends := func(leaf int) bool { return def.Rules().Ends(leaf) && !def.States[0].Parallel }
		events, families := g.sendable(agent)
		isSent := func(t *fsm.TransitionInfo) bool {
			return slices.ContainsFunc(t.Events, func(event string) bool { return events[event] }) ||
				slices.ContainsFunc(t.Matching, func(pattern string) bool { return families[model.Family(pattern)] })
		}
		live := make([]bool, len(def.States))
		for leaf := 1; leaf < len(def.States); leaf++ {
			const leavesPerPause = 64
			if leaf%leavesPerPause == 0 && !s.pause() {
				return
			}
			isLeaf := len(def.Rules().Children(leaf)) == 0 && g.bounds.MayEnter(agent, leaf)
			live[leaf] = isLeaf && !def.Rules().Ends(leaf) && g.canAlwaysFire(agent, leaf, isSent)
		}
		g.goesOn = append(g.goesOn, live)
		goesOn := func(leaf int) bool { return live[leaf] }
		t.never = t.never || g.bounds.InEveryConfiguration(agent, goesOn)
		allGoOnOrEnd = allGoOnOrEnd && g.bounds.InEveryConfiguration(agent, func(leaf int) bool { return ends(leaf) || goesOn(leaf) })
	}
	t.never = t.never || allGoOnOrEnd
	t.byBounds = t.never
}

// canAlwaysFire reports whether, whenever a leaf is active, waiting or a move can make something fire.
func (g *game) canAlwaysFire(agent, leaf int, isSent func(*fsm.TransitionInfo) bool) bool {
	// A leaf tries only so many of each state's transitions, since many leaves may have that state around them.
	const maxTried = 200
	def := g.defs[agent]
	canFire := func(index int) bool {
		t := &def.Transitions[index]
		for _, timer := range []*fsm.TimerInfo{t.After, t.For} {
			if timer != nil && timer.Tree != nil && math.IsInf(g.ceiling(site{timer.Tree, agent, t.From}, 0), 1) {
				return false
			}
		}
		if t.NeedsEvent() && !isSent(t) || t.NoReenter && def.Rules().Coexist(leaf, t.To) {
			return false
		}
		return t.Condition < 0 || g.canMakeTrue(agent, leaf, def.Conditions[t.Condition].Tree)
	}
	for state := leaf; state >= 0; state = def.States[state].Parent {
		transitions := def.States[state].Transitions
		if state != leaf {
			transitions = transitions[:min(len(transitions), maxTried)]
		}
		if slices.ContainsFunc(transitions, canFire) {
			return true
		}
	}
	return false
}

// sendable gives the events, and their families, that a move sends to an agent with nothing else done.
func (g *game) sendable(agent int) (events, families map[string]bool) {
	names := slices.Clone(g.events.names[agent])
	for _, press := range g.presses {
		if input := press.order.Input; !input.Holds && len(input.Do) == 1 && input.Do[0].Verb == Send && input.Do[0].Agent == agent {
			names = append(names, input.Do[0].Name)
		}
	}
	events, families = map[string]bool{}, map[string]bool{}
	for _, name := range names {
		events[name] = true
		for family := range model.Families(name) {
			families[family] = true
		}
	}
	return events, families
}

// canMakeTrue reports whether some values of the sensors make a guard true whatever else holds.
func (g *game) canMakeTrue(agent, leaf int, guard *syntax.Node) bool {
	staysAsSet := func(s *sensor) bool { return g.writers[s.cell] == nil }
	return slices.ContainsFunc(g.settingsToTry(agent, guard, staysAsSet), func(settings []setting) bool {
		pinned := map[string]any{}
		for _, s := range settings {
			pinned[s.sensor.cell.Key] = s.value
		}
		return g.bounds.Always(agent, leaf, guard, pinned)
	})
}

// statesPerAnalysis is how much of the budget pays for a millisecond or so of work on bounds from single states.
const statesPerAnalysis = 3000

// findDeadEnds walks the states, and works out the bounds from each that looks new.
// Those may show that a goal is lost there, or that nothing can fire.
func (s *Search) findDeadEnds(g *game, targets []*target) {
	if len(targets) == 0 || g.bounds == nil {
		return
	}
	r := g.relevance(targets)
	work, results := 0, map[string]map[*target]bool{}
	pause := func() bool {
		work++
		return s.pause() && work < 10+s.options.Budget/statesPerAnalysis
	}
	g.seek(r, targets, shortShare/4, func(p *pass, t *target) bool {
		if t.Kind == Deadlock && p.surelyGoesOn() {
			return false
		}
		signature := p.signature()
		if lost, known := results[signature]; known && !lost[t] {
			return false // a state like it was no dead end, which makes this one unlikely to be
		}
		if !pause() {
			p.stopped = "the budget ran out"
			return false
		}
		from := g.boundsFrom(p.agents, pause)
		results[signature] = map[*target]bool{}
		for _, each := range targets {
			results[signature][each] = p.isDeadEnd(from, each)
		}
		return results[signature][t]
	})
}

func (p *pass) surelyGoesOn() bool {
	for agent, known := range p.game.goesOn {
		if slices.ContainsFunc(p.agents[agent].Leaves(), func(leaf int) bool { return known[leaf] }) {
			return true
		}
	}
	return false
}

func (p *pass) isDeadEnd(from *bounds.Result, t *target) bool {
	if t.Kind == Deadlock {
		return !from.MayMove() && !p.hasEnded()
	}
	return !from.MayBe(t.Agent, t.tree, true, false)
}

// signature sums up a state by its leaves, its flags and texts, and the signs of its numbers.
func (p *pass) signature() string {
	var summary []byte
	for _, a := range p.agents {
		summary = fmt.Append(summary, a.Leaves())
	}
	boards := p.group.Boards()
	for _, c := range p.relevance.lens.Kept {
		if p.game.sensorAt[c] != nil {
			continue
		}
		value, _ := boards[c.Board].GetValueLocal(c.Key)
		if x, isNumber := values.Number(value); isNumber {
			value = cmp.Compare(x, 0)
		}
		summary = fmt.Append(summary, value, ",")
	}
	return string(summary)
}

// seek looks for real runs to states that pass a test, first without the wide moves.
func (g *game) seek(r *relevance, targets []*target, share int, test func(*pass, *target) bool) {
	for _, t := range targets {
		t.test = func(p *pass) bool { return test(p, t) }
	}
	x := g.search.newExploration(g, r)
	all := x.moves
	narrow := lists.Filter(all, func(m move) bool { return !m.isWide })
	for i, moves := range [][]move{narrow, all} {
		if i > 0 && len(all) == len(narrow) {
			break
		}
		x.moves = moves
		for _, frames := range []int32{100, 3000} {
			p := x.newPass(unsettled(targets), share)
			p.keysRandom, p.maxWait = r.usesRandom(), frames
			p.byMoves()
			if frames == 100 && r.drifts {
				x.newPass(unsettled(targets), share).quick()
			}
		}
	}
	for _, t := range targets {
		t.test = nil
	}
}
