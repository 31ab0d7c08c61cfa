package diagram

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// cut limits the size of names and labels.
type cut struct{ nameWidth, labelWidth, labelLines int }

// cuts runs from the most generous to the most severe.
var cuts = []cut{{40, 30, 3}, {36, 20, 3}, {28, 14, 3}, {22, 11, 2}, {16, 8, 2}, {14, 8, 1}}

// text is a name or a label, wrapped and shortened.
type text struct {
	lines []string
	size  point
}

// wording holds a model's names and labels under one cut.
type wording struct {
	names, labels []text
	loss          int // what the shortening costs a reader, in the units of a figure's cost
}

func newWording(m *model, c cut) *wording {
	w := &wording{names: make([]text, len(m.states)), labels: make([]text, len(m.arrows))}
	for i, s := range m.states {
		lines := 2
		if s.composite() {
			lines = 1
		}
		name := w.fit(s.name, c.nameWidth, lines, m.glyphs.ellipsis)
		if len(name) == 0 {
			name = []string{""}
		}
		last := &name[len(name)-1]
		if mark := m.glyphs.kindMarks[s.kind]; !strings.HasSuffix(*last, mark) {
			*last = strings.TrimSpace(*last + " " + mark)
		}
		w.names[i] = newText(name)
	}
	for i, a := range m.arrows {
		w.labels[i] = newText(w.fit(strings.Join(a.labels, ", "), c.labelWidth, c.labelLines, m.glyphs.ellipsis))
	}
	return w
}

func newText(lines []string) text {
	t := text{lines: lines, size: point{1, len(lines)}}
	for _, line := range lines {
		t.size[xAxis] = max(t.size[xAxis], ansi.StringWidth(line))
	}
	return t
}

// fit wraps s into lines of like length, and adds what that costs to the loss.
func (w *wording) fit(s string, width, limit int, ellipsis string) []string {
	lines, loss := wrap(s, width, limit, ellipsis)
	for len(lines) > 1 {
		narrower, narrowerLoss := wrap(s, newText(lines).size[xAxis]-1, limit, ellipsis)
		if len(narrower) > len(lines) || narrowerLoss > loss || strings.HasSuffix(narrower[len(narrower)-1], ellipsis) {
			break
		}
		lines, loss = narrower, narrowerLoss
	}
	w.loss += loss
	return lines
}

// wrap breaks s into at most limit lines, ending in an ellipsis if it needs more.
func wrap(s string, width, limit int, ellipsis string) (lines []string, loss int) {
	for rest := s; rest != ""; {
		if ansi.StringWidth(rest) <= width {
			return append(lines, rest), loss
		}
		if len(lines) == limit-1 {
			line := strings.TrimRight(ansi.Truncate(rest, width-ansi.StringWidth(ellipsis), ""), " ")
			return append(lines, line+ellipsis), loss + ellipsisCost + lostTextCost*(len(rest)-len(line))/len(s)
		}
		at, clean := breakPoint(rest, width)
		if !clean {
			loss += splitWordCost
		}
		lines = append(lines, strings.TrimRight(rest[:at], " "))
		rest = strings.TrimLeft(rest[at:], " ")
	}
	return lines, loss
}

// breakPoint picks where to end a line of s, and reports whether that is between words.
func breakPoint(s string, width int) (at int, clean bool) {
	best, used := 0, 0
	var before rune
	for i := 0; i < len(s) && used <= width; {
		cluster, cells := ansi.FirstGraphemeCluster(s[i:], ansi.GraphemeWidth)
		r, _ := utf8.DecodeRuneInString(cluster)
		if rank := breakRank(before, r, cells); used > 0 && (rank >= best || 3*ansi.StringWidth(s[:at]) < width) {
			at, best = i, rank
		}
		before, used, i = r, used+cells, i+len(cluster)
	}
	return at, best > 1
}

// breakRank says how good a place for a line break lies between two characters.
func breakRank(before, after rune, cells int) int {
	switch {
	case after == ' ' && (before == ',' || before == '/'):
		return 3
	case after == ' ', before == ' ', cells > 1:
		return 2
	case strings.ContainsRune("_/-.", before), after == '(', unicode.IsLower(before) && unicode.IsUpper(after):
		return 1
	}
	return 0
}
