package search

import (
	"bytes"
	"errors"
	"math"
	"slices"
)

const (
	// turnsPerState ties the work that a pass may do to its budget.
	turnsPerState = 24
	// bytesPerState does so for its memory, from the default budget up. The
	// garbage collector may double it.
	bytesPerState = 200
	// stateOverhead and entryOverhead are what the tables add to a key and to a packed snapshot.
	stateOverhead, entryOverhead = 56, 64
	checksPerTurn                = 64
	conditionsPerTurn            = 4
	turnsPerPause                = 2000
)

// edge is the index of a move, or if it is negative, a number of frames.
type edge int32

// node says how a state was first reached. The start is node 0.
type node struct {
	parent int32
	edge   edge
	// isForced is set if the path forces random numbers that the real engine may not
	// draw, and isWide if it has a wide move.
	isForced, isWide bool
}

// entry is a state whose successors are still to be tried.
type entry struct {
	packed        []byte
	node          int32
	moves, waited int32 // waited counts the frames since the last move
	// needsFrame is clear if a frame is known to change nothing.
	needsFrame bool
}

func (from entry) movesAfter(e edge) int {
	if e < 0 {
		return int(from.moves)
	}
	return int(from.moves) + 1
}

// pass is one walk over the states.
type pass struct {
	*Search
	*world
	*trail
	game    *game
	targets []*target
	// tested are the targets that have to be read after each step, and open counts those still sought.
	tested []*target
	open   int

	// improvable are the targets that have a run from an earlier pass. No open target is reached in fewer moves than ruledOut.
	improvable []*target
	ruledOut   int

	isThorough, hasAllMoves, seeksFailures bool
	// isRepeatable is set if no random number or rounding matters, so that a state's key decides all.
	isRepeatable bool
	// isChanged is set if the world may differ from the marked one.
	isChanged  bool
	keysRandom bool  // snapshots differ if their random numbers will
	maxWait    int32 // the most frames between two moves; 0 is no limit

	// commuting is by move. Tried has the moves that have worked from the state in hand, and firing those that fired something.
	commuting     []moveSet
	tried, firing moveSet
	skips         []skip // by node

	seen *keySet
	// expanded counts the nodes, from the first, from which every step has been tried.
	expanded int
	choices  choices
	graph    *graph
	// unreportedFailure tells of a step that failed with forced random numbers or an undeclared sensor.
	unreportedFailure string
	growth            *growth

	maxStates, bytes, nextPause int
	// stopped says why the pass could not go on.
	stopped         string
	scratch, before []byte
	offers          *offers
}

// newPass makes a pass that may use so many hundredths of the budget.
func (x *exploration) newPass(targets []*target, share int) *pass {
	budget := x.options.Budget
	p := &pass{
		Search: x.Search, world: x.newWorld(x.relevance, targets), trail: &trail{moves: x.moves, search: x.Search},
		game: x.game, targets: targets, open: len(targets),
		maxStates: max(1, budget/100*share+budget%100*share/100), seen: newKeySet(), offers: newOffers(x.moves, x.outline.defs),
		isRepeatable: !x.relevance.usesRandom() && len(x.relevance.cooldowns) == 0,
	}
	for _, t := range targets {
		t.open = true
		if t.run != nil {
			p.improvable = append(p.improvable, t)
		}
		if t.Kind == Truth || t.Kind == Rule || t.test != nil {
			p.tested = append(p.tested, t)
		}
	}
	return p
}

// first adds the start. A question may be answered there already, but rules are not read.
func (p *pass) first() []entry {
	for _, t := range p.targets {
		isMet := t.Kind == State && p.probe.Active(t.Agent, t.Index) || t.Kind != Rule && slices.Contains(p.tested, t) && p.isMet(t)
		if isMet && !p.choices.isForced {
			t.run = p.runToNode(0)
			p.close(t)
		}
	}
	p.choices = choices{}
	p.scratch = p.key(p.scratch[:0], p.keysRandom)
	p.seen.add(p.scratch)
	return p.addNode(entry{}, -1, len(p.scratch), nil)
}

func (p *pass) isMet(t *target) bool {
	if t.test != nil {
		return t.test(p)
	}
	return p.meets(t)
}

func (p *pass) close(t *target) {
	t.open = false
	t.atLeast = max(t.atLeast, p.ruledOut)
	p.open--
}

// goesOn reports whether a target is still open and some budget is left. It also
// yields to the caller of Advance at intervals.
func (p *pass) goesOn() bool {
	switch {
	case p.stopped != "" || p.open == 0 && !p.seeksFailures:
		return false
	case len(p.nodes) > p.maxStates || p.turns/turnsPerState > max(p.maxStates, turnsPerPause):
		p.stopped = "the budget ran out"
	case p.turns < p.nextPause:
	case p.bytes+p.probe.Bytes()+p.graph.bytes() > p.maxBytes():
		p.stopped = "the memory for the budget ran out"
	case p.pause():
		p.nextPause = p.turns + turnsPerPause
	default:
		p.stopped = "the search was stopped"
	}
	return p.stopped == ""
}

