package tui

import (
	"slices"
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
)

func bind(shown, help string, names ...string) key.Binding {
	if len(names) == 0 {
		names = []string{shown}
	}
	return key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, help))
}

// keys holds the bindings that something other than the table refers to.
var keys = struct {
	update, fixed, frame, play, next, walk, toEnd, resume, why, breakpoint  key.Binding
	nextPane, up, down, pageUp, pageDown, enter, zoom, view, add, nextAgent key.Binding
	command, help, cancel, quit                                             key.Binding
}{
	update:     bind("u", "Update: test the transitions"),
	fixed:      bind("f", "FixedUpdate: no tests"),
	frame:      bind("space", "a frame: fixed, then Update", " "),
	play:       bind("p", "play or pause"),
	next:       bind("n", "run until the state changes"),
	walk:       bind("s", "step inside an Update"),
	toEnd:      bind("end", "to the latest step"),
	resume:     bind("c", "continue to a breakpoint"),
	why:        bind("w", "why, or who set this value"),
	breakpoint: bind("b", "breakpoint on the selection"),
	nextPane:   bind("tab", "next pane"),
	up:         bind("↑ k", "select above", "up", "k"),
	down:       bind("↓ j", "select below", "down", "j"),
	pageUp:     bind("pgup", "a page up"),
	pageDown:   bind("pgdown", "a page down"),
	enter:      bind("enter", "edit it, or go to it"),
	zoom:       bind("z", "zoom the pane"),
	view:       bind("v", "diagram or list of states"),
	add:        bind("a", "add a key"),
	nextAgent:  bind("A", "next agent"),
	command:    bind(":", "type a command"),
	help:       bind("?", "help"),
	cancel:     bind("esc", "cancel, close or stop"),
	quit:       bind("q", "quit"),
}

// keyGroup is a part of the table that keys, help and the manual come from.
type keyGroup struct {
	name    string
	actions []keyAction
}

type keyAction struct {
	key.Binding
	// do is nil for the keys that press handles itself.
	do func(*screen)
}

func command(text string) func(*screen) { return func(s *screen) { s.run(text) } }

// travel pauses first, or play would at once replace the future.
func travel(text func(d *debugger.Debugger) string) func(*screen) {
	return func(s *screen) {
		s.player.playing = false
		s.run(text(s.d))
	}
}

func always(text string) func(*debugger.Debugger) string {
	return func(*debugger.Debugger) string { return text }
}

func seek(step int) string { return "seek " + strconv.Itoa(step) }

var (
	editKey  = bind("E", "edit the file in $EDITOR")
	digitKey = bind("1-9", "an input, or an awaited event", "")
)

func keyTable() []keyGroup {
	const page = 10
	return []keyGroup{
		{"Run", []keyAction{
			{keys.update, command("update")},
			{keys.fixed, command("fixed")},
			{keys.frame, command("frame")},
			{keys.next, command("next")},
			{keys.play, (*screen).togglePlay},
			{bind("<", "play slower", "<", ","), func(s *screen) { s.changeSpeed(-1) }},
			{bind(">", "play faster", ">", "."), func(s *screen) { s.changeSpeed(1) }},
			{digitKey, nil},
			{bind("e", "choose an event to send"), (*screen).chooseEvent},
		}},
		{"Find out why", []keyAction{
			{keys.why, (*screen).askWhy},
			{keys.walk, (*screen).walk},
			{bind("S", "step inside the last step"), (*screen).walkAgain},
			{keys.breakpoint, (*screen).toggleBreakpoint},
			{keys.resume, command("continue")},
			{bind("C", "reverse to a breakpoint"), travel(always("reverse"))},
			{bind("!", "what is wrong with the file"), (*screen).showFindings},
		}},
		{"Time", []keyAction{
			{bind("←", "a step back", "left"), func(s *screen) { s.stepAlong(-1) }},
			{bind("→", "a step forward", "right"), func(s *screen) { s.stepAlong(1) }},
			{bind("[", "a change of state back"), travel(func(d *debugger.Debugger) string { return seek(d.ChangeBefore(d.Selected(), d.Now())) })},
			{bind("]", "a change of state forward"), travel(func(d *debugger.Debugger) string { return seek(d.ChangeAfter(d.Selected(), d.Now())) })},
			{bind("home r", "to the start", "home", "r"), travel(always("reset"))},
			{keys.toEnd, travel(func(d *debugger.Debugger) string { return seek(d.End()) })},
		}},
		{"Values", []keyAction{
			{keys.enter, onList(listPane.activate)},
			{bind("+", "nudge the number up", "+", "="), func(s *screen) { s.blackboard.nudge(1) }},
			{bind("-", "nudge the number down", "-", "_"), func(s *screen) { s.blackboard.nudge(-1) }},
			{keys.add, func(s *screen) { s.blackboard.addKey() }},
		}},
		{"Panes", []keyAction{
			{keys.nextPane, func(s *screen) { s.cycleFocus(1) }},
			{bind("shift+tab", "previous pane"), func(s *screen) { s.cycleFocus(-1) }},
			{keys.up, onList(func(p listPane) { p.move(-1) })},
			{keys.down, onList(func(p listPane) { p.move(1) })},
			{keys.pageUp, onList(func(p listPane) { p.move(-page) })},
			{keys.pageDown, onList(func(p listPane) { p.move(page) })},
			{keys.zoom, func(s *screen) { s.zoomed = !s.zoomed }},
			{keys.view, func(s *screen) { s.machine.toggleView() }},
			{bind("/", "filter the pane"), (*screen).askFilter},
			{keys.nextAgent, (*screen).nextAgent},
		}},
		{"Other", []keyAction{
			{keys.command, (*screen).askCommand},
			{editKey, nil},
			{bind("o", "open another scenario"), (*screen).openAnother},
			{keys.help, (*screen).showHelp},
			{keys.cancel, (*screen).cancel},
			{keys.quit, nil},
		}},
	}
}

func onList(do func(listPane)) func(*screen) {
	return func(s *screen) {
		if p, ok := s.focus.(listPane); ok {
			do(p)
		}
	}
}

func findAction(msg tea.KeyMsg) *keyAction {
	for _, group := range keyTable() {
		if i := slices.IndexFunc(group.actions, func(a keyAction) bool { return key.Matches(msg, a.Binding) }); i >= 0 {
			return &group.actions[i]
		}
	}
	return nil
}

// press gives a key to the first that wants it.
func (s *screen) press(msg tea.KeyMsg) tea.Cmd {
	const mostTyped = 256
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
	s.run("agent " + script.Quote(agents[(s.d.Selected()+1)%len(agents)].Name()))
}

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
