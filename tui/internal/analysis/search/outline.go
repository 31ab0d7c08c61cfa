package search

import (
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/probe"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
)

// maxParts bounds the states, transitions and actions, summed over the agents.
const maxParts = 500_000

// anyState is the owner of an expression whose state_time refers to whichever state is active.
const anyState = -1

// site is an expression or action, with the agent that reads it and the state that owns it.
type site struct {
	*syntax.Node
	agent, owner int
}

func (s site) at(n *syntax.Node) site { return site{n, s.agent, s.owner} }

func (s site) arg(i int) site { return s.at(s.Args[i]) }

func (s site) args() []site { return lists.Map(s.Args, s.at) }

// body gives what a named condition or a formula stands for.
func (s site) body() site { return site{s.Body, s.agent, anyState} }

// unnamed looks through any names of conditions and formulas.
func (s site) unnamed() site {
	for s.Kind == syntax.Named {
		s = s.body()
	}
	return s
}

// part is an action, or the condition of a branch. A named list of actions has no Node.
type part struct {
	site
	// around holds the branches and lists that run it.
	around []*part
}

// timer is the "after" or "for" of a transition.
type timer struct {
	site       // has no Node if the length is fixed
	info       *fsm.TimerInfo
	transition int
	isFor      bool
}

// outline is every expression of a scenario, for each agent that reads it.
type outline struct {
	agents []*fsm.Agent
	defs   []*fsm.Definition
	scopes []expr.Scope
	boards map[*fsm.Blackboard]int
	states map[*fsm.Definition]map[string]int // see statesByName

	guards []site
	timers []timer
	parts  []*part
	// fixed stands around all that FixedUpdates run, and regular around the regular and global actions.
	fixed, regular *part
	written        []probe.Cell
	writers        map[probe.Cell][]*part
	// reads lists, by agent, the names that its expressions and the questions read.
	reads [][]string
	// questions has, by agent, the trees of the conditions that are asked about.
	questions [][]*syntax.Node

	// presses has a move for each input. The rest of this tells what they do, by agent.
	presses      []move
	inputActions [][]*syntax.Node
	inputEvents  []map[string]bool
	// expects is set if an input fails unless a condition holds.
	expects bool
}

func newOutline(start *Start, targets []*target) (*outline, error) {
	group := start.Group.Clone()
	count := len(group.Agents())
	o := &outline{
		agents: group.Agents(), boards: map[*fsm.Blackboard]int{}, states: map[*fsm.Definition]map[string]int{},
		fixed: &part{}, regular: &part{}, writers: map[probe.Cell][]*part{},
		questions: make([][]*syntax.Node, count), inputActions: make([][]*syntax.Node, count),
	}
	for i, board := range group.Boards() {
		o.boards[board] = i
	}
	size := 0
	for _, a := range o.agents {
		def, err := a.Definition()
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(def.Actions, func(act fsm.ActionInfo) bool { return act.Impure }); i >= 0 {
			return nil, fmt.Errorf("the action %q runs a Go func, which cannot be tried on a copy", def.Actions[i].Name)
		}
		size += len(def.States) + len(def.Transitions) + len(def.Actions)
		if size > maxParts {
			return nil, fmt.Errorf("the agents have more than %d states, transitions and actions between them, the limit for a search", maxParts)
		}
		o.defs = append(o.defs, def)
		o.scopes = append(o.scopes, start.Scenario.Scope(a.Name()))
		o.inputEvents = append(o.inputEvents, map[string]bool{})
	}
	for agent := range o.agents {
		o.addAgent(agent)
	}
	o.addInputs(start.Inputs)
	for _, t := range targets {
		if t.Condition != nil {
			o.questions[t.Agent] = append(o.questions[t.Agent], t.tree)
		}
	}
	o.listReads()
	return o, nil
}

func (o *outline) cell(agent int, key string) (probe.Cell, bool) {
	board := values.Owner(o.agents[agent].Blackboard(), key)
	return probe.Cell{Board: o.boards[board], Key: key}, board != nil
}

func (o *outline) statesByName(agent int) map[string]int {
	def := o.defs[agent]
	if o.states[def] == nil {
		o.states[def] = structure.StatesByName(def)
	}
	return o.states[def]
}

func (o *outline) addAgent(agent int) {
	def := o.defs[agent]
	parts := make([]*part, len(def.Actions))
	var add func(actions []int, owner int, around *part)
	add = func(actions []int, owner int, around *part) {
		for _, i := range actions {
			if info := &def.Actions[i]; parts[i] == nil {
				p, inner := &part{site: site{info.Tree, agent, owner}}, anyState
				if info.Condition >= 0 {
					p.Node, inner = def.Conditions[info.Condition].Tree, owner
				}
				parts[i] = p
				o.addPart(p)
				add(slices.Concat(info.Parts, info.Otherwise), inner, p)
			}
			if around != nil {
				parts[i].around = append(parts[i].around, around)
			}
		}
	}
	for owner, state := range def.States {
		if owner == 0 {
			owner = anyState
		}
		add(slices.Concat(state.Entry, state.Exit), owner, nil)
		add(state.Regular, owner, o.regular)
		add(state.FixedUpdate, owner, o.fixed)
		for _, i := range state.Transitions {
			add(def.Transitions[i].Actions, owner, nil)
			o.addTransition(agent, owner, i)
		}
	}
}

func (o *outline) addTransition(agent, owner, index int) {
	def := o.defs[agent]
	t := &def.Transitions[index]
	if t.Condition >= 0 {
		o.guards = append(o.guards, site{def.Conditions[t.Condition].Tree, agent, owner})
	}
	if t.After != nil {
		o.timers = append(o.timers, timer{site{t.After.Tree, agent, owner}, t.After, index, false})
	}
	if t.For != nil {
		o.timers = append(o.timers, timer{site{t.For.Tree, agent, owner}, t.For, index, true})
	}
}

func (o *outline) addPart(p *part) {
	if p.Node == nil {
		return
	}
	o.parts = append(o.parts, p)
	if c, ok := o.cell(p.agent, p.Name); ok && p.Kind == syntax.Assign {
		if o.writers[c] == nil {
			o.written = append(o.written, c)
		}
		o.writers[c] = append(o.writers[c], p)
	}
}

func (o *outline) listReads() {
	all := lists.Map(o.questions, slices.Clone)
	sites := slices.Concat(o.guards, lists.Map(o.parts, func(p *part) site { return p.site }), lists.Map(o.timers, func(t timer) site { return t.site }))
	for _, s := range sites {
		all[s.agent] = append(all[s.agent], s.Node)
	}
	// As one tree, they have each named condition walked once.
	o.reads = lists.Map(all, func(trees []*syntax.Node) []string {
		return (&syntax.Node{Kind: syntax.ListOf, Args: trees}).Effects().Reads
	})
}

func (o *outline) checkVaried(keys []string) error {
	for _, key := range keys {
		if !slices.ContainsFunc(o.reads, func(names []string) bool { return slices.Contains(names, key) }) {
			return fmt.Errorf("nothing reads %s, so there is no use in varying it", key)
		}
	}
	return nil
}
