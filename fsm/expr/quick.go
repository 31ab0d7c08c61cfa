package expr

import (
	"cmp"
	"math"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// quick is the fast form of an expression over numbers. It gives NaN where
// anything is amiss, such as a key that holds text; the caller then falls back
// on the general form, which finds the value or words the error.
type quick func(*fsm.Agent) float64

var giveUp = math.NaN()

// quick compiles n, or returns nil if it has no fast form.
func (c *compiler) quick(n *node) quick {
	switch {
	case n.is(Number):
		x := n.literal.num
		return func(*fsm.Agent) float64 { return x }
	case c.isKey(n):
		key := fsm.NewNumberKey[float64](n.name)
		return func(a *fsm.Agent) float64 {
			if x, ok := key.Lookup(a.Blackboard()); ok {
				return x
			}
			return giveUp
		}
	case n.form == builtinForm && readOnly[n.name] == Number:
		return c.clock(n.name)
	case n.form != negateForm && n.form != chainForm && (n.form != callForm || formulas[n.name] == nil):
		return nil
	}
	args := make([]quick, len(n.args))
	for i, arg := range n.args {
		if args[i] = c.quick(arg); args[i] == nil {
			return nil
		}
	}
	switch n.form {
	case negateForm:
		return func(a *fsm.Agent) float64 { return -args[0](a) }
	case chainForm:
		return quickChain(n.ops, args)
	}
	return quickCall(n, args)
}

// checked turns infinity into NaN, which later arithmetic cannot hide.
func checked(x float64) float64 {
	if finite(x) {
		return x
	}
	return giveUp
}

func quickChain(ops []operator, args []quick) quick {
	if x, y := args[0], args[1]; len(ops) == 1 {
		switch ops[0].symbol {
		case "+":
			return func(a *fsm.Agent) float64 { return checked(x(a) + y(a)) }
		case "-":
			return func(a *fsm.Agent) float64 { return checked(x(a) - y(a)) }
		case "*":
			return func(a *fsm.Agent) float64 { return checked(x(a) * y(a)) }
		}
	}
	return func(a *fsm.Agent) float64 {
		total := args[0](a)
		for i, op := range ops {
			total = checked(arithmetic(op.symbol[0], total, args[i+1](a)))
		}
		return total
	}
}

func quickCall(n *node, args []quick) quick {
	if signatures[n.name].most == many && len(args) > 2 {
		return nil
	}
	f := formulas[n.name]
	return func(a *fsm.Agent) float64 {
		var x [4]float64
		for i, arg := range args {
			if x[i] = arg(a); math.IsNaN(x[i]) {
				return giveUp
			}
		}
		return checked(f(x[0], x[1], x[2], x[3]))
	}
}

// quickTest speeds up a comparison of numbers.
func (c *compiler) quickTest(n *node, general func(*fsm.Agent) bool) func(*fsm.Agent) bool {
	if n.form != compareForm || n.ops[0].symbol == "in" {
		return general
	}
	left, right, holds := c.quick(n.args[0]), c.quick(n.args[1]), comparisons[n.ops[0].symbol].holds
	if left == nil || right == nil {
		return general
	}
	return func(a *fsm.Agent) bool {
		x, y := left(a), right(a)
		if math.IsNaN(x) || math.IsNaN(y) {
			return general(a)
		}
		return holds.admit(cmp.Compare(x, y))
	}
}

// harmlessStep is so far below the spacing of the largest numbers that adding
// it to one cannot overflow.
const harmlessStep = 1e280

// quickAssign speeds up an assignment of a number or of a boolean literal.
func (c *compiler) quickAssign(n *node, general func(*fsm.Agent)) func(*fsm.Agent) {
	result := n.args[0]
	if result.is(Boolean) {
		key, truth := fsm.NewBoolKey(n.name), result.literal.truth()
		return func(a *fsm.Agent) {
			if _, ok := key.Lookup(a.Blackboard()); !ok || !key.Set(a.Blackboard(), truth) {
				general(a)
			}
		}
	}
	key := fsm.NewNumberKey[float64](n.name)
	if result.is(Number) {
		x := result.literal.num
		return func(a *fsm.Agent) {
			if _, ok := key.Lookup(a.Blackboard()); !ok || !key.Set(a.Blackboard(), x) {
				general(a)
			}
		}
	}
	if step, ok := c.constantStep(n); ok {
		return func(a *fsm.Agent) {
			if !key.Add(a.Blackboard(), step) {
				general(a)
			}
		}
	}
	compute := c.quick(result)
	if compute == nil {
		return general
	}
	return func(a *fsm.Agent) {
		x := compute(a)
		if _, ok := key.Lookup(a.Blackboard()); !ok || !finite(x) || !key.Set(a.Blackboard(), plainZero(x)) {
			general(a)
		}
	}
}

// constantStep recognises x += 1 and x -= 1.
func (c *compiler) constantStep(n *node) (float64, bool) {
	sum := n.args[0]
	if sum.form != chainForm || len(sum.ops) != 1 || !c.isKey(sum.args[0]) || sum.args[0].name != n.name || !sum.args[1].is(Number) {
		return 0, false
	}
	op := sum.ops[0].symbol
	step := arithmetic(op[0], 0, sum.args[1].literal.num)
	return step, (op == "+" || op == "-") && math.Abs(step) < harmlessStep
}
