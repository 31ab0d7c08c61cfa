package bench

import (
	"fmt"
	"testing"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// BenchmarkSpawned updates a crowd of guards in turn. One op is one agent's Update.
func BenchmarkSpawned(b *testing.B) {
	for _, test := range []struct {
		name          string
		size, streams int
	}{
		{"100", 100, 100},
		// The same work a hundred times over, so that only the size differs.
		{"10000", 10_000, 100},
		// A processor can learn the branches of 100 different agents, but not of 10,000.
		{"10000-all-different", 10_000, 10_000},
	} {
		size := test.size
		b.Run(test.name, func(b *testing.B) {
			first := newGuard(b)
			crowd, places := make([]*fsm.Agent, size), make([]int, size)
			for i := range crowd {
				m, err := first.Spawn(fmt.Sprint("guard", i))
				must(b, err)
				crowd[i], places[i] = m.Agent, i%test.streams*601
			}
			g := startAgent(b, first.Agent)
			frame := func(number, agents int) {
				for i, a := range crowd[:agents] {
					// Each agent reads the inputs in order, from a place of its own.
					g.agent, g.inputs.at = a, uint(number+places[i])
					if err := g.run(1); err != nil {
						b.Fatal(err)
					}
				}
			}
			const warmUp = 50
			for number := range warmUp {
				frame(number, size)
			}
			b.ReportAllocs()
			b.ResetTimer()
			for done := 0; done < b.N; done += size {
				frame(warmUp+done/size, min(size, b.N-done))
			}
		})
	}
}
