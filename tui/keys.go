package tui

import (
	"slices"
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
)

func bind(shown, help string, names ...string) key.Binding {
	if len(names) == 0 {
		names = []string{shown}
	}
	return key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, help))
}

// keys holds the bindings that something other than the table refers to.
var keys = struct {
	update, fixed, frame, play, next, walk, walkAgain, toEnd, resume, why, breakpoint key.Binding
	nextPane, up, down, pageUp, pageDown, enter, zoom, view, add, nextAgent           key.Binding
	command, help, cancel, quit                                                       key.Binding
}{
	update:     bind("u", "Update: test the transitions"),
	fixed:      bind("f", "FixedUpdate: no tests"),
	frame:      bind("space", "a frame: fixed, then Update", " "),
	play:       bind("p", "play or pause"),
	next:       bind("n", "run until the state changes"),
	walk:       bind("s", "step inside an Update"),
	walkAgain:  bind("S", "step inside the last step"),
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

func stepKey(text string) func(*screen) { return func(s *screen) { s.change(text) } }

// travel pauses first, so that the moment reached stays on screen.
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

// page is how many rows pgup and pgdown move by.
const page = 10

func keyTable() []keyGroup {
	return []keyGroup{
		{"Run", []keyAction{
			{keys.update, stepKey("update")},
			{keys.fixed, stepKey("fixed")},
			{keys.frame, stepKey("frame")},
			{keys.next, (*screen).next},
			{keys.play, (*screen).togglePlay},
			{bind("<", "play slower", "<", ","), func(s *screen) { s.changeSpeed(-1) }},
			{bind(">", "play faster", ">", "."), func(s *screen) { s.changeSpeed(1) }},
			{digitKey, nil},
			{bind("e", "choose an event to send"), (*screen).chooseEvent},
		}},
		{"Find out why", []keyAction{
			{keys.why, (*screen).askWhy},
			{keys.walk, (*screen).walk},
			{keys.walkAgain, (*screen).walkAgain},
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
