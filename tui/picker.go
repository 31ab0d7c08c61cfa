package tui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/tui/internal/chart"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/diagram"
	"github.com/fsmdbg/fsmdbg/tui/internal/lesson"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// picker offers what there is to open, with a preview of the selection.
type picker struct {
	theme  *paint.Theme
	offers []offer
	view   list
	// canReturn is set if a run is open behind the picker.
	canReturn bool
	failure   error

	previews map[previewKey][]paint.Line
	drawn    []int // by line of the list: its offer, or -1
	listEnd  int   // the column where the list ends
}

type previewKey struct {
	name          string
	width, height int
}

func newPicker(theme *paint.Theme, progress *lesson.Progress) *picker {
	return &picker{theme: theme, offers: offers(progress), previews: map[previewKey][]paint.Line{}}
}

// matching puts an offer that is named outright first.
func (p *picker) matching() []offer {
	if p.view.filter == "" {
		return p.offers
	}
	offers := slices.DeleteFunc(slices.Clone(p.offers), func(o offer) bool { return o.advice != "" || !p.view.matches(o.name, o.label) })
	if i := slices.IndexFunc(offers, func(o offer) bool { return o.name == p.view.filter }); i > 0 {
		offers[0], offers[i] = offers[i], offers[0]
	}
	return offers
}

func (p *picker) move(delta int) { p.view.cursor = clamp(p.view.cursor+delta, len(p.matching())) }

func (p *picker) open(m *model) {
	if offers := p.matching(); len(offers) > 0 {
		m.choose(offers[p.view.cursor].name, offers[p.view.cursor].isLesson)
	}
}

func (p *picker) press(m *model, msg tea.KeyMsg) tea.Cmd {
	p.failure = nil
	filter := []rune(p.view.filter)
	switch {
	case msg.Type == tea.KeyRunes && len(filter) > 0 || msg.Type == tea.KeySpace:
		p.view = list{filter: string(filter) + string(msg.Runes)}
	case key.Matches(msg, keys.enter):
		p.open(m)
	case key.Matches(msg, keys.up):
		p.move(-1)
	case key.Matches(msg, keys.down):
		p.move(1)
	case key.Matches(msg, keys.pageUp):
		p.move(-page)
	case key.Matches(msg, keys.pageDown):
		p.move(page)
	case msg.Type == tea.KeyHome:
		p.move(-len(p.offers))
	case msg.Type == tea.KeyEnd:
		p.move(len(p.offers))
	case msg.Type == tea.KeyBackspace && len(filter) > 0:
		p.view = list{filter: string(filter[:len(filter)-1])}
	case key.Matches(msg, keys.cancel) && len(filter) > 0:
		p.view = list{}
	case key.Matches(msg, keys.cancel) && p.canReturn:
		m.picker = nil
	case key.Matches(msg, keys.quit):
		return tea.Quit
	case msg.Type == tea.KeyRunes && msg.String() != "/":
		p.view = list{filter: string(msg.Runes)}
	}
	return nil
}

func (p *picker) mouse(m *model, msg tea.MouseMsg) {
	y := msg.Y - 2
	switch {
	case msg.Button != tea.MouseButtonLeft:
		p.move(wheel(msg))
	case msg.X >= p.listEnd || y < 0 || y >= len(p.drawn) || p.drawn[y] < 0:
	case p.drawn[y] == p.view.cursor:
		p.open(m)
	default:
		p.view.cursor = clamp(p.drawn[y], len(p.matching()))
	}
}

