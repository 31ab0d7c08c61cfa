package tui

import (
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/chart"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/diagram"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// detailRows is what the layout leaves, if it can, for the selected state's
// about and actions.
const detailRows = 6

// machinePane shows the states, as a diagram or as a list.
type machinePane struct {
	s *screen
	// The list's cursor is the selected state; 0 follows the active one.
	view   list
	chosen machineView

	// Layout is slow, so it is done once for each machine and room.
	charts  map[chartKey]*picture
	picture *picture
	window  diagram.Rect // the part of the picture last drawn
	listed  []int        // the states of the list last drawn
	cramped bool         // the details did not fit, and go in a message
}

type machineView uint8

const (
	bestView machineView = iota
	diagramView
	listView
)

type chartKey struct {
	definition             *fsm.Definition
	initial, width, height int
}

type picture struct {
	*chart.Chart
	drawing *diagram.Drawing // nil if the machine is too large
	// usable is set if the drawing fits, or has room enough to pan in.
	usable bool
}

func (p *machinePane) title() string { return "Machine" }
func (p *machinePane) list() *list   { return &p.view }

func (p *machinePane) hints() []hint {
	other := "diagram"
	if p.drawn() {
		other = "list"
	}
	return []hint{hintFor(keys.view, other, 0), hintFor(keys.why, "why", 1), hintFor(keys.breakpoint, "break", 2), hintFor(keys.enter, "go there", 3), hintFor(keys.zoom, "zoom", 4)}
}

// fit lays the diagram out for the most room that it could get, and returns
// the size that the pane then needs.
func (p *machinePane) fit(width, height int) (needWidth, needHeight int) {
	const mostKept = 32
	def := p.s.definition()
	key := chartKey{def, p.s.d.Agent().Status().Initial, width, height}
	if p.picture = p.charts[key]; p.picture == nil {
		if p.charts == nil || len(p.charts) > mostKept {
			p.charts = map[chartKey]*picture{}
		}
		p.picture = layOut(key, p.s.theme.ASCII())
		p.charts[key] = p.picture
	}
	if !p.drawn() {
		return 0, min(len(def.States)-1, height)
	}
	return min(p.picture.drawing.Width, width), min(p.picture.drawing.Height, height)
}

func layOut(key chartKey, ascii bool) *picture {
	const leastPanWidth, leastPanHeight = 50, 14
	pic := &picture{Chart: chart.New(key.definition, key.initial)}
	drawing, err := diagram.Layout(pic.Graph, diagram.Options{Width: max(key.width, 1), Height: max(key.height, 1), ASCII: ascii})
	if err == nil {
		pic.drawing = drawing
		pic.usable = drawing.Width <= key.width && drawing.Height <= key.height || key.width >= leastPanWidth && key.height >= leastPanHeight
	}
	return pic
}

// drawn reports whether the pane shows the diagram.
func (p *machinePane) drawn() bool {
	if p.picture == nil || p.picture.drawing == nil || p.view.filter != "" {
		return false
	}
	return p.chosen == diagramView || p.chosen == bestView && p.picture.usable
}

func (p *machinePane) toggleView() {
	switch p.view.filter = ""; {
	case p.drawn():
		p.chosen = listView
	case p.picture != nil && p.picture.drawing == nil:
		p.s.say("This machine is too large to draw.")
	default:
		p.chosen = diagramView
	}
}

func (p *machinePane) states() []int {
	states := p.s.definition().States
	matching := make([]int, 0, len(states))
	for i := 1; i < len(states); i++ {
		if p.view.matches(states[i].Name, states[i].Label) {
			matching = append(matching, i)
		}
	}
	return matching
}

// selected is the state that the pane is about: the user's choice while it has
// the focus, and otherwise the active or initial one. It is 0 only if there is none.
func (p *machinePane) selected() int {
	a, state := p.s.d.Agent(), p.view.cursor
	if state == 0 || p.s.focus != pane(p) || state >= len(p.s.definition().States) {
		if state = debugger.Leaf(a); state == 0 {
			state = a.Status().Initial
		}
	}
	if p.view.filter != "" || state == 0 {
		if states := p.states(); len(states) > 0 && !slices.Contains(states, state) {
			return states[0]
		}
	}
	return state
}

func (p *machinePane) move(delta int) {
	if states := p.states(); len(states) > 0 {
		p.choose(states[clamp(slices.Index(states, p.selected())+delta, len(states))])
	}
}

func (p *machinePane) choose(state int) {
	if p.view.cursor = state; p.cramped {
		var details []string
		for _, line := range p.details(state) {
			details = append(details, strings.Join(strings.Fields(line.String()), " "))
		}
		p.s.say(strings.Join(details, " · "))
	}
}

func (p *machinePane) click(x, y int) {
	if !p.drawn() {
		if y < len(p.listed) {
			p.choose(p.listed[y])
		}
	} else if node, ok := p.picture.drawing.NodeAt(p.window.X+x, p.window.Y+y); ok && node+1 < len(p.s.definition().States) {
		p.choose(node + 1)
	}
}

func (p *machinePane) subject() subject {
	if state := p.selected(); state > 0 {
		return subject{stateSubject, p.s.definition().States[state].Name}
	}
	return subject{}
}

func (p *machinePane) activate() {
	if state := p.subject(); state.kind != noSubject {
		p.s.run("goto " + script.Quote(state.name))
	}
}

// mark is the glyph for a state's breakpoint or findings, or "".
func (p *machinePane) mark(state int) string {
	switch {
	case p.s.breakpoint(p.s.definition().States[state].Name, debugger.OnEnter, debugger.OnExit) != nil:
		return "●"
	case len(p.s.findingsOn(state, "")) > 0:
		return "!"
	}
	return ""
}

func (p *machinePane) draw(width, height int) content {
	var c content
	need := len(p.s.definition().States) - 1
	if p.drawn() {
		need = p.picture.drawing.Height
	}
	var details []paint.Line
	if state := p.selected(); state > 0 {
		for _, line := range p.details(state) {
			details = append(details, line.Wrap(width, 2)...)
		}
	}
	// The states keep the same rows whatever the details need, so they never move.
	spare := max(height-need, 0)
	rows := height - min(spare, max(2*detailRows, spare/2))
	if p.drawn() {
		c = p.drawDiagram(width, rows)
	} else if c = p.drawList(width, rows); need < rows {
		rows = need
	}
	room := height - rows
	if p.cramped = len(details) > room; room > 3 {
		details = slices.Insert(details, 0, nil)
	}
	c.lines = append(c.lines, make([]paint.Line, max(rows-len(c.lines), 0))...)
	c.lines = append(c.lines, details[:min(len(details), room)]...)
	return c
}

// details gives a state's about, findings, actions and the whole labels of its arrows.
func (p *machinePane) details(state int) []paint.Line {
	const mostItems = 12
	def := p.s.definition()
	info := &def.States[state]
	lines := []paint.Line{paint.Text(paint.Bold, info.Name).Space(2).Add(paint.Quote, strings.Join(strings.Fields(info.About), " "))}
	for _, finding := range p.s.findingsOn(state, "") {
		lines = append(lines, paint.Text(paint.Hot, "! "+finding))
	}
	for i, actions := range [][]int{info.Entry, info.Regular, info.FixedUpdate, info.Exit} {
		var names []string
		for _, action := range actions[:min(len(actions), mostItems)] {
			names = append(names, actionText(def, action, 0))
		}
		if len(names) > 0 {
			lines = append(lines, paint.Text(paint.Faint, []string{"enter", "update", "fixed", "exit"}[i]).Pad(7).Add(paint.Plain, strings.Join(names, "; ")))
		}
	}
	for _, t := range info.Transitions[:min(len(info.Transitions), mostItems)] {
		_, to := debugger.Ends(def, t)
		label, trigger := chart.Label(def, t), chart.Trigger(def, t)
		if label != trigger && label != "" && trigger != "" {
			label += ": " + trigger
		}
		lines = append(lines, paint.Text(paint.Faint, p.s.theme.Arrow()+" ").Add(paint.Plain, to).Add(paint.Faint, "  "+label))
	}
	return lines
}

// actionText spells an action, with the outer branches written out.
func actionText(def *fsm.Definition, action, depth int) string {
	const deepest, mostParts = 2, 4
	info := &def.Actions[action]
	text := info.Name
	if info.Condition < 0 || depth == deepest {
		return text
	}
	for i, parts := range [][]int{info.Parts, info.Otherwise} {
		for j, part := range parts[:min(len(parts), mostParts)] {
			separator := ", "
			if j == 0 {
				separator = []string{": ", ", else: "}[i]
			}
			text += separator + actionText(def, part, depth+1)
		}
	}
	return text
}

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
