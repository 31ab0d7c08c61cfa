package debugger

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/trace"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/explain"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/history"
)

// witness keeps each moment as it was when its step was taken.
func witness(d *Debugger) (seen *[]string, emit func(Output)) {
	all := []string{snapshot(d)}
	return &all, func(o Output) {
		if s, ok := o.(Stepped); ok {
			all = append(all, make([]string, max(0, s.Step-len(all)))...) // feed takes steps past a breakpoint unseen
			all = append(all[:s.Step], snapshot(d))
		}
	}
}

func TestSeekingShowsWhatWasSeenLive(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *random, machine string) {
		d := start(t, machine)
		seen, emit := witness(d)
		r.play(t, d, 40, emit)
		// A long stretch puts checkpoints between the steps; a loop may cut it short.
		_ = d.Run("frame 60", emit)
		r.play(t, d, 5, emit)
		equal(t, "the number of moments", d.End()+1, len(*seen))
		for _, step := range r.Perm(len(*seen)) {
			run(t, d, fmt.Sprint("seek ", step))
			if live := (*seen)[step]; live != "" {
				equal(t, fmt.Sprint("step ", step), snapshot(d), live)
			}
			for i, a := range allAgents(d) {
				equal(t, "the indexed state", d.LeavesAt(i, step), a.Leaves())
			}
		}
	})
}

func TestThePreviewIsTheUpdateThatFollows(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *random, machine string) {
		d := start(t, machine)
		for range 40 {
			r.play(t, d, 1, nil)
			p := d.Preview()
			err := d.Run("update", nil)
			equal(t, "the error", fmt.Sprint(err), fmt.Sprint(p.Err))
			if err != nil {
				continue
			}
			var fired, ran []int
			for _, item := range d.Step(d.Now()).Items {
				switch {
				case item.Agent != d.Selected():
				case item.Kind == fsm.Fired:
					fired = append(fired, item.Index)
				case item.Kind == fsm.Ran:
					ran = append(ran, item.Index)
				case item.Kind == fsm.Tested && !d.Definition(item.Agent).Transitions[item.Index].NeedsEvent() && fired == nil && ran == nil && len(p.Transitions) > 0 && !d.Definition(item.Agent).Settle:
					if item.Preempted {
						equal(t, "the verdict of a loser", lists.Find(p.Transitions, func(f explain.Forecast) bool { return f.Transition == item.Index }).Verdict, explain.Outranked)
						continue
					}
					i := slices.IndexFunc(p.Transitions, func(f explain.Forecast) bool { return f.Transition == item.Index })
					equal(t, "the verdict of "+item.Text, explain.VerdictOf(item.Test), p.Transitions[i].Verdict)
					equal(t, "the tree of "+item.Text, item.Test.Tree, p.Transitions[i].Test.Tree)
				}
			}
			equal(t, "fired", fired, p.Fired)
			equal(t, "ran", ran, p.Ran)
			equal(t, "the state", d.Agent().Leaves(), p.Leaves)
		}
	})
}

func TestASavedRunReplaysTheSame(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *random, machine string) {
		d := start(t, machine)
		for range 3 {
			r.play(t, d, 20, nil)
			again := start(t, machine)
			must(t, resume(again, d.Script()))
			equal(t, "the cursor and agent", [2]int{again.Now(), again.Selected()}, [2]int{d.Now(), d.Selected()})
			equal(t, "the moments of\n"+d.Script(), snapshots(t, again, snapshotAndInputs), snapshots(t, d, snapshotAndInputs))
			equal(t, "the breakpoints", breakCommands(again), breakCommands(d))
		}
	})
}

func look(r *random, d *Debugger) {
	d.Preview()
	d.Series()
	d.Slots()
	d.Events()
	d.Script()
	d.Step(r.IntN(d.End() + 1))
	d.Walk(r.IntN(4))
	allAgents(d)
	for range 3 {
		// Even a question that is refused must change nothing.
		_ = d.Run(r.fill("why", "why $S", "why stay", "blame $K", "print random() + $K", "expect chance(0.5)", "breaks", "print 1 / 0", "set x word"), nil)
	}
}

func TestLookingChangesNothing(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *random, machine string) {
		watched, alone := start(t, machine), start(t, machine)
		for range 40 {
			command := r.command()
			look(r, watched)
			equal(t, command, fmt.Sprint(watched.Run(command, nil)), fmt.Sprint(alone.Run(command, nil)))
			watched.Walk(0)
			equal(t, "the state after "+command, snapshot(watched), snapshot(alone))
		}
		equal(t, "the past", snapshots(t, watched, snapshot), snapshots(t, alone, snapshot))
	})
}

func TestFoldsCoverEveryStepOnce(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *random, machine string) {
		d := start(t, machine)
		for range 10 {
			r.play(t, d, 5, nil)
			checkFolds(t, d)
		}
	})
}

