package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/usage"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
)

// move is something that the user or the game can do between two frames.
type move struct {
	command string
	agent   int
	order   Order
	// takers lists the states that wait for a move's event. It is nil if the move
	// may do something with none of them active.
	takers []int
	// settles is set if even an event that nothing takes has the machine test its other transitions.
	settles bool
	// sensor is the one that the move sets, if it is the game's.
	sensor *sensor
	// isGuess is set where the search made up a value by an expression, whose failure is no fault of the machine's.
	isGuess bool
	// isWide is set for a move that only a wide game has.
	isWide bool
}

func (m move) isLoneStep() bool { return m.order.Verb == Fixed || m.order.Verb == Update }

// maxEventVariants bounds the combinations of values that one event is sent with.
const maxEventVariants = 256

// moves lists the moves worth trying, given what matters.
func (g *game) moves(r *relevance) []move {
	moves := slices.Clone(g.presses)
	for agent := range g.agents {
		moves = append(moves, g.eventMoves(r, agent)...)
	}
	for _, s := range g.sensors {
		if u := r.sensors[s.cell]; u != nil {
			moves = append(moves, g.sensorMoves(r, s, u)...)
		}
	}
	if g.isWide && r.backlog {
		moves = append(moves,
			move{command: "fixed", agent: AnyAgent, order: Order{Verb: Fixed, Count: 1}, isWide: true},
			move{command: "update", agent: AnyAgent, order: Order{Verb: Update, Count: 1}, isWide: true})
	}
	return moves
}

func (g *game) sensorVariable(s *sensor) variable {
	return variable{agent: s.agent, name: s.cell.Key, present: values.Get(g.agents[s.agent], s.cell.Key), limits: s.limits}
}

func (g *game) sensorMoves(r *relevance, s *sensor, u *reading) (moves []move) {
	for _, c := range g.candidates(r, g.sensorVariable(s), u) {
		if m, ok := g.setMove(setting{s, c}); ok {
			moves = append(moves, m)
		}
	}
	return moves
}

// setMove reports false for a value that is too deep or too long, as only a guess can be.
func (g *game) setMove(to setting) (m move, ok bool) {
	s := to.sensor
	assignment, err := expr.ParseAction(s.cell.Key + " = " + to.text)
	if err != nil {
		return m, false
	}
	m = move{
		command: "set " + script.QuoteWord(s.cell.Key) + " " + to.text, agent: s.agent, order: Order{Verb: Set, Agent: s.agent, Expr: assignment},
		sensor: s, isGuess: to.value == nil, isWide: s.undeclared,
	}
	g.compile(&m.order)
	return m, true
}

func (g *game) eventMoves(r *relevance, agent int) (moves []move) {
	def := g.defs[agent]
	takers := map[string][]int{}
	familyTakers := map[string][]int{}
	for _, t := range def.Transitions {
		for _, event := range t.Events {
			takers[event] = append(takers[event], t.From)
		}
		for _, pattern := range t.Matching {
			familyTakers[model.Family(pattern)] = append(familyTakers[model.Family(pattern)], t.From)
		}
	}
	for _, event := range g.events.names[agent] {
		m := move{agent: agent, order: Order{Verb: Send, Agent: agent, Name: event}, settles: def.Settle && r.polls}
		// After an event that nothing takes, an NFA's branches die.
		if !def.Nondeterministic {
			m.takers = takers[event]
			for family := range model.Families(event) {
				m.takers = append(m.takers, familyTakers[family]...)
			}
		}
		for _, fields := range g.eventVariants(r, agent, event) {
			m.command, m.order.Fields = usage.SendCommand(def, event, ""), nil
			if len(fields) > 0 {
				list := "(" + strings.Join(fields, ", ") + ")"
				parsed, err := syntax.ParseFields(list)
				if err != nil {
					continue // only a guess can be too deep or too long
				}
				m.command, m.order.Fields = usage.SendCommand(def, event, list), parsed
			}
			g.compile(&m.order)
			m.isGuess = len(m.order.values) < len(m.order.Fields)
			moves = append(moves, m)
		}
	}
	return moves
}

// eventVariants gives the lists of values to send an event with, the defaults
// first. Where there are too many combinations, it changes one value at a time.
func (g *game) eventVariants(r *relevance, agent int, event string) [][]string {
	choices := g.fieldChoices(r, agent, event)
	variants := [][]string{nil}
	combines := combinations(choices) <= maxEventVariants
	for _, assignments := range choices {
		bases := variants[:1]
		if combines {
			bases = variants
		}
		for _, base := range bases {
			for _, assignment := range assignments {
				variants = append(variants, append(slices.Clip(base), assignment))
			}
		}
	}
	return variants
}

// fieldChoices gives, for each field of an event that matters, the values to try besides its default, as in "damage = 5".
func (g *game) fieldChoices(r *relevance, agent int, event string) (choices [][]string) {
	info := g.defs[agent].Event(event)
	if info == nil {
		return nil
	}
	for _, field := range info.Fields {
		u := r.fields[fieldID{agent, field.Name}]
		if u == nil {
			continue
		}
		var assignments []string
		for _, c := range g.candidates(r, variable{agent: agent, name: syntax.Event + "." + field.Name, present: field.Default}, u) {
			if c.text != expr.Format(field.Default) {
				assignments = append(assignments, field.Name+" = "+c.text)
			}
		}
		choices = append(choices, assignments)
	}
	return choices
}

func combinations(choices [][]string) int {
	count := 1
	for _, others := range choices {
		count = min(count*(len(others)+1), maxEventVariants+1)
	}
	return count
}

// describe names the moves for a reader. A sensor or an event with values is named once, for all its values.
func (g *game) describe(r *relevance) []string {
	names := []string{}
	add := func(name string, agent int) {
		if len(g.agents) > 1 && agent != AnyAgent {
			name += " (" + g.agents[agent].Name() + ")"
		}
		names = append(names, name)
	}
	for _, m := range g.presses {
		add(m.command, m.agent)
	}
	for agent, events := range g.events.names {
		for _, event := range events {
			name := usage.SendCommand(g.defs[agent], event, "")
			if info := g.defs[agent].Event(event); info != nil && len(info.Fields) > 0 {
				name += " with any values"
			}
			add(name, agent)
		}
	}
	for _, s := range lists.Filter(g.sensors, func(s *sensor) bool { return r.sensors[s.cell] != nil }) {
		name := "set " + script.QuoteWord(s.cell.Key)
		if s.limits != nil {
			name += fmt.Sprint(" from ", s.limits)
		}
		if _, isOwn := g.agents[s.agent].Blackboard().GetValueLocal(s.cell.Key); isOwn {
			add(name, s.agent)
		} else {
			add(name, AnyAgent)
		}
	}
	if g.isWide && r.backlog {
		names = append(names, "fixed", "update")
	}
	return names
}
