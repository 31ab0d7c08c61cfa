package tui

import (
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// popup is an answer that needs more room than a message. It lies over the
// bottom of the screen until the next key.
type popup struct {
	title string
	lines func(width int) []paint.Line
	top   int

	// laidOut is the lines for that width, since an answer may be long.
	laidOut []paint.Line
	width   int
}

func (p *popup) draw(width, most int) []paint.Line {
	if p == nil || most < 3 {
		return nil
	}
	if p.laidOut == nil || p.width != width {
		p.laidOut, p.width = p.lines(width-4), width
	}
	lines := p.laidOut
	height := min(len(lines), most-2)
	p.top = clamp(p.top, len(lines)-height+1)
	return paint.Frame([]paint.Box{{
		Rect: paint.Rect{Right: width - 1, Bottom: height + 1}, Focused: true,
		Title: paint.Text(paint.AccentBold, p.title), Note: more(p.top, len(lines)-height-p.top), Content: lines[p.top:],
	}})
}

func (s *screen) showText(title string, lines []string) {
	s.popup = &popup{title: title, lines: func(width int) []paint.Line { return wrapAll(lines, width) }}
}

func wrapAll(texts []string, width int) []paint.Line {
	var lines []paint.Line
	for _, text := range texts {
		lines = append(lines, paint.Text(paint.Plain, text).Wrap(width, 2)...)
	}
	return lines
}

func (s *screen) showWhy(why debugger.Why) {
	const mostWays = 200
	s.popup = &popup{title: "Why", lines: func(width int) []paint.Line {
		var lines []paint.Line
		if why.Summary != "" {
			lines = paint.Text(paint.Bold, why.Summary).Wrap(width, 0)
		}
		ways := slices.Concat(why.Ways, why.Gotos)
		for _, way := range ways[:min(len(ways), mostWays)] {
			lines = append(lines, verdictMark(way.Verdict).Add(paint.Plain, " "+way.Sentence).Wrap(width, 2)...)
			if tree := way.Test.Tree; tree != nil && len(tree.Children) > 0 {
				lines = append(lines, alignRows(treeRows(tree, paint.Line{}.Space(2)), width)...)
			}
		}
		if rest := len(ways) - mostWays; rest > 0 {
			lines = append(lines, paint.Text(paint.Faint, fmt.Sprintf("and %d more, which fsmdbg run lists", rest)))
		}
		return lines
	}}
}