func checkFolds(t *testing.T, d *Debugger) {
	t.Helper()
	for last := d.End(); last > d.Oldest(); {
		f := d.FoldAt(last)
		if f.Last != last || f.First > last || f.First <= d.Oldest() || f.Count < 1 || f.Kind == history.Single && f.First != last {
			t.Fatalf("the fold that ends at %d is %+v", last, f)
		}
		eventful := 0
		for ; last >= f.First; last-- {
			equal(t, "a step's fold", d.FoldAt(last), f)
			if isEventful(d, last) {
				eventful++
			}
		}
		if f.Kind == history.Quiet {
			equal(t, "eventful steps in a quiet fold", eventful, 0)
		} else if d.Oldest() == 0 {
			equal(t, "the fold's count", f.Count, eventful)
		}
	}
}

func TestAWalkEndsWhereItsStepDoes(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *random, machine string) {
		d := start(t, machine)
		for range 20 {
			r.play(t, d, 1, nil)
			s, want := d.Step(d.Now()), outward(d)
			if s == nil || len(s.Stops) == 0 || s.Stops[len(s.Stops)-1].End < len(s.Items) {
				continue
			}
			d.Walk(len(s.Stops))
			// A last round of settling, which finds nothing to fire, is no stop but counts as a draw.
			draws := regexp.MustCompile(`Draws:\d+`)
			equal(t, "the last stop", draws.ReplaceAllString(outward(d), ""), draws.ReplaceAllString(want, ""))
		}
	})
}

// The engine's own Frame also stands witness here for the debugger's pacing.
func TestATraceShowsTheSameSteps(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *random, machine string) {
		s, path := parse(t, machine), filepath.Join(t.TempDir(), "run.jsonl")
		group, err := s.Start()
		must(t, err)
		var runners []fsm.Runner
		for _, a := range group.Agents() {
			runners = append(runners, a)
		}
		recorder, err := trace.Create(path, runners...)
		must(t, err)
		d, first := start(t, machine), group.Agents()[0]
		for range 30 {
			event, state := r.fill("$E"), r.fill("$S")
			steps := map[string]func() error{
				"frame":         func() error { return group.Frame(s.Dt, s.FixedDt) },
				"update":        func() error { return group.Update(s.Dt) },
				"send " + event: func() error { return first.Send(event) },
				"goto " + state: func() error { return first.Goto(state) },
			}
			command, before := r.pick("frame", "frame", "update", "send "+event, "goto "+state), d.End()
			if d.Run(command, nil) != nil {
				run(t, d, fmt.Sprint("seek ", before))
				break
			}
			must(t, steps[command]())
		}
		must(t, recorder.Close())
		traced, err := Open(path)
		must(t, err)
		defer traced.Close()
		_, err = traced.Follow(time.Hour)
		must(t, err)
		equal(t, "the moments", snapshots(t, traced.Debugger, outward), snapshots(t, d, outward)[:d.Now()+1])
	})
}

// isEventful says by a step's items what the folds work out from its entries.
func isEventful(d *Debugger, step int) bool {
	kind, items := d.Items(step)
	for item := range items {
		if !slices.Contains([]fsm.ObservationKind{fsm.Updated, fsm.FixedUpdated, fsm.Tested, fsm.Timed, fsm.Settling, fsm.Branched, fsm.Ran, fsm.Wrote}, item.Kind) {
			return true
		}
	}
	return kind > history.FixedStep
}

// A step reads only the breakpoints and rules that it may have changed. This reads them all.
func TestNoStepMissesABreakpointOrARule(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *random, machine string) {
		leaf := func() string {
			return r.fill("$K < $N", "$K >= $N", "flag", `in("$S")`, `not in("$S")`, `word == "up"`, "pace > $N", `previous == "$S"`, "state_time > 0.$N")
		}
		condition := leaf() + r.pick("", " and "+leaf(), " or "+leaf())
		d := start(t, machine+fmt.Sprintf("rules: {one: '%s', two: '%s or %s'}\n", leaf(), leaf(), leaf()))
		run(t, d, "break --all when "+condition)
		parsed, err := expr.Parse(condition)
		must(t, err)
		turnsTrue := func(step int) bool {
			return slices.ContainsFunc(d.live.Alive(), func(agent int) bool {
				compiled := parsed.Condition(d.scope(agent))
				return !d.scratch.MoveTo(step-1).Agent(agent).Holds(compiled) && d.scratch.MoveTo(step).Agent(agent).Holds(compiled)
			})
		}
		for range 60 {
			command, before := r.command(), d.End()
			if regexp.MustCompile(`^(break|watch|clear)`).MatchString(command) || d.Run(command, nil) != nil || d.End() <= before {
				continue
			}
			if step := d.End(); step == d.Now() && d.past.KindAt(step) != history.FixedStep {
				isBroken := func(rule scenarios.AgentRule) bool { return rule.IsBroken(d.latest().Agent(rule.Agent)) }
				equal(t, "the broken rules after "+command, len(d.rules.brokenAt(step)), len(lists.Filter(d.rules.all, isBroken)))
			}
		}
		for step := 1; step <= d.End(); step++ {
			want := turnsTrue(step)
			equal(t, fmt.Sprint("a hit of ", condition, " as step ", step, " was taken"), d.HitIn(step, step), want)
			equal(t, fmt.Sprint("a hit of ", condition, " in the recorded step ", step), d.breakpoints.TestRecorded(step) != nil, want)
		}
	})
}
