package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/lesson"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// lessonPane teaches a scenario's lesson above the live debugger.
type lessonPane struct {
	s       *screen
	session *lesson.Session
	// helped counts the presses of h in this step: first the hint, then the solution.
	helped int
	warned bool // that progress cannot be saved
	// wentOn is set if the last key began this step.
	wentOn bool
}

func newLessonPane(s *screen) *lessonPane {
	session := lesson.Start(s.d)
	if session == nil {
		return nil
	}
	p := &lessonPane{s: s, session: session, wentOn: true}
	p.remind()
	return p
}

// rebind follows a reload, which may also have added or removed the lesson.
func (p *lessonPane) rebind(s *screen) *lessonPane {
	if p == nil {
		return newLessonPane(s)
	}
	if !p.session.Rebind(s.d) {
		return nil
	}
	return p
}

func (p *lessonPane) title() string {
	name := "Lesson"
	if at := slices.Index(lesson.Course(), lesson.ID(p.s.d)); at >= 0 {
		name += " " + strconv.Itoa(at+1)
	}
	return fmt.Sprintf("%s, step %d of %d", name, p.session.Index()+1, p.session.Len())
}

func (p *lessonPane) hidesPreview() bool { return p.session.HidesPreview() }

func (p *lessonPane) resume() {
	if step := p.s.lessonProgress().Step(lesson.ID(p.s.d)); step > 0 {
		p.session.Resume(step)
		p.s.say("This is where you left off. P goes back a step.")
	}
}

// remind covers the footer's hints during a question, when the digits do not
// do what those say.
func (p *lessonPane) remind() {
	if p.hidesPreview() && len(p.session.Step().Choices) > 0 && p.s.message.text == "" {
		p.s.say("Press the number of your answer. A wrong guess costs nothing.")
	}
}

// mostDigits is how many choices have a key. Any choice can be typed.
const mostDigits = 9

// check follows every command, and every move in the lesson.
func (p *lessonPane) check() {
	p.session.Check()
	if err := p.s.lessonProgress().Record(lesson.ID(p.s.d), p.session); err != nil && !p.warned {
		p.warned = true
		p.s.say("Your progress will not be kept: " + err.Error())
	}
	p.remind()
}

var (
	lessonOn       = bind("enter", "go on, once the step is passed")
	lessonHint     = bind("h", "a hint, then the solution")
	lessonRetry    = bind("R", "start this step again")
	lessonSkip     = bind("N", "have this step done for you")
	lessonPrevious = bind("P", "back to the step before")
)

func lessonKeys() keyGroup {
	move := func(do func(*lesson.Session)) func(*screen) {
		return func(s *screen) {
			s.player.playing, s.lesson.helped = false, 0
			do(s.lesson.session)
		}
	}
	return keyGroup{"In a lesson", []keyAction{
		{lessonOn, nil},
		{bind("1-9", "answer a question", ""), nil},
		{lessonHint, func(s *screen) { s.lesson.help() }},
		{lessonRetry, move((*lesson.Session).Retry)},
		{lessonSkip, move((*lesson.Session).Skip)},
		{lessonPrevious, move(func(session *lesson.Session) { session.Previous() })},
	}}
}

func (p *lessonPane) press(msg tea.KeyMsg) (used bool) {
	session, actions := p.session, lessonKeys().actions
	choices, asking := session.Step().Choices, session.HidesPreview()
	choice, notNumber := strconv.Atoi(msg.String())
	repeated := p.wentOn
	p.wentOn = false
	switch action := slices.IndexFunc(actions, func(a keyAction) bool { return key.Matches(msg, a.Binding) }); {
	case key.Matches(msg, lessonOn) && session.Passed():
		p.goOn()
		return true
	case key.Matches(msg, lessonOn) && p.takesReply():
		p.askReply()
	case key.Matches(msg, lessonOn) && asking:
	case key.Matches(msg, lessonOn) && (repeated || p.enterIsIdle()):
		// One enter too many must not edit a value or change the state.
		p.s.say("This step is not done yet. h gives a hint, R restarts it, N does it for you.")
	case asking && notNumber == nil && len(choices) > 0:
		if !session.Choose(choice-1) && session.Wrong(choice-1) {
			p.s.note("Not that one. Try another, or press h for a hint.")
		}
	case action >= 0 && actions[action].do != nil:
		actions[action].do(p.s)
	default:
		return false
	}
	p.check()
	return true
}

// takesReply reports whether a question is open that a digit cannot answer.
func (p *lessonPane) takesReply() bool {
	choices := len(p.session.Step().Choices)
	return p.hidesPreview() && (choices == 0 || choices > mostDigits)
}

// enterIsIdle reports whether nothing has been picked for enter to act on, so
// that the learner must have meant to go on.
func (p *lessonPane) enterIsIdle() bool {
	about, a := p.s.subject(), p.s.d.Agent()
	return p.s.focus == pane(p.s.machine) && (debugger.Leaf(a) == 0 || a.In(about.name))
}

func (p *lessonPane) askReply() {
	p.s.ask(&prompt{label: "Your answer: ", command: func(text string) string {
		if !p.session.Reply(text) {
			p.s.note("Not that. Try again, or press h for a hint.")
		}
		p.check()
		return ""
	}}, "")
}

