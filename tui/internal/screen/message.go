package screen

import (
	"errors"
	"fmt"
	"strings"

	"github.com/fsmdbg/fsmdbg/tui/internal/draw/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/report"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/conditions"
)

// message replaces the hints until the next key.
type message struct {
	style paint.Style
	text  string
}

func (s *screen) Say(text string) { s.message = message{paint.Plain, text} }

func (s *screen) Note(text string) { s.message = message{paint.HotBold, text} }

// fail shows an error: in a popup if it comes with an excerpt or a tree.
func (s *screen) fail(err error) {
	if rules := new(debugger.RuleError); errors.As(err, &rules) {
		s.d.SelectAgent(rules.Broken[0].Agent)
		s.showBroken(rules.Broken)
		return
	}
	if !strings.Contains(err.Error(), "\n") {
		s.message = message{paint.BadBold, "✗ " + err.Error()}
		return
	}
	s.showError(fmt.Sprintf("Error: the run stays at step %d", s.d.Now()), err)
}

// repeatReplaced says again that steps were lost, if the same command has said something else since.
func (s *screen) repeatReplaced() {
	if s.replaced != "" && !strings.Contains(s.message.text, s.replaced) {
		s.message.text = strings.TrimSpace(s.message.text + " " + s.replaced)
	}
	s.replaced = ""
}

// showOutput shows a command's output. Steps print nothing: the panes show them.
func (s *screen) showOutput(output debugger.Output) {
	if s.d.session != nil {
		s.d.session.See(output)
	}
	words := report.Words(output)
	switch o := output.(type) {
	case debugger.Why:
		if !s.d.PreviewHidden() {
			s.popup = &popup{title: "Why", lines: func(width int) []paint.Line { return conditions.Why(o, width) }}
		} else {
			s.Note("Make your prediction first.")
		}
	case debugger.Listing:
		s.popup = &popup{title: o.Command, lines: func(width int) (lines []paint.Line) {
			for _, text := range words {
				lines = append(lines, paint.Text(paint.Plain, text).Wrap(width, 2)...)
			}
			return lines
		}}
	case debugger.Stopped:
		if o.Breakpoint != nil && o.Breakpoint.All {
			s.d.SelectAgent(o.Agent)
			s.menu = nil // which was about another agent
		}
		s.Note(words[0])
	case debugger.Edited:
		s.followEdit(o)
	case debugger.Found:
		s.showFound(o)
	case debugger.Replaced:
		s.Note(words[0])
		s.replaced = words[0]
	case debugger.Printed:
		s.Say("= " + words[0])
	case debugger.Stepped, debugger.Moved:
	default:
		s.Say(strings.Join(words, " "))
	}
}

// popup is an answer that needs more room than a message. It lies over the
// bottom of the screen until the next key.
type popup struct {
	title string
	lines func(width int) []paint.Line
	top   int
	// more, if set, is what the help key does next.
	more func()

	// laidOut is the lines for that width, since an answer may be long.
	laidOut []paint.Line
	width   int
}

func (p *popup) draw(width, rowLimit int) []paint.Line {
	if p == nil || rowLimit < 3 {
		return nil
	}
	if p.laidOut == nil || p.width != width {
		p.laidOut, p.width = p.lines(width-4), width
	}
	lines := p.laidOut
	height := min(len(lines), rowLimit-2)
	p.top = paint.Clamp(p.top, len(lines)-height+1)
	return paint.Frame([]paint.Box{{
		Rect: paint.Rect{Right: width - 1, Bottom: height + 1}, Focused: true,
		Title: paint.Text(paint.AccentBold, p.title), Note: paint.More(p.top, len(lines)-height-p.top), Content: lines[p.top:],
	}})
}

func (s *screen) showError(title string, err error) {
	s.popup = &popup{title: title, lines: func(width int) []paint.Line { return pane.ErrorLines(err, width) }}
}
