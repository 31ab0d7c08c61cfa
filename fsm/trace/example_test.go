package trace_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/trace"
)

func Example() {
	kettle := fsm.New[string]("kettle")
	err := kettle.Add(
		&fsm.State[string]{ID: "Heating", Transitions: []*fsm.Transition[string]{{Target: "Boiled", After: fsm.Duration(time.Minute)}}},
		&fsm.State[string]{ID: "Boiled"},
	)
	if err != nil {
		log.Fatal(err)
	}

	// To write a file instead, call trace.Create("kettle.jsonl", kettle).
	var file bytes.Buffer
	recorder, err := trace.Record(&file, kettle)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(kettle.SetCurrentState("Heating"), kettle.Update(time.Minute), recorder.Close()); err != nil {
		log.Fatal(err)
	}

	reader, err := trace.NewReader(&file)
	for err == nil {
		var step []fsm.Observation
		step, err = reader.Next()
		for _, o := range step {
			if o.Kind == fsm.Fired {
				fmt.Printf("line %d: %s\n", reader.Line(), o.Text)
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
	// Output: line 3: Heating -> Boiled
}
