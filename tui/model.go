package tui

import (
	"errors"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/lesson"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// model is the whole program: the picker, over the debugger's screen if a run is open.
type model struct {
	theme         *paint.Theme
	width, height int
	picker        *picker
	screen        *screen
	progress      *lesson.Progress

	// The last view, which stands while nothing happens but polling.
	view        string
	viewVersion int
	stale       bool
}

// The size to draw at until the terminal has told its own.
const defaultWidth, defaultHeight = 80, 24

func newModel(theme *paint.Theme) *model {
	return &model{theme: theme, width: defaultWidth, height: defaultHeight, stale: true}
}

func (m *model) lessonProgress() *lesson.Progress {
	if m.progress == nil {
		m.progress = lesson.LoadProgress()
	}
	return m.progress
}

func (m *model) open(o Options) error {
	if o.Scenario == "" && o.Resume {
		o.Scenario, _ = m.lessonProgress().NextLesson()
	}
	if o.Scenario == "" {
		if o.Commands != "" {
			return errors.New("commands need a scenario to run on")
		}
		m.picker = newPicker(m.theme, m.lessonProgress())
		return nil
	}
	opened, err := debugger.Open(o.Scenario)
	if err != nil {
		return err
	}
	if s := opened.Scenario(); o.Resume && (s == nil || len(s.Lesson) == 0) {
		opened.Close()
		return fmt.Errorf("%s has no lesson; open it with: fsmdbg %[1]s", o.Scenario)
	}
	m.show(opened, o.Commands)
	if m.screen.lesson != nil && o.Resume {
		m.screen.lesson.resume()
	}
	return nil
}

func (m *model) show(opened *debugger.Opened, commands string) {
	m.close()
	m.picker, m.screen = nil, newScreen(m, opened, commands)
}

func (m *model) close() {
	if m.screen != nil {
		m.screen.d.Close()
	}
}

// choose opens what was picked, or leaves the picker to say why it cannot.
func (m *model) choose(name string, isLesson bool) {
	if err := m.open(Options{Scenario: name, Resume: isLesson}); err != nil {
		m.showPicker()
		m.picker.failure = err
	}
}

func (m *model) showPicker() {
	if m.picker == nil {
		m.picker = newPicker(m.theme, m.lessonProgress())
	}
	if m.screen != nil {
		m.picker.canReturn, m.screen.player.playing = true, false
	}
}

// pollEvery is how often a scenario's file or a trace is looked at. Polling
// works alike on every file system, however an editor saves.
const pollEvery = 100 * time.Millisecond

type pollMsg struct{ to *model }

func (m *model) poll() tea.Cmd {
	return tea.Tick(pollEvery, func(time.Time) tea.Msg { return pollMsg{m} })
}

// Init starts polling, and any commands that were given at the start.
func (m *model) Init() tea.Cmd {
	if m.screen == nil {
		return m.poll()
	}
	return tea.Batch(m.poll(), m.screen.followUp())
}

// Update handles one message.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	changed := true
	switch msg := msg.(type) {
	case pollMsg:
		if msg.to != m {
			return m, nil
		}
		cmd, changed = m.poll(), m.screen != nil && m.screen.poll()
	case tea.WindowSizeMsg:
		// Some terminals report no size at all.
		if msg.Width > 0 && msg.Height > 0 {
			m.width, m.height = msg.Width, msg.Height
		}
	case tea.ResumeMsg:
		cmd = tea.EnableMouseCellMotion
	case tea.KeyMsg:
		cmd = m.pressAll(msg)
	case tea.MouseMsg:
		m.mouse(msg)
	default:
		if m.screen != nil {
			cmd = m.screen.update(msg)
		}
	}
	m.stale = m.stale || changed
	if m.screen != nil {
		cmd = tea.Batch(cmd, m.screen.followUp())
	}
	return m, cmd
}

// pressAll splits keys that were typed fast and came as one message.
func (m *model) pressAll(msg tea.KeyMsg) tea.Cmd {
	if msg.Type != tea.KeyRunes || msg.Paste || len(msg.Runes) == 1 && !msg.Alt {
		return m.press(msg)
	}
	var cmds []tea.Cmd
	// A quick esc before a letter arrives as alt with that letter.
	if msg.Alt {
		cmds = append(cmds, m.press(tea.KeyMsg{Type: tea.KeyEsc}))
	}
	for _, r := range msg.Runes {
		cmds = append(cmds, m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}))
	}
	return tea.Batch(cmds...)
}

func (m *model) press(msg tea.KeyMsg) tea.Cmd {
	switch {
	case msg.Type == tea.KeyCtrlC:
		return tea.Quit
	case msg.Type == tea.KeyCtrlZ:
		return suspend()
	case m.picker != nil:
		return m.picker.press(m, msg)
	}
	return m.screen.press(msg)
}

func (m *model) mouse(msg tea.MouseMsg) {
	switch {
	case msg.Action != tea.MouseActionPress:
	case m.picker != nil:
		m.picker.mouse(m, msg)
	default:
		m.screen.mouse(msg)
	}
}

// View draws the screen.
func (m *model) View() string {
	if m.screen != nil && m.screen.d.Version() != m.viewVersion {
		m.viewVersion, m.stale = m.screen.d.Version(), true
	}
	if m.stale {
		var lines []paint.Line
		if m.picker != nil {
			lines = m.picker.draw(m.width, m.height)
		} else {
			lines = m.screen.draw()
		}
		m.view, m.stale = m.theme.Render(lines[:min(len(lines), m.height)], m.width), false
	}
	return m.view
}
