package debugger

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// Symbols splits a tape into words if it has spaces, and else into characters.
func Symbols(tape string) []string {
	if strings.ContainsFunc(tape, unicode.IsSpace) {
		return strings.Fields(tape)
	}
	var symbols []string
	for characters := uniseg.NewGraphemes(tape); characters.Next(); {
		symbols = append(symbols, characters.Str())
	}
	return symbols
}

// JoinSymbols writes a tape that splits into exactly these symbols.
func JoinSymbols(symbols []string) string {
	tape := strings.Join(symbols, "")
	if slices.Equal(Symbols(tape), symbols) {
		return tape
	}
	if tape = strings.Join(symbols, " "); len(symbols) == 1 {
		tape += " "
	}
	return tape
}

// Tape is the progress of a feed, at the moment shown.
type Tape struct {
	Agent   int
	Symbols []string
	// Read counts the symbols sent so far. Symbol i, from 0, is sent in step i+2.
	Read int
	// Dropped is set if no transition took the last of them.
	Dropped bool
}

// splitTape saves splitting a long tape on every redraw.
type splitTape struct {
	text    string
	symbols []string
}

// Tape returns the tape that the run began with, or nil.
func (d *Debugger) Tape() *Tape {
	j := &d.journal
	if len(j.entries) == 0 || j.lines[j.entries[0].line].verb != verbFeed {
		return nil
	}
	feed := j.lines[j.entries[0].line]
	if d.cache.tape.text != feed.text {
		d.cache.tape = splitTape{feed.text, Symbols(feed.text)}
	}
	t := &Tape{Agent: feed.agent, Symbols: d.cache.tape.symbols, Read: max(0, min(d.cursor-1, j.symbolsFed(0)))}
	if t.Read > 0 && d.held(t.Read+1) {
		_, entries, _ := d.past.Step(t.Read + 1)
		for e := range entries {
			t.Dropped = t.Dropped || e.Kind == fsm.Rejected
		}
	}
	return t
}

func (j *Job) feed(args string) error {
	d, tape := j.d, script.Unquote(args)
	if d.origin == FromTrace {
		return d.ReadOnly()
	}
	if d.origin == FromProgram && d.End() > 0 {
		return usagef("feed starts the run again, which Go funcs do not allow")
	}
	agent, before := d.selected, d.cursor
	initial := d.Agent().Status().Initial
	if initial == 0 {
		return usagef("feed needs an initial state to start from")
	}
	// Starting again is what was asked for, so it is no news that the future goes.
	emit := func(o Output) {
		if _, replaced := o.(Replaced); !replaced {
			j.emit(o)
		}
	}
	d.setCursor(0)
	enter := func(w *world) error { return w.agents[agent].Goto(d.definitions[agent].States[initial].Name) }
	if _, err := d.take(order{kind: GotoStep, line: line{verbFeed, agent, tape}, do: enter}, emit); err != nil {
		d.setCursor(before)
		return err
	}
	symbols, read, taken := Symbols(tape), 0, true
	j.repeat(len(symbols), func() (bool, error) {
		if read == len(symbols) || !taken {
			j.emit(d.verdictOn(symbols[:read], taken))
			return true, nil
		}
		read++
		_, err := d.take(order{kind: SendStep, line: line{verb: verbSymbol}, do: func(w *world) (err error) {
			taken, err = w.agents[agent].Feed(symbols[read-1])
			return err
		}}, j.emit)
		d.journal.dropped = err == nil && !taken
		return false, err
	})
	return nil
}

func (d *Debugger) verdictOn(read []string, taken bool) Fed {
	a := d.Agent()
	fed := Fed{Accepted: a.Accepted(), Output: a.Output()}
	state := d.whereabouts()
	switch {
	case !taken:
		fed.Sentence = fmt.Sprintf("Rejected: nothing in %s takes symbol %d, %q.", state, len(read), read[len(read)-1])
	case !HasAccepting(d.definitions[d.selected]):
		fed.Sentence = fmt.Sprintf("The tape ends in %s.", state)
	case fed.Accepted:
		fed.Sentence = fmt.Sprintf("Accepted: the tape ends in %s.", state)
	default:
		fed.Sentence = fmt.Sprintf("Not accepted: the tape ends in %s, which is not an accepting state.", state)
	}
	if len(fed.Output) > 0 {
		fed.Sentence += " Output: " + textual.Value(fed.Output)
	}
	return fed
}
