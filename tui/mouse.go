package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

func (s *screen) mouse(msg tea.MouseMsg) {
	if s.popup != nil {
		s.popup.top += 3 * wheel(msg)
		if msg.Button == tea.MouseButtonLeft {
			s.popup = nil
		}
		return
	}
	if s.prompt != nil || s.work.busy() || msg.Button != tea.MouseButtonLeft && wheel(msg) == 0 {
		return
	}
	s.message, s.touched = message{}, true
	y := msg.Y - 1
	for _, p := range s.placed {
		if msg.X <= p.Left || msg.X >= p.Right || y < p.Top || y >= p.Bottom || !slices.Contains(s.focusable(), p.pane) {
			continue
		}
		if p.tabbed && y == p.Top {
			s.cycleFocus(1)
			return
		}
		s.focus = p.pane
		if l, ok := p.pane.(listPane); ok && wheel(msg) != 0 {
			l.move(wheel(msg))
		} else if ok && y > p.Top {
			l.click(msg.X-p.Left-2, y-p.Top-1)
		}
		return
	}
	s.timeline.mouse(s, msg)
}

// wheel is how many rows a mouse message scrolls by.
func wheel(msg tea.MouseMsg) int {
	switch msg.Button {
	case tea.MouseButtonWheelUp:
		return -1
	case tea.MouseButtonWheelDown:
		return 1
	}
	return 0
}
