package tui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// timelineStrip shows each agent's states over time, as bands.
type timelineStrip struct {
	// As last drawn, for the mouse.
	firstAgent, rows int
	left, columns    int
	start, span      int
}

// The steps across the strip: at least the first, and at most so many to a column.
const leastSpan, mostStepsPerColumn = 12, 8

// stepAt is the last step that a column stands for.
func (t *timelineStrip) stepAt(column int) int {
	return t.start + max(((column+1)*t.span+t.columns-1)/t.columns-1, 0)
}

func (t *timelineStrip) draw(s *screen) []paint.Line {
	d, agents := s.d, s.d.Agents()
	t.rows = min(len(agents), max((s.height-14)/5, 1), 8)
	if s.height < 10 || s.width < 20 {
		t.rows = 0
		return nil
	}
	t.firstAgent = clamp(d.Selected()-t.rows/2, len(agents)-t.rows+1)
	t.left = 1
	if len(agents) > 1 {
		for _, a := range agents[t.firstAgent : t.firstAgent+t.rows] {
			t.left = max(t.left, min(len(a.Name()), 12)+3)
		}
	}
	var unseen paint.Line
	if t.rows < len(agents) {
		unseen = paint.Text(paint.Faint, fmt.Sprintf(" +%d", len(agents)-t.rows))
	}
	t.columns = max(s.width-t.left-1-unseen.Width(), 1)
	t.frame(d.Oldest(), d.Now(), d.End())
	var lines []paint.Line
	for i := t.firstAgent; i < t.firstAgent+t.rows; i++ {
		var name paint.Line
		if len(agents) > 1 {
			name = pointer(i == d.Selected()).Add(paint.Hue(i), agents[i].Name()).Cut(t.left - 1)
		}
		lines = append(lines, name.Pad(t.left).Join(t.band(s, i)))
	}
	lines[len(lines)-1] = lines[len(lines)-1].Join(unseen)
	return lines
}

// frame chooses the steps to show. The scale doubles as the run grows, so that
// bands keep still between times; a long run scrolls.
func (t *timelineStrip) frame(oldest, now, end int) {
	longest := t.columns * mostStepsPerColumn
	t.span = leastSpan
	for t.span <= end-oldest && t.span < longest {
		t.span = min(2*t.span, longest)
	}
	if now < t.start || now >= t.start+t.span {
		t.start = now - t.span*3/4
	}
	t.start = max(t.start, oldest)
	if end-oldest < t.span {
		t.start = oldest
	}
}

type bandCell struct {
	leaf  int
	glyph string
	style paint.Style
}

func (t *timelineStrip) cells(s *screen, agent int) []bandCell {
	d := s.d
	var cells []bandCell
	for column, before := 0, t.start-1; column < t.columns && before <= d.End(); column++ {
		last := min(t.stepAt(column), d.End())
		if before == d.End() && t.stepAt(column) > before {
			break
		}
		cell := bandCell{leaf: d.LeafAt(agent, last)}
		cell.style = paint.Hue(cell.leaf + 6)
		if last > d.Now() || cell.leaf == 0 {
			cell.style = paint.Border
		}
		switch first := before + 1; {
		case first > last:
		case d.HitIn(first, last) && agent == d.Selected():
			cell.glyph, cell.style = "●", paint.BadBold
		case d.EditIn(agent, first, last):
			cell.glyph, cell.style = "◆", paint.HotBold
		}
		cells, before = append(cells, cell), last
	}
	// The cursor takes the last column of its step, which leaves the first for marks.
	cursor := 0
	for cursor < len(cells)-1 && (t.stepAt(cursor) < d.Now() || t.stepAt(cursor+1) == d.Now()) {
		cursor++
	}
	if d.Now() == d.End() && len(cells) > 0 && len(cells) < t.columns {
		// At the end it stands after the band, and hides none of it.
		return append(cells, bandCell{cells[len(cells)-1].leaf, "▲", paint.Bold})
	}
	if len(cells) > 0 {
		cells[cursor].glyph, cells[cursor].style = "▲", paint.Bold
	}
	return cells
}

func (t *timelineStrip) band(s *screen, agent int) paint.Line {
	cells, states := t.cells(s, agent), s.d.Definition(agent).States
	var line, name paint.Line
	for i := 0; i < len(cells); {
		cell, run := cells[i], 1
		for cell.glyph == "" && i+run < len(cells) && cells[i+run] == cell {
			run++
		}
		var part paint.Line
		if cell.leaf > 0 && (i == 0 || cells[i-1].leaf != cell.leaf) {
			part, name = paint.Text(cell.style, "┃"), paint.Text(cell.style, states[cell.leaf].Name)
		}
		// A band's name waits for a stretch that holds all of it, or else takes the last.
		isLast := i+run+1 >= len(cells) || cells[i+run].leaf != cell.leaf
		switch room := run - part.Width(); {
		case cell.glyph != "":
			part = paint.Text(cell.style, cell.glyph)
		case cell.leaf == 0:
			part = part.Repeat(cell.style, "─", run)
		case name.Width() <= room || isLast:
			part, name = part.Join(name.Slice(0, room).Restyle(cell.style)), nil
		}
		line, i = append(line, part.Repeat(cell.style, "━", run-part.Width())...), i+run
	}
	return line.Repeat(paint.Border, "·", t.columns-len(cells))
}

func (t *timelineStrip) mouse(s *screen, msg tea.MouseMsg) {
	row := msg.Y - (s.height - 1 - t.rows)
	switch {
	case row < 0 || row >= t.rows:
	case wheel(msg) != 0:
		s.stepAlong(wheel(msg))
	case msg.X < t.left:
		s.selectAgent(clamp(t.firstAgent+row, len(s.d.Agents())))
	default:
		s.player.playing = false
		s.run(seek(t.stepAt(min(msg.X-t.left, t.columns-1))))
	}
}
