package screen

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/search"
	"github.com/fsmdbg/fsmdbg/tui/internal/draw/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/report"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/source"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/menu"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
)

// verdicts are the answers of the latest verify, kept so that a user can look at one run after another.
type verdicts struct {
	scenario *scenarios.Scenario
	// selected is the agent that the runs' commands take to be selected.
	selected int
	menu     *menu.Menu
}

func canSearch(s *screen, _ pane.Subject) bool { return s.d.Can(source.Search) == nil }

// verify searches from the start of the scenario, and lists the answers.
func (s *screen) verify(pane.Subject) {
	if v := s.verdicts; v.scenario == s.d.Scenario() && v.selected == s.d.Selected() {
		s.menu = v.menu
		return
	}
	result, err := s.d.Verify(search.Options{FromStart: true})
	if err != nil {
		s.fail(err)
		return
	}
	s.begin(task{
		runFor: func(length time.Duration) (done bool) {
			for began := time.Now(); !done && time.Since(began) < length; {
				done = result.Advance()
			}
			return done
		},
		progress: func() (string, int, int) {
			done, total := result.Progress()
			return "verify", done, total
		},
		finish: func() {
			s.menu = s.verdictMenu(result)
			s.verdicts = verdicts{s.d.Scenario(), s.d.Selected(), s.menu}
		},
		cancel: result.Close,
	})
}

// verdictMenu lists the faults first, and last the states and transitions that were reached.
func (s *screen) verdictMenu(result *search.Search) *menu.Menu {
	answers := result.Answers()
	slices.SortStableFunc(answers, func(a, b search.Answer) int { return cmp.Compare(concernOf(b), concernOf(a)) })
	m := &menu.Menu{Title: "Verify", Footer: strings.Join(report.VerifySummary(result), " ")}
	for i, a := range answers {
		item := menu.Item{
			Shown: report.ResultOf(a), ShownStyle: concernStyles[concernOf(a)], Label: report.SubjectOf(s.d.Debugger, a),
			StartsGroup: i > 0 && report.IsAsExpected(a) && !report.IsAsExpected(answers[i-1]),
			Detail:      func() string { return detailOf(a, result) },
			Do:          func() { s.menu = m }, // there is no run to load
		}
		if a.Run != nil {
			item.Do = func() { s.loadRun(a) }
		}
		m.Items = append(m.Items, item)
	}
	return m
}

func detailOf(a search.Answer, result *search.Search) string {
	if a.Run == nil {
		return cmp.Or(report.NoteOn(a), describeProof(a)+" "+result.Allowed())
	}
	run := report.DescribeRun(a)
	return strings.TrimSpace(strings.ToUpper(run[:1]) + run[1:] + ". " + a.Run.Advice())
}

func describeProof(a search.Answer) string {
	switch {
	case len(a.Ranges) > 0:
		return "Proved by bounds: " + strings.Join(a.Ranges, "; ") + "."
	case a.ByBounds:
		return "Proved by bounds."
	}
	return "Proved by a search of every state."
}

// concern says how much an answer asks for attention.
type concern uint8

const (
	expected concern = iota
	proved
	doubtful
	suspicious
	faulty
)

var concernStyles = [...]paint.Style{expected: paint.Good, proved: paint.GoodBold, doubtful: paint.Hot, suspicious: paint.HotBold, faulty: paint.BadBold}

func concernOf(a search.Answer) concern {
	switch {
	case a.IsFault():
		return faulty
	case report.IsAsExpected(a):
		return expected
	case a.Run == nil && !a.Proved:
		return doubtful
	case a.Run != nil, a.Kind == search.State, a.Kind == search.Transition:
		return suspicious // a deadlock, or a part that is never reached
	}
	return proved
}

// loadRun replaces the run with an answer's, from the start.
func (s *screen) loadRun(a search.Answer) {
	if s.d.Oldest() > 0 {
		s.Say("The start of this run has been dropped. Open the scenario again to load an answer.")
		return
	}
	commands := strings.Join(append([]string{"reset"}, a.Run.Commands()...), "\n")
	s.start(s.d.Start(commands, s.showOutput).PastRules(), func(err error) {
		if err != nil {
			s.fail(err)
			return
		}
		s.Note(report.ResultOf(a) + " " + report.SubjectOf(s.d.Debugger, a) + ", " + report.DescribeRun(a) + ". For the other answers, press m V.")
	})
}
