// Package search finds runs that make something happen, and proves that none does.
//
// It first asks package bounds, which settles much without listing states. For
// the rest it steps the real engine on a copy of the agents, and tries every
// move that the user or the game can make (game.go).
//
// Two snapshots count as one state if they have the same key. The key holds all
// that can affect a transition, an event, a goto, a failure or a question, which
// relevance.go works out from the expressions' trees. Every proof by search rests
// on that. These are the passes over the states (explore.go):
//
//  1. A quick one moves only after something has fired. It gives a first answer.
//  2. A thorough one moves on any frame, fewest moves first, and takes each chance
//     both ways. Only it proves anything.
//  3. If that leaves a question open, others use the real random numbers and
//     short waits, to find a run or a shorter one.
//  4. A tour follows the diagram, and so gets far in few steps. A large machine has one first.
package search

import (
	"cmp"
	"errors"
	"iter"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/model"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios"
)

// DefaultBudget is how many states a search may visit.
const DefaultBudget = 1_000_000

// Options are what the user may choose.
type Options struct {
	// Events allows every awaited event as a move, and Vary makes sensors of those keys.
	Events bool
	Vary   []string
	// Budget is a number of states; 0 stands for DefaultBudget.
	Budget int
	// FromStart sets out from the beginning of the scenario, wherever the run is.
	FromStart bool
}

// Start is where a search sets out from.
type Start struct {
	Scenario *scenarios.Scenario
	// Group is copied, and never changed.
	Group  *fsm.Group
	Frames model.Frames
	// Selected is the agent that is selected before a run's commands, and after.
	Selected int
	// Inputs are the presses to try, and Held says which of the scenario's inputs are down.
	Inputs []*Input
	Held   []bool
	// LeftOut has a reason for each input that is a move, but cannot be followed.
	LeftOut []string
}

// beginning gives the same start, but with the agents as the scenario makes them.
func (s Start) beginning() (*Start, error) {
	var err error
	s.Group, err = s.Scenario.Start()
	s.Frames, s.Held = model.Frames{}, make([]bool, len(s.Held))
	return &s, err
}

// Search is a search under way. It must be advanced to its end, or closed.
type Search struct {
	start   *Start
	options Options
	outline *outline
	targets []*target
	// allowed names the moves that the proofs allow for.
	allowed []string

	// seeksFailures keeps the search going until every step that can fail has been found.
	seeksFailures bool
	failures      []*target
	failureDoubt  string

	// visited counts the states of all passes, up to about maxVisited, and states those of the largest.
	visited, maxVisited, states int
	resume                      func() (struct{}, bool)
	stop                        func()
	// pause lets the caller of Advance have its turn, and reports whether to go on.
	pause func() bool
}

// Find starts a search for the fewest moves that make a condition true or fire a transition.
func Find(start *Start, options Options, question Question) (*Search, error) {
	s, err := newSearch(start, options, []Question{question})
	if err != nil {
		return nil, err
	}
	s.targets[0].wantsFewest = true
	s.begin()
	return s, nil
}

// Verify starts a search that tries to break each rule and goal, to find a deadlock,
// to reach each state and transition, and to make a step fail.
func Verify(start *Start, options Options) (*Search, error) {
	s, err := newSearch(start, options, everyQuestion(start))
	if err != nil {
		return nil, err
	}
	s.seeksFailures = true
	for _, t := range s.targets {
		t.wantsFewest = t.Kind == Rule
	}
	s.begin()
	return s, nil
}

func everyQuestion(start *Start) (questions []Question) {
	for _, rule := range start.Scenario.CompileRules() {
		questions = append(questions, Question{Kind: Rule, Agent: rule.Agent, Name: rule.Name, Condition: rule.Condition, rule: &rule})
	}
	for _, goal := range start.Scenario.CompileGoals() {
		questions = append(questions, Question{Kind: Goal, Agent: goal.Agent, Name: goal.Name, Condition: goal.Condition})
	}
	questions = append(questions, Question{Kind: Deadlock})
	for agent, a := range start.Group.Agents() {
		def, _ := a.Definition() // an agent in a group has been checked
		for i, state := range def.States {
			if i > 0 && state.History == fsm.NoHistory {
				questions = append(questions, Question{Kind: State, Agent: agent, Name: state.Name, Index: i})
			}
		}
		for i, t := range def.Transitions {
			questions = append(questions, Question{Kind: Transition, Agent: agent, Name: t.Name, Index: i})
		}
	}
	return questions
}

func newSearch(start *Start, options Options, questions []Question) (*Search, error) {
	if options.Budget < 0 {
		return nil, errors.New("the budget must be a number of states, from 1 up")
	}
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	var err error
	if options.FromStart {
		start, err = start.beginning()
		if err != nil {
			return nil, err
		}
	}
	s := &Search{start: start, options: options, maxVisited: options.Budget, targets: lists.Map(questions, newTarget)}
	s.outline, err = newOutline(start, s.targets)
	if err != nil {
		return nil, err
	}
	return s, s.outline.checkVaried(options.Vary)
}

// begin makes the search a coroutine, so that its loops can be plain ones.
func (s *Search) begin() {
	s.resume, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		goesOn := true
		s.pause = func() bool {
			goesOn = goesOn && yield(struct{}{})
			return goesOn
		}
		s.solve()
	})
}

// Advance searches for about a millisecond, and reports whether that was all.
func (s *Search) Advance() (done bool) {
	_, more := s.resume()
	return !more
}

// Close ends the search where it is.
func (s *Search) Close() { s.stop() }

// Progress gives the work done so far, in states, and the most that there will
// be unless the search has to begin again with other moves or for one rule.
func (s *Search) Progress() (done, total int) { return s.visited, s.maxVisited }

// States counts the different states that the search has listed.
func (s *Search) States() int { return s.states }
