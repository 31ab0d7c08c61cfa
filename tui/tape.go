package tui

import (
	"strings"

	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

const tapeRows = 2

// tapePane shows how far an automaton has read the tape that it was fed.
type tapePane struct{ s *screen }

func (p *tapePane) title() string {
	if agents := p.s.d.Agents(); len(agents) > 1 {
		return "Tape of " + agents[p.s.d.Tape().Agent].Name()
	}
	return "Tape"
}

func (p *tapePane) draw(width, _ int) content {
	tape := p.s.d.Tape()
	a := p.s.d.Agents()[tape.Agent]
	// The head stands between what has been read and what has not.
	var read, unread paint.Line
	for i := max(0, tape.Read-width); i < min(len(tape.Symbols), tape.Read+width); i++ {
		switch symbol := tape.Symbols[i]; {
		case i >= tape.Read:
			unread = unread.Add(paint.Plain, " "+symbol)
		case i == tape.Read-1 && tape.Dropped:
			read = read.Add(paint.BadBold, symbol+" ")
		default:
			read = read.Add(paint.Good, symbol+" ")
		}
	}
	hidden := max(0, read.Width()-max(width/2, width-1-unread.Width()))
	lines := []paint.Line{read.Slice(hidden, read.Width()).Add(paint.HotBold, "▸").Join(unread)}

	verdict := paint.Text(paint.Bad, "✗ not accepted")
	switch {
	case tape.Dropped:
		verdict = paint.Text(paint.BadBold, "✗ rejected: no transition")
	case tape.Read < len(tape.Symbols):
		verdict = paint.Text(paint.Faint, textual.Count(len(tape.Symbols)-tape.Read, "symbol")+" to go")
	case !debugger.HasAccepting(p.s.d.Definition(tape.Agent)):
		verdict = paint.Text(paint.Faint, "all read")
	case a.Accepted():
		verdict = paint.Text(paint.GoodBold, "✓ accepted")
	}
	if output := a.Output(); len(output) > 0 {
		var items []string
		for _, item := range output[max(0, len(output)-width):] {
			items = append(items, strings.Trim(textual.Brief(item), `"`))
		}
		emitted := paint.Text(paint.Quote, strings.Join(items, " "))
		return content{append(lines, paint.Text(paint.Faint, "out ").Join(emitted.Slice(emitted.Width()-width+4, emitted.Width()))), verdict}
	}
	return content{lines: append(lines, verdict)}
}
