// Package lesson is the pane that teaches a scenario's lesson above the live debugger.
package lesson

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
	"github.com/fsmdbg/fsmdbg/scenarios"
	course "github.com/fsmdbg/fsmdbg/tui/internal/course/lesson"
	"github.com/fsmdbg/fsmdbg/tui/internal/draw/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/keys"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/prompt"
)

// Stage is what a lesson needs of the screen, beyond what any pane does.
type Stage interface {
	// Finished is told that the learner has gone on from the last step.
	Finished()
	// Editing reports whether keys type into the Source pane.
	Editing() bool
	// UnlessUnsaved asks before it does something that would lose edits there.
	UnlessUnsaved(outcome string, do func())
}

// Pane shows a step of the lesson, and takes the keys that move through it.
type Pane struct {
	pane.Context
	stage    Stage
	session  *course.Session
	progress *course.Progress
	id       string
	// helpPresses counts the presses of h in this step: first the hint, then the solution.
	helpPresses int
	warned      bool // that progress cannot be saved
	// justAdvanced is set if the last key began this step.
	justAdvanced bool
}

// New shows a session, whose progress is kept under id.
func New(c pane.Context, stage Stage, session *course.Session, progress *course.Progress, id string) *Pane {
	return &Pane{Context: c, stage: stage, session: session, progress: progress, id: id, justAdvanced: true}
}

// ID is the one that the lesson's progress is kept under.
func (p *Pane) ID() string { return p.id }

func (p *Pane) Title() string {
	name := "Lesson"
	if number := course.Number(p.id); number > 0 {
		name += " " + strconv.Itoa(number)
	}
	return fmt.Sprintf("%s, step %d of %d", name, p.session.Index()+1, p.session.Len())
}

// Resume goes to the step where the learner left off.
func (p *Pane) Resume() {
	if step := p.progress.Step(p.id); step > 0 {
		p.session.Resume(step)
		p.Host.Say("This is where you left off. P goes back a step.")
	}
}

// Reminder covers the footer's hints during a question, to say how it is answered.
// At other times it is "".
func (p *Pane) Reminder() string {
	switch {
	case !p.session.HidesPreview():
	case p.session.Strayed():
		return "The run has changed since this question was asked. R puts it back."
	case len(p.session.Step().Choices) > 0:
		return "Press the number of your answer. A wrong guess costs nothing."
	default:
		return "Press enter, and then type your answer. A wrong guess costs nothing."
	}
	return ""
}

// maxDigits is how many choices have a key. Any choice can be typed.
const maxDigits = 9

// Check follows every command, and every move in the lesson.
func (p *Pane) Check() {
	p.session.Check()
	if err := p.progress.Record(p.id, p.session); err != nil && !p.warned {
		p.warned = true
		p.Host.Say("Your progress will not be kept: " + err.Error())
	}
}

var (
	nextKey     = keys.Bind("enter", "go on, once the step is passed")
	hintKey     = keys.Bind("h", "a hint, then the solution")
	retryKey    = keys.Bind("R", "start this step again")
	skipKey     = keys.Bind("N", "have this step done for you")
	previousKey = keys.Bind("P", "back to the step before")

	// Keys lists those of a lesson, for the help.
	Keys = []key.Binding{nextKey, keys.Bind("1-9", "answer a question", ""), hintKey, retryKey, skipKey, previousKey}
)

