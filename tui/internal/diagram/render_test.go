package diagram

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

func plain(rows [][]Span) []string {
	lines := make([]string, len(rows))
	for y, row := range rows {
		for _, span := range row {
			lines[y] += span.Text
		}
	}
	return lines
}

func textWithRole(rows [][]Span, role Role) string {
	var text strings.Builder
	for _, span := range slices.Concat(rows...) {
		if span.Role == role {
			text.WriteString(span.Text)
		}
	}
	return text.String()
}

// chasing shows the guard just after it spots the player, with Flee selected and a mark on Attack.
func chasing(d *Drawing, mark string) View {
	return View{
		Window: Rect{W: d.Width, H: d.Height}, Active: []int{1}, Selected: 3,
		Taken: []int{0}, Marks: map[int]string{2: mark}, Note: "1.4s",
	}
}

func TestHighlights(t *testing.T) {
	d := mustLayout(t, guard, Options{Width: 56, Height: 17})
	rows := d.Render(chasing(d, "■"))
	for role, want := range map[Role]string{
		RoleActiveName: "▶Chase", RoleTakenLabel: "spot", RoleMark: "■", RoleNote: " 1.4s ",
	} {
		if got := textWithRole(rows, role); got != want {
			t.Errorf("role %d has %q, want %q", role, got, want)
		}
	}
	checkGolden(t, "guard-active", strings.Join(plain(rows), "|\n")+"|")
}

func TestASCII(t *testing.T) {
	d := mustLayout(t, guard, Options{Width: 56, Height: 17, ASCII: true})
	got := strings.Join(plain(d.Render(chasing(d, "!"))), "|\n") + "|"
	if strings.ContainsFunc(got, func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("not ASCII:\n%s", got)
	}
	checkGolden(t, "guard-ascii", got)
}

func TestHighlightsHideNoText(t *testing.T) {
	d := mustLayout(t, player, Options{Width: 80})
	whole := Rect{W: d.Width, H: d.Height}
	labels := textWithRole(d.Render(View{Window: whole, Selected: -1}), RoleLabel)
	for i, n := range player.Nodes {
		rows := d.Render(View{Window: whole, Active: []int{i}, Selected: i, Marks: map[int]string{i: "!"}, Note: "12.5s"})
		if name := textWithRole(rows, RoleActiveName); !strings.HasPrefix(name, "▶") || !strings.Contains(name, n.Label) {
			t.Errorf("active %s reads %q", n.Label, name)
		}
		if got := textWithRole(rows, RoleLabel); got != labels {
			t.Errorf("with %s active the labels read %q, want %q", n.Label, got, labels)
		}
	}
}

func TestAnyMergedEdgeLightsItsArrow(t *testing.T) {
	d := mustLayout(t, sketch(nil, "A -> B: one", "A -> B: two"), Options{})
	rows := d.Render(View{Window: Rect{W: d.Width, H: d.Height}, Active: []int{-1, 2, 99}, Selected: 99, Taken: []int{1, 99}})
	if got := textWithRole(rows, RoleTakenLabel) + textWithRole(rows, RoleActiveBox); got != "one, two" {
		t.Errorf("highlighted %q", got)
	}
}

func TestWindowIsACutOfTheWhole(t *testing.T) {
	d := mustLayout(t, player, Options{Width: 80})
	const margin, width = 9, 7
	whole := plain(d.Render(View{Window: Rect{-margin, -1, d.Width + 2*margin, d.Height + 2}, Selected: -1}))
	for x := -margin; x < d.Width; x++ {
		for y, got := range plain(d.Render(View{Window: Rect{x, -1, width, d.Height + 2}, Selected: -1})) {
			var want strings.Builder
			at := -margin
			for _, r := range whole[y] {
				end := at + ansi.StringWidth(string(r))
				if at >= x && end <= x+width {
					want.WriteRune(r)
				} else if end > x && at < x+width {
					want.WriteByte(' ')
				}
				at = end
			}
			if got != want.String() || ansi.StringWidth(got) != width {
				t.Fatalf("column %d, row %d: got %q, want %q", x, y-1, got, want.String())
			}
		}
	}
}

func TestNodeAtFindsTheInnermost(t *testing.T) {
	d := mustLayout(t, player, Options{Width: 80})
	for i, n := range player.Nodes {
		box := d.Box(i)
		if got, ok := d.NodeAt(box.X+box.W-1, box.Y+box.H-1); !ok || got != i {
			t.Errorf("the corner of %s belongs to node %d", n.Label, got)
		}
	}
	if got, ok := d.NodeAt(-1, 0); ok {
		t.Errorf("found node %d outside the drawing", got)
	}
	if got := d.Box(len(player.Nodes)); got != (Rect{}) {
		t.Errorf("a missing node has the box %v", got)
	}
}
