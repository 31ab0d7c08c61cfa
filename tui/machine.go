package tui

import (
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/tui/internal/chart"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/diagram"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
)

// detailRows is what the layout leaves, if it can, for the selected state's
// about and actions.
const detailRows = 6

// machinePane shows the states, as a diagram or as a list.
type machinePane struct {
	s    *screen
	view list
	// picked names the selected state, since indexes differ between agents and
	// reloads. The list's cursor is where it was last found; 0 follows the active one.
	picked string
	chosen machineView

	// Layout is slow, so it is done once for each machine and room.
	charts   map[machineKey]*chart.Chart
	pictures map[pictureKey]*picture
	picture  *picture
	window   diagram.Rect // the part of the picture last drawn
	listed   []int        // the states of the list last drawn
	cramped  bool         // the details did not fit, and go in a message
}

type machineView uint8

const (
	bestView machineView = iota
	diagramView
	listView
)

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
	def, key := p.s.definition(), pictureKey{p.chart(), width, height}
	p.picture = p.pictures[key]
	if p.picture == nil {
		if p.pictures == nil || len(p.pictures) > mostKept {
			p.pictures = map[pictureKey]*picture{}
		}
		p.picture = layOut(key, p.s.theme.ASCII())
		p.pictures[key] = p.picture
	}
	if !p.drawn() {
		return 0, min(len(def.States)-1, height)
	}
	return min(p.picture.drawing.Width, width), min(p.picture.drawing.Height, height)
}

// drawn reports whether the pane shows the diagram.
func (p *machinePane) drawn() bool {
	if p.picture == nil || p.picture.drawing == nil || p.view.filter != "" {
		return false
	}
	return p.chosen == diagramView || p.chosen == bestView && p.picture.usable
}

func (p *machinePane) toggleView() {
	p.view.filter = ""
	switch {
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
	a, state := p.s.d.Agent(), p.pickedState()
	if state == 0 || p.s.focus != pane(p) {
		state = debugger.Leaf(a)
		if state == 0 {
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

// pickedState is 0 if the user has picked none, or this machine has none of that name.
func (p *machinePane) pickedState() int {
	states := p.s.definition().States
	if at := p.view.cursor; at > 0 && (at >= len(states) || states[at].Name != p.picked) {
		p.view.cursor = debugger.StateIndex(p.s.definition(), p.picked)
	}
	return p.view.cursor
}

func (p *machinePane) move(delta int) {
	if states := p.states(); len(states) > 0 {
		p.choose(states[clamp(slices.Index(states, p.selected())+delta, len(states))])
	}
}

func (p *machinePane) choose(state int) {
	p.view.cursor, p.picked = state, p.s.definition().States[state].Name
	if p.cramped {
		var details []string
		for _, line := range p.details(state) {
			details = append(details, singleLine(line.String()))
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
		p.s.change("goto " + script.Quote(state.name))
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
	var unwrapped, details []paint.Line
	if state := p.selected(); state > 0 {
		unwrapped = p.details(state)
	}
	for _, line := range unwrapped {
		details = append(details, line.Wrap(width, 7)...)
	}
	// The states keep the same rows whatever the details need, so they never move.
	spare := max(height-need, 0)
	rows := height - min(spare, max(2*detailRows, spare-detailRows))
	if p.drawn() {
		c = p.drawDiagram(width, rows)
	} else {
		c, rows = p.drawList(width, rows), min(rows, need)
	}
	room := height - rows
	p.cramped = len(details) > room
	switch {
	case p.cramped && room == 1 && p.s.definition().States[p.selected()].About == "":
		details = nil // a name alone says nothing new
	case p.cramped:
		details = unwrapped
	case len(details) < room:
		details = slices.Insert(details, 0, nil)
	}
	c.lines = append(c.lines, make([]paint.Line, max(rows-len(c.lines), 0))...)
	c.lines = append(c.lines, details[:min(len(details), room)]...)
	return c
}
