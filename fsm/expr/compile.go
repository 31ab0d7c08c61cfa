package expr

import (
	"cmp"
	"fmt"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
)

// Scope is the context in which an expression is compiled. The zero Scope is ready to use.
type Scope struct {
	// Owner is the state whose state_time is meant, or "" for the innermost active one.
	Owner string
	// Place names the position in the machine, such as "Patrol/update/0". It seeds random and chance,
	// so their numbers survive edits elsewhere.
	Place string
	// Dt is the value of dt before the first Update.
	Dt time.Duration
	// Condition returns the named condition, or nil if the name is a key.
	Condition func(name string) *fsm.Condition
	// Formula returns the formula with that name, or nil.
	Formula func(name string) *Formula
	// Call returns the declared call with that name, or nil.
	Call func(name string) *Call
	// Wrap gives a run-time error its place, from an offset in the expression's text.
	Wrap func(offset int, cause error) error
}

// Eval returns the value of e: a float64, a bool, a string or a []any. A missing
// key is an error. A constant expression needs no agent.
//
// Eval changes nothing. An action has no value, and is an error.
func (e *Expr) Eval(scope Scope, agent *fsm.Agent) (any, error) {
	c := &compiler{Scope: scope, alwaysFill: true}
	n := e.Node
	var v value
	var err error
	switch evaluate := c.kept(n); {
	case agent != nil:
		// Explaining evaluates with no side effects.
		tree := agent.ExplainCondition(fsm.Func(e.Text, func(a *fsm.Agent) bool {
			v, err = evaluate(a)
			return true
		}).WithFacts(fsm.Facts{Pure: true, Cost: c.cost(n)}))
		err = cmp.Or(err, tree.Err)
	case !n.IsConstant() && !n.IsAction():
		err = errorAt(n.Offset, "%s has no value without an agent", clip(n.Text))
	default:
		v, err = evaluate(nil)
	}
	if err != nil {
		return nil, c.place(err)
	}
	return v.boxed(), nil
}

// Timer compiles e as a number of seconds, rounded to the nearest nanosecond.
// It must not be negative or more than 200 years.
func (e *Expr) Timer(scope Scope) *fsm.Timer {
	c := &compiler{Scope: scope}
	n := c.resolve(e.Node)
	delay, facts := c.delay(n), c.facts(n)
	if n.IsConstant() {
		if d, err := delay(nil); err == nil {
			facts.Tree = nil
			return fsm.Duration(d).WithFacts(facts)
		}
	}
	return fsm.TimerFunc(e.Text, func(a *fsm.Agent) time.Duration {
		d, err := delay(a)
		if err != nil {
			a.Fail(c.place(err))
		}
		return d
	}).WithFacts(facts)
}

type compiler struct {
	Scope
	costs      map[*syntax.Node]int // of the bodies of names that the scope lacks
	alwaysFill bool                 // fill in messages although nobody observes the agent
}

// named returns the condition that n names, if it does.
func (c *compiler) named(n *syntax.Node) *fsm.Condition {
	if n.Kind != syntax.Name && n.Kind != syntax.Named || c.Condition == nil {
		return nil
	}
	return c.Condition(n.Name)
}

// resolve gives the named conditions and formulas in a tree their bodies.
func (c *compiler) resolve(n *syntax.Node) *syntax.Node {
	if c.Condition == nil && c.Formula == nil {
		return n
	}
	return syntax.Resolve(n, func(name string) *syntax.Node {
		use := &syntax.Node{Kind: syntax.Name, Name: name}
		if f := c.formula(use); f != nil {
			return f.tree
		}
		named := c.named(use)
		if named == nil {
			return nil
		}
		tree := named.Tree()
		return cmp.Or(tree.Body, tree)
	})
}

func (c *compiler) isKey(n *syntax.Node) bool {
	return n.Kind == syntax.Name && c.named(n) == nil && c.formula(n) == nil
}

// place turns the failure of an evaluation into the error that the user sees.
func (c *compiler) place(err error) error {
	switch own := err.(type) { //nolint:errorlint // A wrapped error has its place already.
	case *missingKey:
		return c.place(errorAt(own.offset, "%v", own))
	case *syntax.Error:
		if c.Wrap != nil {
			return c.Wrap(own.Offset, own)
		}
	}
	return err
}

// facts describes a leaf, a timer or an action to the engine.
func (c *compiler) facts(root *syntax.Node) fsm.Facts {
	facts := fsm.Facts{Text: root.Text, Tree: root, Pure: true, Cost: c.cost(root)}
	seen := map[string]bool{}
	syntax.Walk(root, func(n *syntax.Node) bool {
		if (c.formula(n) != nil || c.isKey(n)) && !seen[n.Name] {
			seen[n.Name] = true
			facts.Reads = append(facts.Reads, n.Name)
		}
		return true
	})
	return facts
}

const maxClock = 2 * 36525 * 24 * time.Hour // 200 years

func (c *compiler) delay(n *syntax.Node) func(*fsm.Agent) (time.Duration, error) {
	seconds := c.typed(n, syntax.Number, "a delay")
	quickly := c.quick(n)
	return func(a *fsm.Agent) (time.Duration, error) {
		if quickly != nil {
			if x := quickly.compute(a); x >= 0 && x <= float64(maxClock/time.Second) {
				return toDuration(x), nil
			}
		}
		v, err := seconds(a)
		switch {
		case err != nil:
			return 0, err
		case v.num < 0:
			return 0, errorAt(n.Offset, "a delay cannot be negative, but %s is %v", clip(n.Text), v)
		case v.num > maxClock.Seconds() || !finite(v.num):
			return 0, errorAt(n.Offset, "a delay of %v seconds is past the limit of 200 years", v)
		}
		return toDuration(v.num), nil
	}
}

// toDuration takes a time that is not negative.
func toDuration(seconds float64) time.Duration {
	whole := int64(seconds)
	// Counting half nanoseconds rounds as math.Round does, and far more quickly.
	halves := int64((seconds - float64(whole)) * 2e9)
	return time.Duration(whole)*time.Second + time.Duration((halves+1)/2)
}

// missingKey is the one failure that makes a leaf false instead of stopping the step.
type missingKey struct {
	name   string
	offset int
}

func (m *missingKey) Error() string {
	if field, ok := syntax.EventField(m.name); ok {
		return fmt.Sprintf("no event with the field %s is being handled", clip(field))
	}
	return fmt.Sprintf("the key %s is missing from the blackboard", clip(m.name))
}

// isMissing avoids errors.As, which would allocate in a steady step.
func isMissing(err error) bool {
	_, ok := err.(*missingKey) //nolint:errorlint // It is never wrapped.
	return ok
}
