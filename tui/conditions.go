package tui

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/tui/internal/chart"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// conditionsPane shows why a transition fired, and what the next Update will
// make of each of the others.
type conditionsPane struct {
	s    *screen
	view list
	// owners maps each line last drawn to its entry.
	owners []int
}

// detail is how much of an entry's tree is drawn.
type detail uint8

const (
	wholeTree detail = iota
	oneLine          // for a single leaf, if it fits beside the title
	neededNodes
	decidingLeaf
	noTree
)

func (p *conditionsPane) title() string { return "Conditions" }
func (p *conditionsPane) list() *list   { return &p.view }
func (p *conditionsPane) activate()     { p.s.askWhy() }

func (p *conditionsPane) hints() []hint {
	return []hint{hintFor(keys.why, "why", 0), hintFor(keys.breakpoint, "break", 1), hintFor(keys.zoom, "zoom", 2)}
}

func (p *conditionsPane) visible() []entry {
	def := p.s.definition()
	return slices.DeleteFunc(p.entries(), func(e entry) bool {
		if e.isHeading() || p.view.filter == "" {
			return false
		} else if e.transition < 0 {
			return !p.view.matches("goto", e.target)
		}
		t := &def.Transitions[e.transition]
		from, to := debugger.Ends(def, e.transition)
		return !p.view.matches(t.Name, from, to, chart.Trigger(def, e.transition))
	})
}

// selected is the index of the entry under the cursor, which counts only transitions; or -1.
func (p *conditionsPane) selected(entries []entry) int {
	last, seen := -1, 0
	for i, e := range entries {
		if !e.isHeading() && seen <= p.view.cursor {
			last, seen = i, seen+1
		}
	}
	return last
}

func countTransitions(entries []entry) int {
	count := 0
	for i := range entries {
		if !entries[i].isHeading() {
			count++
		}
	}
	return count
}

func (p *conditionsPane) move(delta int) {
	count := countTransitions(p.visible())
	p.view.cursor = clamp(clamp(p.view.cursor, count)+delta, count)
}

func (p *conditionsPane) click(_, y int) {
	if entries := p.visible(); y < len(p.owners) && p.owners[y] < len(entries) && !entries[p.owners[y]].isHeading() {
		p.view.cursor = countTransitions(entries[:p.owners[y]])
	}
}

func (p *conditionsPane) subject() subject {
	entries := p.visible()
	if i := p.selected(entries); i >= 0 && entries[i].transition < 0 {
		return subject{stateSubject, entries[i].target}
	} else if i >= 0 {
		return subject{transitionSubject, p.s.definition().Transitions[entries[i].transition].Name}
	}
	return subject{}
}

func (p *conditionsPane) draw(width, height int) content {
	entries, selected := p.visible(), -1
	if p.s.focus == pane(p) {
		selected = p.selected(entries)
	}
	if p.s.d.Inside() > 0 && selected < 0 {
		selected = len(entries) - 1
	}
	// No more entries can be on screen than it has rows.
	skipped := max(0, selected-height)
	unseen := max(0, len(entries)-skipped-2*height-1)
	entries, selected = entries[skipped:len(entries)-unseen], selected-skipped

	lines, owners := p.fold(entries, selected, width, height)
	first, last := max(slices.Index(owners, selected), 0), 0
	for i, owner := range owners {
		if owner == selected {
			last = i
		}
	}
	if selected < 0 || p.view.cursor == 0 && last < height {
		p.view.top = 0
	}
	from, to := p.view.scroll(first, last, len(lines), height)
	p.owners = owners[from:to]
	for i := range p.owners {
		p.owners[i] += skipped
	}
	return content{lines[from:to], more(from+skipped, len(lines)-to+unseen)}
}

// fold gives up detail, the least wanted first, until the entries fit.
func (p *conditionsPane) fold(entries []entry, selected, width, height int) (lines []paint.Line, owners []int) {
	shortcuts := p.s.shortcuts()
	blocks := make([][]row, len(entries))
	show := func(i int, as detail) {
		entries[i].detail = as
		blocks[i] = p.rows(&entries[i], shortcuts, i == selected, width)
	}
	fits := func(spaced bool) bool {
		rows := 0
		for _, block := range blocks {
			rows += len(block)
		}
		// A row takes at least a line, so too many are not worth laying out.
		if rows > height {
			return false
		}
		lines, owners = layOutEntries(entries, blocks, width, spaced)
		return len(lines) <= height
	}
	for i := range entries {
		show(i, wholeTree)
	}
	if fits(true) || fits(false) {
		return lines, owners
	}
	if spare := slices.IndexFunc(entries, func(e entry) bool { return e.spare }); spare > selected {
		entries, blocks = entries[:spare], blocks[:spare]
		if fits(false) {
			return lines, owners
		}
	}
	for i := range entries {
		show(i, oneLine)
	}
	if fits(false) {
		return lines, owners
	}
	for _, to := range []detail{neededNodes, decidingLeaf, noTree} {
		for i, e := range slices.Backward(entries) {
			if e.key || i == selected || e.test == nil || e.test.Tree == nil {
				continue
			}
			show(i, to)
			if fits(false) {
				return lines, owners
			}
		}
	}
	// Last, what fired makes room for what comes next.
	for i := range entries {
		if entries[i].fired && i != selected {
			show(i, neededNodes)
		}
	}
	if !fits(false) && len(entries) > 1 && entries[0].isHeading() && entries[1].fired {
		entries[0].heading, entries[1].unheaded = nil, true
		blocks[0] = nil
		show(1, entries[1].detail)
	}
	return layOutEntries(entries, blocks, width, false)
}

// layOutEntries gives the lines of the entries' rows, and the entry that each line is of.
func layOutEntries(entries []entry, blocks [][]row, width int, spaced bool) (lines []paint.Line, owners []int) {
	column := readingColumn(slices.Concat(blocks...), width)
	for i, block := range blocks {
		if spaced && i > 0 && entries[i].isHeading() {
			lines = append(lines, nil)
		}
		for _, r := range block {
			lines = append(lines, r.lines(column, width)...)
		}
		owners = append(owners, slices.Repeat([]int{i}, len(lines)-len(owners))...)
	}
	return lines, owners
}
