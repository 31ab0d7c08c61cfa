//go:build unix

package tui

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/fsmdbg/fsmdbg/tui/internal/lesson"
)

func TestLessonOneInATerminal(t *testing.T) {
	const child = "FSMDBG_TEST_LEARN"
	if os.Getenv(child) != "" {
		if err := Open(Options{Resume: true}); err != nil {
			t.Fatal(err)
		}
		return
	}
	isolateProgress(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	program := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")
	// This kind of terminal is not asked for its colours, so nothing has to answer.
	program.Env = append(os.Environ(), child+"=1", "TERM=screen")
	terminal, err := pty.StartWithSize(program, &pty.Winsize{Cols: defaultWidth, Rows: defaultHeight})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	var shown strings.Builder
	await := func(text string) {
		for !strings.Contains(shown.String(), text) {
			if _, err := io.CopyN(&shown, terminal, 1); err != nil {
				t.Fatalf("waiting for %q: %v\n%s", text, err, shown.String())
			}
		}
	}
	send := func(keys string) {
		if _, err := terminal.WriteString(strings.NewReplacer(",", "\r", "<", "\x1b[D").Replace(keys)); err != nil {
			t.Fatal(err)
		}
	}
	await("Lesson 1, step 1")
	send(courseKeys["states"] + ",")
	await("Lesson 2, step 1")
	send("q")
	// Reading ends with an error when the program closes the terminal.
	_, _ = io.Copy(io.Discard, terminal)
	if err := program.Wait(); err != nil || !lesson.LoadProgress().Done("states") {
		t.Errorf("exit: %v; progress: %+v", err, lesson.LoadProgress())
	}
}
