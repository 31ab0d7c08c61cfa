package tui

import (
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

func (p *machinePane) drawList(width, height int) content {
	def, a, states, selected := p.s.definition(), p.s.d.Agent(), p.states(), p.selected()
	if len(states) == 0 {
		return p.view.nothingMatches(width)
	}
	at := max(slices.Index(states, selected), 0)
	from, to := p.view.scroll(at, at, len(states), height)
	p.listed = states[from:to]
	leaf, initial := debugger.Leaf(a), a.Status().Initial
	var rows []row
	for _, state := range p.listed {
		info := &def.States[state]
		depth := 0
		for above := info.Parent; above > 0; above = def.States[above].Parent {
			depth++
		}
		glyph, style, note := "○", paint.Plain, stateNote(def, state, initial)
		if a.In(info.Name) {
			glyph, style, note = "›", paint.Good, paint.Text(paint.Good, textual.Seconds(a.StateTime(info.Name)))
		}
		if state == leaf {
			glyph, style = "▶", paint.GoodBold
		}
		line := pointer(state == selected && p.s.focus == pane(p)).Space(min(2*depth, width/3)).Add(style, glyph+" "+info.Name)
		if info.Label != "" && info.Label != info.Name {
			line = line.Add(paint.Faint, " "+info.Label)
		}
		r := row{text: line.Add(paint.BadBold, " "+p.mark(state)).Cut(width), reading: note}
		if !r.fits(width) {
			r.reading = nil
		}
		rows = append(rows, r)
	}
	c := content{alignRows(rows, width), more(from, len(states)-to)}
	if p.s.focus != pane(p) && p.chosen == bestView && p.picture != nil && p.picture.drawing != nil {
		c.note = fitHints([]hint{hintFor(keys.view, "diagram", 0)}, width).Space(min(len(c.note), 2)).Join(c.note)
	}
	return c
}

func stateNote(def *fsm.Definition, state, initial int) paint.Line {
	info := &def.States[state]
	var notes []string
	if state == initial {
		notes = append(notes, "initial")
	}
	if info.Final {
		notes = append(notes, "final")
	}
	if info.Accept {
		notes = append(notes, "accepts")
	}
	if info.History != fsm.NoHistory {
		notes = append(notes, string(info.History)+" history")
	}
	return paint.Text(paint.Faint, strings.Join(notes, ", "))
}
