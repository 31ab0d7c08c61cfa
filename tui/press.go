package tui

import (
	"slices"
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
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

func (s *screen) nextAgent() {
	agents := s.d.Agents()
	if len(agents) == 1 {
		s.say("There is only one agent.")
		return
	}
	s.selectAgent((s.d.Selected() + 1) % len(agents))
}

func (s *screen) selectAgent(agent int) { s.run("agent " + script.Quote(s.d.Agents()[agent].Name())) }

func (s *screen) openAnother() {
	if s.d.Origin() == debugger.FromProgram {
		s.say("This debugger belongs to a Go program; the fsmdbg command opens scenarios.")
		return
	}
	s.showPicker()
}

func (s *screen) subject() subject {
	if p, ok := s.focus.(listPane); ok {
		return p.subject()
	}
	return subject{}
}

func (s *screen) askWhy() {
	switch about := s.subject(); about.kind {
	case noSubject:
		s.run("why")
	case keySubject:
		s.run("blame " + script.Quote(about.name))
	default:
		s.run("why " + script.Quote(about.name))
	}
}

func (s *screen) toggleBreakpoint() {
	about := s.subject()
	kind, set := debugger.OnEnter, "break enter "
	switch about.kind {
	case noSubject:
		s.say("First select a state, a transition or a key: tab changes the pane, and the arrows select.")
		return
	case transitionSubject:
		kind, set = debugger.OnFire, "break fire "
	case keySubject:
		kind, set = debugger.Watch, "watch "
	}
	if b := s.breakpoint(about.name, kind); b != nil {
		s.run("clear " + strconv.Itoa(b.Number))
	} else {
		s.run(set + script.Quote(about.name))
	}
}

// mayChange reports whether a step can be taken. If not, it says why in terms
// of keys, where the debugger would name commands.
func (s *screen) mayChange() bool {
	switch {
	case s.d.ReadOnly() == nil:
		return true
	case s.d.Origin() == debugger.FromTrace:
		s.note("A trace is read-only. Move through it with the arrows, [ ], p and c.")
	default:
		s.note("Go funcs cannot be undone, so the past is read-only. Press end to go on.")
	}
	return false
}

// change runs a command that takes a step.
func (s *screen) change(command string) {
	if s.mayChange() {
		s.run(command)
	}
}

// next does not run the clock for nothing where only an event can matter.
func (s *screen) next() {
	if !s.mayChange() {
		return
	}
	d := s.d
	busy := func(state fsm.ActiveState) bool {
		info := &s.definition().States[state.State]
		return len(info.Regular)+len(info.FixedUpdate) > 0
	}
	polled := func(f debugger.Forecast) bool { return f.Verdict != debugger.Event }
	status, ways := d.Agent().Status(), d.Preview().Transitions
	if len(d.Agents()) == 1 && len(ways) > 0 && len(status.Delayed) == 0 &&
		!slices.ContainsFunc(ways, polled) && !slices.ContainsFunc(status.Active, busy) {
		s.say("Only an event can change this state. Press e to send one.")
		return
	}
	s.run("next")
}
