package expr

import (
	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
)

// Formula is a named expression that others can use through their [Scope]. It acts as
// if its text were written in their place, in parentheses.
type Formula struct {
	// Formula is for [fsm.Machine.AddFormulas], so that tools can show its value.
	*fsm.Formula
	compiler   *compiler
	tree       *syntax.Node
	eval       eval
	quick      *quick     // may be nil
	quickTruth *quickBool // likewise
	cost       int
}

// maxCost is far past the engine's limit for one step. Formulas that use each
// other can multiply without limit, and their cost stops growing here.
const maxCost = 1 << 28

// Formula compiles e as the formula with that name.
func (e *Expr) Formula(name string, scope Scope) *Formula {
	c := &compiler{Scope: scope}
	n := c.resolve(e.Node)
	facts := c.facts(n)
	f := &Formula{compiler: c, tree: n, eval: c.eval(n), quick: c.quick(n), quickTruth: c.quickTruth(n), cost: facts.Cost}
	f.Formula = fsm.NewFormula(name, func(a *fsm.Agent) any {
		v, err := f.eval(a)
		if err != nil {
			a.Fail(c.place(err))
		}
		return v.boxed()
	}).WithFacts(facts)
	return f
}

// formula returns the formula that n names, if it does.
func (c *compiler) formula(n *syntax.Node) *Formula {
	if n.Kind != syntax.Name && n.Kind != syntax.Named || c.Formula == nil {
		return nil
	}
	return c.Formula(n.Name)
}

// readAt compiles one use of the formula.
func (f *Formula) readAt(use *syntax.Node) eval {
	return func(a *fsm.Agent) (value, error) {
		v, err := f.eval(a)
		if err == nil {
			return v, nil
		}
		if missing, ok := err.(*missingKey); ok { //nolint:errorlint // It is never wrapped.
			return v, &missingKey{missing.name, use.Offset}
		}
		return v, f.compiler.place(err)
	}
}

// cost counts the nodes that one evaluation may visit. It leaves out those of a
// named condition, which the engine counts as it goes.
func (c *compiler) cost(n *syntax.Node) int {
	total := 1
	if f := c.formula(n); f != nil {
		total += f.cost
	} else if n.Kind == syntax.Named && c.named(n) == nil {
		total += c.costOfBody(n.Body)
	}
	for _, arg := range n.Args {
		total = min(total+c.cost(arg), maxCost)
	}
	return min(total, maxCost)
}

func (c *compiler) costOfBody(body *syntax.Node) int {
	if c.costs == nil {
		c.costs = map[*syntax.Node]int{}
	}
	if c.costs[body] == 0 {
		c.costs[body] = c.cost(body)
	}
	return c.costs[body]
}
