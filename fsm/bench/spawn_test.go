package bench

import (
	"fmt"
	"testing"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// BenchmarkSpawned updates a crowd of guards in turn. One op is one agent's Update.
func BenchmarkSpawned(b *testing.B) {
	for _, size := range []int{100, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			first := newGuard(b)
			crowd := make([]*fsm.Agent, size)
			for i := range crowd {
				m, err := first.Spawn(fmt.Sprint("guard", i))
				must(b, err)
				crowd[i] = m.Agent
			}
			g := startAgent(b, first.Agent)
			frame := func(number, agents int) {
				for i, a := range crowd[:agents] {
					// Each agent reads the inputs in order, from a place of its own.
					g.agent, g.inputs.at = a, uint(number+i*5)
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
