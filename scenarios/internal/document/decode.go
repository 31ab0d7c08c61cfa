package document

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/yamltree"
)

// code is the text of an expression or an action.
type code struct {
	text     string
	isAction bool
}

type parsed struct {
	expr       *expr.Expr
	references []expr.Reference
	err        error
}

// decoder reads a file in one pass, and then checks the names that it uses.
type decoder struct {
	doc    *Document
	report *source.Report

	// scope gathers what the part in hand declares and uses.
	scope  *scope
	scopes map[*Machine]*scope
	boards map[string]*Board
	agents map[string]*Agent
	// machines holds every machine by name, the top-level one too.
	machines map[string]*Machine
	// sharedKeys gives the shared boards that declare each key.
	sharedKeys map[string][]*Board
	// events holds what any machine waits for, once a label has asked.
	events map[string]bool
	// allNames is the result of everyone, once it is asked for.
	allNames *scope

	parsed      map[code]parsed
	quotedWords map[string]bool
	// text is what the loader joins from names, which a small file can multiply.
	states, transitionCount, terms, text budget
}

// Decode reads the tree of a file whose scenario is called name unless it says
// otherwise. The document is sound only if report has no error afterwards.
func Decode(file *source.File, root *yaml.Node, name string, report *source.Report) *Document {
	d := &decoder{
		doc: &Document{Source: file, Labels: map[string]bool{}}, report: report,
		scopes: map[*Machine]*scope{}, boards: map[string]*Board{}, agents: map[string]*Agent{},
		machines: map[string]*Machine{}, sharedKeys: map[string][]*Board{},
		parsed: map[code]parsed{}, quotedWords: map[string]bool{},
		states: budget{limit.States, limit.TooManyStates}, transitionCount: budget{limit.Transitions, limit.TooManyTransitions},
		terms: budget{limit.Terms, limit.TooManyTerms}, text: budget{limit.TextBytes, limit.TooMuchText},
	}
	doc := d.doc
	top := d.fields(entry{value: root}, topShape, `a scenario, with its "states",`)
	doc.Name, doc.About = d.prose(top.get("name")), d.prose(top.get("about"))
	if doc.Name.Value == "" {
		doc.Name = Text{Value: name}
	}
	d.clock(top)
	d.shared(top.get("shared"))
	d.allMachines(top, yamltree.At(root))
	d.allAgents(top.get("agents"))
	doc.Inputs = d.inputs(top.get("inputs"))
	doc.Tests = d.tests(top.get("tests"))
	doc.Accepts, doc.Rejects = d.words(top.get("accepts"), d.tape), d.words(top.get("rejects"), d.tape)
	for _, m := range doc.AllMachines() {
		d.resolveMachine(d.scopes[m])
	}
	d.scene(top.get("scene"))
	d.lesson(top.get("lesson"))
	return doc
}

// budget is what is left of a limit on a running total.
type budget struct {
	left    int
	message string
}

// spend takes from a budget and reports whether it had enough. Only the first
// shortfall is an error.
func (d *decoder) spend(b *budget, at Pos, amount int) bool {
	if b.left >= 0 {
		if b.left -= amount; b.left < 0 {
			d.report.Errorf(at, "%s", b.message)
		}
	}
	return b.left >= 0
}

func (d *decoder) tooDeep(at Pos, depth int) bool {
	if depth > limit.Depth {
		d.report.Errorf(at, limit.TooDeep)
	}
	return depth > limit.Depth
}

// lookUp finds what t names, and complains if there is no such thing.
func lookUp[T any](d *decoder, known map[string]*T, t Text, noun string) *T {
	if !t.Given() {
		return nil
	}
	found := known[t.Value]
	if found == nil {
		d.report.Errorf(t.Pos, "there is no %s %s%s", noun, source.Quote(t.Value), d.report.DidYouMean(t.Value, maps.Keys(known)))
	}
	return found
}

func (d *decoder) shared(e entry) {
	for _, e := range d.named(e, "{world: {values: {alarm: false}}}") {
		f := d.fields(e, boardShape, "the board "+e.label())
		board := &Board{d.keyName(e), d.name(f.get("parent")), d.blackboard(f.get("values"))}
		d.doc.Shared = append(d.doc.Shared, board)
		d.boards[board.Name.Value] = board
		for _, value := range board.Values {
			d.sharedKeys[value.Key.Value] = append(d.sharedKeys[value.Key.Value], board)
		}
	}
	for _, board := range d.doc.Shared {
		lookUp(d, d.boards, board.Parent, "shared board")
		chain := d.chain(board.Parent)
		if at := slices.Index(chain, board); at >= 0 {
			names := []string{board.Name.Value}
			for _, b := range chain[:at+1] {
				names = append(names, b.Name.Value)
			}
			d.report.Errorf(board.Parent.Pos, "the board %s is its own parent, in a cycle: %s", source.Quote(board.Name.Value), path(names))
			board.Parent = Text{}
		} else if d.tooDeep(board.Parent.Pos, len(chain)+1) {
			board.Parent = Text{}
		}
	}
}

