package tui

import (
	"errors"
	"strings"

	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/report"
)

// message stands in place of the hints until the next key.
type message struct {
	style paint.Style
	text  string
}

func (s *screen) say(text string) { s.message = message{paint.Plain, text} }

func (s *screen) note(text string) { s.message = message{paint.HotBold, text} }

func (m message) draw(width int) []paint.Line {
	const mostRows = 4
	rows := paint.Text(m.style, " "+m.text).Wrap(width-1, 1)
	return rows[:min(len(rows), mostRows)]
}

// fail shows an error: in a popup if it comes with an excerpt or a tree.
func (s *screen) fail(err error) {
	if !strings.Contains(err.Error(), "\n") {
		s.message = message{paint.BadBold, "✗ " + err.Error()}
		return
	}
	s.popup = &popup{title: "Error: the run is as it was", lines: func(width int) []paint.Line { return errorLines(err, width) }}
}

// errorLines wraps what is said, but not an excerpt, whose caret must stay in place.
func errorLines(err error, width int) []paint.Line {
	errs := []error{err}
	if problems := (scenarios.Problems{}); errors.As(err, &problems) {
		errs = problems.Unwrap()
	}
	var lines []paint.Line
	for _, err := range errs {
		said, excerpt, _ := strings.Cut(err.Error(), "\n")
		lines = append(lines, paint.Text(paint.Bad, said).Wrap(width, 2)...)
		rows := strings.Split(strings.ReplaceAll(excerpt, "\t", " "), "\n")
		hidden := 0
		if last := rows[len(rows)-1]; strings.HasSuffix(last, "^") {
			hidden = max(0, len(last)-width*3/4)
		}
		for _, row := range rows {
			if row != "" {
				lines = append(lines, paint.Text(paint.Plain, row).Slice(hidden, hidden+width+1))
			}
		}
	}
	return lines
}

// tell shows a command's output. Steps need no telling: the panes show them.
func (s *screen) tell(output debugger.Output) {
	words := report.Words(output)
	switch o := output.(type) {
	case debugger.Why:
		if !s.previewHidden() {
			s.showWhy(o)
		} else {
			s.note("Make your prediction first.")
		}
	case debugger.Listing:
		s.showText(o.Command, words)
	case debugger.Replaced, debugger.Stopped:
		s.note(words[0])
	case debugger.Printed:
		s.say("= " + words[0])
	case debugger.Stepped, debugger.Moved:
	default:
		s.say(strings.Join(words, " "))
	}
}
