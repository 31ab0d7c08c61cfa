package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// screen is the debugger's screen on one run. Its panes draw what the debugger
// reports, and change the run only through commands.
type screen struct {
	*model
	d *debugger.Debugger

	machine    *machinePane
	conditions *conditionsPane
	blackboard *blackboardPane
	log        *logPane
	scene      *scenePane
	tape       *tapePane
	lesson     *lessonPane // nil without a lesson
	timeline   timelineStrip

	focus   pane
	zoomed  bool
	touched bool        // by a key or the mouse
	placed  []placement // as last drawn, for the mouse

	prompt  *prompt
	history []string
	message message
	popup   *popup

	work     work
	player   player
	watcher  watcher
	follower follower
	findings findings
}

func newScreen(m *model, opened *debugger.Opened, commands string) *screen {
	s := &screen{model: m, d: opened.Debugger, player: player{speed: normalSpeed}, watcher: newWatcher(opened.File())}
	s.machine, s.conditions, s.blackboard = &machinePane{s: s}, &conditionsPane{s: s}, &blackboardPane{s: s}
	s.log, s.scene, s.tape = &logPane{s: s}, &scenePane{s: s}, &tapePane{s: s}
	s.lesson = newLessonPane(s)
	s.focus = s.blackboard
	if len(s.d.Slots()) == 0 {
		s.focus = s.machine
	}
	s.findings.reset(s.d.Scenario())
	if s.d.Origin() == debugger.FromTrace {
		s.readTrace()
	}
	if opened.Replay != "" {
		s.start(s.d.StartConfined(opened.Replay, nil), nil)
	}
	if commands != "" {
		s.run(commands)
	}
	return s
}

// definition is the selected agent's machine.
func (s *screen) definition() *fsm.Definition { return s.d.Definition(s.d.Selected()) }

// items is what the step at the cursor did, as far as it is shown.
func (s *screen) items() []debugger.Item {
	step := s.d.Step(s.d.Now())
	switch {
	case step == nil:
		return nil
	case s.d.Inside() > 0:
		return step.Items[:step.Stops[s.d.Inside()-1].End]
	}
	return step.Items
}

// lastChange is the latest step up to the cursor that changed the selected
// agent's state, or nil if none is held.
func (s *screen) lastChange() *debugger.Step {
	return s.d.Step(s.d.ChangeBefore(s.d.Selected(), s.d.Now()+1))
}

// breakpoint finds one of the selected agent's.
func (s *screen) breakpoint(target string, kinds ...debugger.BreakKind) *debugger.Breakpoint {
	for _, b := range s.d.Breakpoints() {
		if b.Agent == s.d.Selected() && b.Target == target && slices.Contains(kinds, b.Kind) {
			return b
		}
	}
	return nil
}

// update handles the screen's own messages. One meant for a screen that has
// been closed since is passed over.
func (s *screen) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case workMsg:
		if msg.to == s {
			return s.resumeWork()
		}
	case playMsg:
		if msg.to == s {
			s.playTick(msg.now)
		}
	case followMsg:
		if msg.to == s {
			s.resumeFollow()
		}
	case checkedMsg:
		s.findings.receive(msg)
	case editedMsg:
		if msg.err != nil {
			s.fail(msg.err)
		}
		return tea.EnableMouseCellMotion
	}
	return nil
}

// followUp asks for the messages that keep unfinished business going.
func (s *screen) followUp() tea.Cmd {
	return tea.Batch(s.scheduleWork(), s.schedulePlay(), s.scheduleFollow(), s.findings.schedule())
}

func (s *screen) draw() []paint.Line {
	if s.height < 3 {
		s.placed, s.timeline.rows = nil, 0
		return []paint.Line{s.header(), s.footer()[0]}
	}
	strip := s.timeline.draw(s)
	s.placed = s.arrange(s.width, s.height-2-len(strip))
	boxes := make([]paint.Box, len(s.placed))
	for i, p := range s.placed {
		boxes[i] = s.box(p)
	}
	lines := slices.Concat([]paint.Line{s.header()}, paint.Frame(boxes), strip, []paint.Line{nil})
	// What comes and goes lies over the bottom rows, so that no pane moves.
	overlay := append(s.popup.draw(s.width, s.height-2), s.footer()...)
	overlay = overlay[max(0, len(overlay)-len(lines)):]
	copy(lines[len(lines)-len(overlay):], overlay)
	return lines
}

func (s *screen) box(p placement) paint.Box {
	box := paint.Box{Rect: p.Rect, Focused: p.pane == s.focus}
	width, height := p.Inner()
	content := p.pane.draw(width, height)
	box.Content, box.Note, box.Title = content.lines, content.note, paint.Text(paint.Bold, p.pane.title())
	if box.Focused {
		box.Title = paint.Text(paint.AccentBold, "▸ "+p.pane.title())
	}
	if p.tabbed {
		box.Title = s.tabs(width)
	}
	if l, ok := p.pane.(listPane); ok {
		if filter := l.list().filter; filter != "" {
			box.Title = box.Title.Add(paint.Hot, " /"+filter)
		}
		if box.Focused {
			parts := append(hintParts(l.hints()), ranked{box.Note, -1})
			box.Note = fitRanked(parts, hintGap, box.NoteRoom())
		}
	}
	return box
}

// tabs names every pane where only one is shown, shortened to fit.
func (s *screen) tabs(width int) paint.Line {
	var line paint.Line
	for _, length := range []int{20, 4, 1} {
		line = nil
		for _, p := range s.focusable() {
			line = line.Space(min(len(line), 1))
			if p == s.focus {
				line = line.Add(paint.AccentBold, "▸ "+p.title())
			} else {
				line = line.Join(paint.Text(paint.Faint, p.title()).Slice(0, length))
			}
		}
		if line.Width() < width {
			break
		}
	}
	return line
}

func (s *screen) previewHidden() bool { return s.lesson != nil && s.lesson.hidesPreview() }
