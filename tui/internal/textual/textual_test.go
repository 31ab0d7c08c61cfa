package textual

import (
	"math"
	"strings"
	"testing"
	"time"
)

type link struct{ Next *link }

func TestSpelling(t *testing.T) {
	ring := &link{}
	ring.Next = ring
	for _, c := range [][2]string{
		{Safe("é\x1b[2J\n\u009b\u202e\xff"), `é\x1b[2J\n\u009b\u202e` + "\ufffd"},
		{SafeLines("a\tb\n\a"), "a\tb\n\\a"},
		{Value([]any{1.5, "a", true}), `[1.5, "a", true]`},
		{Value(ring), "{Next: {Next: …}}"},
		{Value(map[int]int{1: 2}), "map[int]int of 1"},
		{Value(time.Second), "1s"},
		{Brief(20.400000000000006), "20.4"},
		{Brief(123456.789), "123456.79"},
		{Brief(math.NaN()), "NaN"},
		{Brief(strings.Repeat("é", 1000)), `"` + strings.Repeat("é", 199) + "..."},
		{Shorten("été", 3), "été"},
		{Seconds(1400400 * time.Microsecond), "1.4s"},
		{Seconds(5 * time.Microsecond), "0.000005s"},
		{Count(1, "step") + ", " + Count(0, "step"), "1 step, 0 steps"},
		{Suggest("chace", []string{"Flee", "Chase"}), `; did you mean "Chase"?`},
		{Suggest("x", []string{"y", "speed"}), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
