package tui

import (
	"slices"
	"strconv"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
)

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