// Press offers the lesson a key. Idle says that nothing is selected for enter to
// act on, so that the learner must have meant to go on.
func (p *Pane) Press(msg tea.KeyMsg, idle bool) (used bool) {
	session := p.session
	choices, asking := session.Step().Choices, session.HidesPreview()
	choice, notNumber := strconv.Atoi(msg.String())
	repeated := p.justAdvanced
	p.justAdvanced = false
	switch {
	case key.Matches(msg, nextKey) && session.Passed():
		p.move(p.advance)
		return true
	case key.Matches(msg, nextKey) && p.takesReply():
		p.askReply()
	case key.Matches(msg, nextKey) && asking:
	case key.Matches(msg, nextKey) && session.Work() != nil && idle:
		p.Host.Say("This step is done when your file passes. m lists the changes that you can make, and l shows the file.")
	case key.Matches(msg, nextKey) && (repeated || idle):
		// One enter too many must not edit a value or change the state.
		p.Host.Say("This step is not done yet. h gives a hint, R restarts it, N does it for you.")
	case asking && notNumber == nil && len(choices) > 0:
		if !session.Choose(choice-1) && session.Wrong(choice-1) {
			p.Host.Note("Not that one. Try another, or press h for a hint.")
		}
	case key.Matches(msg, hintKey):
		p.help()
	case key.Matches(msg, retryKey) && session.Work() != nil && !session.Work().IsSolution:
		p.move(p.askToRestart)
	case key.Matches(msg, retryKey):
		p.move(session.Retry)
	case key.Matches(msg, skipKey):
		p.move(session.Skip)
	case key.Matches(msg, previousKey):
		p.move(func() { session.Previous() })
	default:
		return false
	}
	p.Check()
	return true
}

// takesReply reports whether a question is open that a digit cannot answer.
func (p *Pane) takesReply() bool {
	choices := len(p.session.Step().Choices)
	return p.session.HidesPreview() && (choices == 0 || choices > maxDigits)
}

func (p *Pane) askReply() {
	p.Host.Ask(prompt.Question{Label: "Your answer: ", Command: func(text string) string {
		if !p.session.Reply(text) {
			p.Host.Note("Not that. Try again, or press h for a hint.")
		}
		return ""
	}})
}

// move goes to another step, or to the start or end of this one.
func (p *Pane) move(do func()) {
	p.Host.Pause()
	then := func() {
		p.helpPresses = 0
		do()
		p.Check()
	}
	// A step that builds puts another file in the Source pane.
	if slices.ContainsFunc(p.session.Steps(), func(step scenarios.LessonStep) bool { return step.Build != nil }) {
		p.stage.UnlessUnsaved("drops them", then)
	} else {
		then()
	}
}

func (p *Pane) advance() {
	p.justAdvanced = p.session.Next()
	if !p.justAdvanced {
		p.Check()
		p.stage.Finished()
	} else if p.session.Restored() {
		p.Host.Say("The run has been put where this step starts.")
	}
}

func (p *Pane) askToRestart() {
	p.Host.Ask(prompt.Question{
		Label: "y starts again, n goes back ", OneKey: true,
		Advice: func(string) paint.Line {
			return paint.Text(paint.HotBold, "Start this file again? What you have saved is kept under another name.")
		},
		Command: func(key string) string {
			if !strings.EqualFold(key, "y") {
				return ""
			}
			if kept, err := p.session.StartAgain(); err != nil {
				p.Host.Note("The file could not be set aside: " + err.Error())
			} else {
				p.Host.Say("Your earlier file is kept beside this one, as " + filepath.Base(kept))
			}
			return ""
		},
	})
}

func (p *Pane) help() {
	step := p.session.Step()
	p.helpPresses++
	if p.helpPresses == 1 && step.Hint != "" && !p.session.Passed() {
		lead := "Hint: "
		if p.session.Strayed() {
			lead = "Press R first. Hint: "
		}
		p.Host.Note(lead + strings.ReplaceAll(spell.OneLine(step.Hint), "`", "") + "  (h again shows the solution)")
		return
	}
	commands := lists.Map(step.Solution, func(c scenarios.Command) string { return strings.TrimSpace(c.Text) })
	switch {
	case p.session.Passed():
		p.Host.Say("This step is done; enter goes on.")
	case p.session.HidesPreview():
		p.Host.Note("The answer is: " + step.Answer)
	case step.Build != nil:
		p.Host.Note("N opens a solution. Your own file is kept, and R then goes back to it.")
	case p.session.Strayed() && len(commands) > 0:
		p.Host.Note("Press R first. Then the solution, at the : prompt: " + strings.Join(commands, "; "))
	case len(commands) > 0:
		p.Host.Note("Solution, at the : prompt: " + strings.Join(commands, "; ") + "  (N does it for you)")
	default:
		p.Host.Say("This step has no solution to show. It is done when " + cmp.Or(step.Until, "you "+strings.Join(step.By, ", ")) + "; N skips it.")
	}
}
