package tui

import (
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/chart"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// rows draws one entry of the Conditions pane: its verdict, events, timers and tree.
func (p *conditionsPane) rows(e *entry, shortcuts []shortcut, selected bool, width int) []row {
	if e.transition < 0 && e.heading == nil {
		return nil
	} else if e.transition < 0 {
		return []row{{text: e.heading}}
	}
	def, indent := p.s.definition(), paint.Line{}.Space(2)
	t := &def.Transitions[e.transition]
	rows := []row{p.titleRow(e, selected)}
	if e.test == nil {
		if trigger := chart.Trigger(def, e.transition); trigger != "" {
			rows = append(rows, row{text: indent.Add(paint.Plain, trigger), margin: indent})
		}
		return rows
	}
	// What the transition waits for shares the title's line if it can.
	attach := func(text, reading paint.Line) {
		if joined := (row{text: rows[0].text, reading: text.Space(min(len(reading), 1)).Join(reading)}); len(rows) == 1 && len(rows[0].reading) == 0 && joined.fits(width) {
			rows[0].reading = joined.reading
		} else {
			rows = append(rows, row{text: indent.Join(text), reading: reading, margin: indent})
		}
	}
	if len(t.Events) > 0 {
		var key paint.Line
		if e.verdict == debugger.Event && p.s.d.Origin() != debugger.FromTrace {
			key = paint.Text(paint.Faint, "(").Add(paint.Key, p.s.keyFor(shortcuts, t.Events)).Add(paint.Faint, ")")
		}
		attach(paint.Text(paint.Faint, "on ").Add(paint.Plain, strings.Join(t.Events, ", ")).Space(len(key)/3).Join(key), nil)
	}
	if wait := e.test.After; wait != nil {
		attach(timerLines("after", wait, width))
	}
	if wait := e.test.For; wait != nil {
		attach(timerLines("for", wait, width))
	}
	switch tree := e.test.Tree; {
	case tree == nil && len(rows) == 1 && len(rows[0].reading) == 0:
		attach(paint.Text(paint.Faint, "always"), nil)
	case tree == nil:
	case e.detail == wholeTree:
		rows = append(rows, treeRows(tree, indent)...)
	case e.detail == neededNodes:
		rows = append(rows, treeRows(withoutSkipped(tree), indent)...)
	case e.detail == decidingLeaf:
		rows = append(rows, nodeRow(decidingNode(tree), indent, indent))
	}
	if selected {
		for _, finding := range p.s.findingsOn(t.From, t.Name) {
			rows = append(rows, row{text: indent.Add(paint.Hot, "! "+finding), margin: indent.Space(2)})
		}
	}
	return rows
}

func withoutSkipped(tree *fsm.Tree) *fsm.Tree {
	pruned := *tree
	pruned.Children = nil
	for _, child := range tree.Children {
		if !child.Skipped {
			pruned.Children = append(pruned.Children, withoutSkipped(child))
		}
	}
	return &pruned
}

// decidingNode is the first node to give a tree its result, with a Not round it kept.
func decidingNode(tree *fsm.Tree) *fsm.Tree {
	for _, child := range tree.Children {
		if tree.Kind != fsm.NotCondition && child.Known == tree.Known && child.Holds == tree.Holds {
			return decidingNode(child)
		}
	}
	if len(tree.Children) > 0 && negatedKey(tree) == nil {
		folded := *tree
		folded.Children = nil
		return &folded
	}
	return tree
}

func (p *conditionsPane) titleRow(e *entry, selected bool) row {
	def, arrow := p.s.definition(), p.s.theme.Arrow()
	t := &def.Transitions[e.transition]
	from, to := debugger.Ends(def, e.transition)
	nameStyle := paint.Plain
	if e.verdict == debugger.Fires || selected {
		nameStyle = paint.Bold
	}
	line := verdictMark(e.verdict).Join(pointer(selected))
	ends := paint.Text(paint.Faint, arrow+" ").Add(nameStyle, to)
	if t.From != debugger.Leaf(p.s.d.Agent()) {
		ends = paint.Text(paint.Faint, from+" ").Join(ends)
	}
	if t.Name != from+" -> "+to {
		ends = paint.Text(nameStyle, t.Name+"  ").Join(ends.Restyle(paint.Faint))
	}
	line = line.Join(ends)
	if p.s.breakpoint(t.Name, debugger.OnFire) != nil {
		line = line.Add(paint.Bad, " ●")
	}
	if len(p.s.findingsOn(t.From, t.Name)) > 0 {
		line = line.Add(paint.HotBold, " !")
	}
	r := row{text: line, margin: paint.Line{}.Space(2)}
	switch {
	case e.unheaded:
		r.reading = paint.Text(paint.HotBold, "fired")
	case e.verdict == debugger.Outranked:
		r.reading = paint.Text(paint.Hot, "outranked")
	case e.verdict == debugger.Passed:
		r.reading = paint.Text(paint.Faint, "already there")
	}
	return r
}

func timerLines(word string, wait *fsm.Wait, width int) (text, reading paint.Line) {
	style, fraction := paint.Good, 1.0
	if wait.Elapsed < wait.Length {
		style, fraction = paint.Accent, float64(wait.Elapsed)/float64(wait.Length)
	}
	return paint.Text(paint.Faint, word+" ").Add(paint.Plain, textual.Seconds(wait.Length)),
		paint.Bar(style, fraction, min(max(width/8, 4), 10)).Add(style, " "+textual.Seconds(wait.Elapsed))
}