// chain lists the named board and its parents, as far as the limit on nesting.
func (d *decoder) chain(name Text) []*Board {
	var boards []*Board
	for b := d.boards[name.Value]; b != nil && b.Name.Value != "" && len(boards) < limit.Depth; b = d.boards[b.Parent.Value] {
		boards = append(boards, b)
	}
	return boards
}

func (d *decoder) allMachines(top fields, start Pos) {
	further := d.named(top.get("machines"), "{thief: {states: {Sneak: }}}")
	if len(further) == 0 || top.get("states").given() {
		d.doc.Main = d.machine(d.doc.Name, top, start)
	} else {
		for _, key := range machineShape.Keys {
			if e := top.get(key); !isNothing(e.value) {
				d.report.Errorf(e.key.Pos, `%s belongs to the top-level machine, which has no "states"; move it under one of the machines`, e.label())
			}
		}
	}
	for _, e := range further {
		m := d.machine(d.keyName(e), d.fields(e, machineShape, "the machine "+e.label()), e.key.Pos)
		d.doc.Machines = append(d.doc.Machines, m)
		d.machines[m.Name.Value] = m
	}
	if main := d.doc.Main; main != nil {
		for d.machines[main.Name.Value] != nil {
			main.Name.Value += " (top level)"
		}
		d.machines[main.Name.Value] = main
	} else if isNothing(top.get("agents").value) && !top.faulty {
		d.report.Errorf(top.get("machines").key.Pos, `nothing runs these machines; add top-level "states", or "agents", as in agents: {one: {machine: %s}}`,
			source.Shorten(further[0].key.Value))
	}
}

func (d *decoder) allAgents(e entry) {
	for _, e := range d.named(e, "{north: {}, south: {initial: Chase}}") {
		if len(d.doc.Agents) == limit.Agents {
			d.report.Errorf(e.key.Pos, limit.TooManyAgents)
			break
		}
		f := d.fields(e, agentShape, "the agent "+e.label())
		agent := &Agent{
			Name: d.keyName(e), Machine: d.name(f.get("machine")), Parent: d.name(f.get("parent")),
			Initial: d.name(f.get("initial")), Blackboard: d.blackboard(f.get("blackboard")), Runs: d.doc.Main,
		}
		if agent.Machine.Given() {
			agent.Runs = lookUp(d, d.machines, agent.Machine, "machine")
		} else if agent.Runs == nil && !f.faulty {
			d.report.Errorf(agent.Name.Pos, `the agent %s needs a "machine", as the top level has no "states"`, e.label())
		}
		d.doc.Agents = append(d.doc.Agents, agent)
	}
	if len(d.doc.Agents) == 0 {
		d.doc.Agents = []*Agent{{Name: Text{Value: d.doc.Name.Value}, Runs: d.doc.Main}}
		if d.doc.Main == nil && !d.report.Failed() {
			d.report.Errorf(e.key.Pos, `"agents" is empty, and the top level has no "states"`)
		}
	}
	values, parts := 0, 0
	for _, agent := range d.doc.Agents {
		d.agents[agent.Name.Value] = agent
		lookUp(d, d.boards, agent.Parent, "shared board")
		s := d.scopes[agent.Runs]
		if s == nil {
			continue
		}
		lookUp(d, s.states, agent.Initial, "state")
		s.declare(agent.Blackboard, d.chain(agent.Parent))
		s.inheritsParent = s.inheritsParent || !agent.Parent.Given()
		s.hasAgent = true
		values += len(agent.Blackboard) + len(agent.Runs.Blackboard)
		parts += len(s.states) + len(s.transitions)
		if values > limit.AgentValues {
			d.report.Errorf(e.key.Pos, "%s; put the values that they have in common on a shared board", limit.TooManyAgentValues)
		} else if parts > limit.AgentParts {
			d.report.Errorf(e.key.Pos, limit.TooManyAgentParts)
		}
	}
}
