package fsm

import (
	"errors"
	"fmt"
	"slices"
)

// Apply makes the change that the observation reports, on its Agent or Board,
// and runs no action. Applying a run's observations in order to a clone or a
// replica repeats that run. Until the agent next steps or is restored, its
// impure funcs are not called: [Agent.Explain] uses their recorded results.
func (o Observation) Apply() error {
	switch {
	case o.Kind == Wrote && o.Board != nil:
		if !o.Board.SetValueLocal(o.Text, o.Value) {
			return fmt.Errorf("blackboard %q has no key %q, or its new value is nil", o.Board.name, o.Text)
		}
		return nil
	case o.Kind == Added && o.Board != nil:
		// The key is there already if a restore took it away, which nothing reports.
		if o.Board.SetValueLocal(o.Text, o.Value) {
			return nil
		}
		return o.Board.AddEntry(o.Text, o.Value)
	case o.Agent == nil || o.Agent.mode != idle:
		return errors.New("an observation needs a board, or an agent that is between steps")
	case o.Kind == Joined:
		g, _ := o.Value.(*Group)
		return g.Add(o.Agent)
	case o.Kind == Left && o.Agent.group != nil && !o.Agent.group.busy:
		o.Agent.group.drop([]*Agent{o.Agent}) // Remove would ask every agent whether it is in a step
		return nil
	case o.Kind == Left:
		return o.Agent.group.Remove(o.Agent)
	}
	if !o.Agent.apply(&o) {
		return fmt.Errorf("machine %q: an observation does not fit its definition or its active state", o.Agent.name)
	}
	return nil
}

func (a *Agent) apply(o *Observation) bool {
	a.leaveFastPath()
	if a.replayed == nil {
		a.replayed = map[*node]bool{}
	}
	duringOffer := o.Kind == Checked || o.Kind == Warned || o.Kind == Tested || o.Kind == Preempted || o.Kind == Dropped
	a.offering = o.Kind == Received || a.offering && duringOffer
	if o.Kind == Updated || o.Kind == FixedUpdated || o.Kind == Received {
		a.emptyQueues() // each event that waited is reported as it is handled
	}
	p := a.program
	switch o.Kind {
	case Updated:
		if uint64(o.Time) > uint64(maxClock-a.clock) {
			return false
		}
		clear(a.replayed)
		a.markUpdated(o.Time)
		a.eventName = ""
		a.takeDue()
	case FixedUpdated:
		a.markFixedUpdated(o.Time)
	case Finished:
		a.inFixed, a.eventName = false, ""
	case Received:
		a.draws++
		a.eventName, a.eventValues = o.Text, o.Values()
	case Settling:
		a.draws++
	case Rejected:
		a.rejected = true
	case Scheduled:
		a.delayed.add(DelayedEvent{o.Text, o.Time, o.Values()})
	case Cancelled:
		a.delayed.remove(o.Text)
	case Emitted:
		a.output = append(a.output, o.Value)
	case Restored:
		status, ok := o.Value.(Status)
		return ok && a.setStatus(status)
	case Checked:
		n := at(p.described().nodes, o.Index)
		if n != nil && !n.facts.Pure {
			a.replayed[n] = o.Value == true
		}
		return n != nil
	case Tested, Timed, Fired:
		t := at(p.transitions, o.Index)
		switch {
		case t == nil || p.nondeterministic:
		case o.Kind == Fired:
			a.markFired(t)
		default:
			a.markTested(t, o.Verdict)
		}
		return t != nil
	case Preempted:
		return at(p.transitions, o.Index) != nil && at(p.transitions, o.Owner) != nil
	case Exited:
		return a.applyExit(o.Index)
	case Entered:
		return a.applyEntry(o.Index)
	case Jumped:
		return at(p.states, o.Index) != nil
	case Ran, Branched:
		owners := len(p.states)
		if o.Phase == TransitionPhase {
			owners = len(p.transitions)
		}
		return o.Index >= -1 && o.Index < len(p.described().Actions) && uint(o.Owner) < uint(owners) && o.Phase <= TransitionPhase && o.Depth >= 0
	}
	return true
}

func at[T any](list []*T, index int) *T {
	if index < 0 || index >= len(list) {
		return nil
	}
	return list[index]
}

func (a *Agent) applyEntry(index int) bool {
	s := at(a.program.states, index)
	if s == nil || s.history != NoHistory || s.depth > 0 && !a.isActive(s.parent) {
		return false
	}
	if i, active := a.placeOf(s); active || !a.program.nondeterministic && a.places[i].active {
		return false
	}
	a.markEntered(s)
	return true
}

func (a *Agent) applyExit(index int) bool {
	s := at(a.program.states, index)
	if s == nil || !a.isActive(s) {
		return false
	}
	inside := a.places[min(int(s.place+1), len(a.places)):min(int(s.placesEnd), len(a.places))]
	if slices.ContainsFunc(inside, func(p place) bool { return p.active }) {
		return false
	}
	a.markExited(s)
	return true
}
