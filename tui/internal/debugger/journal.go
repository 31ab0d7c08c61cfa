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
	// dropped is set if the run begins with a feed that ended at a dropped symbol.
	dropped bool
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
	if j.unplayed != "" {
		j.unplayed = ""
		j.dropToggles(step - 1)
	}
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

func (j *journal) dropToggles(after int) {
	for name, steps := range j.toggles {
		j.toggles[name] = steps[:sort.SearchInts(steps, after+1)]
	}
}

// truncate needs the kinds of the steps that it cuts off.
func (j *journal) truncate(step int, kindAt func(step int) StepKind) {
	j.dropToggles(step)
	j.dropped = j.dropped && step > j.symbolsFed(0)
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

func (j *journal) editIn(agent, first, last int) bool {
	// A long stretch of commands with no edit among them is rare, and only
	// costs a mark, so the search is bounded.
	const most = 64
	from := j.at(first)
	for i := from; i < min(len(j.entries), from+most) && j.entries[i].end <= last; i++ {
		if l := j.lines[j.entries[i].line]; l.verb == verbEdit && l.agent == agent {
			return true
		}
	}
	return false
}

// scriptWriter writes commands, a line each.
type scriptWriter struct {
	strings.Builder
	agents   []string
	selected int // -1 until the script has named one
}

func (w *scriptWriter) line(command string) { w.WriteString(command + "\n") }

// address names even the first of several agents, since the file may come to
// list them in another order.
func (w *scriptWriter) address(agent int) {
	if agent != w.selected && len(w.agents) > 1 {
		w.selected = agent
		w.line("agent " + script.Quote(w.agents[agent]))
	}
}

// repeated splits a count that one command would refuse.
func (w *scriptWriter) repeated(name string, count, most int) {
	for ; count > 1; count -= most {
		w.line(name + " " + strconv.Itoa(min(count, most)))
	}
	if count == 1 {
		w.line(name)
	}
}

func (j *journal) script(out *scriptWriter) {
	for i, e := range j.entries {
		switch l, steps := j.lines[e.line], e.end-j.start(i); l.verb {
		case verbUpdate:
			out.repeated("update", steps, maxSteps)
		case verbFixed:
			out.repeated("fixed", steps, maxSteps)
		case verbAdvance:
			out.repeated("advance", steps, maxSteps)
		case verbFrame:
			out.repeated("frame", int(e.frames), maxSteps/(steps/int(e.frames)+2))
		case verbFeed:
			// A tape that was cut short by a dropped symbol is kept whole,
			// for a mended machine to read to its end.
			tape := l.text
			if !j.dropped {
				tape = JoinSymbols(Symbols(tape)[:j.symbolsFed(i)])
			}
			out.address(l.agent)
			out.line("feed " + script.Quote(tape))
		case verbCommand, verbEdit:
			out.address(l.agent)
			out.line(l.text)
		}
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
