package tui

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// watcher notices when the scenario's file changes.
type watcher struct {
	seen fs.FileInfo
	// settling is set once a change is seen. The file is read when it has kept
	// still for a poll, since an editor may save it in several writes.
	settling bool
	// broken is why the file on disk does not load.
	broken error
}

var diagramNumber = regexp.MustCompile(`(?i)(\.(?:md|markdown|mmd|mermaid))#\d+$`)

// path is the scenario's file on disk, or "".
func (s *screen) path() string { return diagramNumber.ReplaceAllString(s.d.File(), "$1") }

// poll reports whether the screen may have changed.
func (s *screen) poll() bool {
	switch {
	case s.work.busy():
		return false
	case s.d.Origin() == debugger.FromTrace:
		before := s.message
		s.follow()
		return s.work.busy() || s.message != before
	case s.path() == "":
		return false
	}
	// A file that is gone may be in the middle of a save, and a pipe can be read only once.
	info, err := os.Stat(s.path())
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	w := &s.watcher
	same := w.seen != nil && os.SameFile(w.seen, info) && w.seen.Size() == info.Size() && w.seen.ModTime().Equal(info.ModTime())
	settled := same && w.settling
	if w.seen, w.settling = info, !same; settled {
		s.reload()
	}
	return settled
}

func (s *screen) reload() {
	w := &s.watcher
	if data, err := os.ReadFile(s.path()); err == nil && bytes.Equal(data, s.d.Scenario().Source()) {
		if w.broken != nil {
			w.broken, s.popup = nil, nil
			s.note("The file is as it was before the mistake.")
		}
		return
	}
	var replay *debugger.Reload
	changed, err := scenarios.Load(s.d.File())
	if err == nil {
		replay, err = s.d.Reload(changed)
	}
	if w.broken = err; err != nil {
		s.showBrokenFile()
		return
	}
	s.begin(task{
		runFor: func(length time.Duration) bool {
			done := replay.RunFor(length)
			if done {
				next, _, news := replay.Result()
				s.replace(next, news)
			}
			return done
		},
		progress: func() (string, int, int) {
			done, most := replay.Progress()
			return "replaying", done, most
		},
		cancel: func() {},
	})
}

func (s *screen) showBrokenFile() {
	err := s.watcher.broken
	s.message = message{}
	s.popup = &popup{title: "The file does not load; the old run is kept", lines: func(width int) []paint.Line { return errorLines(err, width) }}
}

// replace swaps the run for another of the same file.
func (s *screen) replace(next *debugger.Debugger, news string) {
	s.d.Close()
	s.d, s.popup, s.machine.charts, s.stale = next, nil, nil, true
	s.findings.reset(next.Scenario())
	s.lesson = s.lesson.rebind(s)
	s.note(news)
	s.runChanged()
}

// follow reads what a trace's program has written since the last time.
func (s *screen) follow() {
	if s.d.Origin() != debugger.FromTrace {
		return
	}
	s.begin(task{
		runFor: func(length time.Duration) bool {
			caughtUp, err := s.d.Follow(length)
			if errors.Is(err, debugger.ErrRestarted) {
				// Its first line may not be whole yet; the next poll tries again.
				if opened, err := debugger.Open(s.d.TracePath()); err == nil {
					s.replace(opened.Debugger, "The program has started its trace again.")
				}
			} else if err != nil {
				s.fail(err)
			}
			return caughtUp
		},
		progress: func() (string, int, int) { return fmt.Sprintf("reading step %d", s.d.End()), 0, 0 },
		cancel:   func() {},
	})
}

type editedMsg struct{ err error }

func (s *screen) edit() tea.Cmd {
	switch {
	case s.d.Scenario() == nil:
		s.say("This run has no scenario file to edit.")
		return nil
	case s.path() == "":
		s.say("A built-in cannot be edited, but a copy can: fsmdbg new mine.yaml --from " + strings.TrimSuffix(s.d.Scenario().File, ".yaml"))
		return nil
	}
	s.player.playing = false
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	// As in git, the variable is a shell command, and may have arguments and quotes.
	run := exec.Command("sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", s.path())
	if runtime.GOOS == "windows" {
		run = exec.Command("cmd", "/c", cmp.Or(editor, "notepad"), s.path())
	}
	return tea.ExecProcess(run, func(err error) tea.Msg {
		if err != nil {
			err = fmt.Errorf("the editor failed (%w); set EDITOR, or save the file from any other", err)
		}
		return editedMsg{err}
	})
}
