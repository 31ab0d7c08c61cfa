package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/draw/diagram"
	"github.com/fsmdbg/fsmdbg/tui/internal/draw/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/keys"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
)

// faultRows is the room for what is wrong with a learner's file.
const faultRows = 2

// Wants fits the longest step, so that the panes below never move. A step that
// builds has panes of its own.
func (p *Pane) Wants(width, _ int) (_, rows int) {
	if p.session.Step().Build != nil {
		rows = p.rowsOf(p.session.Index(), faultRows, width)
	} else {
		for i, step := range p.session.Steps() {
			if step.Build == nil {
				rows = max(rows, p.rowsOf(i, 0, width))
			}
		}
	}
	if err := p.session.Err(); err != nil {
		rows = max(rows, len(pane.ErrorLines(err, width)))
	}
	return width, rows
}

// rowsOf is the height of a step, passed or not, with some rows under its task.
func (p *Pane) rowsOf(index, underTask, width int) int {
	step := p.session.Steps()[index]
	return max(
		len(p.task(step, width))+underTask+len(p.legend(index, false, width)),
		len(p.outcome(step, "", width))+len(p.legend(index, true, width)),
	)
}

func (p *Pane) legend(index int, passed bool, width int) []paint.Line {
	return p.passage(paint.Faint, p.progress.Legend(p.id, index, passed), width)
}

func (p *Pane) task(step scenarios.LessonStep, width int) []paint.Line {
	lines := p.passage(paint.Plain, step.Say+"\n"+step.Ask, width)
	var choices paint.Line
	for i, choice := range step.Choices {
		line := paint.Text(paint.Key, strconv.Itoa(i+1)+") ").Add(paint.Bold, choice)
		if p.session.Wrong(i) {
			line = paint.Text(paint.Bad, "✗ ").Add(paint.Faint, choice)
		} else if choice == step.Answer && !p.session.HidesPreview() {
			line = paint.Text(paint.GoodBold, "✓ "+choice)
		}
		if p.session.HidesPreview() {
			line = keys.Clickable(strconv.Itoa(i+1), line)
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
func (p *Pane) outcome(step scenarios.LessonStep, lead string, width int) []paint.Line {
	if step.Because == "" {
		return nil
	}
	text := "✓ " + lead + step.Because
	if step.Answer != "" {
		text = "✓ `" + step.Answer + "`: " + lead + step.Because
	}
	return p.passage(paint.Good, text, width)
}

// passage wraps prose. A line that is all in backticks is code, and keeps its
// own row and its spaces.
func (p *Pane) passage(style paint.Style, text string, width int) (lines []paint.Line) {
	if p.Theme.ASCII() {
		text = diagram.MarksToASCII(text)
	}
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

func (p *Pane) Draw(v pane.View) pane.Content {
	session, step := p.session, p.session.Step()
	if err := session.Err(); err != nil {
		onward := keys.HintFor(skipKey, "skip", 0)
		if session.Passed() {
			onward = keys.HintFor(nextKey, "go on", 0)
		}
		return pane.Content{Lines: pane.ErrorLines(err, v.Width), Note: keys.Fit([]keys.Hint{onward, keys.HintFor(retryKey, "retry", 0), keys.HintFor(previousKey, "back", 0)}, v.Width)}
	}
	room := v.Width - len(p.Title()) - 6
	switch {
	case session.Passed():
		return p.drawPassed(v, room)
	case session.Strayed():
		return p.drawStrayed(v, room)
	}
	c := pane.Content{Lines: p.task(step, v.Width)}
	if work := session.Work(); work != nil && work.Fault != nil {
		c.Lines = append(c.Lines, paint.Shorten(paint.Prose(paint.Bad, "✗ "+paint.SingleLine(work.Fault.Sentence), v.Width), faultRows, v.Width)...)
	}
	c.Lines = append(c.Lines, p.legend(session.Index(), false, v.Width)...)
	hints := []keys.Hint{keys.HintFor(hintKey, "hint", 0), keys.HintFor(retryKey, "retry", 1), keys.HintFor(skipKey, "skip", 2), keys.HintFor(previousKey, "back", 3)}
	if p.takesReply() {
		hints = slices.Insert(hints, 0, keys.HintFor(nextKey, "answer", 0))
	}
	if p.stage.Editing() {
		hints = []keys.Hint{keys.NewHint("esc then h", "for a hint", 0)}
	}
	c.Note = keys.Fit(hints, room)
	return c
}

// drawStrayed fades the step's text, which may no longer be true.
func (p *Pane) drawStrayed(v pane.View, room int) pane.Content {
	step, badge := p.session.Step(), paint.Text(paint.HotBold, "! off the path  ")
	c := pane.Content{Note: badge.Join(keys.Fit([]keys.Hint{keys.HintFor(retryKey, "return", 0), keys.HintFor(skipKey, "skip", 1)}, room-badge.Width()))}
	if step.Ask != "" {
		// A question needs all its rows, and the footer says the rest.
		c.Lines = p.task(step, v.Width)
		return c
	}
	c.Lines = paint.Prose(paint.HotBold, "! That took the run off this step's path. No harm done: `R` brings it back.", v.Width)
	for _, line := range paint.Shorten(p.passage(paint.Plain, "There it says:\n"+step.Say, v.Width), v.Height-len(c.Lines), v.Width) {
		c.Lines = append(c.Lines, line.Restyle(paint.Faint))
	}
	return c
}

func (p *Pane) drawPassed(v pane.View, room int) (c pane.Content) {
	session, step := p.session, p.session.Step()
	lead, hints := "", []keys.Hint{keys.HintFor(nextKey, "go on", 0)}
	if session.Finished() {
		hints[0] = keys.HintFor(nextKey, "finish", 0)
	}
	switch work := session.Work(); {
	case p.stage.Editing():
		hints = []keys.Hint{keys.HintFor(keys.Cancel, "stop editing", 0)}
	case work != nil && work.IsSolution:
		hints = append(hints, keys.HintFor(retryKey, "your file", 1))
	case work != nil:
		hints = append(hints, keys.HintFor(retryKey, "start again", 1))
	case session.MovedOn():
		lead = "Before you moved on: "
		if len(step.Solution) > 0 {
			hints = append(hints, keys.HintFor(skipKey, "show that again", 1))
		}
	}
	c.Lines = paint.Shorten(p.outcome(step, lead, v.Width), v.Height, v.Width)
	if c.Lines == nil {
		c.Lines = p.task(step, v.Width)
	}
	if legend := p.legend(session.Index(), true, v.Width); len(c.Lines)+len(legend) <= v.Height {
		c.Lines = append(c.Lines, legend...)
	}
	if session.Waits() {
		c.Note = paint.Text(paint.GoodBold, "✓ done  ")
	}
	c.Note = c.Note.Join(keys.Fit(hints, room-c.Note.Width()))
	return c
}
