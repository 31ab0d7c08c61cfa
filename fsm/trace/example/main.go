// Example is a tiny game that records itself. Start it, then follow it from
// another terminal:
//
//	go run ./fsm/trace/example
//	fsmdbg game.jsonl
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/trace"
)

const dt = 100 * time.Millisecond

var (
	hp       = fsm.NewNumberKey[int]("hp")
	distance = fsm.NewNumberKey[float64]("distance")
)

func heal(a *fsm.Agent) { hp.Set(a.Blackboard(), min(hp.Get(a.Blackboard())+2, 100)) }

func trade(a *fsm.Agent) { hp.Add(a.Blackboard(), -3) }

func newGuard() (*fsm.Machine[string], error) {
	type (
		state       = fsm.State[string]
		transitions = []*fsm.Transition[string]
	)
	near, far := fsm.Value("distance", fsm.Less, 10), fsm.Value("distance", fsm.Greater, 14)
	rest := []*fsm.Action{fsm.NewAction("heal", heal)}
	guard := fsm.New[string]("guard")
	return guard, errors.Join(
		guard.Blackboard().AddEntry("hp", 100),
		guard.Blackboard().AddEntry("distance", 20.0),
		guard.Add(
			&state{ID: "Patrol", RegularActions: rest, Transitions: transitions{
				{Target: "Chase", Condition: fsm.And(near, fsm.Value("hp", fsm.Greater, 50))},
			}},
			&state{ID: "Chase", Transitions: transitions{
				{Target: "Attack", Condition: fsm.Value("distance", fsm.Less, 4)},
				{Target: "Patrol", Condition: far},
			}},
			&state{ID: "Attack", RegularActions: []*fsm.Action{fsm.NewAction("trade blows", trade)}, Transitions: transitions{
				{Target: "Flee", Condition: fsm.Value("hp", fsm.Less, 40)},
				{Target: "Chase", Condition: fsm.Not(near)},
			}},
			&state{ID: "Flee", RegularActions: rest, Transitions: transitions{
				{Target: "Patrol", Condition: far, For: fsm.Duration(time.Second)},
			}},
		),
		guard.SetInitialState("Patrol"),
	)
}

func frame(guard *fsm.Machine[string]) error {
	// The player walks up to the guard and away again.
	distance.Set(guard.Blackboard(), math.Round(110+90*math.Cos(guard.Time().Seconds()/2))/10)
	return guard.Update(dt)
}

func play(path string, length time.Duration) (err error) {
	guard, err := newGuard()
	if err != nil {
		return err
	}
	recorder, err := trace.Create(path, guard)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, recorder.Close()) }()

	fmt.Printf("Playing for %v. In another terminal, run: fsmdbg %s\n", length, path)
	for frames := time.Tick(dt); guard.Time() < length; <-frames {
		if err := frame(guard); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	path := flag.String("o", "game.jsonl", "the trace to write")
	length := flag.Duration("for", 2*time.Minute, "how long to play")
	flag.Parse()
	if err := play(*path, *length); err != nil {
		log.Fatal(err)
	}
}
