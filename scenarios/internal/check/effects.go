package check

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
)

// effects sums up what a list of actions may do, whichever way its branches go.
type effects struct {
	writes few[string]
	gotos  few[*state]
	sends  bool
}

// few is a small set. One that outgrows its room stands for everything, which
// keeps a summary small however much it covers.
type few[T comparable] struct {
	items      []T
	everything bool
}

func (f *few[T]) add(items ...T) {
	const room = 32
	for _, item := range items {
		switch {
		case f.has(item):
		case len(f.items) < room:
			f.items = append(f.items, item)
		default:
			f.everything = true
		}
	}
}

func (f *few[T]) merge(other few[T]) {
	f.everything = f.everything || other.everything
	f.add(other.items...)
}

func (f *few[T]) has(item T) bool { return f.everything || slices.Contains(f.items, item) }

func (f *few[T]) isEmpty() bool { return !f.everything && len(f.items) == 0 }

var noEffects effects

// effectsOf reads each list once, since named actions can use each other
// exponentially often.
func (m *machine) effectsOf(actions []*document.Action) *effects {
	if len(actions) == 0 {
		return &noEffects
	}
	if known := m.summaries[&actions[0]]; known != nil {
		return known
	}
	sum := new(effects)
	m.summaries[&actions[0]] = sum
	for _, action := range actions {
		for _, list := range m.listsIn(action) {
			inner := m.effectsOf(list)
			sum.writes.merge(inner.writes)
			sum.gotos.merge(inner.gotos)
			sum.sends = sum.sends || inner.sends
		}
		for _, ref := range referencesIn(action) {
			switch ref.Kind {
			case expr.Write:
				sum.writes.add(ref.Name)
			case expr.Send, expr.Tell, expr.Broadcast:
				sum.sends = true
			case expr.Goto:
				if target := m.byName[ref.Name]; target != nil {
					sum.gotos.add(target)
				} else {
					sum.gotos.everything = true
				}
			}
		}
	}
	return sum
}

// listsIn gives the lists of actions that a named action or a branch may run.
func (m *machine) listsIn(action *document.Action) [][]*document.Action {
	switch action.Kind {
	case document.Named:
		return [][]*document.Action{m.actions[action.Value]}
	case document.Branch:
		return [][]*document.Action{action.Do, action.Else}
	}
	return nil
}

func referencesIn(action *document.Action) []expr.Reference {
	if action.Kind != document.Statement {
		return nil
	}
	return action.Parsed.References()
}

// mayBreak reports whether the actions could end a loop of transitions that
// lasts as long as the variables keep their values.
func (m *machine) mayBreak(variables []*variable, lists ...[]*document.Action) bool {
	for _, list := range lists {
		does := m.effectsOf(list)
		if does.sends || !does.gotos.isEmpty() {
			return true
		}
		for _, v := range variables {
			if slices.ContainsFunc(v.keys, does.writes.has) {
				return true
			}
		}
	}
	return false
}
