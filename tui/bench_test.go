package tui

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkKeyPress times a key and the redraw at 200×50, on a short run and a long one.
func BenchmarkKeyPress(b *testing.B) {
	// The inputs of the benchmark's guard are rolled by the machine itself, so that it keeps changing state.
	const inputs = "\nglobal:\n  - range = clamp(range + floor(random(-7, 8)), 0, 60)\n  - noise = floor(random(0, 100))\n  - {if: chance(1 / 12), do: visible = not visible}\n"
	path := writeFile(b, filepath.Join(b.TempDir(), "guard.yaml"), readFile(b, "internal/debugger/testdata/benchmark.yaml")+inputs)
	for _, steps := range []int{1000, 1_000_000} {
		u := openAt(b, path, 200, 50).command(fmt.Sprint("update ", steps)).sees(fmt.Sprint("step ", steps))
		for _, keys := range [][2]string{{"left", "right"}, {"u", "left"}} {
			b.Run(fmt.Sprintf("steps=%d/keys=%s+%s", steps, keys[0], keys[1]), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					u.press(keys[i%2])
				}
			})
		}
	}
}

// BenchmarkLargeScenario times u and the redraw at 200×50.
func BenchmarkLargeScenario(b *testing.B) {
	for _, size := range []struct{ states, agents int }{{3000, 1}, {30_000, 1}, {5, 100}, {5, 1000}} {
		var yaml strings.Builder
		yaml.WriteString("blackboard: {n: 0}\nstates:\n")
		for i := range size.states {
			fmt.Fprintf(&yaml, "  S%d: {update: n += 1, transitions: {to: S%d, when: chance(0.3)}}\n", i, (i+1)%size.states)
		}
		yaml.WriteString("agents:\n")
		for i := range size.agents {
			fmt.Fprintf(&yaml, "  a%d:\n", i)
		}
		b.Run(fmt.Sprintf("states=%d/agents=%d", size.states, size.agents), func(b *testing.B) {
			u := openAt(b, writeFile(b, filepath.Join(b.TempDir(), "large.yaml"), yaml.String()), 200, 50).command("update 100")
			for b.Loop() {
				u.press("u")
			}
		})
	}
}
