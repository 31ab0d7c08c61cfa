package fsm

import "slices"

// plan is what a leaf state does in a step that nobody observes. It is the
// model's answers for that leaf, worked out in advance.
//
// With regions, an Update runs the plans of the active leaves one after another.
// A state around several of them has its transitions in the plan of the first if it
// tests first, and else in that of the last, which gives the model's test order.
type plan struct {
	first      instruction  // a copy of start, which Update reads without following a pointer
	start      *instruction // tests the transitions that wait for no event
	runRegular func(*Agent) // the regular actions of the active states
	hasGlobals bool         // global actions follow those

	reactions   *reaction // in the order that their transitions are tested
	listsEvents bool      // false if reactions does not tell what an event does
}

// reaction is an event that a state waits for, in a linked list.
type reaction struct {
	event  string
	moveTo *state // set if the event fires a simple move for certain
	next   *reaction
}

// Past these, a leaf leaves the work to the general path.
const (
	maxReactions      = 8
	maxRegularActions = 32
	maxPlannedDepth   = 32
)

// planner writes the plans of a program's leaves.
type planner struct {
	*program
	flattener
	runRegions func(*Agent)
}

func (p *program) planLeaves() {
	planner := planner{program: p, flattener: flattener{budget: maxInstructions}}
	if p.parallel {
		planner.runRegions = joinRegionsActions(p.states[1:])
	}
	leaves := slices.DeleteFunc(slices.Clone(p.states[1:]), func(s *state) bool { return len(s.children) > 0 })
	for _, leaf := range leaves {
		planner.planLeaf(leaf)
	}
	// A search cannot take over from a plan that has already tested another region.
	if p.parallel && slices.ContainsFunc(leaves, func(s *state) bool { return s.plan.start == searchCode }) {
		for _, leaf := range leaves {
			leaf.plan = noPlan()
		}
	}
}

func noPlan() plan {
	return plan{first: *searchCode, start: searchCode, runRegular: (*Agent).runRegular}
}

func (p *planner) planLeaf(leaf *state) {
	leaf.plan = noPlan()
	if leaf.depth > maxPlannedDepth || p.nondeterministic {
		return
	}
	tested := p.statesAt(p.rules.TestedFor(int(leaf.id)))
	leaf.plan.start = p.tests(leaf, tested)
	leaf.plan.first, leaf.plan.hasGlobals = *leaf.plan.start, len(p.root().regular) > 0
	if p.parallel {
		leaf.plan.runRegular = p.runRegions
	} else {
		leaf.plan.runRegular = joinRegularActions(leaf)
	}
	if !p.parallel && !p.settles {
		leaf.plan.reactions, leaf.plan.listsEvents = p.reactions(tested)
	}
}

// tests writes the code for a leaf's share of the states' transitions.
func (p *planner) tests(leaf *state, tested []*state) *instruction {
	next, lastIn := stayCode, p.root()
	if region := p.regionBeforeAnother(leaf); region != nil {
		next, lastIn = p.emit(instruction{op: opNextLeaf, place: region.placesEnd}), region
	}
	for _, s := range slices.Backward(tested) {
		isShare := lastIn.contains(s)
		if p.rules.TestsFirst(int(s.id)) {
			isShare = leaf.place-s.place == leaf.depth-s.depth // no other leaf comes before it in s
		}
		for i := len(s.polled) - 1; isShare && i >= 0; i-- {
			if p.budget <= 0 {
				return searchCode
			}
			next = p.transition(leaf, s.polled[i], next)
		}
	}
	return next
}

// regionBeforeAnother returns the nearest region around a leaf that is not the last of its state, or nil.
func (p *program) regionBeforeAnother(leaf *state) *state {
	for s := leaf; s.parent != nil; s = s.parent {
		if s.parent.parallel() && s.placesEnd < s.parent.placesEnd {
			return s
		}
	}
	return nil
}

// transition writes the steps of [Agent.judge] for one transition.
func (p *planner) transition(leaf *state, t *transition, next *instruction) *instruction {
	step := func(op opcode, yes, no *instruction) *instruction {
		return p.emit(instruction{op: op, transition: t, place: t.source.place, yes: yes, no: no})
	}
	skip := next
	if t.heldFor != nil {
		skip = step(opSkipFor, nil, next)
	}
	mayBePassedOver := t.noReenter && t.target != nil && p.rules.Coexist(int(leaf.id), int(t.target.id))
	if mayBePassedOver && len(t.targets) == 1 && t.target.contains(leaf) {
		return skip
	}
	start, otherwise := step(opFire, nil, nil), next
	if leaf.depth == 1 && len(leaf.holds)+len(p.root().holds)+len(p.root().regular) == 0 && p.isSimpleMove(t) {
		start.op = opMove
	}
	if t.heldFor != nil {
		start, otherwise = step(opHeld, start, next), step(opNotHeld, nil, next)
	}
	if t.condition != nil {
		start = p.condition(t.condition, start, otherwise)
	}
	if t.after != nil {
		start = step(opAfter, start, skip)
	}
	if mayBePassedOver {
		start = step(opReenter, start, skip)
	}
	return start
}

// reactions lists the events that some states wait for, unless that takes too long a list.
func (p *program) reactions(tested []*state) (first *reaction, ok bool) {
	count := 0
	for _, s := range slices.Backward(tested) {
		count += len(s.awaited.events)
		if s.matches || count > maxReactions {
			return nil, false
		}
		for i, event := range slices.Backward(s.awaited.events) {
			first = &reaction{event: event, next: first}
			if t := s.awaited.transitions[i][0]; t.condition == nil && !t.waits() && p.isSimpleMove(t) {
				first.moveTo = t.target
			}
		}
	}
	return first, true
}

// joinRegularActions is [Agent.runRegular] for a lone leaf, in an Update that fires nothing.
func joinRegularActions(leaf *state) func(*Agent) {
	var regular []*Action
	for s := leaf; s.depth > 0; s = s.parent {
		if len(regular)+len(s.regular) > maxRegularActions {
			return (*Agent).runRegular
		}
		regular = slices.Concat(s.regular, regular)
	}
	switch {
	case len(regular) == 0:
		return func(*Agent) {}
	case len(regular) == 1 && regular[0].run != nil && regular[0].facts.Cost < negligibleCost:
		return regular[0].run
	}
	return func(a *Agent) { a.runActions(regular, site{}) }
}

// joinRegionsActions is the same for a machine with regions. It looks only where some state has such actions.
func joinRegionsActions(states []*state) func(*Agent) {
	var places []int32
	for _, s := range states {
		if len(s.regular) > 0 {
			places = append(places, s.place)
		}
	}
	slices.Sort(places)
	places = slices.Compact(places)
	return func(a *Agent) {
		for _, i := range places {
			if p := &a.places[i]; p.active {
				a.runActions(p.state.regular, site{})
			}
		}
	}
}

// isSimpleMove reports whether all that firing does is to swap one leaf for a
// sibling, with no action to run and nothing to record.
func (p *program) isSimpleMove(t *transition) bool {
	from, to := t.source, t.target
	if p.parallel || p.settles || to == nil || to.parent != from.parent || len(from.children) > 0 || len(to.children) > 0 {
		return false
	}
	runsActions := len(from.exit)+len(t.actions)+len(to.entry) > 0
	return !runsActions && !to.final && to.history == NoHistory && len(to.holds) == 0
}
