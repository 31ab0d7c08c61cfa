package fsm

// Transitions are tested by small programs, which the compiler writes once for
// a definition. There are two kinds, made of the same instructions:
//
//   - a transition's guard is its condition alone;
//   - a leaf's plan (plan.go) is all that an Update tests, timers included.
//
// Each instruction tests one thing and names the two that can come next.

type opcode uint8

const (
	// These end a program.
	opStay   opcode = iota // nothing fires
	opFire                 // transition fires
	opMove                 // likewise, and that only swaps one leaf for another
	opFail                 // the step has failed
	opSearch               // there was no room for the plan, so the model's own search must decide

	opCompare  // a key with a number or a boolean
	opCall     // a Func
	opEvaluate // any other condition, as a tree
	opReenter  // whether transition, which has NoReenter, has a target that is not active
	opAfter    // whether transition's After timer is over
	opHeld     // starts or goes on with transition's For timer, and tests whether it is over
	opNotHeld  // stops that timer
	opSkipFor  // notes that its condition is still to be read
	opNextLeaf // goes on with the plan of the next region
)

func (op opcode) ends() bool { return op <= opSearch }

// test is a compare-and-jump on a slot. It applies only if the slot has the mark.
type test struct {
	mark         uint16
	bound        float64
	below, above *instruction
}

func (t *test) next(s *slot) *instruction {
	if s.num < t.bound {
		return t.below
	}
	return t.above
}

type instruction struct {
	test
	op opcode
	// place is that of transition's source, or in opNextLeaf of the next region.
	place   int32
	call    func(*Agent) bool
	yes, no *instruction

	// Copies of the next tests, which Update reads without following a pointer.
	ifBelow, ifAbove test

	node       *node
	transition *transition
}

var (
	stayCode   = &instruction{op: opStay}
	failCode   = &instruction{op: opFail}
	searchCode = &instruction{op: opSearch}
)

func (in *instruction) branch(yes bool) *instruction {
	if yes {
		return in.yes
	}
	return in.no
}

// execute runs a program, and returns the instruction that ends it.
func (a *Agent) execute(in *instruction) *instruction {
	for {
		// The commonest instructions come ahead of the switch, whose one jump is hard to predict.
		if in.op == opCall && a.fastPath {
			in = in.branch(in.call(a))
			continue
		}
		// The fast path has no error, and is quicker to ask: a.err lies in another cache line.
		if !a.fastPath && a.err != nil {
			return failCode
		}
		if in.op == opCompare {
			s := a.board.atHome(in.mark)
			if s == nil {
				s = a.board.slotWith(in.mark)
			}
			if s != nil {
				in = in.next(s)
				continue
			}
		}
		if in.op.ends() {
			return in
		}
		switch in.op {
		case opCompare, opCall, opEvaluate:
			in = in.branch(a.evaluate(in.node))
		case opReenter:
			in = in.branch(!a.allActive(in.transition.targets))
		case opAfter:
			in = in.branch(a.clock-a.places[in.place].since >= a.lengthOf(in.transition.after))
		case opHeld:
			in = in.branch(a.hold(in.transition) >= a.lengthOf(in.transition.heldFor))
		case opNotHeld:
			a.release(in.transition)
			in = in.no
		case opSkipFor:
			a.skippedTimer = true
			in = in.no
		case opNextLeaf:
			in = a.leafFrom(in.place).plan.start
		}
	}
}

// compareSlots follows a program for as long as it only compares, which cannot fail.
func (a *Agent) compareSlots(in *instruction) *instruction {
	for in.op == opCompare {
		s := a.board.slotWith(in.mark)
		if s == nil {
			break
		}
		in = in.next(s)
	}
	return in
}

// holdsGuard reads a transition's condition.
func (a *Agent) holdsGuard(t *transition) bool {
	return t.guard == nil || a.execute(t.guard).op == opFire
}

// leafFrom returns the first active leaf at or after a place, of which there must be one.
func (a *Agent) leafFrom(place int32) *state {
	for len(a.places[place].state.children) > 0 {
		place++
	}
	return a.places[place].state
}
