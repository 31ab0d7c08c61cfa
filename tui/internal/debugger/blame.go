package debugger

import (
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// Blame is the answer to the blame command. With no change, Step is 0 and
// Agent and Action are empty.
type Blame struct {
	Key  string
	Step int
	// Action is named as in a step's list of actions. Part is the part of a
	// named action that wrote, and otherwise the same.
	Agent, Action, Part string
	Old, New            any
	Sentence            string
}

func (j *Job) blame(args string) error {
	d, key := j.d, script.Unquote(args)
	w := d.atCursor()
	a := w.agents[d.selected]
	if err := checkKey(a, key); err != nil {
		return err
	}
	slot, value := Slot{slices.Index(w.boards, ownerOf(a.Blackboard(), key)), key}, visible(a, key)
	step := d.cursor
	j.repeat(d.cursor-d.Oldest(), func() (bool, error) {
		if !d.held(step) {
			since := "the start"
			if step > 0 {
				since = fmt.Sprintf("step %d, the oldest that is still held", step)
			}
			j.emit(Blame{Key: key, New: value, Sentence: fmt.Sprintf("Nothing has changed %s since %s: it is %s.", key, since, textual.Brief(value))})
			return true, nil
		}
		if found, ok := d.blameIn(step, slot); ok {
			j.emit(found)
			return true, nil
		}
		step--
		return false, nil
	})
	return nil
}

func (d *Debugger) blameIn(step int, slot Slot) (found Blame, ok bool) {
	written := false
	_, entries, _ := d.past.Step(step)
	for e := range entries {
		written = written || isWrite(e.Kind) && (Slot{e.Board, e.Text}) == slot
	}
	if !written {
		return found, false
	}
	s := d.Outline(step)
	var action, part *Item
	for i := range s.Items {
		switch item := &s.Items[i]; {
		case item.Kind == fsm.Ran:
			if part = item; item.Depth == 0 {
				action = item
			}
		case isWrite(item.Kind) && (Slot{item.Board, item.Text}) == slot && !sameValue(item.Old, item.Value):
			found, ok = d.blameFor(s, item, action, part), true
		}
	}
	return found, ok
}

func (d *Debugger) blameFor(s *Step, write, action, part *Item) Blame {
	b := Blame{Key: write.Text, Step: s.Number, Agent: d.live.agents[write.Agent].Name(), Old: write.Old, New: write.Value}
	var culprit string
	switch typed := d.journal.commandAt(s.Number); {
	case action != nil:
		b.Action, b.Part = action.Text, part.Text
		if culprit = b.Agent + " ran " + b.Part; part != action {
			culprit += ", a part of " + b.Action + ","
		}
		culprit += " " + Site(d.definitions[action.Agent], action)
	case typed != "":
		b.Action, b.Part = typed, typed
		culprit = b.Agent + " was given the command " + typed
	default:
		b.Action, b.Part = s.Kind.String(), s.Kind.String()
		culprit = "the program wrote it outside any action"
	}
	change := "was added as " + textual.Brief(b.New)
	if write.Kind == fsm.Wrote {
		change = fmt.Sprintf("last changed from %s to %s", textual.Brief(b.Old), textual.Brief(b.New))
	}
	b.Sentence = fmt.Sprintf("%s %s in step %d, when %s.", b.Key, change, b.Step, culprit)
	return b
}

// Site says when an action ran, such as "on entering Chase".
func Site(def *fsm.Definition, action *Item) string {
	if action.Phase == fsm.TransitionPhase {
		return "in the transition " + def.Transitions[action.Owner].Name
	}
	owner := def.States[action.Owner].Name
	if action.Owner == 0 {
		if owner = "the machine"; action.Phase == fsm.RegularPhase {
			return "as a global action"
		}
	}
	return [...]string{
		fsm.EntryPhase: "on entering ", fsm.RegularPhase: "in the Update of ", fsm.FixedUpdatePhase: "in the FixedUpdate of ", fsm.ExitPhase: "on leaving ",
	}[action.Phase] + owner
}
