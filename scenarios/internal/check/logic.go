package check

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
)

// formula is a condition as the solver sees it: tests of variables against
// numbers, joined by and, or and not.
type formula struct {
	shape    shape
	parts    []*formula
	variable *variable
	op       fsm.Comparison
	value    float64
}

type shape uint8

const (
	allShape shape = iota
	someShape
	notShape
	testShape
)

var (
	always = &formula{shape: allShape}
	never  = &formula{shape: someShape}
)

func joined(s shape, parts ...*formula) *formula { return &formula{shape: s, parts: parts} }

// variable is a key, or a piece of an expression that is taken as a whole.
// Booleans are 1 when true, and each text has a number of its own.
type variable struct {
	text   string
	typ    expr.Type
	keys   []string // that it depends on
	nature nature
	start  any // the value of a key when a run begins
	span   span
}

// nature says how far an example can rely on a variable.
type nature uint8

const (
	fleeting nature = iota // it may change by itself, like a roll or state_time
	rising                 // the clock
	steady                 // it changes only with its keys
	settable               // it is steady, and can take any value of its span
)

// lasts reports whether v can stay in its span while no key is written.
func (v *variable) lasts() bool {
	return v.nature >= steady || v.nature == rising && v.span.high == anyValue.high && len(v.span.except) == 0
}

func (v *variable) test(op fsm.Comparison, x float64) *formula {
	return &formula{shape: testShape, variable: v, op: op, value: x}
}

// logic turns one machine's conditions into formulas.
type logic struct {
	*machine
	// trees describes every condition, with the named ones in it as labelled leaves.
	trees       []fsm.ConditionInfo
	roots       map[*expr.Expr]int
	definitions map[string]*formula
	variables   map[variableID]*variable
	terms       map[string]term
	textIDs     map[string]float64
	texts       []string
	// innermost is the index of the innermost active state.
	innermost *variable
	// sample has the machine's keys with their starting values.
	sample *fsm.Agent
	scope  expr.Scope
}

func newLogic(m *machine) *logic {
	l := &logic{
		machine: m, roots: map[*expr.Expr]int{}, definitions: map[string]*formula{}, variables: map[variableID]*variable{},
		terms: map[string]term{}, textIDs: map[string]float64{}, innermost: &variable{nature: steady, span: anyValue},
	}
	l.scope.Condition = func(name string) *fsm.Condition {
		if m.named[name] == nil {
			return nil
		}
		return fsm.Func(name, func(*fsm.Agent) bool { return true }).Named(name)
	}
	// The engine describes only the conditions of a machine, so each becomes a
	// branch in one that never runs.
	var conditions []*expr.Expr
	holder, seen := &fsm.State[int]{}, map[*expr.Expr]bool{}
	for _, u := range m.uses {
		if u.role.isCondition() && !seen[u.Parsed] {
			seen[u.Parsed], conditions = true, append(conditions, u.Parsed)
			holder.EntryActions = append(holder.EntryActions, fsm.Branch(u.Parsed.Condition(l.scope), nil, nil))
		}
	}
	sample := fsm.New[int](m.written.Name.Value)
	sample.SetBlackboard(m.keys.sampleBoard())
	l.sample = sample.Agent
	if sample.Add(holder) != nil {
		return l
	}
	if definition, err := sample.Definition(); err == nil {
		l.trees = definition.Conditions
		for i, branch := range definition.States[1].Entry {
			l.roots[conditions[i]] = definition.Actions[branch].Condition
		}
	}
	return l
}

// formula converts a condition whose state_time is that of owner.
func (l *logic) formula(e *document.Expr, owner string) *formula {
	if root, ok := l.roots[e.Parsed]; ok {
		return l.convert(root, owner)
	}
	return unknowable()
}

// definition converts a named condition, once: every use of it gets the same
// answer in one test, even from a roll.
func (l *logic) definition(name string) *formula {
	if l.definitions[name] == nil {
		l.definitions[name] = l.formula(l.named[name], "")
	}
	return l.definitions[name]
}

func unknowable() *formula { return (&variable{span: anyValue}).test(fsm.Equal, 1) }

var shapes = map[fsm.ConditionKind]shape{fsm.AndCondition: allShape, fsm.OrCondition: someShape, fsm.NotCondition: notShape}

func (l *logic) convert(index int, owner string) *formula {
	node := l.trees[index]
	switch {
	case node.Label != "":
		return l.definition(node.Label)
	case node.Kind == fsm.ValueCondition:
		return l.compare(term{text: node.Key, refs: []expr.Reference{{Name: node.Key}}}, node.Comparison, node.Expected, owner)
	case node.Kind == fsm.FuncCondition:
		return l.leaf(node.Text, owner)
	}
	f := joined(shapes[node.Kind])
	for _, child := range node.Children {
		f.parts = append(f.parts, l.convert(child, owner))
	}
	return f
}

// funcLeaves gives the text of each leaf under a node that is more than a
// comparison of a key with a literal.
func (l *logic) funcLeaves(index int) (texts []string) {
	node := l.trees[index]
	if node.Kind == fsm.FuncCondition && node.Label == "" {
		return []string{node.Text}
	}
	for _, child := range node.Children {
		texts = append(texts, l.funcLeaves(child)...)
	}
	return texts
}

// in is the formula for a state being active.
func (l *logic) in(s *state) *formula {
	return joined(allShape, l.innermost.test(fsm.GreaterOrEqual, float64(s.index)), l.innermost.test(fsm.Less, float64(s.end)))
}

func (m *machine) isNeverTrue(f *formula) bool { return f != always && m.solver.impossible(holds(f)) }

func (m *machine) neverTrue() {
	dead := map[string]bool{}
	for _, named := range m.written.Conditions {
		dead[named.Name.Value] = m.isNeverTrue(m.logic.definition(named.Name.Value))
	}
	consequences := map[role]string{
		guardRole: "this transition never fires", branchRole: `its "do" never runs`, definitionRole: "nothing that needs it can happen",
	}
	for _, u := range m.uses {
		// Where a named condition is at fault, its own finding is enough.
		if !u.role.isCondition() || slices.ContainsFunc(u.refs, func(ref expr.Reference) bool { return ref.Kind == expr.Read && dead[ref.Name] }) {
			continue
		}
		if m.isNeverTrue(u.formula) {
			m.report("never-true", u.Pos, u.Subject,
				`no values can make %s true, so %s; check each comparison, and whether an "and" should be "or"`, code(u.Value), consequences[u.role])
		}
	}
}
