package scenarios_test

import (
	"fmt"
	"log"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/scenarios"
)

// A game gives the labels of a scenario their Go funcs, and runs it in its own loop.
func ExampleScenario_Bind() {
	guard, err := scenarios.Parse("guard.yaml", []byte(`
blackboard: {distance: 30}
states:
  Patrol:
    transitions: {to: Chase, when: distance < 10}
  Chase:
    enter: draw sword
`))
	if err != nil {
		log.Fatal(err)
	}
	err = guard.Bind("draw sword", func(a *fsm.Agent) {
		fmt.Println(a.Name(), "draws a sword at", a.Time())
	})
	if err != nil {
		log.Fatal(err)
	}
	world, err := guard.Start()
	if err != nil {
		log.Fatal(err)
	}

	distance := fsm.NewNumberKey[float64]("distance")
	for _, d := range []float64{30, 18, 6} {
		distance.Set(world.Agent("guard").Blackboard(), d)
		if err := world.Frame(guard.Dt, guard.FixedDt); err != nil {
			log.Fatal(err)
		}
	}
	// Output: guard draws a sword at 300ms
}

func ExampleParse_mistake() {
	_, err := scenarios.Parse("guard.yaml", []byte("states:\n  Patrol: {transitions: {to: Chace}}\n  Chase:\n"))
	fmt.Println(err)
	// Output:
	// guard.yaml:2:30: there is no state "Chace"; did you mean "Chase"?
	//   2 |   Patrol: {transitions: {to: Chace}}
	//     |                              ^
}
