package debugger

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/source"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/usage"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/search"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/explain"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// FindResult is how find ended.
type FindResult string

// The results of find.
const (
	WayFound   FindResult = "found"
	NoWay      FindResult = "none"
	WayUnknown FindResult = "unknown"
)

// Found ends find. Any commands have been run by then.
type Found struct {
	Result   FindResult
	Moves    int
	Shortest bool
	Commands []string
	// Allowed names the moves that the answer is about.
	Allowed  []string
	Sentence string
}

func (Found) isOutput() {}

func (j *Job) find(args string) error {
	d := j.d
	options, args, err := findOptions(args)
	if err != nil {
		return err
	}
	start, err := d.searchStart(options)
	if err != nil {
		return err
	}
	question, err := d.findQuestion(args)
	if err != nil {
		return err
	}
	s, err := search.Find(start, options, question)
	if err != nil {
		return usage.Errorf("%s", err)
	}
	var taking *Job // runs the moves, once they are found
	var found Found
	j.cleanup = func() {
		s.Close()
		if taking != nil {
			taking.Cancel()
			d.SelectAgent(question.Agent)
		}
	}
	j.repeat(0, func() (done bool, err error) {
		if taking == nil {
			done = s.Advance()
			j.turns, j.total = s.Progress()
			if done {
				found = foundBy(s)
				found.Sentence += d.unreadable(question, found.Result)
				taking = d.StartConfined(strings.Join(found.Commands, "\n"), j.emit).PastRules()
				taking.nesting = j.nesting
			}
			return false, nil
		}
		done, err = taking.advance()
		if done && err == nil {
			j.emit(found)
		}
		return done, err
	})
	return nil
}

func findOptions(args string) (options search.Options, rest string, err error) {
	for {
		flag, after := script.Word(args)
		if !strings.HasPrefix(args, "--") || strings.EqualFold(flag, "--fire") {
			return options, args, nil
		}
		flag, value, joined := strings.Cut(flag, "=")
		flag = strings.ToLower(flag)
		if !joined && flag != "--events" {
			value, after = script.Word(after)
		}
		args = after
		switch flag {
		case "--events":
			options.Events = true
		case "--vary":
			options.Vary = append(options.Vary, value)
		case "--budget":
			options.Budget, err = strconv.Atoi(value)
			if err != nil || options.Budget < 1 {
				return options, "", usage.Errorf("--budget needs a number of states, such as 5000000, but has %q", value)
			}
		default:
			return options, "", usage.CheckName("flag", flag, []string{"--events", "--vary", "--budget", "--fire"})
		}
	}
}

func (d *Debugger) findQuestion(args string) (search.Question, error) {
	question := search.Question{Kind: search.Truth, Agent: d.selected, Name: args}
	if args == "" {
		return question, usage.Errorf(`find needs something to make true, such as: find in("State")`)
	}
	if typed, fires := script.CutFlag(args, "--fire"); fires {
		def := d.Definition(d.selected)
		names := structure.TransitionNames(def)
		question.Kind, question.Name = search.Transition, structure.TransitionName(def, script.Unquote(typed))
		question.Index = slices.Index(names, question.Name)
		return question, usage.CheckName("transition", question.Name, names)
	}
	e, err := d.parse(args, d.atCursor(), d.selected)
	if err != nil {
		return question, err
	}
	if value, err := d.evaluate(args); err == nil && values.TypeName(value) != values.TypeName(true) {
		return question, usage.Errorf("find needs a condition, but %s is %s", args, values.TypeName(value))
	}
	question.Condition = e.Condition(d.scope(d.selected))
	return question, nil
}

func foundBy(s *search.Search) Found {
	answer := s.Answers()[0]
	aim := "make " + answer.Name + " true"
	if answer.Kind == search.Transition {
		aim = "fire " + answer.Name
	}
	found := Found{Result: NoWay, Commands: []string{}, Allowed: answer.Allowed}
	switch run := answer.Run; {
	case run != nil:
		found.Result, found.Moves, found.Shortest, found.Commands = WayFound, run.Moves, answer.Proved, run.Commands()
		found.Sentence = describeRun(answer)
	case len(answer.Ranges) > 0:
		found.Sentence = fmt.Sprintf("There is no way to %s: the ranges of the values rule it out (%s). %s", aim, strings.Join(answer.Ranges, "; "), s.Allowed())
	case answer.ByBounds:
		found.Sentence = fmt.Sprintf("There is no way to %s: the transitions and the ranges of the values rule it out. %s", aim, s.Allowed())
	case answer.Proved:
		found.Sentence = fmt.Sprintf("There is no way to %s: every state was searched. %s", aim, s.Allowed())
	default:
		found.Result = WayUnknown
		found.Sentence = fmt.Sprintf("No way to %s was found in %s, but there may be one: %s. %s", aim, textual.Count(s.States(), "state"), answer.Doubt, s.Allowed())
	}
	return found
}

func describeRun(answer search.Answer) (sentence string) {
	run := answer.Run
	length, commands := textual.Count(run.Moves, "move"), strings.Join(run.Commands(), "; ")
	switch {
	case len(run.Commands()) == 0:
		return answer.Name + " is true already."
	case run.Moves == 0:
		sentence = "Found a way that needs no move: " + commands
	case answer.Proved:
		sentence = fmt.Sprintf("Found a way in %s, the fewest possible: %s", length, commands)
	case run.PassesThrough != "":
		sentence = fmt.Sprintf("Found a way in %s: %s", length, commands)
	default:
		sentence = fmt.Sprintf("Found a way in %s, though fewer may do: %s", length, commands)
	}
	var notes []string
	if run.PassesThrough != "" {
		notes = append(notes, "Its last step passes through "+run.PassesThrough+" without staying.")
	}
	if advice := run.Advice(); advice != "" {
		notes = append(notes, advice)
	}
	if len(notes) > 0 {
		sentence += ". " + strings.Join(notes, " ")
	}
	return sentence
}

// unreadable explains, when a search finds nothing, that its condition fails to
// evaluate. That would otherwise look like a false condition.
func (d *Debugger) unreadable(question search.Question, result FindResult) string {
	if question.Condition == nil || result == WayFound {
		return ""
	}
	if _, err := d.evaluate(question.Name); err != nil {
		return " At this step the condition cannot be read: " + explain.Cause(err) + "."
	}
	return ""
}

// Verify starts a search from the step shown for all that can happen.
func (d *Debugger) Verify(options search.Options) (*search.Search, error) {
	start, err := d.searchStart(options)
	if err != nil {
		return nil, err
	}
	return search.Verify(start, options)
}

func (d *Debugger) searchStart(options search.Options) (*search.Start, error) {
	if err := d.Can(source.Search); err != nil {
		return nil, err
	}
	w := d.atCursor()
	for _, key := range options.Vary {
		if !slices.ContainsFunc(d.shown().Group.Agents(), func(a *fsm.Agent) bool { return values.Get(a, key) != nil }) {
			return nil, usage.CheckKey(d.current(), key)
		}
	}
	start := &search.Start{Scenario: d.Scenario(), Group: w.Group.Clone(), Frames: w.Frames(), Selected: d.selected, Held: lists.Map(d.inputNames(), d.Held)}
	start.Inputs, start.LeftOut = d.searchInputs()
	return start, nil
}