func (p *picker) draw(width, height int) []paint.Line {
	const leastForPreview = 60
	whole := paint.Rect{Right: width - 1, Bottom: max(height-3, 1)}
	choices := paint.Box{Rect: whole, Title: paint.Text(paint.AccentBold, "Open"), Focused: true}
	if p.view.filter != "" {
		choices.Title = choices.Title.Add(paint.Hot, " /"+p.view.filter)
	}
	if width >= leastForPreview {
		choices.Right = min(width*3/8, 40)
	}
	p.listEnd = choices.Right
	offers := p.matching()
	listed := p.drawList(offers, choices.Rect)
	choices.Content, choices.Note = listed.lines, listed.note
	boxes := []paint.Box{choices}
	if width >= leastForPreview {
		preview := paint.Box{Rect: whole, Title: paint.Text(paint.Bold, "Preview")}
		preview.Left = choices.Right
		if len(offers) > 0 {
			preview.Title, preview.Content = paint.Text(paint.Bold, offers[p.view.cursor].title), p.preview(offers[p.view.cursor], preview.Rect)
		}
		boxes = append(boxes, preview)
	}
	hints := []hint{{"↑↓", "choose", 1}, hintFor(keys.enter, "open", 0), {"a-z", "type to find", 2}, hintFor(keys.quit, "quit", 1)}
	if p.view.filter != "" {
		hints[3] = hintFor(keys.cancel, "show all", 1)
	} else if p.canReturn {
		hints = append(hints, hintFor(keys.cancel, "back", 1))
	}
	footer := hintLine(p.theme, hints, width)
	if p.failure != nil {
		footer = paint.Text(paint.BadBold, " ✗ "+debugger.Cause(p.failure))
	}
	title := paint.Text(paint.AccentBold, " fsmdbg").Add(paint.Faint, "  step a state machine, and see why it does what it does")
	return slices.Concat([]paint.Line{title}, paint.Frame(boxes), []paint.Line{footer})
}

func (p *picker) drawList(offers []offer, room paint.Rect) content {
	width, height := room.Inner()
	p.drawn = nil
	if len(offers) == 0 {
		return p.view.nothingMatches(width)
	}
	var lines []paint.Line
	var owners []int
	for i, o := range offers {
		if i == 0 || offers[i-1].group != o.group {
			if i > 0 && height > len(offers)/2+10 {
				lines, owners = append(lines, nil), append(owners, -1)
			}
			lines, owners = append(lines, paint.Text(paint.Faint, o.group)), append(owners, -1)
		}
		style, done := paint.Plain, ""
		if i == p.view.cursor {
			style = paint.AccentBold
		}
		if o.done {
			done = " ✓"
		}
		lines, owners = append(lines, pointer(i == p.view.cursor).Add(style, " "+o.label).Cut(width-min(len(done), 2)).Add(paint.Good, done)), append(owners, i)
	}
	at := slices.Index(owners, p.view.cursor)
	from, to := p.view.scroll(at-min(height-1, 1), at, len(lines), height)
	p.drawn = owners[from:to]
	return content{lines[from:to], more(from, len(lines)-to)}
}

func (p *picker) preview(o offer, room paint.Rect) []paint.Line {
	width, height := room.Inner()
	var lines []paint.Line
	if o.advice != "" {
		lines = append(paint.Prose(paint.HotBold, o.advice, width), nil)
	}
	at := previewKey{o.name, width, height - len(lines)}
	if p.previews[at] == nil {
		p.previews[at] = p.describe(o, width, at.height)
	}
	return append(lines, p.previews[at]...)
}

func (p *picker) describe(o offer, width, height int) []paint.Line {
	if o.large {
		return paint.Prose(paint.Faint, "This file is too large for a preview. `enter` opens it.", width)
	}
	opened, err := debugger.Open(o.name)
	if err != nil {
		return errorLines(err, width)
	}
	defer opened.Close()
	var lines []paint.Line
	if s := opened.Scenario(); s != nil && s.About != "" {
		lines = append(paint.Prose(paint.Plain, s.About, width), nil)
	}
	def, height := opened.Definition(0), height-len(lines)
	drawing := layOut(pictureKey{chart.New(def, opened.Agent().Status().Initial), width, height}, p.theme.ASCII()).drawing
	if drawing != nil && drawing.Width <= width && drawing.Height <= height {
		window := diagram.Rect{X: (drawing.Width - width) / 2, W: width, H: drawing.Height}
		return append(lines, diagramLines(drawing, diagram.View{Window: window, Selected: -1})...)
	}
	for _, state := range def.States[1:min(len(def.States), max(height, 0)+1)] {
		lines = append(lines, paint.Text(paint.Bold, "○ "+state.Name).Add(paint.Faint, "  "+state.About))
	}
	return lines
}
