package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/search"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

type verdictLine struct {
	Kind     search.Kind `json:"kind"`
	Agent    string      `json:"agent"`
	Name     string      `json:"name"`
	Result   string      `json:"result"`
	Commands []string    `json:"commands"`
	Allowed  []string    `json:"allowed"`
	// Note says why the result is unknown, or that the run sets keys which may be constants.
	Note string `json:"note,omitempty"`
}

// ResultOf gives an answer in one word, such as "holds" or "reached".
func ResultOf(a search.Answer) string {
	reached, never := "reached", "never"
	switch a.Kind {
	case search.Rule, search.Goal:
		reached, never = "broken", "holds"
	case search.Failure:
		reached = "fails"
	}
	switch {
	case a.Run != nil:
		return reached
	case a.Proved:
		return never
	}
	return "unknown"
}

// NoteOn says why an answer is unknown, or that its run sets keys which may be constants. It may be empty.
func NoteOn(a search.Answer) string {
	switch {
	case a.Run != nil:
		return a.Run.Advice()
	case a.Proved:
		return ""
	}
	return "Unknown, since " + a.Doubt + "."
}

// VerifyJSON prints the answers of a finished verify as one list. It writes one
// at a time, since the runs to all the states of a large machine add up.
func VerifyJSON(w io.Writer, d *debugger.Debugger, s *search.Search) error {
	var text bytes.Buffer
	separator := "["
	for _, a := range s.Answers() { // there is always one, for the deadlock
		text.Reset()
		text.WriteString(separator)
		separator = ","
		if err := WriteJSON(&text, verdictLineOf(d, a)); err != nil {
			return err
		}
		if _, err := w.Write(bytes.TrimSpace(text.Bytes())); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, "]\n")
	return err
}

func verdictLineOf(d *debugger.Debugger, a search.Answer) verdictLine {
	const maxAllowed = 200 // they are repeated in every answer
	line := verdictLine{
		Kind: a.Kind, Agent: d.AgentName(a.Agent), Name: a.Name, Result: ResultOf(a),
		Commands: []string{}, Allowed: spell.FirstFew(a.Allowed, maxAllowed), Note: NoteOn(a),
	}
	switch a.Kind {
	case search.Deadlock:
		line.Agent = "" // it is about all of them
	case search.Failure:
		line.Name = textual.FirstLine(a.Name)
	}
	if a.Run != nil {
		line.Commands = a.Run.Commands()
	}
	return line
}

// IsAsExpected reports whether an answer is just a state or a transition that was reached.
func IsAsExpected(a search.Answer) bool {
	return a.Run != nil && (a.Kind == search.State || a.Kind == search.Transition)
}

// VerifyText prints the answers for people. It only counts the states and transitions that were reached.
func VerifyText(w io.Writer, d *debugger.Debugger, s *search.Search) error {
	const indent = "         "
	var lines, notes []string
	for _, a := range lists.Filter(s.Answers(), func(a search.Answer) bool { return !IsAsExpected(a) }) {
		lines = append(lines, fmt.Sprintf("%-8s %s", ResultOf(a), SubjectOf(d, a)))
		if a.Run != nil {
			lines = append(lines, indent+DescribeRun(a))
		}
		if note := NoteOn(a); note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	summary := VerifySummary(s)
	if note := "Unknown, since " + s.FailureDoubt() + "."; len(summary) > 1 && !slices.Contains(notes, note) {
		notes = append(notes, note)
	}
	lines = slices.Concat(lines, summary, notes, []string{s.Allowed()})
	_, err := fmt.Fprintln(w, strings.Join(lists.Map(lines, spell.Escape), "\n"))
	return err
}

// DescribeRun tells how an answer's run gets there.
func DescribeRun(a search.Answer) string {
	lead, atOnce := "in", "from the start"
	switch a.Kind {
	case search.Goal:
		lead, atOnce = "out of reach after", "out of reach from the start"
	case search.Deadlock:
		lead, atOnce = "nothing can fire after", "nothing can fire from the start"
	}
	commands := a.Run.Commands()
	if len(commands) == 0 {
		return atOnce
	}
	fewest := ""
	if a.Proved && a.Run.Moves > 0 {
		fewest = ", the fewest possible"
	}
	return fmt.Sprintf("%s %s%s: %s", lead, textual.Count(a.Run.Moves, "move"), fewest, strings.Join(commands, "; "))
}

// VerifySummary tells what was reached and then, if it is in doubt, whether a step can fail.
func VerifySummary(s *search.Search) []string {
	total, reached := map[search.Kind]int{}, map[search.Kind]int{}
	var runs []*search.Run
	for _, a := range s.Answers() {
		total[a.Kind]++
		if IsAsExpected(a) {
			reached[a.Kind]++
			runs = append(runs, a.Run)
		}
	}
	lines := []string{fmt.Sprintf("Reached %d of %s and %d of %s (%s searched).",
		reached[search.State], textual.Count(total[search.State], "state"),
		reached[search.Transition], textual.Count(total[search.Transition], "transition"), textual.Count(s.States(), "state"))}
	if undeclared := search.UndeclaredIn(runs); len(undeclared) > 0 {
		keys := textual.List(spell.FirstFew(undeclared, 10), "or")
		lines[0] += " Some are reached only if the game writes " + keys + "."
	}
	if total[search.Failure] == 0 && s.FailureDoubt() != "" {
		lines = append(lines, "No step was seen to fail, but that is no proof.")
	}
	return lines
}

// SubjectOf names what an answer is about.
func SubjectOf(d *debugger.Debugger, a search.Answer) string {
	subject := string(a.Kind) + " " + a.Name
	switch a.Kind {
	case search.Deadlock:
		return string(a.Kind)
	case search.Failure:
		subject = textual.FirstLine(a.Name)
	case search.Transition:
		if from, to := structure.Ends(d.Definition(a.Agent), a.Index); !strings.Contains(a.Name, " -> ") {
			subject += fmt.Sprintf(": %s -> %s", from, cmp.Or(to, "(stay)"))
		}
	}
	if d.AgentCount() > 1 {
		subject += " (" + d.AgentName(a.Agent) + ")"
	}
	return subject
}
