package debugger

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/fsmdbg/fsmdbg/tui/internal/run/source"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/source/scenario"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/usage"

	"github.com/fsmdbg/fsmdbg/scenarios"
)

// reporter is what testing's and rapid's T have in common.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t reporter, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatalf("%v", err)
	}
}

func parse(t reporter, text string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("machine.yaml", []byte(text))
	must(t, err)
	return s
}

func start(t reporter, text string) *Debugger {
	t.Helper()
	d, err := New(parse(t, text))
	must(t, err)
	return d
}

// startCapped starts a run that keeps only so many bytes of its past.
func startCapped(t reporter, text string, capacity int) *Debugger {
	t.Helper()
	from, err := scenario.New(source.Scenario{Scenario: parse(t, text)})
	must(t, err)
	d, err := newDebugger(from, capacity)
	must(t, err)
	return d
}

func run(t reporter, d *Debugger, commands string) {
	t.Helper()
	must(t, d.Run(commands, nil))
}

// resume opens a run's script on a fresh run, as a saved run's would be.
func resume(d *Debugger, script string) error { return (&Opened{d, script}).Resume(nil).Finish() }

// answer runs commands, and returns the last output of one type.
func answer[T Output](t reporter, d *Debugger, commands string) T {
	t.Helper()
	var last T
	found := false
	must(t, d.Run(commands, func(o Output) {
		if wanted, ok := o.(T); ok {
			last, found = wanted, true
		}
	}))
	if !found {
		t.Fatalf("%s: there was no %T", commands, last)
	}
	return last
}

func equal[T any](t reporter, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func contains(t reporter, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("%q is not in:\n%s", part, text)
	}
}

// refused checks that commands end in a usage error that says part.
func refused(t reporter, d *Debugger, commands, part string) {
	t.Helper()
	err := d.Run(commands, nil)
	if !usage.Is(err) {
		t.Fatalf("%s: got %v, want a usage error", commands, err)
	}
	contains(t, err.Error(), part)
}

// outward is what a trace also holds at the cursor.
func outward(d *Debugger) string {
	var text strings.Builder
	for _, a := range allAgents(d) {
		fmt.Fprintf(&text, "%s %+v %v %v\n", a.Name(), a.Status(), a.Values(), a.Output())
	}
	return text.String()
}

// snapshot is all there is to see at the cursor, and what it hides for
// later steps: timers, random numbers and the current frame.
func snapshot(d *Debugger) string {
	var text strings.Builder
	fmt.Fprintln(&text, outward(d), d.shown().NextInFrame())
	for i, a := range allAgents(d) {
		fmt.Fprint(&text, a.Accepted(), a.Delta(), a.core().Event(), a.core().Random(1), a.StateTime(""))
		for t := range d.Definition(i).Transitions {
			test := a.Explain(t)
			fmt.Fprint(&text, " ", test.Verdict, test.For)
		}
	}
	return text.String()
}

// snapshotAndInputs adds what is held, which an input changes only after its last step.
func snapshotAndInputs(d *Debugger) string {
	return fmt.Sprint(snapshot(d), d.Held("hold"), d.Held("run"))
}

// moments looks at every moment that is held, and goes back to the one shown.
func snapshots(t reporter, d *Debugger, look func(*Debugger) string) []string {
	t.Helper()
	now := d.Now()
	var all []string
	for step := d.Oldest(); step <= d.End(); step++ {
		run(t, d, fmt.Sprint("seek ", step))
		all = append(all, look(d))
	}
	run(t, d, fmt.Sprint("seek ", now))
	return all
}

func allAgents(d *Debugger) (agents []Agent) {
	for agent := range d.AgentCount() {
		agents = append(agents, d.AgentAt(agent))
	}
	return agents
}
