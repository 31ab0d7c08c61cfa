package tui

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// ranked is a part of a line that may be dropped for room, highest rank first.
type ranked struct {
	line paint.Line
	rank int
}

func fitRanked(parts []ranked, separator paint.Line, width int) paint.Line {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p ranked) bool { return len(p.line) == 0 })
	for {
		var line paint.Line
		worst := 0
		for i, p := range parts {
			if i > 0 {
				line = append(line, separator...)
			}
			if line = append(line, p.line...); p.rank >= parts[worst].rank {
				worst = i
			}
		}
		if line.Width() <= width || len(parts) == 0 {
			return line
		}
		parts = slices.Delete(parts, worst, worst+1)
	}
}

// hint is a key with a word or two on what it does.
type hint struct {
	key, does string
	rank      int
}

func hintFor(b key.Binding, does string, rank int) hint { return hint{b.Help().Key, does, rank} }

var hintGap = paint.Line{}.Space(2)

func fitHints(hints []hint, width int) paint.Line { return fitRanked(hintParts(hints), hintGap, width) }

func hintParts(hints []hint) []ranked {
	parts := make([]ranked, len(hints))
	for i, h := range hints {
		parts[i] = ranked{paint.Text(paint.Key, h.key).Add(paint.Faint, " "+h.does).Cut(28), h.rank}
	}
	return parts
}

// hintLine is a bottom row of hints.
func hintLine(theme *paint.Theme, hints []hint, width int) paint.Line {
	for i := range hints {
		hints[i].key = theme.Keys(hints[i].key)
	}
	return paint.Line{}.Space(1).Join(fitHints(hints, width-1))
}

// message stands in place of the hints until the next key.
type message struct {
	style paint.Style
	text  string
}

func (s *screen) say(text string)  { s.message = message{paint.Plain, text} }
func (s *screen) note(text string) { s.message = message{paint.HotBold, text} }

func (m message) draw(width int) []paint.Line {
	const mostRows = 4
	rows := paint.Text(m.style, " "+m.text).Wrap(width-1, 1)
	return rows[:min(len(rows), mostRows)]
}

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
