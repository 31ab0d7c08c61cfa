package tui

import (
	"fmt"
	"strings"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/chart"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/diagram"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

var roleStyles = map[diagram.Role]paint.Style{
	diagram.RoleActiveBox: paint.GoodBold, diagram.RoleActiveName: paint.GoodBold, diagram.RoleNote: paint.Good,
	diagram.RoleSelected: paint.AccentBold, diagram.RoleEdge: paint.Faint, diagram.RoleLabel: paint.Accent,
	diagram.RoleTakenEdge: paint.HotBold, diagram.RoleTakenLabel: paint.HotBold, diagram.RoleMark: paint.BadBold,
}

func diagramLines(drawing *diagram.Drawing, view diagram.View) []paint.Line {
	var lines []paint.Line
	for _, spans := range drawing.Render(view) {
		var line paint.Line
		for _, span := range spans {
			line = append(line, paint.Text(roleStyles[span.Role], span.Text)...)
		}
		lines = append(lines, line)
	}
	return lines
}

func (p *machinePane) drawDiagram(width, height int) content {
	a, drawing, selected := p.s.d.Agent(), p.picture.drawing, p.selected()
	box := drawing.Box(selected - 1)
	p.window = diagram.Rect{
		X: pan(p.window.X, width, box.X, box.W, drawing.Width), W: width,
		Y: pan(p.window.Y, height, box.Y, box.H, drawing.Height), H: height,
	}
	view := diagram.View{Window: p.window, Selected: -1, Taken: p.taken(), Marks: map[int]string{}}
	if p.s.focus == pane(p) {
		view.Selected = selected - 1
	}
	for _, active := range a.Status().Active {
		if active.State > 0 {
			view.Active, view.Note = append(view.Active, active.State-1), stayNote(a.StateTime(""))
		}
	}
	for state := range p.s.definition().States {
		node := state - 1
		if state == 0 {
			node = p.picture.Any
		}
		if mark := p.mark(state); mark != "" {
			view.Marks[node] = mark
		}
	}
	var hidden strings.Builder
	for i, beyond := range []bool{p.window.X > 0, p.window.Y > 0, p.window.Y+height < drawing.Height, p.window.X+width < drawing.Width} {
		if beyond {
			hidden.WriteString([]string{"←", "↑", "↓", "→"}[i])
		}
	}
	c := content{lines: diagramLines(drawing, view)}
	if hidden.Len() > 0 {
		c.note = paint.Text(paint.Faint, "more "+hidden.String())
	}
	return c
}

// stayNote has one width for a long while, so that it keeps its place on the border.
func stayNote(stay time.Duration) string {
	if stay < 10*time.Second {
		return fmt.Sprintf("%.1fs", stay.Truncate(time.Second/10).Seconds())
	}
	return fmt.Sprintf("%3ds", stay/time.Second)
}

// pan gives the start of a window along one axis. A drawing that fits is
// centred; otherwise the window stays until the box is out of it.
func pan(start, window, boxStart, boxLength, drawing int) int {
	if drawing <= window {
		return (drawing - window) / 2
	}
	if boxStart < start || boxStart+boxLength > start+window {
		start = min(boxStart+(boxLength-window)/2, boxStart)
	}
	return max(min(start, drawing-window), 0)
}

// taken lists the edges that led to the active state. They stay lit while it
// lasts, since in play one step is too short to see.
func (p *machinePane) taken() []int {
	edges := p.edgesIn(p.s.items())
	if step := p.s.lastChange(); len(edges) == 0 && step != nil && p.s.d.Inside() == 0 {
		return p.edgesIn(step.Items)
	}
	return edges
}

func (p *machinePane) edgesIn(items []debugger.Item) []int {
	var edges []int
	for _, item := range items {
		switch {
		case item.Agent != p.s.d.Selected():
		case item.Kind == fsm.Fired:
			edges = append(edges, item.Index)
		case item.Kind == fsm.Ran:
			for i, jump := range p.picture.Jumps {
				if jump.Action == item.Index && jump.Phase == item.Phase && (jump.From == item.Owner || jump.Transition == item.Owner) {
					edges = append(edges, len(p.s.definition().Transitions)+i)
				}
			}
		}
	}
	return edges
}

type machineKey struct {
	definition *fsm.Definition
	initial    int
}

type pictureKey struct {
	chart         *chart.Chart
	width, height int
}

type picture struct {
	*chart.Chart
	drawing *diagram.Drawing // nil if the machine is too large
	// usable is set if the drawing fits, or has room enough to pan in.
	usable bool
}

func (p *machinePane) forgetPictures() { p.charts, p.pictures, p.picture = nil, nil, nil }

// chart is the selected agent's machine as a graph.
func (p *machinePane) chart() *chart.Chart {
	key := machineKey{p.s.definition(), p.s.d.Agent().Status().Initial}
	if p.charts == nil {
		p.charts = map[machineKey]*chart.Chart{}
	}
	if p.charts[key] == nil {
		p.charts[key] = chart.New(key.definition, key.initial)
	}
	return p.charts[key]
}

func layOut(key pictureKey, ascii bool) *picture {
	const leastPanWidth, leastPanHeight = 44, 14
	pic := &picture{Chart: key.chart}
	drawing, err := diagram.Layout(pic.Graph, diagram.Options{Width: max(key.width, 1), Height: max(key.height, 1), ASCII: ascii})
	if err == nil {
		pic.drawing = drawing
		pic.usable = key.width >= min(drawing.Width, leastPanWidth) && key.height >= min(drawing.Height, leastPanHeight)
	}
	return pic
}
