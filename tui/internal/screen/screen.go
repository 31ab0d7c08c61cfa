package screen

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/course/lesson"
	"github.com/fsmdbg/fsmdbg/tui/internal/draw/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/history"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/report"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/menu"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/blackboard"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/conditions"
	lessonpane "github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/lesson"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/log"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/machine"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/scene"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/source"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/tape"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/tests"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane/timeline"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/prompt"
)

// screen is the debugger's screen on one run. It is the host of its panes, and
// embeds the same context as they do.
type screen struct {
	pane.Context
	d             *run
	width, height int
	progress      func() *lesson.Progress
	// exit is set by a key that leaves this run, for the model to act on.
	exit *exit
	// pending is what a key has asked of Bubble Tea: to quit, or to run an editor.
	pending tea.Cmd

	machine    *machine.Pane
	conditions *conditions.Pane
	blackboard *blackboard.Pane
	log        *log.Pane
	scene      *scene.Pane
	tape       *tape.Pane
	tests      *tests.Pane
	timeline   *timeline.Pane
	timing     *timeline.Diagram
	lesson     *lessonpane.Pane // nil without a lesson
	source     *source.Pane     // nil without a scenario file
	exercise   *exercise        // nil unless a lesson's step builds

	focus pane.Pane
	// beforeSource had the focus until the key that shows the Source pane.
	beforeSource pane.Pane
	zoomed       bool
	touched      bool        // by a key or the mouse
	placed       []placement // as last drawn, for the mouse

	drag         drag
	prompt       *prompt.Prompt
	history      []string // of commands
	inputStrings []string
	message      message
	// replaced describes the steps that the current command has dropped.
	replaced string
	popup    *popup
	verdicts verdicts
	menu     *menu.Menu
	// construction is nil unless one has taken the place of the panes.
	construction *openConstruction

	work    work
	player  player
	watcher watcher
	shown   shownScenario
	// unloaded is set while the file has never loaded, so that there is only Source to show.
	unloaded bool
	behind   bool // a trace has steps that are still to be read
	// listening is set while a message waits for a linked game.
	listening bool
}

// exit names the lesson that has been finished, or the file to open, if there is one.
type exit struct{ finished, open string }

// run is the debugger with what the screen knows of it: the panes' [pane.Run].
type run struct {
	*debugger.Debugger
	findings findings
	machines map[*fsm.Definition]*machineFacts
	session  *lesson.Session // nil without a lesson
	// typed is an edit that is still in the prompt.
	typed struct {
		key, value string
		valid      bool
	}
}

func (r *run) PreviewHidden() bool { return r.session != nil && r.session.HidesPreview() }

func (r *run) Tell(step *history.Step, detail report.Detail, arrow string) []report.Line {
	return report.Lines(r.Debugger, step, detail, arrow)
}

func (r *run) Supposed() (key, value string) {
	if !r.typed.valid {
		return "", ""
	}
	return r.typed.key, r.typed.value
}

func (s *screen) Suppose(key, value string) {
	s.d.typed.key, s.d.typed.value, s.d.typed.valid = key, value, s.d.Suppose(key, value)
}

func newScreen(theme *paint.Theme, progress func() *lesson.Progress, opened *debugger.Opened, commands string) *screen {
	s := &screen{d: &run{Debugger: opened.Debugger}, progress: progress, player: player{speed: normalSpeed}, watcher: newWatcher(opened.File())}
	s.Context = pane.Context{Run: s.d, Host: s, Theme: theme}
	s.d.Game().Listen(s.showOutput)
	s.startLesson()
	s.makePanes()
	if s.d.Traits().Path != "" {
		s.readTrace(commands)
		return s
	}
	if opened.Replay != "" {
		s.start(opened.Resume(nil), s.resumed)
	}
	if commands != "" {
		s.Do(commands)
	}
	if s.d.HasGame() {
		s.releaseGame()
	}
	return s
}

// makePanes starts every pane but the lesson from scratch on the run.
func (s *screen) makePanes() {
	c := s.Context
	s.machine, s.conditions, s.blackboard = &machine.Pane{Context: c}, &conditions.Pane{Context: c}, &blackboard.Pane{Context: c}
	s.log, s.scene, s.tape, s.timeline = &log.Pane{Context: c}, &scene.Pane{Context: c}, &tape.Pane{Context: c}, &timeline.Pane{Context: c}
	s.tests, s.timing = &tests.Pane{Context: c}, timeline.NewDiagram(c, s.blackboard.IsPinned)
	if s.d.Scenario() != nil {
		s.source = source.New(c)
	}
	s.focus, s.beforeSource, s.placed = s.firstFocus(), nil, nil
	s.zoomed = false
	s.d.findings.reset(s.d.Scenario())
}

func (s *screen) firstFocus() pane.Pane {
	if len(s.d.Slots()) == 0 {
		return s.machine
	}
	return s.blackboard
}

func (s *screen) leave(finished string) {
	s.Pause()
	s.unlessUnsaved("leaves without them", func() { s.exit = &exit{finished: finished} })
}

// update handles the screen's own messages. One meant for a screen that has
// been closed since is skipped.
func (s *screen) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case workMsg:
		if msg.to == s {
			s.resumeWork()
		}
	case playMsg:
		if msg.to == s {
			s.playTick(msg.now)
		}
	case checkedMsg:
		s.d.findings.receive(msg)
	case editedMsg:
		if msg.err != nil {
			s.fail(msg.err)
		}
		return tea.EnableMouseCellMotion
	}
	return nil
}

// followUp schedules the messages that continue work, playback and checks.
func (s *screen) followUp() tea.Cmd {
	return tea.Batch(s.scheduleWork(), s.schedulePlay(), s.scheduleListening(), s.d.findings.schedule())
}
