package fsm

import (
	"math"
	"slices"
)

// Shared nodes can make a small condition huge when written out. Beyond these
// sizes a subtree stays a tree, and is walked.
const (
	maxFlattened    = 256
	maxInstructions = 1 << 20
)

// instruction is one compare-and-jump. A jump past the end chooses nothing,
// and a negative one chooses the transition whose place in the list is ^jump.
type instruction struct {
	low, high float64
	yes, no   int32
	key       uint16   // 0 if there is no fast path
	kind      slotKind // the fast path needs a slot of this kind
	inverted  bool     // yes and no are swapped, for NotEqual

	// Off the fast path one of these is tested; with neither, it jumps to yes.
	node       *node
	transition *transition
}

// choice is a list of transitions, of which the first that holds fires.
type choice struct {
	code        []instruction
	transitions []*transition
}

// eventTable finds a state's choice for an event.
type eventTable struct {
	events  []string
	choices []choice
	index   map[string]int // only where a scan would be slower
}

func (e *eventTable) find(event string) *choice {
	if e.index != nil {
		if i, ok := e.index[event]; ok {
			return &e.choices[i]
		}
		return nil
	}
	for i, name := range e.events {
		if name == event {
			return &e.choices[i]
		}
	}
	return nil
}

// flattener writes code back to front, so that each jump's target exists already.
type flattener struct {
	budget int
	code   []instruction
}

const chooseNothing = math.MaxInt32

func (f *flattener) guard(condition *node) []instruction {
	if condition != nil {
		f.condition(condition, ^0, chooseNothing)
	}
	return f.finish()
}

func (f *flattener) choices(transitions []*transition) (polled choice, awaited eventTable) {
	const longestScan = 6
	index := map[string]int{}
	for _, t := range transitions {
		if len(t.events) == 0 {
			polled.transitions = append(polled.transitions, t)
		}
		for _, event := range t.events {
			i, ok := index[event]
			if !ok {
				i, index[event] = len(index), len(index)
				awaited.events, awaited.choices = append(awaited.events, event), append(awaited.choices, choice{})
			}
			awaited.choices[i].transitions = append(awaited.choices[i].transitions, t)
		}
	}
	f.choice(&polled)
	for i := range awaited.choices {
		f.choice(&awaited.choices[i])
	}
	if len(index) > longestScan {
		awaited.index = index
	}
	return polled, awaited
}

func (f *flattener) choice(c *choice) {
	next := int32(chooseNothing)
	for i, t := range slices.Backward(c.transitions) {
		chosen := ^int32(i)
		switch {
		case t.after != nil || t.lasting != nil || t.noReenter:
			next = f.emit(instruction{transition: t, yes: chosen, no: next})
		case t.condition == nil:
			next = f.emit(instruction{yes: chosen})
		default:
			next = f.condition(t.condition, chosen, next)
		}
	}
	c.code = f.finish()
}

// condition writes the code for n and returns where it starts.
func (f *flattener) condition(n *node, yes, no int32) int32 {
	if len(n.children) == 0 || n.size > maxFlattened || f.budget <= 0 {
		return f.emit(leaf(n, yes, no))
	}
	if n.kind == NotCondition {
		return f.condition(n.children[0], no, yes)
	}
	var start int32
	for _, child := range slices.Backward(n.children) {
		if start = f.condition(child, yes, no); n.kind == AndCondition {
			yes = start
		} else {
			no = start
		}
	}
	return start
}

func leaf(n *node, yes, no int32) instruction {
	in := instruction{node: n, yes: yes, no: no}
	finite := n.want.kind == numberSlot && !math.IsInf(n.want.num, 0) && !math.IsNaN(n.want.num)
	if finite || n.want.kind == boolSlot && !n.op.orders() {
		in.key, in.kind = n.key.id, n.want.kind
		in.low, in.high = n.op.interval(n.want.num)
		if in.inverted = n.op == NotEqual; in.inverted {
			in.yes, in.no = no, yes
		}
	}
	return in
}

func (f *flattener) emit(in instruction) int32 {
	f.budget--
	f.code = append(f.code, in)
	return int32(len(f.code) - 1)
}

// finish turns the code round, so that it starts at 0.
func (f *flattener) finish() []instruction {
	code := slices.Clone(f.code)
	f.code = f.code[:0]
	slices.Reverse(code)
	for i := range code {
		for _, jump := range []*int32{&code[i].yes, &code[i].no} {
			if *jump >= 0 && *jump != chooseNothing {
				*jump = int32(len(code)) - 1 - *jump
			}
		}
	}
	return code
}
