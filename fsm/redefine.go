package fsm

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/redefine"
)

func init() {
	redefine.SetOrigin = func(agent, origin any) { agent.(*Agent).program.description.Origin = origin.(*Origin) }
	redefine.RemoveKeys = func(board any, keys []string) { board.(*Blackboard).removeKeys(keys) }
	redefine.Prepare = prepareRedefinitions
}

func (b *Blackboard) removeKeys(keys []string) {
	if len(keys) == 0 {
		return
	}
	kept := NewBlackboard(b.name)
	for _, key := range b.Keys() {
		if value, _ := b.GetValueLocal(key); !slices.Contains(keys, key) {
			_ = kept.AddEntry(key, value) // the keys differ, and no value is nil
		}
	}
	b.setSlots(kept.index, kept.slots)
}

// redefinition is an agent with its status on another machine.
type redefinition struct {
	agent, template *Agent
	status          Status
}

func prepareRedefinitions(moves []redefine.Move) (commit func(redefine.Edits), err error) {
	agents := withGroupMates(lists.Map(moves, func(move redefine.Move) *Agent { return move.Agent.(*Agent) }))
	if slices.ContainsFunc(agents, func(a *Agent) bool { return a.mode != idle || a.group != nil && a.group.busy }) {
		return nil, errors.New("a scenario cannot be reloaded inside a step")
	}
	var all []redefinition
	for _, move := range moves {
		a, template := move.Agent.(*Agent), move.Template.(*Agent)
		status, err := a.statusOn(template, move.Renamed)
		if err != nil {
			return nil, fmt.Errorf("the agent %q does not fit the file: %w", a.name, err)
		}
		all = append(all, redefinition{a, template, status})
	}
	return func(edits redefine.Edits) { commitRedefinitions(all, agents, edits) }, nil
}

// commitRedefinitions is one step to observers, in which the agents leave and then
// join again. So nothing that they know of an agent ever has two definitions.
func commitRedefinitions(all []redefinition, agents []*Agent, edits redefine.Edits) {
	observers := lists.Map(agents, func(a *Agent) []*Observer { return a.observers })
	for _, a := range agents {
		a.report(Observation{Kind: Began})
	}
	for _, r := range all {
		r.agent.report(Observation{Kind: Reloaded, Text: edits.File})
	}
	edits.Write()
	for i, a := range agents {
		a.report(Observation{Kind: Left})
		for _, o := range observers[i] {
			o.Remove(a)
		}
	}
	for _, r := range all {
		r.agent.redefine(r.template, r.status)
	}
	edits.Rearrange()
	for i, a := range agents {
		for _, o := range observers[i] {
			o.Add(a)
		}
		a.report(Observation{Kind: Joined, Value: a.group})
	}
	for _, a := range agents {
		a.report(Observation{Kind: Finished})
	}
}

// withGroupMates lists whole groups, since observers take agents to step in the order that they joined.
func withGroupMates(agents []*Agent) (all []*Agent) {
	listed := map[*Group]bool{}
	for _, a := range agents {
		if a.group == nil {
			all = append(all, a)
		} else if !listed[a.group] {
			listed[a.group] = true
			all = append(all, a.group.members()...)
		}
	}
	return all
}

// redefine resets the agent, so that nothing worked out from the old machine is left in it.
func (a *Agent) redefine(template *Agent, status Status) {
	old := *a
	*a = Agent{name: old.name, board: old.board, group: old.group, place: old.place, inbox: old.inbox, lineage: old.lineage, owner: old.owner}
	a.load(template.program, nil)
	a.setStatus(status) // statusOn has tried it
	a.CatchPanics(old.catchPanics)
	template.machine.adopt(a)
}

// statusOn finds by name what the agent remembers, in the template's machine. It tolerates
// more changes than a saved game does, since whoever edits the file is watching: a timer goes
// on when its condition changes, and a lost history is forgotten.
func (a *Agent) statusOn(template *Agent, renamed map[string]string) (Status, error) {
	p, before := template.program, a.Status()
	nameOf := func(index int) string {
		name := savedName(a.program.states[index])
		if changed, ok := renamed[name]; ok {
			return changed
		}
		return name
	}
	status := before
	status.Initial, status.Previous, status.History = int(template.initial.index()), int(p.byName[nameOf(before.Previous)].index()), nil
	saved := savedAgent{Time: before.Time}
	for _, active := range before.Active {
		saved.Active = append(saved.Active, savedState{nameOf(active.State), active.Since})
	}
	var err error
	status.Active, err = saved.fitActive(p)
	if err != nil {
		return status, err
	}
	for _, remembered := range before.History {
		saved.History = []savedHistory{{nameOf(remembered.State), lists.Map(remembered.Inside, nameOf)}}
		if history, err := saved.fitHistory(p); err == nil {
			status.History = append(status.History, history...)
		}
	}
	status.Holding = map[int]time.Duration{}
	for _, active := range before.Active {
		for from, to := range pairTimers(a.program.states[active.State], p.savedState(nameOf(active.State))) {
			if since, counting := before.Holding[int(from.id)]; counting {
				status.Holding[int(to.id)] = since
			}
		}
	}
	if err := (&Agent{program: p}).setEvents(status); err != nil {
		return status, fmt.Errorf("an event is waiting, and %w", err)
	}
	if !(&Agent{program: p}).setStatus(status) {
		return status, errors.New("its states do not fit together")
	}
	return status, nil
}

// pairTimers matches the For transitions of a state with those of its new version:
// by name and condition, and those that are left over by one of the two, in order.
func pairTimers(old, changed *state) map[*transition]*transition {
	pairs, free := map[*transition]*transition{}, slices.Clone(changed.holds)
	sameName := func(a, b *transition) bool { return a.name == b.name }
	sameCondition := func(a, b *transition) bool { return conditionOf(a) == conditionOf(b) }
	sameBoth := func(a, b *transition) bool { return sameName(a, b) && sameCondition(a, b) }
	for _, alike := range []func(a, b *transition) bool{sameBoth, sameName, sameCondition} {
		for _, from := range old.holds {
			if pairs[from] != nil {
				continue
			}
			if i := slices.IndexFunc(free, func(to *transition) bool { return alike(from, to) }); i >= 0 {
				pairs[from] = free[i]
				free = slices.Delete(free, i, i+1)
			}
		}
	}
	return pairs
}
