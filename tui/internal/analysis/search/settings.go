package search

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
)

// setting is a value for a sensor.
type setting struct {
	sensor *sensor
	candidate
}

// settingsToTry gives combinations of constants for the sensors in a guard, which may make it true.
func (g *game) settingsToTry(agent int, guard *syntax.Node, isUsable func(*sensor) bool) [][]setting {
	const maxTries = 64
	tries := [][]setting{nil}
	for _, key := range guard.Effects().Reads {
		c, isKey := g.cell(agent, key)
		s := g.sensorAt[c]
		if !isKey || s == nil || !isUsable(s) {
			continue
		}
		var longer [][]setting
		for _, value := range g.sensorValues(guard, agent, s) {
			for _, settings := range tries[:min(len(tries), maxTries-len(longer))] {
				longer = append(longer, append(slices.Clip(settings), setting{s, value}))
			}
		}
		tries = longer
	}
	return tries
}

// sensorValues gives the constants worth giving a sensor, for one guard's sake.
func (g *game) sensorValues(guard *syntax.Node, agent int, s *sensor) []candidate {
	v := g.sensorVariable(s)
	u, r := &reading{typ: syntax.TypeOf(v.present), isInexact: true}, new(relevance)
	syntax.WalkBodies(guard, func(n *syntax.Node) bool {
		if n.Kind == syntax.Compare {
			r.comparisons = append(r.comparisons, site{n, agent, anyState})
		}
		return true
	})
	return lists.Filter(g.candidates(r, v, u), func(c candidate) bool { return c.value != nil })
}

// settingsFor gives the changes to sensors that make a guard true in the world as it is,
// as far as they can. It leaves the world with them made. A guard of -1 needs none.
func (p *pass) settingsFor(agent, guard int) (changes []setting) {
	def := p.outline.defs[agent]
	if guard < 0 || p.isTrue(agent, guard) {
		return nil
	}
	if info := &def.Conditions[guard]; info.Kind == fsm.AndCondition {
		for _, part := range info.Children {
			changes = append(changes, p.settingsFor(agent, part)...)
		}
		return changes
	}
	a := p.agents[agent]
	// Only the sensors that matter are put back when a snapshot is unpacked.
	matters := func(s *sensor) bool { return p.relevance.sensors[s.cell] != nil }
	for _, settings := range p.game.settingsToTry(agent, def.Conditions[guard].Tree, matters) {
		changes = lists.Filter(settings, func(s setting) bool { return !values.Same(values.Get(a, s.sensor.cell.Key), s.value) })
		before := lists.Map(changes, func(s setting) any { return values.Get(a, s.sensor.cell.Key) })
		for _, s := range changes {
			a.Blackboard().SetValue(s.sensor.cell.Key, s.value)
		}
		if p.isTrue(agent, guard) {
			return changes
		}
		for i, s := range changes {
			a.Blackboard().SetValue(s.sensor.cell.Key, before[i])
		}
	}
	return nil
}

// isTrue reads one of a definition's conditions. Unlike Holds, an explanation leaves no error behind.
func (p *pass) isTrue(agent, condition int) bool {
	p.turns += turnsPerExplanation
	return p.agents[agent].ExplainCondition(p.outline.defs[agent].Condition(condition)).Holds
}
