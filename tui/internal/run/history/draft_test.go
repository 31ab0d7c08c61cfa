package history

import (
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/fsm"
)

func TestADraftCountsALongEntryAtOnce(t *testing.T) {
	const length = 1 << 20
	for _, long := range []Entry{
		{Kind: fsm.Logged, Text: strings.Repeat("a", length)},
		{Kind: fsm.Wrote, Text: "key", Value: strings.Repeat("a", length)},
		{Kind: fsm.Wrote, Text: "key", Value: make([]any, length)},
	} {
		var d Draft
		d.Add(long)
		if d.Size() < length {
			t.Errorf("an entry with a %T counts for %d bytes", long.Value, d.Size())
		}
	}
}
