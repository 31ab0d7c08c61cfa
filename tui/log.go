package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// logPane lists steps, with runs of like ones folded. It is drawn outwards from
// one step, so the length of the run costs nothing.
type logPane struct {
	s *screen
	// The list's cursor is a step in the selected entry; 0 follows the run.
	view list
	// drawn maps each line last drawn to its entry's last step, or 0.
	drawn []int
}

// logSearch finds the entries that pass the filter. All that one key or redraw
// asks shares a budget, so that a rare match in a long run cannot hold it up.
type logSearch struct {
	*logPane
	budget int // entries that may still be passed over
}

func (p *logPane) search() *logSearch {
	const most, least, agentsToAnEntry = 5000, 50, 4
	return &logSearch{p, max(most/(1+len(p.s.d.Agents())/agentsToAnEntry), least)}
}

func (p *logPane) title() string    { return "Log" }
func (p *logPane) list() *list      { return &p.view }
func (p *logPane) subject() subject { return subject{} }

func (p *logPane) hints() []hint {
	return []hint{hintFor(keys.enter, "go there", 0), {"/", "filter", 1}, hintFor(keys.zoom, "zoom", 2)}
}

// entryAt is the fold that holds a step, cut so that the step at the run's
// cursor always stands alone.
func (p *logPane) entryAt(step int) debugger.Fold {
	now, whole := p.s.d.Now(), p.s.d.FoldAt(step)
	part := whole
	switch {
	case now < whole.First || now > whole.Last:
	case step < now:
		part.Last = now - 1
	case step > now:
		part.First = now + 1
	default:
		part.First, part.Last = now, now
	}
	switch {
	case part.First == part.Last:
		part.Kind, part.Count = debugger.Single, 1
	case part.Kind == debugger.Quiet:
		part.Count = part.Last - part.First + 1
	case part.First == whole.First && part.Last+1 == whole.Last:
		part.Count--
	case part != whole:
		part.Count = 0 // not known without reading every step
	}
	return part
}

// neighbour finds the next entry in a direction that passes the filter. If
// there is none, stopped is where the search gave up, or 0 at the end.
func (p *logSearch) neighbour(step, direction int) (entry debugger.Fold, ok bool, stopped int) {
	d := p.s.d
	for ; ; p.budget-- {
		if step <= d.Oldest() || step > d.End() {
			return entry, false, 0
		}
		if p.budget == 0 {
			return entry, false, step
		}
		entry = p.entryAt(step)
		if p.passes(entry) {
			return entry, true, 0
		}
		step = beyond(entry, direction)
	}
}

func beyond(entry debugger.Fold, direction int) int {
	if direction < 0 {
		return entry.First - 1
	}
	return entry.Last + 1
}

// passes looks at a few steps of a fold, since the others are like them.
func (p *logPane) passes(entry debugger.Fold) bool {
	const sample = 8
	for step := entry.Last; step >= max(entry.First, entry.Last-sample); step-- {
		if p.view.filter == "" || p.s.d.Mentions(step, p.view.filter) {
			return true
		}
	}
	return false
}

func (p *logPane) anchor() int {
	if p.view.cursor == 0 {
		return p.s.d.Now()
	}
	return min(p.view.cursor, p.s.d.End())
}

func (p *logPane) move(delta int) {
	direction, search := max(min(delta, 1), -1), p.search()
	for range delta * direction {
		next := max(p.anchor(), p.s.d.Oldest()) + direction
		if p.anchor() > p.s.d.Oldest() {
			next = beyond(p.entryAt(p.anchor()), direction)
		}
		if entry, ok, stopped := search.neighbour(next, direction); ok {
			p.view.cursor = entry.Last
		} else if stopped > 0 {
			p.view.cursor = stopped
			return
		}
	}
}

func (p *logPane) click(_, y int) {
	if y < len(p.drawn) && p.drawn[y] > 0 {
		p.view.cursor = p.drawn[y]
	}
}

func (p *logPane) activate() {
	if entry, ok, _ := p.search().neighbour(p.anchor(), -1); ok {
		p.s.player.playing = false
		p.s.run(seek(entry.Last))
	}
}

// logLine is a line with the step that a click on it selects.
type logLine struct {
	paint.Line
	step int
}

func (p *logPane) draw(width, height int) content {
	d := p.s.d
	p.drawn = nil
	if d.End() == 0 {
		return p.welcome(width)
	}
	w, back, onward := newLogWriter(p.s, width), p.search(), p.search()
	var before, selected, after []logLine
	entry, found, stopped := back.neighbour(p.anchor(), -1)
	if found {
		selected = w.entry(entry, p.s.focus == pane(p), height)
		for earlier, ok := entry, true; ok && len(before) < height; {
			earlier, ok, stopped = back.neighbour(earlier.First-1, -1)
			if ok {
				before = append(w.entry(earlier, false, height), before...)
			}
		}
	}
	if stopped > 0 {
		before = slices.Insert(before, 0, logLine{paint.Text(paint.Faint, fmt.Sprintf("searched back to step %d; ↑ goes on", stopped)), 0})
	}
	next := max(p.anchor(), d.Oldest()) + 1
	if found {
		next = max(next, entry.Last+1)
	}
	for room := max(height/3, height-len(selected)-len(before)); len(after) < room; {
		later, ok, stopped := onward.neighbour(next, 1)
		if stopped > 0 {
			after = append(after, logLine{paint.Text(paint.Faint, fmt.Sprintf("searched on to step %d; ↓ goes on", stopped)), 0})
		}
		if !ok {
			break
		}
		after, next = append(after, w.entry(later, false, height)...), later.Last+1
	}
	if d.Now() == d.End() && next > d.End() {
		after = append(after, p.pending()...)
	}
	if len(selected)+len(after)+len(before) == 0 {
		return p.view.nothingMatches(width)
	}

	// The selected entry comes first, then a little of what follows, then what came before.
	var note paint.Line
	if len(selected) > height {
		selected, note = selected[:height], paint.Text(paint.Faint, "more ↓")
	}
	room := height - len(selected)
	after = after[:min(len(after), max(room-len(before), min(room, max(height/3, 1))))]
	var lines []paint.Line
	for _, line := range slices.Concat(before[max(0, len(before)-room+len(after)):], selected, after) {
		lines, p.drawn = append(lines, line.Line), append(p.drawn, line.step)
	}
	return content{lines, note}
}

func (p *logPane) welcome(width int) content {
	if p.s.d.Origin() == debugger.FromTrace {
		return placeholder("Waiting for the program's first step.", width)
	}
	text := "Nothing has run yet."
	if p.s.lesson == nil {
		text += " Press `u` for one Update, or `p` to play."
	}
	if playKeys := p.s.playKeys(); len(playKeys) > 0 {
		text += " While it plays, try `" + strings.Join(playKeys, " ") + "`."
	}
	return placeholder(text, width)
}

// pending lists the selected agent's events that are still to come.
func (p *logPane) pending() []logLine {
	const most = 3
	status := p.s.d.Agent().Status()
	var lines []logLine
	for _, event := range status.Delayed[:min(len(status.Delayed), most)] {
		lines = append(lines, logLine{paint.Text(paint.Accent, " ◷ "+event.Event+" comes in "+textual.Seconds(max(event.Due-status.Time, 0))), 0})
	}
	return lines
}
