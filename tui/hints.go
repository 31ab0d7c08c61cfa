package tui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"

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
			line = append(line, p.line...)
			if p.rank >= parts[worst].rank {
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
