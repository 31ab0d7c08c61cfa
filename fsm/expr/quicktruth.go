package expr

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// quickBool is [quick] for a boolean.
type quickBool struct {
	// compute gives up by not being ok.
	compute func(*fsm.Agent) (truth, ok bool)
	key     *fsm.BoolKey // set if the expression is just that key
}

// quickTruth compiles n as a boolean, or returns nil if it has no fast form.
func (c *compiler) quickTruth(n *syntax.Node) *quickBool {
	switch {
	case n.IsLiteral(syntax.Boolean):
		truth := n.Value.(bool)
		return &quickBool{compute: func(*fsm.Agent) (bool, bool) { return truth, true }}
	case c.formula(n) != nil:
		return c.formula(n).quickTruth
	case c.isKey(n):
		key := fsm.NewBoolKey(n.Name)
		return &quickBool{key: &key, compute: func(a *fsm.Agent) (bool, bool) { return key.Lookup(a.Blackboard()) }}
	case n.Kind == syntax.Compare && n.Op() != syntax.In:
		return quickCompare(n.Op(), c.quick(n.Args[0]), c.quick(n.Args[1]))
	case n.Kind != syntax.Not && n.Kind != syntax.And && n.Kind != syntax.Or:
		return nil
	}
	operands := lists.Map(n.Args, c.quickTruth)
	if slices.Contains(operands, nil) {
		return nil
	}
	if n.Kind == syntax.Not {
		return &quickBool{compute: func(a *fsm.Agent) (bool, bool) {
			truth, ok := operands[0].compute(a)
			return !truth, ok
		}}
	}
	decisive := n.Kind == syntax.Or
	return &quickBool{compute: func(a *fsm.Agent) (bool, bool) {
		for _, operand := range operands {
			if truth, ok := operand.compute(a); !ok || truth == decisive {
				return truth, ok
			}
		}
		return !decisive, true
	}}
}

//go:noinline
func quickCompare(op syntax.Op, first, second *quick) *quickBool {
	if first == nil || second == nil {
		return nil
	}
	holds, left, right := comparisons[op].holds, first.compute, second.compute
	if first.key == nil {
		return &quickBool{compute: func(a *fsm.Agent) (bool, bool) { return compareNumbers(holds, left(a), right(a)) }}
	}
	key := *first.key
	return &quickBool{compute: func(a *fsm.Agent) (bool, bool) {
		x, ok := key.Lookup(a.Blackboard())
		if !ok {
			return false, false
		}
		return compareNumbers(holds, x, right(a))
	}}
}

// compareNumbers has no branch, which would often be mispredicted.
func compareNumbers(holds outcomes, x, y float64) (truth, ok bool) {
	var order outcomes
	if x < y {
		order = below
	}
	if x == y {
		order = same
	}
	if x > y {
		order = above
	}
	return holds&order != 0, order != 0
}

// quickTest speeds up a leaf of a condition.
func (c *compiler) quickTest(n *syntax.Node, general func(*fsm.Agent) bool) func(*fsm.Agent) bool {
	test := c.quickTruth(n)
	if test == nil {
		return general
	}
	compute := test.compute
	return func(a *fsm.Agent) bool {
		if truth, ok := compute(a); ok {
			return truth
		}
		return general(a)
	}
}