func (p *lessonPane) goOn() {
	p.s.player.playing, p.helped = false, 0
	p.wentOn = p.session.Next()
	if p.wentOn && p.session.Restored() {
		p.s.say("The run has been put where this step starts.")
	}
	if p.check(); p.wentOn {
		return
	}
	names := lesson.Course()
	if next := slices.Index(names, lesson.ID(p.s.d)) + 1; next > 0 && next < len(names) {
		p.s.choose(names[next], true)
	} else {
		p.s.showPicker()
	}
}

func (p *lessonPane) help() {
	step := p.session.Step()
	if p.helped++; p.helped == 1 && step.Hint != "" && !p.session.Passed() {
		p.s.note("Hint: " + strings.ReplaceAll(strings.Join(strings.Fields(step.Hint), " "), "`", "") + "  (h again shows the solution)")
		return
	}
	var commands []string
	for _, command := range step.Solution {
		commands = append(commands, strings.TrimSpace(command.Text))
	}
	switch {
	case p.session.Passed():
		p.s.say("This step is done; enter goes on.")
	case p.session.HidesPreview():
		p.s.note("The answer is: " + step.Answer)
	case len(commands) > 0:
		p.s.note("Solution, at the : prompt: " + strings.Join(commands, "; ") + "  (N does it for you)")
	default:
		p.s.say("This step has no solution to show. It is done when " + step.Until + "; N skips it.")
	}
}

// rows fits the longest step, so that the panes below never move.
func (p *lessonPane) rows(width int) (rows int) {
	for _, step := range p.s.d.Scenario().Lesson {
		rows = max(rows, len(p.task(step, width)), len(outcome(step, width)))
	}
	if err := p.session.Err(); err != nil {
		rows = max(rows, len(errorLines(err, width)))
	}
	return rows
}

func (p *lessonPane) task(step scenarios.LessonStep, width int) []paint.Line {
	lines := passage(paint.Plain, step.Say+"\n"+step.Ask, width)
	var choices paint.Line
	for i, choice := range step.Choices {
		line := paint.Text(paint.Key, strconv.Itoa(i+1)+" ").Add(paint.Bold, choice)
		if p.session.Wrong(i) {
			line = paint.Text(paint.Bad, "✗ ").Add(paint.Faint, choice)
		} else if choice == step.Answer && !p.hidesPreview() {
			line = paint.Text(paint.GoodBold, "✓ "+choice)
		}
		if len(choices) > 0 && choices.Width()+4+line.Width() > width {
			lines, choices = append(lines, choices), nil
		}
		choices = choices.Space(4 * min(len(choices), 1)).Join(line)
	}
	if len(choices) > 0 {
		lines = append(lines, choices)
	}
	return lines
}

// outcome is what a passed step says, or nothing if its own text is to stay.
func outcome(step scenarios.LessonStep, width int) []paint.Line {
	if step.Because == "" {
		return nil
	}
	text := "✓ " + step.Because
	if step.Answer != "" {
		text = "✓ `" + step.Answer + "`: " + step.Because
	}
	return passage(paint.Good, text, width)
}

// passage wraps prose. A line that is all in backticks is code, and keeps its
// own row and its spaces.
func passage(style paint.Style, text string, width int) (lines []paint.Line) {
	prose := ""
	flush := func() {
		if strings.TrimSpace(prose) != "" {
			lines = append(lines, paint.Prose(style, prose, width)...)
		}
		prose = ""
	}
	for row := range strings.SplitSeq(text, "\n") {
		if parts := strings.Split(row, "`"); len(parts) == 3 && parts[0] == "" && parts[2] == "" {
			flush()
			lines = append(lines, paint.Text(paint.Key, parts[1]))
		} else {
			prose += row + " "
		}
	}
	flush()
	return lines
}

func (p *lessonPane) draw(width, _ int) content {
	session, step := p.session, p.session.Step()
	if err := session.Err(); err != nil {
		onward := hintFor(lessonSkip, "skip", 0)
		if session.Passed() {
			onward = hintFor(lessonOn, "go on", 0)
		}
		return content{errorLines(err, width), fitHints([]hint{onward, hintFor(lessonRetry, "retry", 0), hintFor(lessonPrevious, "back", 0)}, width)}
	}
	c, room := content{lines: p.task(step, width)}, width-len(p.title())-6
	if !session.Passed() {
		hints := []hint{hintFor(lessonHint, "hint", 0), hintFor(lessonRetry, "retry", 1), hintFor(lessonSkip, "skip", 2), hintFor(lessonPrevious, "back", 3)}
		if p.takesReply() {
			hints = slices.Insert(hints, 0, hintFor(lessonOn, "answer", 0))
		}
		c.note = fitHints(hints, room)
		return c
	}
	if said := outcome(step, width); said != nil {
		c.lines = said
	}
	next := "go on"
	if session.Finished() {
		next = "finish"
	}
	if step.Until != "" || step.Ask != "" {
		c.note = paint.Text(paint.GoodBold, "✓ done  ")
	}
	c.note = c.note.Join(fitHints([]hint{hintFor(lessonOn, next, 0)}, room))
	return c
}
