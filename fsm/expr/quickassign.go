package expr

import (
	"math"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
)

// harmlessStep is so far below the spacing of the largest numbers that adding
// it to one cannot overflow.
const harmlessStep = 1e280

// quickAssign speeds up an assignment of a number or a boolean.
func (c *compiler) quickAssign(n *syntax.Node, general func(*fsm.Agent)) func(*fsm.Agent) {
	result := n.Args[0]
	if test := c.quickTruth(result); test != nil && result.Type() == syntax.Boolean {
		key := fsm.NewBoolKey(n.Name)
		return func(a *fsm.Agent) {
			truth, isKnown := test.compute(a)
			if _, ok := key.Lookup(a.Blackboard()); !ok || !isKnown || !key.Set(a.Blackboard(), truth) {
				general(a)
			}
		}
	}
	key := fsm.NewNumberKey[float64](n.Name)
	if result.IsLiteral(syntax.Number) {
		x := result.Value.(float64)
		return func(a *fsm.Agent) {
			if _, ok := key.Lookup(a.Blackboard()); !ok || !key.Set(a.Blackboard(), x) {
				general(a)
			}
		}
	}
	if add := c.quickStep(n, general); add != nil {
		return add
	}
	value := c.quick(result)
	if value == nil {
		return general
	}
	compute := value.compute
	return func(a *fsm.Agent) {
		x := compute(a)
		if _, ok := key.Lookup(a.Blackboard()); !ok || !finite(x) || !key.Set(a.Blackboard(), plainZero(x)) {
			general(a)
		}
	}
}

// quickStep speeds up x += step and x -= step. It returns nil for any other assignment.
func (c *compiler) quickStep(n *syntax.Node, general func(*fsm.Agent)) func(*fsm.Agent) {
	sum := n.Args[0]
	if sum.Kind != syntax.Arithmetic || len(sum.Ops) != 1 || !c.isKey(sum.Args[0]) || sum.Args[0].Name != n.Name {
		return nil
	}
	sign, step := signs[sum.Op()], c.quick(sum.Args[1])
	if sign == 0 || step == nil {
		return nil
	}
	key, compute := fsm.NewNumberKey[float64](n.Name), step.compute
	if x, ok := step.constant(); ok && math.Abs(x) < harmlessStep {
		x *= sign
		return func(a *fsm.Agent) {
			if !key.Add(a.Blackboard(), x) {
				general(a)
			}
		}
	}
	return func(a *fsm.Agent) {
		x := sign * compute(a)
		if isHarmless := math.Abs(x) < harmlessStep; !isHarmless || !key.Add(a.Blackboard(), x) {
			general(a)
		}
	}
}

var signs = map[syntax.Op]float64{syntax.Add: 1, syntax.Subtract: -1}
