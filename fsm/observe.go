package fsm

import (
	"slices"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// ObservationKind says what an [Observation] reports. More may be added.
type ObservationKind uint8

// The kinds of observation, with the fields that each one sets.
const (
	// Began and Finished enclose an agent's step; a group's step has a pair
	// for each agent. Failed comes before Finished, with the error as Text.
	Began ObservationKind = iota
	Finished
	Failed

	Updated      // the clock has advanced by Time, and nothing is tested yet
	FixedUpdated // Time is its dt
	Sent         // the event Text came from the program or another agent
	Jumped       // the program chose the state Index; 0 is no state
	Restored     // Value is the agent's new [Status]

	// In Sent, Received and Scheduled, Value is the [Values] of an event that has any.
	Received  // the event Text is about to be tested
	Dropped   // nothing took the event Text
	Rejected  // nothing took the symbol Text
	Scheduled // the event Text is due at Time

	Checked // the func of condition Index returned Value
	Tested  // transition Index got its Verdict
	Fired   // transition Index is about to be taken, with any that fire beside it
	Exited  // state Index has run its exit actions and is left
	Entered // state Index is active, and about to run its entry actions

	Ran      // action Index is about to run; also sets Phase, Owner and Depth
	Branched // like Ran, for a branch whose condition gave Value

	Wrote   // the key Text of Board changed from Old to Value
	Added   // Board has the new key Text, with Value
	Emitted // Value joined the output
	Logged  // Text
	Warned  // Text

	// Timed says that the For timer of transition Index has started, with the Verdict
	// [Holding], or stopped, with [NotMet], when its condition was read only for that
	// timer. The transition was not tested.
	Timed
	// Preempted says that transition Index was tested and [Ready], but does not
	// fire, since it conflicts with transition Owner, which does.
	Preempted
	// Settling says that a machine which settles is about to test the
	// transitions that wait for no event.
	Settling
	// Cancelled says that the delayed events with the name Text are removed.
	Cancelled
	// Joined says that the agent has been added to the [*Group] in Value, and
	// Left that it has been removed. They come from [Group.Observe], traces and reloads.
	Joined
	Left
	// Called says that an action asks the game to do Text, with the [Values] in Value.
	Called
	// Reloaded says that the scenario Text has changed. Later in the same step the
	// agent and its whole group are reported as Left, and then as Joined.
	Reloaded
)

// Observation is one thing that happened. In order, observations account for
// every change to an agent and its boards; see [Observation.Apply].
type Observation struct {
	Kind    ObservationKind
	Verdict Verdict
	Phase   Phase
	// Agent is nil for Wrote and Added, which set Board instead.
	Agent *Agent
	Board *Blackboard
	// Index is a place in one of the lists of the agent's [Definition], and
	// Text is then that part's name. State 0 is the machine itself. An action
	// from outside the definition has the index -1.
	Index int
	// Owner is the index of the state that an action belongs to, or in
	// [TransitionPhase] of the transition. Depth counts the sequences around it.
	Owner, Depth int
	Text         string
	Value, Old   any
	Time         time.Duration
}

// Observe calls see for everything that happens to the agent and the boards
// that it can see, until stop is called. See may look at the agent, and must
// not step it.
func (a *Agent) Observe(see func(Observation)) (stop func()) { return Observe(see, a) }

// Observe is [Agent.Observe] for several agents. A board that they share
// reports each change once.
func Observe(see func(Observation), agents ...*Agent) (stop func()) {
	o := NewObserver(see, nil)
	for _, a := range agents {
		o.Add(a)
	}
	return o.Stop
}

// Observe is [Observe] for the agents that the group has at any time. It also
// reports those that join and leave.
func (g *Group) Observe(see func(Observation)) (stop func()) {
	g, o := orZero(g), NewObserver(see, nil)
	for _, a := range g.members() {
		o.Add(a)
	}
	if see != nil {
		g.observers = append(slices.Clip(g.observers), o)
	}
	return func() {
		g.observers = without(g.observers, o)
		o.Stop()
	}
}

// without returns a copy, since the list may be in use. It returns nil if nothing is left.
func without(observers []*Observer, o *Observer) []*Observer {
	return lists.Filter(observers, func(other *Observer) bool { return other != o })
}

func notify(observers []*Observer, what Observation) {
	for _, o := range observers {
		o.see(what)
	}
}

func (a *Agent) report(what Observation) {
	what.Agent = a
	notify(a.observers, what)
}
