package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
)

// shortcut is a key of the scenario's own.
type shortcut struct {
	key, name, command string
	// events are those that it sends to the selected agent.
	events []string
	held   bool
}

// shortcuts are the scenario's inputs, or else the events that are awaited.
func (s *screen) shortcuts() []shortcut {
	var all []shortcut
	for _, input := range s.d.Inputs() {
		if input.Key != "" {
			all = append(all, shortcut{
				key: input.Key, name: input.Name, command: "press " + script.Quote(input.Name),
				events: s.eventsSentBy(input), held: s.d.Held(input.Name),
			})
		}
	}
	if len(s.d.Inputs()) > 0 || s.d.Origin() == debugger.FromTrace {
		return all
	}
	events := s.d.Events()
	free := slices.DeleteFunc(strings.Split("123456789", ""), func(digit string) bool { return slices.Contains(events, digit) })
	for _, event := range events {
		key, name := event, event
		switch {
		case len(event) == 1 && '0' <= event[0] && event[0] <= '9':
			name = "send " + event
		case len(free) > 0:
			key, free = free[0], free[1:]
		default:
			continue
		}
		all = append(all, shortcut{key: key, name: name, command: "send " + script.Quote(event), events: []string{event}})
	}
	return all
}

func (s *screen) eventsSentBy(input scenarios.Input) (events []string) {
	addressed := true
	var commands []script.Command
	for _, do := range input.Do {
		commands = append(commands, script.Split(do.Text)...)
	}
	for _, command := range commands {
		switch name, rest := script.Word(command.Text); {
		case name == "agent":
			addressed = script.Unquote(rest) == s.d.Agent().Name()
		case name == "send" && addressed:
			events = append(events, script.Unquote(rest))
		}
	}
	return events
}

// playKeys lists the keys of the inputs that work only while playing.
func (s *screen) playKeys() (names []string) {
	for _, cut := range s.shortcuts() {
		if !s.usable(cut) {
			names = append(names, s.theme.Keys(cut.shownKey()))
		}
	}
	return names
}

func (s *screen) pressInput(msg tea.KeyMsg) (used bool) {
	name := msg.String()
	if name == " " {
		name = "space"
	}
	for _, cut := range s.shortcuts() {
		if cut.key == name {
			s.run(cut.command)
			return true
		}
	}
	return false
}

var keyGlyphs = map[string]string{"left": "←", "right": "→", "up": "↑", "down": "↓"}

// usable reports whether a shortcut's key is free now: while paused, the
// debugger's own keys come first.
func (s *screen) usable(cut shortcut) bool {
	name := cut.key
	if name == "space" {
		name = " "
	}
	return s.player.playing || findAction(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}) == nil
}

func (cut shortcut) shownKey() string {
	if glyph, ok := keyGlyphs[cut.key]; ok {
		return glyph
	}
	return cut.key
}

func (s *screen) inputHints() []hint {
	var hints []hint
	for _, cut := range s.shortcuts() {
		if cut.held {
			cut.name += " (on)"
		}
		if s.usable(cut) {
			hints = append(hints, hint{cut.shownKey(), ansi.Truncate(cut.name, max(s.width/6, 12), "…"), 3})
		}
	}
	return hints
}

// keyFor is the key that sends one of the events now.
func (s *screen) keyFor(shortcuts []shortcut, events []string) string {
	for _, cut := range shortcuts {
		if slices.ContainsFunc(events, func(event string) bool { return slices.Contains(cut.events, event) }) && s.usable(cut) {
			return s.theme.Keys(cut.shownKey())
		}
	}
	return "e"
}
