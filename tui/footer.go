package tui

import (
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// footer is the last row, and any above it that a prompt or message needs.
func (s *screen) footer() []paint.Line {
	switch {
	case s.work.busy():
		label, done, most := s.work.tasks[0].progress()
		line := paint.Text(paint.Bold, " "+label+" ").Cut(s.width / 3)
		if most > 0 {
			line = line.Join(paint.Bar(paint.Accent, float64(done)/float64(most), s.width/4)).Add(paint.Faint, fmt.Sprintf(" %d of %d", done, most))
		}
		return []paint.Line{paint.Spread(line, fitHints([]hint{hintFor(keys.cancel, "stop ", 0)}, s.width), s.width)}
	case s.prompt != nil:
		return s.prompt.draw(s.width, s.height/2)
	case s.message.text != "":
		return s.message.draw(s.width)
	}
	return []paint.Line{hintLine(s.theme, s.hints(), s.width)}
}

func (s *screen) hints() []hint {
	d := s.d
	travel, help := hint{"←→", "time", 6}, hintFor(keys.help, "help", 0)
	tail := []hint{hintFor(keys.nextPane, "pane", 5), hintFor(keys.why, "why", 9), hintFor(keys.command, "command", 8), help, hintFor(keys.quit, "quit", 10)}
	if len(d.Agents()) > 1 {
		tail = append([]hint{hintFor(keys.nextAgent, "agent", 2)}, tail...)
	}
	switch {
	case s.popup != nil:
		return []hint{{"↑↓", "scroll", 1}, hintFor(keys.cancel, "close", 0)}
	case s.player.playing:
		return slices.Concat([]hint{hintFor(keys.play, "pause", 0), {"< >", "speed", 4}}, s.inputHints(), tail)
	case d.Origin() == debugger.FromTrace:
		travel.rank = 1
		return append([]hint{travel, {"[ ]", "change of state", 3}, hintFor(keys.walk, "inside", 4), hintFor(keys.resume, "continue", 7), hintFor(keys.toEnd, "follow", 4)}, tail...)
	}
	fixedRank := 12
	if slices.ContainsFunc(s.definition().States, func(state fsm.StateInfo) bool { return len(state.FixedUpdate) > 0 }) {
		fixedRank = 4
	}
	return slices.Concat([]hint{
		hintFor(keys.update, "update", 1), hintFor(keys.fixed, "fixed", fixedRank), hintFor(keys.frame, "frame", 7), hintFor(keys.play, "play", 1),
		hintFor(keys.next, "next", 11), hintFor(keys.walk, "inside", 11), travel,
	}, s.inputHints(), tail)
}
