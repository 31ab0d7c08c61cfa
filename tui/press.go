package tui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// press gives a key to the first that wants it.
func (s *screen) press(msg tea.KeyMsg) tea.Cmd {
	const mostTyped = 256
	s.touched = true
	switch {
	case s.work.busy() && key.Matches(msg, keys.cancel):
		s.stopWork()
		return nil
	case s.work.busy() && s.prompt == nil && len(s.work.typed) == 0 && key.Matches(msg, keys.quit):
		return tea.Quit
	case s.work.busy():
		if len(s.work.typed) < mostTyped {
			s.work.typed = append(s.work.typed, msg)
		}
		return nil
	case s.prompt != nil:
		s.prompt.press(s, msg)
		return nil
	case msg.Paste || s.popup != nil && s.pressInPopup(msg):
		return nil
	}
	hadMessage := s.message.text != ""
	s.message = message{}
	action := findAction(msg)
	switch {
	case hadMessage && key.Matches(msg, keys.cancel) && s.d.Inside() == 0 && !s.player.playing:
	case s.player.playing && !key.Matches(msg, keys.play, keys.cancel) && s.pressInput(msg):
	case s.lesson != nil && s.lesson.press(msg):
	case key.Matches(msg, keys.quit):
		return tea.Quit
	case key.Matches(msg, editKey):
		return s.edit()
	case action != nil:
		action.do(s)
	default:
		s.pressInput(msg)
	}
	return nil
}

// pressInPopup scrolls or closes it. A key that has no use there closes it and
// then does what it always does.
func (s *screen) pressInPopup(msg tea.KeyMsg) (used bool) {
	switch {
	case key.Matches(msg, keys.up):
		s.popup.top--
	case key.Matches(msg, keys.down):
		s.popup.top++
	case key.Matches(msg, keys.pageUp):
		s.popup.top -= s.height / 2
	case key.Matches(msg, keys.pageDown):
		s.popup.top += s.height / 2
	default:
		s.popup, s.message = nil, message{}
		return key.Matches(msg, keys.cancel, keys.enter, keys.quit, keys.help)
	}
	return true
}

// cancel undoes the innermost thing that is switched on.
func (s *screen) cancel() {
	p, isList := s.focus.(listPane)
	switch {
	case s.player.playing:
		s.player.playing = false
	case s.d.Inside() > 0:
		s.d.Walk(0)
	case isList && p.list().filter != "":
		p.list().filter = ""
	default:
		s.zoomed = false
	}
}
