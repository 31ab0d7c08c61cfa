package search

import (
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// The shares of the budget, in hundredths. Each short wait has one share.
const (
	quickShare    = 15
	thoroughShare = 61
	shortShare    = 8
)

// maxUntoured is the most questions that are taken up without a tour first.
// The other passes find shorter runs, but in a large machine they take long to.
const maxUntoured = 100

// shortWaits gives the most frames between two moves, for each of the last passes.
var shortWaits = []int32{3000, 100, 10}

// exploration is the passes that share one game, and one idea of what matters.
type exploration struct {
	*Search
	game      *game
	relevance *relevance
	moves     []move
}

func (s *Search) newExploration(g *game, r *relevance) *exploration {
	s.maxVisited = s.visited + s.options.Budget
	return &exploration{s, g, r, g.moves(r)}
}

// explore runs the passes. It reports whether it had all the moves and its states
// ran out, or it had no need of that.
func (s *Search) explore(g *game, r *relevance, targets []*target) (complete bool) {
	x := s.newExploration(g, r)
	seeksFailures := s.seeksFailures && r.mayFail
	present := func() []*target {
		return lists.Filter(unsettled(targets), func(t *target) bool { return !t.isAboutTheFuture() })
	}
	doubts, share := g.doubts(r), thoroughShare+quickShare
	if len(s.targets) > maxUntoured {
		x.tour(lists.Filter(present(), func(t *target) bool { return t.Kind == State || t.Kind == Transition }))
	}
	x.tryFewerMoves(present)
	if r.drifts { // then the thorough pass may never get beyond waiting
		x.newPass(present(), quickShare).quick()
		share = thoroughShare
	}

	finite := false
	if r.spread == "" {
		if len(doubts) > 0 {
			share = quickShare // it can only find runs
		}
		p := x.newPass(unsettled(targets), share)
		p.seeksFailures, p.hasAllMoves = seeksFailures, len(doubts) == 0
		finite = p.thorough() || p.stopped == ""
		doubts = append(doubts, p.doubts()...)
		seeksFailures = seeksFailures && (!finite || p.unreportedFailure != "" && len(s.failures) == 0)
	}

	if !finite && r.drifts || r.usesRandom() || len(r.cooldowns) > 0 {
		for _, frames := range shortWaits {
			p := x.newPass(present(), shortShare)
			p.seeksFailures, p.keysRandom, p.maxWait = seeksFailures, r.usesRandom(), frames
			p.byMoves()
		}
	}
	if !finite {
		x.tour(present())
	}
	complete = finite && len(g.doubts(r)) == 0
	if s.seeksFailures {
		s.failureDoubt = textual.List(doubts, "and")
		if !r.mayFail && len(g.blanketDoubts) == 0 || finite && len(doubts) == 0 {
			s.seeksFailures, s.failureDoubt = false, ""
		}
	}
	for _, t := range targets {
		switch {
		case len(doubts) > 0:
			t.doubt = textual.List(doubts, "and")
		case r.usesRandom() && (t.doubt == "" || !t.isAboutTheFuture()):
			t.doubt = "other random numbers would give a run that those of this seed did not"
		case t.doubt == "" || !t.isAboutTheFuture():
			t.doubt = "it depends on how a difference of two times is rounded"
		}
	}
	return complete
}

// tryFewerMoves makes quick passes with only some of the moves. Guessed values
// and lone steps are so many that a pass with all of them would not get far.
func (x *exploration) tryFewerMoves(open func() []*target) {
	all := x.moves
	isGuessed := func(m move) bool { return m.sensor != nil && x.relevance.sensors[m.sensor.cell].isInexact }
	guessed := slices.Compact(lists.Map(lists.Filter(all, isGuessed), func(m move) *sensor { return m.sensor }))
	if len(guessed) < 2 && !slices.ContainsFunc(all, move.isLoneStep) {
		return
	}
	try := func(share int, also *sensor) {
		x.moves = lists.Filter(all, func(m move) bool { return !m.isLoneStep() && (!isGuessed(m) || m.sensor == also) })
		if targets := lists.Filter(open(), func(t *target) bool { return t.run == nil }); len(targets) > 0 {
			x.newPass(targets, share).quick()
		}
	}
	if !x.game.isWide || slices.ContainsFunc(all, func(m move) bool { return m.sensor != nil && m.isWide && !isGuessed(m) }) {
		try(quickShare, nil)
	}
	for _, s := range guessed[:min(len(guessed), 2*quickShare)] {
		try(max(2*quickShare/len(guessed), 1), s)
	}
	x.moves = all
}

// quick tries moves only where a wait has ended, and counts a wait like a move.
func (p *pass) quick() {
	for queue := p.first(); len(queue) > 0 && p.goesOn(); queue = queue[1:] {
		from := queue[0]
		queue = p.tryMoves(from, queue)
		if frames, ok := p.waitForChange(from); ok {
			queue, _ = p.arrive(from, frames, queue)
		}
		p.release(&queue[0])
	}
}

// waitForChange runs frames until something fires, or nothing more can change. It
// gives them as an edge, unless a step has failed or the pass is over.
func (p *pass) waitForChange(from entry) (frames edge, ok bool) {
	const maxFrames = 200
	p.unpack(from.packed)
	for frames = -1; p.goesOn(); frames-- {
		p.before = p.key(p.before[:0], false)
		if err := p.frame(); err != nil {
			p.noteFailure(from, frames, err)
			break
		}
		p.scratch = p.key(p.scratch[:0], false)
		if p.moved || frames == -maxFrames || !p.relevance.usesRandom() && slices.Equal(p.before, p.scratch) {
			return frames, true
		}
		p.judge(from, frames, true)
	}
	return 0, false
}

// thorough is like byMoves, but skips no move. It reports whether the states ran out.
func (p *pass) thorough() bool {
	p.isThorough, p.growth = true, newGrowth(p.world)
	if p.relevance.chance {
		p.hooks.Random, p.hooks.Idle = p.choices.random, p.idleTest()
	}
	p.allowForRounding(&p.choices)
	p.graph, p.commuting = p.newGraph(), p.commutingMoves()
	ranOut := p.byMoves()
	for _, t := range p.targets {
		if t.open && !t.isAboutTheFuture() {
			t.atLeast = max(t.atLeast, p.ruledOut)
		}
		t.never = ranOut && t.open && t.run == nil && t.passedState == "" && !t.isAboutTheFuture() && p.mayProve()
	}
	if p.graph != nil {
		p.answerFromGraph(ranOut)
	}
	return ranOut
}

// byMoves visits all that frames lead to before it makes one move more. It
// reports whether the states ran out.
func (p *pass) byMoves() bool {
	for level, moves := p.first(), 0; len(level) > 0; moves++ {
		for i := 0; i < len(level) && p.goesOn(); i++ {
			if (p.maxWait == 0 || level[i].waited < p.maxWait) && level[i].needsFrame {
				level = p.tryFrame(level[i], level)
			}
		}
		if !p.goesOn() {
			return false
		}
		p.ruleOut(moves)
		var next []entry
		for i := 0; i < len(level) && p.goesOn(); i++ {
			next = p.tryMoves(level[i], next)
			p.release(&level[i])
			if p.stopped == "" {
				p.expanded++
			}
		}
		level = next
		if !p.goesOn() {
			return false
		}
	}
	return true
}

// ruleOut notes that the open targets are not reached in so many moves.
func (p *pass) ruleOut(moves int) {
	// It takes no list of the moves to know what happens without any.
	if p.mayProve() || moves == 0 && p.isThorough && len(p.game.blanketDoubts)+len(p.game.untranslated) == 0 {
		p.ruledOut = moves + 1
	}
	p.turns += len(p.improvable) / checksPerTurn
	p.improvable = slices.DeleteFunc(p.improvable, func(t *target) bool {
		if t.open && !t.improvedBy(moves+1) {
			p.close(t)
		}
		return !t.open
	})
}

func (p *pass) mayProve() bool {
	return p.hasAllMoves && p.unreportedFailure == "" && len(p.failures) == 0
}

// doubts says why a thorough pass could not prove its results.
func (p *pass) doubts() (doubts []string) {
	if len(p.failures) > 0 {
		doubts = append(doubts, fmt.Sprintf("a step can fail (%s)", textual.FirstLine(p.failures[0].Name)))
	} else if p.unreportedFailure != "" {
		doubts = append(doubts, p.unreportedFailure)
	}
	if p.stopped != "" && p.hasAllMoves {
		doubts = append(doubts, p.stopped+p.growth.describe())
	}
	return doubts
}
