package show_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm/internal/show"
)

type link struct {
	name string
	next *link
}

type touchy struct{}

func (touchy) String() string { panic("no") }

func TestValue(t *testing.T) {
	ring := &link{name: "a"}
	ring.next = ring
	loop := map[string]any{}
	loop["self"] = loop
	for want, v := range map[string]any{
		"nil":                          (*link)(nil),
		"[1s oops 2.5 nil]":            []any{time.Second, errors.New("oops"), 2.5, nil},
		"map[a:1 b:2]":                 map[string]int{"b": 2, "a": 1},
		"func(int) bool":               func(int) bool { return false },
		"%!v(PANIC=String method: no)": touchy{},
		"&{name:a next:&{name:a next:&{name:… next:…}}}": ring,
		strings.Repeat("map[self:", 5) + "map[…:…]]]]]]": loop,
		"[" + strings.Repeat("0 ", 99) + "…]":            make([]int, 1<<20),
		strings.Repeat("é", 400) + "…":                   strings.Repeat("é", 500),
	} {
		if got := show.Value(v); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
