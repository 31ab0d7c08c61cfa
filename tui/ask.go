package tui

import (
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
)

func (s *screen) askCommand() {
	s.ask(&prompt{
		label: ":", complete: func(text string) []string { return s.d.Complete(text) }, advice: s.commandAdvice,
		command: func(text string) string {
			s.history = append(slices.DeleteFunc(s.history, func(old string) bool { return old == text }), text)
			return text
		},
	}, "")
}

// commandAdvice describes the command that is being typed, or lists those that it could be.
func (s *screen) commandAdvice(text string) paint.Line {
	name, _ := script.Word(text[strings.LastIndexByte(text, ';')+1:])
	for _, c := range debugger.Commands() {
		if strings.EqualFold(c.Name, name) {
			return paint.Text(paint.Key, c.Usage()).Add(paint.Faint, "  "+c.Help)
		}
	}
	if choices := s.d.Complete(text); name != "" && len(choices) > 0 {
		return paint.Text(paint.Key, "tab").Join(choiceLine(choices, -1))
	}
	return fitHints([]hint{{"tab", "complete", 0}, {s.theme.Keys("↑↓"), "history", 0}, {"help", "lists the commands", 0}, {"esc", "close", 0}}, s.width)
}

func (s *screen) chooseEvent() {
	if !s.mayChange() {
		return
	}
	s.ask(&prompt{
		label:   "send ",
		command: func(event string) string { return "send " + script.Quote(event) },
		menu: func(text string) []string {
			typed := list{filter: text}
			events := slices.DeleteFunc(s.d.Events(), func(event string) bool { return !typed.matches(event) })
			if i := slices.Index(events, text); i > 0 {
				events[0], events[i] = events[i], events[0]
			}
			return events
		},
	}, "")
}

func (s *screen) askFilter() {
	p, ok := s.focus.(listPane)
	if !ok {
		s.say("This pane has nothing to filter.")
		return
	}
	s.ask(&prompt{label: "filter " + p.title() + ": ", changed: func(text string) { *p.list() = list{filter: text} }}, p.list().filter)
}

func (s *screen) confirm(question, command string) {
	s.ask(&prompt{label: "y/n ", answer: command, advice: func(string) paint.Line { return paint.Text(paint.HotBold, question) }}, "")
}
