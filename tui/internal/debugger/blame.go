package debugger

import (
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
	"github.com/fsmdbg/fsmdbg/tui/internal/timeline"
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
	w := d.moveTo(d.scratch, step-1)
	var action, part, write, culprit, culpritPart Item
	d.replay(w, func(e *timeline.Entry) {
		switch {
		case e.Kind == fsm.Ran:
			if part = d.itemOf(e); e.Depth == 0 {
				action = part
			}
		case isWrite(e.Kind) && (Slot{e.Board, e.Text}) == slot:
			if old, _ := w.boards[e.Board].GetValueLocal(e.Text); !sameValue(old, e.Value) {
				write, culprit, culpritPart, ok = d.itemOf(e), action, part, true
				write.Old = old
			}
		}
		w.apply(e)
	})
	if ok {
		found = d.blameFor(step, &write, &culprit, &culpritPart)
	}
	return found, ok
}

// blameFor words a write. The action is the zero Item if none was running.
func (d *Debugger) blameFor(step int, write, action, part *Item) Blame {
	b := Blame{Key: write.Text, Step: step, Agent: d.live.agents[write.Agent].Name(), Old: write.Old, New: write.Value}
	var culprit string
	switch typed := d.journal.commandAt(step); {
	case action.Kind == fsm.Ran:
		b.Action, b.Part = action.Text, part.Text
		if culprit = b.Agent + " ran " + b.Part; part.Depth > 0 {
			culprit += ", a part of " + b.Action + ","
		}
		culprit += " " + Site(d.definitions[action.Agent], action)
	case typed != "":
		b.Action, b.Part = typed, typed
		culprit = b.Agent + " was given the command " + typed
	default:
		b.Action = d.kindAt(step).String()
		b.Part = b.Action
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
