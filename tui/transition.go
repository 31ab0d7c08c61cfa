package tui

import (
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/chart"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// rows draws one entry of the Conditions pane: its verdict, events, timers and tree.
func (p *conditionsPane) rows(e *entry, shortcuts []shortcut, selected bool, width int) []row {
	def, indent := p.s.definition(), paint.Line{}.Space(2)
	switch {
	case e.target != "":
		return e.withTree([]row{p.titleRow(e, selected)}, width)
	case e.isHeading() && e.heading == nil:
		return nil
	case e.isHeading():
		return []row{{text: e.heading, extra: e.aside}}
	}
	t := &def.Transitions[e.transition]
	rows := []row{p.titleRow(e, selected)}
	if e.test == nil {
		if trigger := chart.Trigger(def, e.transition); trigger != "" {
			if len(t.Events) > 0 {
				trigger = "on " + trigger
			}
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
		events := strings.Join(t.Events, ", ")
		text := paint.Text(paint.Faint, "on ").Add(paint.Plain, events)
		if key := p.s.keyFor(shortcuts, t.Events); e.verdict == debugger.Event && key != events && p.s.d.ReadOnly() == nil {
			text = text.Add(paint.Faint, ", ")
			if chart.Label(def, e.transition) == "" {
				text = nil // the event only repeats the target
			}
			text = text.Add(paint.Faint, "key ").Add(paint.Key, key)
		}
		attach(text, nil)
	}
	if wait := e.test.After; wait != nil {
		attach(timerLines("after", wait, e.future, width))
	}
	if wait := e.test.For; wait != nil {
		attach(timerLines("for", wait, e.future, width))
	}
	if e.test.Tree == nil && len(rows) == 1 && len(rows[0].reading) == 0 {
		attach(paint.Text(paint.Faint, "always"), nil)
	}
	rows = e.withTree(rows, width)
	if selected {
		for _, finding := range p.s.findingsOn(t.From, t.Name) {
			rows = append(rows, row{text: indent.Add(paint.Hot, "! "+finding), margin: indent.Space(2)})
		}
	}
	return rows
}

// withTree adds the condition under an entry's other rows. A folded one of a
// single row joins the title, where the verdict's mark does for its own.
func (e *entry) withTree(rows []row, width int) []row {
	indent := paint.Line{}.Space(2)
	tree := e.treeRows(indent)
	if e.detail != wholeTree && len(tree) == 1 && len(rows) == 1 && len(rows[0].reading) == 0 {
		leaf := tree[0].text
		joined := row{text: rows[0].text.Space(2).Join(leaf.Slice(tree[0].margin.Width(), leaf.Width())), reading: tree[0].reading}
		if joined.fits(width - 1) {
			return []row{joined}
		}
	}
	if e.detail == noTree {
		return rows
	}
	return append(rows, tree...)
}

func (e *entry) treeRows(indent paint.Line) []row {
	switch tree := e.test.Tree; {
	case tree == nil:
		return nil
	case e.detail == neededNodes:
		return treeRows(withoutSkipped(tree), indent)
	case e.detail >= decidingLeaf:
		return []row{nodeRow(decidingNode(tree), indent, indent)}
	default:
		return treeRows(tree, indent)
	}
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

func (p *conditionsPane) transitionTitle(transition int, style paint.Style) paint.Line {
	def := p.s.definition()
	t := &def.Transitions[transition]
	from, to := debugger.Ends(def, transition)
	line := paint.Text(paint.Faint, p.s.theme.Arrow()+" ").Add(style, to)
	if t.From != debugger.Leaf(p.s.d.Agent()) || t.From == 0 {
		line = paint.Text(paint.Faint, from+" ").Join(line)
	}
	if t.Name != from+" -> "+to && !slices.Equal(t.Events, []string{t.Name}) {
		line = paint.Text(style, t.Name+"  ").Join(line.Restyle(paint.Faint))
	}
	if p.s.breakpoint(t.Name, debugger.OnFire) != nil {
		line = line.Add(paint.Bad, " ●")
	}
	if len(p.s.findingsOn(t.From, t.Name)) > 0 {
		line = line.Add(paint.HotBold, " !")
	}
	return line
}

func (p *conditionsPane) titleRow(e *entry, selected bool) row {
	style := paint.Plain
	if e.verdict == debugger.Fires || selected {
		style = paint.Bold
	}
	line := verdictMark(e.verdict).Join(pointer(selected))
	if e.transition >= 0 {
		line = line.Join(p.transitionTitle(e.transition, style))
	} else {
		line = line.Add(style, "goto  ").Add(paint.Faint, p.s.theme.Arrow()+" "+e.target)
	}
	r := row{text: line, margin: paint.Line{}.Space(2)}
	switch {
	case e.unheaded:
		r.reading = paint.Text(paint.HotBold, "fired")
	case e.verdict == debugger.Outranked:
		r.reading = paint.Text(paint.Hot, "outranked")
	case e.verdict == debugger.Waiting && e.transition < 0:
		r.reading = paint.Text(paint.Faint, "in FixedUpdate")
	case e.verdict == debugger.Passed:
		r.reading = paint.Text(paint.Faint, "already there")
	}
	return r
}

func timerLines(word string, wait *fsm.TimerProgress, future bool, width int) (text, reading paint.Line) {
	const roomForWords = 50
	style, fraction := paint.Good, 1.0
	if wait.Elapsed < wait.Length {
		style, fraction = paint.Accent, float64(wait.Elapsed)/float64(wait.Length)
	}
	// A preview's clock is one Update ahead of the other panes'.
	elapsed := textual.Seconds(wait.Elapsed)
	if future && wait.Elapsed > 0 && width >= roomForWords {
		elapsed += " by then"
	}
	return paint.Text(paint.Faint, word+" ").Add(paint.Plain, textual.Seconds(wait.Length)),
		paint.Bar(style, fraction, min(max(width/8, 4), 10)).Add(style, " "+elapsed)
}
