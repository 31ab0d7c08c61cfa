package fsm

import (
	"errors"
	"fmt"
	"slices"
)

// maxActionDepth keeps the recursion over named actions far from the stack's limit.
const maxActionDepth = 10_000

// Action is something that an agent does. It never changes, so one action can be used
// in many lists.
type Action struct {
	run       func(*Agent)
	facts     Facts
	name      string
	parts     []*Action
	condition *node // set in a branch, whose parts are what runs if it holds
	otherwise []*Action
	depth     int
	err       error
}

// NewAction returns an action that calls run. If name is empty, the func's name is
// used. With a nil func the action is only a label for observers.
func NewAction(name string, run func(*Agent)) *Action {
	if name == "" && run != nil {
		name = funcName(run)
	}
	return &Action{name: name, run: run}
}

// Sequence returns one action that runs its parts in order.
func Sequence(name string, parts ...*Action) *Action {
	return (&Action{name: name, parts: slices.Clone(parts)}).checked()
}

// Branch returns an action that runs then if the condition holds, and
// otherwise if it does not.
func Branch(condition *Condition, then, otherwise []*Action) *Action {
	n := condition.root()
	branch := Action{name: "if " + n.name(), condition: n, parts: slices.Clone(then), otherwise: slices.Clone(otherwise), err: n.err}
	return branch.checked()
}

func (act *Action) checked() *Action {
	parts := slices.Concat(act.parts, act.otherwise)
	if err := checkActions(parts); err != nil {
		act.err = err
		return act
	}
	for _, part := range parts {
		act.depth = max(act.depth, part.depth+1)
	}
	if act.depth > maxActionDepth {
		act.err = fmt.Errorf("the action %q is nested more than %d levels deep", act.name, maxActionDepth)
	}
	return act
}

func checkActions(actions []*Action) error {
	for _, act := range actions {
		if act == nil {
			return errors.New("an action is nil")
		}
		if act.err != nil {
			return act.err
		}
	}
	return nil
}

// WithFacts returns a copy with a description for tools; see [Facts].
func (act *Action) WithFacts(facts Facts) *Action {
	if act == nil {
		return nil
	}
	known := *act
	known.facts = facts
	return &known
}

// Name returns the action's name.
func (act *Action) Name() string { return orZero(act).name }

// Run runs an action that [Agent.GetActions] returned. The agent's next call
// handles any events that it sends.
func (act *Action) Run(a *Agent) error {
	list := []*Action{act}
	if err := checkActions(list); err != nil {
		return err
	}
	if a == nil {
		return errNilAgent
	}
	if err := a.beginStep(); err != nil {
		return err
	}
	a.runPhase(list, RegularPhase, a.current.index())
	err := a.endTurn()
	if a.group != nil && a.group.pendingEvents > 0 {
		for _, other := range a.group.members() {
			other.leaveFastPath()
		}
	}
	a.afterStep(err)
	a.group.dropLeavers()
	return err
}

// Phase says when an action runs.
type Phase uint8

// The phases. The machine's global actions are its regular ones.
const (
	EntryPhase Phase = iota
	RegularPhase
	FixedUpdatePhase
	ExitPhase
	TransitionPhase
)

// site is where the running actions come from, for observers.
type site struct {
	owner int32 // a transition in TransitionPhase, else a state
	depth int16
	phase Phase
}

// runActions runs a list until the step fails or its phase ends.
func (a *Agent) runActions(list []*Action, at site) {
	for _, act := range list {
		if a.halted {
			return
		}
		a.spent.nodes += 1 + act.facts.Cost
		if act.run == nil || a.instrumented || a.spent.nodes > maxNodes {
			a.runInFull(act, at)
		} else {
			act.run(a)
		}
	}
}

func (a *Agent) runInFull(act *Action, at site) {
	if a.collecting {
		a.collected = append(a.collected, act)
		return
	}
	if a.spent.nodes > maxNodes {
		a.Fail(tooManyNodes("action", act.name))
		return
	}
	if a.hooks != nil && a.hooks.Idle != nil && act.condition != nil && a.hooks.Idle(a.place, indexIn(a.program.described().actions, act)) {
		return
	}
	kind, parts, inner := Ran, act.parts, at
	var taken any
	if act.condition == nil {
		inner.depth++
	} else {
		holds := a.evaluate(act.condition)
		kind, taken = Branched, holds
		if !holds {
			parts = act.otherwise
		}
	}
	if a.observers != nil {
		index := indexIn(a.program.described().actions, act)
		a.report(Observation{Kind: kind, Index: index, Text: act.name, Value: taken, Phase: at.phase, Owner: int(at.owner), Depth: int(at.depth)})
	}
	if act.run != nil {
		a.callAction(act)
	}
	a.runActions(parts, inner)
}

func (a *Agent) callAction(act *Action) {
	if a.catchPanics {
		defer a.recoverFrom(act.name)
	}
	act.run(a)
}

// runPhase runs regular, fixed-update or global actions. It reports false if
// one of them changed the state, which ends the phase.
func (a *Agent) runPhase(list []*Action, phase Phase, owner int32) bool {
	a.inPhase = true
	a.runActions(list, site{owner: owner, phase: phase})
	whole := !a.halted
	a.endPhase()
	return whole
}

func (a *Agent) endPhase() { a.inPhase, a.halted = false, a.err != nil }
