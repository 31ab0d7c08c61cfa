package breakpoint

import (
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/wire"
)

// Triggers describes for a linked game every step that could hit a
// breakpoint. Too many cost the game a wait; too few would stop it late.
func (s *Set) Triggers() (triggers []wire.Trigger) {
	for _, b := range s.All() {
		if b.Kind == When && s.anyRunsScenario() {
			return AnyStep() // a name may stand for others, now or after a reload
		}
		for _, t := range b.triggers() {
			if !b.All {
				t.Agent = b.AgentName
			}
			triggers = append(triggers, t)
		}
	}
	if len(triggers) > wire.MaxTriggers {
		return AnyStep()
	}
	return triggers
}

func (s *Set) anyRunsScenario() bool {
	return slices.ContainsFunc(s.past.Live.Alive(), func(agent int) bool { return s.source.Scenario(s.past.Definition(agent)) != nil })
}

// AnyStep matches whatever can change a value or a state.
func AnyStep() []wire.Trigger {
	return []wire.Trigger{{Kind: fsm.Began}, {Kind: fsm.Restored}, {Kind: fsm.Wrote}, {Kind: fsm.Added}}
}

func writesOf(key string) []wire.Trigger {
	return []wire.Trigger{{Kind: fsm.Wrote, Text: key}, {Kind: fsm.Added, Text: key}}
}

func (b *Breakpoint) triggers() []wire.Trigger {
	if !b.compares() {
		return []wire.Trigger{{Kind: observedFor[b.Kind], Text: b.Target}}
	}
	switch {
	case b.watchesFormula:
		return AnyStep()
	case b.Kind == Watch:
		return writesOf(b.Target)
	}
	// It is dormant, and a write or a newcomer may wake it.
	tree, err := syntax.Parse(b.Target)
	if err != nil {
		return nil // it never became a breakpoint
	}
	return TriggersOf(tree)
}

// compiledTriggers is triggers for an active breakpoint, whose conditions have their names resolved.
func (b *Breakpoint) compiledTriggers() (triggers []wire.Trigger) {
	if b.Kind != When {
		return b.triggers()
	}
	for _, p := range b.probes {
		triggers = append(triggers, TriggersOf(p.condition.Tree())...)
	}
	return triggers
}

// TriggersOf describes the steps that can change a condition's result.
func TriggersOf(condition *syntax.Node) []wire.Trigger {
	reads := condition.Effects()
	changesUnwritten := func(name string) bool {
		_, isField := syntax.EventField(name)
		return isField || name == syntax.Previous || name == syntax.Event
	}
	if len(reads.Builtins) > 0 || reads.Random || reads.Opaque || slices.ContainsFunc(reads.Reads, changesUnwritten) {
		return AnyStep()
	}
	var triggers []wire.Trigger
	for _, key := range reads.Reads {
		triggers = append(triggers, writesOf(key)...)
	}
	for _, state := range reads.States {
		name, _ := state.AsText() // a computed name is "", which matches any
		triggers = append(triggers, wire.Trigger{Kind: fsm.Entered, Text: name}, wire.Trigger{Kind: fsm.Exited, Text: name}, wire.Trigger{Kind: fsm.Restored})
	}
	return triggers
}
