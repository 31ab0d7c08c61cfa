package tui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// prompt is the line editor at the bottom of the screen.
type prompt struct {
	label string
	input textinput.Model
	// fresh text is replaced by the first thing typed, as if it were selected.
	fresh bool
	// problem is why the last try was refused.
	problem string

	// command makes what enter runs; a prompt without one only closes.
	command func(text string) string
	// changed hears of each edit, and of "" on esc.
	changed func(text string)
	// closed is called on enter, before any command runs.
	closed func()
	// advice is the row above the prompt.
	advice func(text string) paint.Line
	// complete lists what tab goes through; menu lists what the arrows do.
	complete, menu func(text string) []string
	// answer makes it a question: y runs this command, and any other key closes.
	answer string

	choices  []string // the completions that tab is going through
	choice   int
	recalled int // how far back in the history, for the command prompt
	draft    string
}

func (s *screen) ask(p *prompt, text string) {
	p.input = textinput.New()
	p.input.Cursor.SetMode(cursor.CursorStatic)
	p.input.KeyMap.Paste.SetEnabled(false)
	p.input.Focus()
	p.set(text)
	s.prompt = p
}

func (p *prompt) set(text string) {
	p.input.SetValue(text)
	p.input.CursorEnd()
}

func (p *prompt) press(s *screen, msg tea.KeyMsg) {
	text := p.input.Value()
	p.problem = ""
	if msg.Type != tea.KeyTab && msg.Type != tea.KeyShiftTab {
		p.choices = nil
	}
	switch {
	case p.answer != "":
		s.prompt = nil
		if strings.EqualFold(msg.String(), "y") {
			s.run(p.answer)
		} else {
			s.say("Nothing was changed.")
		}
	case msg.Type == tea.KeyEsc:
		s.prompt = nil
		if p.changed != nil {
			p.changed("")
		}
	case msg.Type == tea.KeyEnter:
		p.submit(s, strings.TrimSpace(text))
	case msg.Type == tea.KeyTab || msg.Type == tea.KeyDown:
		p.move(s, msg.Type == tea.KeyTab, 1)
	case msg.Type == tea.KeyShiftTab || msg.Type == tea.KeyUp:
		p.move(s, msg.Type == tea.KeyShiftTab, -1)
	default:
		if p.fresh && (msg.Type == tea.KeyRunes || msg.Type == tea.KeySpace) {
			p.input.Reset()
		}
		p.fresh, p.choice = false, 0
		p.input, _ = p.input.Update(msg)
		if edited := p.input.Value(); p.changed != nil && edited != text {
			p.changed(edited)
		}
	}
}

func (p *prompt) move(s *screen, tab bool, delta int) {
	switch text := p.input.Value(); {
	case p.menu != nil:
		p.choice = clamp(p.choice+delta, len(p.menu(text)))
	case p.complete == nil:
	case tab:
		if p.choices == nil {
			p.choices, p.choice = p.complete(text), -max(delta, 0)
		}
		if n := len(p.choices); n == 1 {
			p.set(p.choices[0] + " ")
			p.choices = nil
		} else if n > 1 {
			p.choice = (p.choice + delta + n) % n
			p.set(p.choices[p.choice])
		}
	default:
		if p.recalled == 0 {
			p.draft = text
		}
		p.recalled = clamp(p.recalled-delta, len(s.history)+1)
		if p.recalled > 0 {
			p.set(s.history[len(s.history)-p.recalled])
		} else {
			p.set(p.draft)
		}
	}
}

// submit closes the prompt, and opens it again if its command is refused.
func (p *prompt) submit(s *screen, text string) {
	if p.menu != nil {
		if choices := p.menu(text); len(choices) > 0 {
			text = choices[clamp(p.choice, len(choices))]
		}
	}
	if p.closed != nil {
		p.closed()
	}
	s.prompt = nil
	if p.command == nil || text == "" {
		return
	}
	d, end := s.d, s.d.End()
	s.runThen(p.command(text), func(err error) {
		switch {
		case err == nil:
		case strings.Contains(err.Error(), "\n") || d.End() != end:
			s.fail(err)
		default:
			s.prompt, p.problem, p.fresh, p.recalled = p, err.Error(), false, 0
		}
	})
}

func (p *prompt) draw(width, most int) []paint.Line {
	var lines []paint.Line
	text := p.input.Value()
	switch {
	case p.problem != "":
		lines = message{paint.BadBold, "✗ " + p.problem}.draw(width)
	case p.menu != nil:
		lines = p.drawMenu(p.menu(text), width, most)
	case len(p.choices) > 1:
		lines = []paint.Line{choiceLine(p.choices, p.choice)}
	case p.advice != nil:
		lines = []paint.Line{paint.Line{}.Space(1).Join(p.advice(text))}
	}
	style, runes := paint.Plain, []rune(text)
	if p.fresh {
		style = paint.Hot
	}
	label := paint.Text(paint.AccentBold, " "+p.label).Cut(width * 3 / 4)
	// Only what is near the cursor can be on screen, even with marks that take no room.
	at, near := p.input.Position(), 4*width
	before, after := paint.Text(style, string(runes[max(at-near, 0):at])), string(runes[at:min(at+near, len(runes))])
	hidden := max(0, label.Width()+before.Width()+2-width)
	return append(lines, label.Join(before.Slice(hidden, before.Width())).Add(paint.AccentBold, "▏").Add(style, after))
}

// choiceLine shows the part in which completions differ.
func choiceLine(choices []string, chosen int) paint.Line {
	const context = 3
	shared := strings.LastIndexByte(choices[0], ' ') + 1
	for _, choice := range choices {
		for !strings.HasPrefix(choice, choices[0][:shared]) {
			shared = strings.LastIndexByte(choices[0][:shared-1], ' ') + 1
		}
	}
	var line paint.Line
	for i := max(0, chosen-context); i < len(choices); i++ {
		if i == chosen {
			line = line.Add(paint.AccentBold, " ▸"+choices[i][shared:])
		} else {
			line = line.Add(paint.Faint, "  "+choices[i][shared:])
		}
	}
	return line
}

func (p *prompt) drawMenu(choices []string, width, most int) []paint.Line {
	if len(choices) == 0 {
		return []paint.Line{paint.Text(paint.Faint, " No active state waits for such an event; enter sends what you type.")}
	}
	// While the run plays, the menu may shrink under the selection.
	p.choice = clamp(p.choice, len(choices))
	var view list
	from, to := view.scroll(p.choice, p.choice, len(choices), max(most-3, 1))
	box := paint.Box{
		Rect: paint.Rect{Right: width - 1, Bottom: to - from + 1}, Focused: true,
		Title: paint.Text(paint.AccentBold, "Events that are awaited"), Note: more(from, len(choices)-to),
	}
	for i := from; i < to; i++ {
		box.Content = append(box.Content, pointer(i == p.choice).Add(paint.Plain, " "+choices[i]))
	}
	return paint.Frame([]paint.Box{box})
}
