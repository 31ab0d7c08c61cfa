package export

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
)

// jump is a goto, with the condition of the nearest branch around it.
type jump struct{ target, guard string }

func (j jump) label() string {
	if j.guard == "" {
		return "goto"
	}
	return "goto [" + j.guard + "]"
}

// jumpFinder finds the gotos in a machine's actions. It reads each named action
// once, since they can use each other exponentially often.
type jumpFinder struct {
	unread map[string][]*document.Action
	found  map[string][]jump
}

func newJumpFinder(m *document.Machine) *jumpFinder {
	f := &jumpFinder{unread: map[string][]*document.Action{}, found: map[string][]jump{}}
	for _, a := range m.Actions {
		f.unread[a.Name.Value] = a.Do
	}
	return f
}

// in lists the gotos whose target is known before the run.
func (f *jumpFinder) in(lists ...[]*document.Action) []jump {
	var jumps []jump
	for _, a := range slices.Concat(lists...) {
		switch a.Kind {
		case document.Statement:
			for _, ref := range a.Parsed.References() {
				if ref.Kind == expr.Goto && ref.Name != "" {
					jumps = append(jumps, jump{target: ref.Name})
				}
			}
		case document.Named:
			if do, unread := f.unread[a.Value]; unread {
				delete(f.unread, a.Value)
				f.found[a.Value] = f.in(do)
			}
			jumps = append(jumps, f.found[a.Value]...)
		case document.Branch:
			condition := compact(a.If)
			jumps = append(jumps, guarded(f.in(a.Do), condition)...)
			jumps = append(jumps, guarded(f.in(a.Else), "not ("+condition+")")...)
		}
	}
	return distinct(jumps)
}

func guarded(jumps []jump, guard string) []jump {
	for i := range jumps {
		if jumps[i].guard == "" {
			jumps[i].guard = guard
		}
	}
	return jumps
}

func distinct(jumps []jump) []jump {
	seen := map[jump]bool{}
	return slices.DeleteFunc(jumps, func(j jump) bool {
		repeated := seen[j]
		seen[j] = true
		return repeated
	})
}
