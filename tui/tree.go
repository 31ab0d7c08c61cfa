package tui

import (
	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// row is a line with a reading, which stands in a column to its right.
type row struct {
	text, reading paint.Line
	// extra follows the reading if there is room.
	extra paint.Line
	// margin starts any further line that the row needs.
	margin paint.Line
}

// fits reports whether the row needs only one line.
func (r row) fits(width int) bool {
	return r.text.Width()+min(r.reading.Width(), 1)+r.reading.Width() <= width
}

// readingColumn is where readings start, so that most of them line up.
func readingColumn(rows []row, width int) (column int) {
	for _, r := range rows {
		if len(r.reading) > 0 && r.fits(width) {
			column = max(column, r.text.Width()+2)
		}
	}
	return column
}

// lines wraps rather than cuts, since any part of a condition may be the one
// that matters.
func (r row) lines(column, width int) []paint.Line {
	const mostLines = 6
	lines, room := []paint.Line{r.text}, width-r.margin.Width()
	if r.text.Width() > width && room > 8 {
		lines = r.text.Slice(r.margin.Width(), r.text.Width()).Wrap(room, 0)
		lines = lines[:min(len(lines), mostLines)]
		for i := range lines {
			start := r.margin
			if i == 0 {
				start = r.text.Slice(0, r.margin.Width())
			}
			lines[i] = start.Join(lines[i])
		}
	}
	if len(r.reading) == 0 {
		if last := &lines[len(lines)-1]; len(r.extra) > 0 && last.Width()+2+r.extra.Width() <= width {
			*last = last.Space(2).Pad(min(column, width-r.extra.Width())).Join(r.extra)
		}
		return lines
	}
	if lines[len(lines)-1].Width()+1+r.reading.Width() > width {
		lines = append(lines, r.margin)
	}
	last := &lines[len(lines)-1]
	*last = last.Space(1).Pad(min(column, width-r.reading.Width())).Join(r.reading)
	if last.Width()+2+r.extra.Width() <= width {
		*last = last.Space(2).Join(r.extra)
	}
	return lines
}

func alignRows(rows []row, width int) []paint.Line {
	column := readingColumn(rows, width)
	var lines []paint.Line
	for _, r := range rows {
		lines = append(lines, r.lines(column, width)...)
	}
	return lines
}

func verdictMark(verdict debugger.Verdict) paint.Line {
	switch verdict {
	case debugger.Fires:
		return paint.Text(paint.HotBold, "★")
	case debugger.Outranked:
		return paint.Text(paint.Hot, "☆")
	case debugger.False:
		return paint.Text(paint.Bad, "✗")
	case debugger.Waiting:
		return paint.Text(paint.Accent, "◷")
	case debugger.Event:
		return paint.Text(paint.Accent, "◇")
	case debugger.Error:
		return paint.Text(paint.BadBold, "!")
	case debugger.Unknown:
		return paint.Text(paint.Faint, "?")
	}
	return paint.Text(paint.Faint, "·")
}

// treeRows draws a condition, a row for each node.
func treeRows(tree *fsm.Tree, indent paint.Line) []row {
	return appendNode(nil, tree, indent, indent)
}

func appendNode(rows []row, tree *fsm.Tree, first, rest paint.Line) []row {
	const mostRows = 300
	if len(rows) >= mostRows {
		return rows
	}
	r := nodeRow(tree, first, rest)
	if negatedKey(tree) != nil {
		return append(rows, r)
	}
	if len(tree.Children) > 0 {
		r.margin = rest.Add(paint.Border, "│ ")
	}
	rows = append(rows, r)
	for i, child := range tree.Children {
		branch, trunk := "├ ", "│ "
		if i == len(tree.Children)-1 {
			branch, trunk = "└ ", "  "
		}
		rows = appendNode(rows, child, rest.Add(paint.Border, branch), rest.Add(paint.Border, trunk))
	}
	return rows
}

// negatedKey is the key of "not key", which reads better as one row than as two.
func negatedKey(tree *fsm.Tree) *fsm.Tree {
	if tree.Kind != fsm.NotCondition || len(tree.Children) != 1 {
		return nil
	}
	if child := tree.Children[0]; child.Label == "" && child.Values[child.Text] != nil {
		return child
	}
	return nil
}

func nodeRow(tree *fsm.Tree, first, rest paint.Line) row {
	mark, markStyle, textStyle := "✗ ", paint.Bad, paint.Plain
	switch {
	case !tree.Known && tree.Err != nil:
		mark, markStyle = "! ", paint.BadBold
	case !tree.Known:
		mark, markStyle = "? ", paint.Faint
	case tree.Holds:
		mark, markStyle = "✓ ", paint.Good
	}
	readingStyle := markStyle
	if tree.Skipped {
		markStyle, textStyle, readingStyle = paint.Faint, paint.Faint, paint.Faint
	}
	r := row{text: first.Add(markStyle, mark), margin: rest.Space(2)}
	if tree.Label != "" {
		r.text = r.text.Add(textStyle, tree.Label).Add(paint.Faint, ": ")
	}
	leaf := tree
	if key := negatedKey(tree); key != nil {
		leaf, r.text = key, r.text.Add(textStyle, "not ")
	}
	if len(leaf.Children) > 0 {
		r.text = r.text.Add(paint.Faint, string(tree.Kind))
		return r
	}
	reading := debugger.Reading(leaf)
	r.text, r.reading = r.text.Add(textStyle, leaf.Text), paint.Text(readingStyle, reading)
	if inputs := debugger.Inputs(leaf); leaf.Kind == fsm.FuncCondition && inputs != reading {
		r.extra = paint.Text(paint.Faint, inputs)
	}
	if leaf != tree {
		// A bare "false" beside a tick would read as a contradiction.
		r.reading, r.extra = nil, paint.Text(readingStyle, "not "+reading)
	}
	if tree.Skipped {
		r.extra = paint.Text(paint.Faint, "not needed")
	}
	return r
}
