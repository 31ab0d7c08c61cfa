package expr

import (
	"math"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// quick is the fast form of an expression over numbers.
type quick struct {
	// compute gives NaN where anything is wrong, such as a key that holds text. The caller
	// then falls back on the general form, which finds the value or reports the error.
	compute func(*fsm.Agent) float64

	// Most of the time goes on calls of compute. The rest says what its users can do without one.

	key *fsm.NumberKey[float64] // set if the expression is just that key
	// table is set if the value is one of two constants, for test being false and true.
	// A constant has no test, and the same value twice.
	table *[2]float64
	test  *quickBool
}

var giveUp = math.NaN()

// A func here that makes a closure is marked noinline if the closure reads a key.
// When Go inlines such a func, it no longer inlines the calls inside the closure.

// quick compiles n as a number, or returns nil if it has no fast form.
func (c *compiler) quick(n *syntax.Node) *quick {
	switch {
	case n.IsLiteral(syntax.Number):
		return quickConstant(n.Value.(float64))
	case c.formula(n) != nil:
		return c.formula(n).quick
	case c.isKey(n):
		return quickKey(n.Name)
	case n.Kind == syntax.BuiltinName && n.Type() == syntax.Number:
		return &quick{compute: c.clock(n.Name)}
	case n.Kind == syntax.Choice:
		return quickChoice(c.quickTruth(n.Args[0]), c.quick(n.Args[1]), c.quick(n.Args[2]))
	case n.Kind != syntax.Negate && n.Kind != syntax.Arithmetic && (n.Kind != syntax.Call || numeric[n.Name] == nil):
		return nil
	case n.IsCall("min", "max") && len(n.Args) > 2:
		return nil
	}
	args := lists.Map(n.Args, c.quick)
	if slices.Contains(args, nil) {
		return nil
	}
	if folded := fold(n, args); folded != nil {
		return folded
	}
	return &quick{compute: quickOperation(n, args)}
}

func quickConstant(x float64) *quick {
	return &quick{compute: func(*fsm.Agent) float64 { return x }, table: &[2]float64{x, x}}
}

func (q *quick) constant() (x float64, ok bool) {
	if q.table == nil || q.test != nil {
		return 0, false
	}
	return q.table[0], true
}

//go:noinline
func quickKey(name string) *quick {
	key := fsm.NewNumberKey[float64](name)
	onBoard := func(a *fsm.Agent) float64 {
		if x, ok := key.Lookup(a.Blackboard()); ok {
			return x
		}
		return giveUp
	}
	field, isField := syntax.EventField(name)
	if !isField {
		return &quick{key: &key, compute: onBoard}
	}
	boxed := fsm.NewKey[any](name)
	return &quick{compute: func(a *fsm.Agent) float64 {
		if x, ok := a.EventValues().LookupNumber(field); ok && !hasKey(a, boxed) {
			return x
		}
		return onBoard(a)
	}}
}

func hasKey(a *fsm.Agent, key fsm.Key[any]) bool {
	_, found := key.Lookup(a.Blackboard())
	return found
}

func quickChoice(test *quickBool, then, otherwise *quick) *quick {
	if test == nil || then == nil || otherwise == nil {
		return nil
	}
	x, thenIsConstant := then.constant()
	y, otherwiseIsConstant := otherwise.constant()
	if thenIsConstant && otherwiseIsConstant {
		return quickTable(test, [2]float64{y, x})
	}
	return &quick{compute: func(a *fsm.Agent) float64 {
		switch truth, ok := test.compute(a); {
		case !ok:
			return giveUp
		case truth:
			return then.compute(a)
		}
		return otherwise.compute(a)
	}}
}

// quickTable looks up its value, since a branch would often be mispredicted.
//
//go:noinline
func quickTable(test *quickBool, table [2]float64) *quick {
	q := &quick{table: &table, test: test}
	if test.key != nil {
		key := *test.key
		q.compute = func(a *fsm.Agent) float64 {
			truth, ok := key.Lookup(a.Blackboard())
			return lookUp(&table, truth, ok)
		}
		return q
	}
	q.compute = func(a *fsm.Agent) float64 {
		truth, ok := test.compute(a)
		return lookUp(&table, truth, ok)
	}
	return q
}

func lookUp(table *[2]float64, truth, ok bool) float64 {
	if !ok {
		return giveUp
	}
	index := 0
	if truth {
		index = 1
	}
	return table[index]
}

// fold works out an operation in advance if its arguments depend on one test at
// most, so that 12 + 4 * (rage ? 2 : 1) becomes rage ? 20 : 16. Otherwise it returns nil.
func fold(n *syntax.Node, args []*quick) *quick {
	var test *quickBool
	for _, arg := range args {
		if arg.table == nil || test != nil && arg.test != nil && arg.test != test {
			return nil
		}
		if arg.test != nil {
			test = arg.test
		}
	}
	var table [2]float64
	for i := range table {
		constants := lists.Map(args, func(arg *quick) *quick { return quickConstant(arg.table[i]) })
		table[i] = quickOperation(n, constants)(nil)
	}
	if test == nil {
		return quickConstant(table[0])
	}
	return quickTable(test, table)
}

func quickOperation(n *syntax.Node, args []*quick) func(*fsm.Agent) float64 {
	switch {
	case n.Kind == syntax.Negate:
		operand := args[0].compute
		return func(a *fsm.Agent) float64 { return -operand(a) }
	case n.Kind == syntax.Call:
		return quickCall(n, args)
	case len(n.Ops) == 1 && n.Ops[0].Op != "%":
		return quickPair(n.Ops[0].Op[0], args[0], args[1])
	}
	return func(a *fsm.Agent) float64 {
		total := args[0].compute(a)
		for i, op := range n.Ops {
			total = checked(arithmetic(op.Op[0], total, args[i+1].compute(a)))
		}
		return total
	}
}

// checked turns infinity into NaN, which later arithmetic cannot hide.
func checked(x float64) float64 {
	if finite(x) {
		return x
	}
	return giveUp
}

//go:noinline
func quickPair(op byte, first, second *quick) func(*fsm.Agent) float64 {
	left, right := first.compute, second.compute
	y, rightIsConstant := second.constant()
	if first.key != nil {
		key := *first.key
		return func(a *fsm.Agent) float64 {
			x, ok := key.Lookup(a.Blackboard())
			if !ok {
				return giveUp
			}
			if rightIsConstant {
				return checked(basicArithmetic(op, x, y))
			}
			return checked(basicArithmetic(op, x, right(a)))
		}
	}
	if rightIsConstant {
		return func(a *fsm.Agent) float64 { return checked(basicArithmetic(op, left(a), y)) }
	}
	if x, ok := first.constant(); ok {
		return func(a *fsm.Agent) float64 { return checked(basicArithmetic(op, x, right(a))) }
	}
	return func(a *fsm.Agent) float64 { return checked(basicArithmetic(op, left(a), right(a))) }
}

func quickCall(n *syntax.Node, args []*quick) func(*fsm.Agent) float64 {
	if limit, isConstant := args[len(args)-1].constant(); isConstant && len(args) == 2 {
		// Go's min and max pass on a NaN.
		first := args[0].compute
		switch n.Name {
		case "min":
			return func(a *fsm.Agent) float64 { return checked(min(first(a), limit)) }
		case "max":
			return func(a *fsm.Agent) float64 { return checked(max(first(a), limit)) }
		}
	}
	f := numeric[n.Name]
	return func(a *fsm.Agent) float64 {
		var x [4]float64
		for i, arg := range args {
			x[i] = arg.compute(a)
			if math.IsNaN(x[i]) {
				return giveUp
			}
		}
		return checked(f(x[0], x[1], x[2], x[3]))
	}
}
