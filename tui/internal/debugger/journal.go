package debugger

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"github.com/fsmdbg/fsmdbg/tui/internal/script"
)

// verb is how a journal entry is written as a command.
type verb uint8

const (
	verbUpdate  verb = iota
	verbFixed        // these two repeat once for each step
	verbFrame        // whole frames
	verbAdvance      // the FixedUpdates of a frame that is cut short
	verbCommand      // the text is the command
	verbEdit         // the same, for set and add
	verbFeed         // the first step of a feed; the text is the whole tape
	verbSymbol       // a later one
)

// line is one step as a command.
type line struct {
	verb  verb
	agent int
	text  string
}

// journal keeps the commands that make the run again, for as long as it lasts.
type journal struct {
	entries []entry
	lines   []line
	lineIDs map[line]int32
	// toggles are the steps at which inputs with a release were pressed.
	toggles map[string][]int
	// unplayed is a script that a changed scenario could not finish, which
	// stands for the run until a step is taken.
	unplayed string
}

// entry covers the steps from the end of the one before.
type entry struct {
	end    int
	line   int32
	frames int32
}

func (j *journal) id(l line) int32 {
	id, ok := j.lineIDs[l]
	if !ok {
		if j.lineIDs == nil {
			j.lineIDs = map[line]int32{}
		}
		id, j.lineIDs[l], j.lines = int32(len(j.lines)), int32(len(j.lines)), append(j.lines, l)
	}
	return id
}

func (j *journal) lastIs(v verb) bool {
	return len(j.entries) > 0 && j.lines[j.entries[len(j.entries)-1].line].verb == v
}

func (j *journal) add(l line, step int) {
	j.unplayed = ""
	if l.verb == verbFrame && j.lastIs(verbAdvance) {
		j.entries = j.entries[:len(j.entries)-1]
	}
	repeats := l.verb <= verbAdvance || l.verb == verbSymbol
	if !repeats || !j.lastIs(l.verb) || j.entries[len(j.entries)-1].frames == math.MaxInt32 {
		j.entries = append(j.entries, entry{line: j.id(l)})
	}
	last := &j.entries[len(j.entries)-1]
	if last.end = step; l.verb == verbFrame {
		last.frames++
	}
}

func (j *journal) at(step int) int {
	return sort.Search(len(j.entries), func(i int) bool { return j.entries[i].end >= step })
}

func (j *journal) start(i int) int {
	if i == 0 {
		return 0
	}
	return j.entries[i-1].end
}

// truncate needs the kinds of the steps that it cuts off.
func (j *journal) truncate(step int, kindAt func(step int) StepKind) {
	for name, steps := range j.toggles {
		j.toggles[name] = steps[:sort.SearchInts(steps, step+1)]
	}
	i := j.at(step)
	if step == 0 || i == len(j.entries) {
		j.entries = j.entries[:i]
		return
	}
	cut := j.entries[i]
	if j.entries = j.entries[:i+1]; j.lines[cut.line].verb != verbFrame || cut.end == step {
		j.entries[i].end = step
		return
	}
	for s := step + 1; s <= cut.end; s++ {
		if kindAt(s) == UpdateStep {
			cut.frames--
		}
	}
	// What is left is whole frames, and perhaps the FixedUpdates of one more.
	j.entries = j.entries[:i]
	for cut.end = step; cut.end > j.start(i) && kindAt(cut.end) != UpdateStep; {
		cut.end--
	}
	if cut.frames > 0 {
		j.entries = append(j.entries, cut)
	}
	if cut.end < step {
		j.entries = append(j.entries, entry{end: step, line: j.id(line{verb: verbAdvance})})
	}
}

func (j *journal) editIn(first, last int) bool {
	// A long stretch of commands with no edit among them is rare, and only
	// costs a mark, so the search is bounded.
	const most = 64
	from := j.at(first)
	for i := from; i < min(len(j.entries), from+most) && j.start(i) < last; i++ {
		if j.lines[j.entries[i].line].verb == verbEdit {
			return true
		}
	}
	return false
}

// script writes the commands, and returns the agent that they leave selected.
func (j *journal) script(out *strings.Builder, agentName func(int) string) (selected int) {
	for i, e := range j.entries {
		l, steps := j.lines[e.line], e.end-j.start(i)
		if l.verb >= verbCommand && l.verb != verbSymbol && l.agent != selected {
			selected = l.agent
			out.WriteString("agent " + script.Quote(agentName(selected)) + "\n")
		}
		switch l.verb {
		case verbUpdate:
			writeRepeated(out, "update", steps, maxSteps)
		case verbFixed:
			writeRepeated(out, "fixed", steps, maxSteps)
		case verbAdvance:
			writeRepeated(out, "advance", steps, maxSteps)
		case verbFrame:
			writeRepeated(out, "frame", int(e.frames), maxSteps/(steps/int(e.frames)+2))
		case verbFeed:
			out.WriteString("feed " + script.Quote(tapePrefix(l.text, j.symbolsFed(i))) + "\n")
		case verbCommand, verbEdit:
			out.WriteString(l.text + "\n")
		}
	}
	return selected
}

// writeRepeated splits a count that one command would refuse.
func writeRepeated(out *strings.Builder, name string, count, most int) {
	for ; count > 0; count -= most {
		if out.WriteString(name); count > 1 {
			out.WriteString(" " + strconv.Itoa(min(count, most)))
		}
		out.WriteByte('\n')
	}
}

// symbolsFed counts the steps that follow the feed in entry i.
func (j *journal) symbolsFed(i int) int {
	if i+1 < len(j.entries) && j.lines[j.entries[i+1].line].verb == verbSymbol {
		return j.entries[i+1].end - j.entries[i].end
	}
	return 0
}

// commandAt is the set or add command that made a step, or "".
func (j *journal) commandAt(step int) string {
	if i := j.at(step); i < len(j.entries) && j.entries[i].end == step && j.lines[j.entries[i].line].verb == verbEdit {
		return j.lines[j.entries[i].line].text
	}
	return ""
}