func (p *pass) maxBytes() int {
	return min(max(p.options.Budget, DefaultBudget), math.MaxInt/bytesPerState) * bytesPerState
}

func (p *pass) tryMoves(from entry, into []entry) []entry {
	p.unpack(from.packed)
	// Even a dropped event has the rules read, which they were not at the start.
	offered := p.offers.choose(p.world, from.node == 0)
	p.turns += len(p.moves) / checksPerTurn
	p.mark()
	p.isChanged = false
	var skip skip
	if p.commuting != nil {
		skip = p.skips[from.node]
	}
	p.tried, p.firing = skip.moves, skip.firing
	if skip.firing != 0 && p.graph != nil {
		p.graph.noteFiring(from.node)
	}
	for _, e := range offered {
		if skip.moves&setOf(e) == 0 {
			into = p.try(from, e, into)
		}
	}
	return into
}

// tryFrame is like try, for one frame.
func (p *pass) tryFrame(from entry, into []entry) []entry {
	p.unpack(from.packed)
	if p.forcesRandom() {
		p.mark()
	}
	p.isChanged = false
	return p.try(from, -1, into)
}

func (p *pass) forcesRandom() bool { return p.hooks.Random != nil || p.hooks.Decide != nil }

// try takes a move or one frame from the marked state, once for each outcome of its random numbers.
func (p *pass) try(from entry, e edge, into []entry) []entry {
	for again := true; again && p.goesOn(); again = p.choices.next() {
		if p.isChanged {
			p.rewind(from.packed)
		}
		err := p.take(e)
		if e >= 0 && err == nil {
			p.tried |= setOf(e)
			if p.moved {
				p.firing |= setOf(e)
			}
		}
		p.isChanged = err != nil || !p.wasDropped(from, e)
		if !p.isChanged || err != nil && e >= 0 && p.isRefusal(err, &p.moves[e]) {
			continue
		}
		to := failedStep
		if err == nil {
			into, to = p.arrive(from, e, into)
		} else {
			p.noteFailure(from, e, err)
		}
		if p.graph != nil {
			p.graph.addOutcome(p, to)
		}
		if p.choices.overrun {
			p.stopped = "one step has too many chances to try them all"
		}
	}
	if p.graph != nil && p.stopped == "" {
		p.graph.addStep(from.node, e >= 0 && p.moves[e].sensor != nil && p.moves[e].sensor.undeclared)
	}
	return into
}

// take makes a move, or runs one frame.
func (p *pass) take(e edge) error {
	if e < 0 {
		return p.frame()
	}
	return p.perform(&p.moves[e].order)
}

// wasDropped reports whether a move was an event that nothing took, and so changed nothing that matters.
func (p *pass) wasDropped(from entry, e edge) bool {
	return e >= 0 && !p.moved && p.moves[e].takers != nil && !p.moves[e].settles && from.node > 0 && p.isRepeatable
}

// arrive notes what a step has reached, and appends its snapshot to a list unless its
// state has been seen. It also gives the state's node.
func (p *pass) arrive(from entry, e edge, into []entry) ([]entry, int32) {
	p.scratch = p.key(p.scratch[:0], p.keysRandom)
	index, isNew := p.seen.add(p.scratch)
	keySize := len(p.scratch)
	// The conditions have been read in every state that was seen but the first.
	p.judge(from, e, isNew || index == 0 || !p.isRepeatable)
	if isNew {
		into = p.addNode(from, e, keySize, into)
	}
	return into, index
}

// isRefusal reports whether an error says only that a move cannot be made here.
func (p *pass) isRefusal(err error, m *move) bool {
	return errors.Is(err, errOutOfRange) || m.isGuess && (m.sensor != nil || errors.Is(err, errNoValues))
}

// addNode appends the world's snapshot to a list, as that of the state that was seen last.
func (p *pass) addNode(from entry, e edge, keySize int, into []entry) []entry {
	index := int32(len(p.nodes))
	p.bytes += 2*keySize + stateOverhead
	p.scratch = p.pack(p.scratch[:0])
	p.bytes += len(p.scratch) + entryOverhead
	next := entry{packed: bytes.Clone(p.scratch), node: index, moves: from.moves, waited: from.waited + 1, needsFrame: index == 0 || p.framesMatter()}
	reached := node{parent: from.node, edge: e}
	if index > 0 {
		reached.isForced, reached.isWide = !p.isReal(from), p.nodes[from.node].isWide
	}
	if e >= 0 {
		next.moves, next.waited = from.moves+1, 0
		reached.isWide = reached.isWide || p.moves[e].isWide
	}
	if p.commuting != nil {
		p.skips = append(withRoom(p.skips, 1), p.skipAfter(from, e))
	}
	p.nodes = append(withRoom(p.nodes, 1), reached)
	p.visited++
	if !p.keysRandom {
		p.states = max(p.states, p.seen.count)
	}
	p.growth.sample(len(p.nodes))
	if p.graph != nil {
		p.graph.addNode(p)
	}
	return append(withRoom(into, 1), next)
}

func (p *pass) release(e *entry) {
	p.bytes -= len(e.packed) + entryOverhead
	e.packed = nil
}
