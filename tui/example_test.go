package tui_test

import (
	"log"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui"
)

func ExampleRun() {
	door := fsm.New[string]("door")
	err := door.Add(
		&fsm.State[string]{ID: "Shut", Transitions: []*fsm.Transition[string]{{Target: "Open", Events: []string{"push"}}}},
		&fsm.State[string]{ID: "Open", Transitions: []*fsm.Transition[string]{{Target: "Shut", Events: []string{"pull"}}}},
	)
	if err == nil {
		err = door.SetInitialState("Shut")
	}
	if err == nil {
		err = tui.Run(door)
	}
	if err != nil {
		log.Fatal(err)
	}
}
