package screen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/editing"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/menu"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/prompt"
)

// askNewTransition asks where it leads and then what fires it. With no state selected, it is from any state.
func (s *screen) askNewTransition(from pane.Subject) {
	s.askTarget(from.State, func(to string) string {
		s.askTrigger(from.State, to)
		return ""
	})
}

// askTarget has a state chosen on the diagram, by the arrows, by its name or by a click.
// A name that no state has is offered as a new one.
func (s *screen) askTarget(from string, then func(to string) (command string)) {
	names := structure.StateNames(s.Machine())
	next := slices.Index(names, from) + 1
	names = slices.Concat(names[next:], names[:next]) // a loop is the least likely
	s.focus = s.machine
	s.Ask(prompt.Question{
		Label: cmp.Or(from, "any state") + " " + s.Theme.Arrow() + " ", Inline: true, TakesState: true,
		MenuTitle: s.Theme.Keys("←→") + " or type a name, old or new:",
		Menu:      func(text string) []string { return matchStates(names, text) },
		Describe: func(name string) string {
			if !slices.Contains(names, name) {
				return name + " (new)"
			}
			return name
		},
		Highlight: func(name string) {
			if !slices.Contains(names, name) {
				name = from
			}
			s.machine.Select(name)
		},
		Command: then,
	})
}

// matchStates lists the names that start with a text. The text itself is first if it is a name, and last as a new one if not.
func matchStates(names []string, text string) []string {
	text = strings.TrimSpace(text)
	matches := lists.Filter(names, func(name string) bool { return strings.HasPrefix(strings.ToLower(name), strings.ToLower(text)) })
	if exact := slices.Index(matches, text); exact >= 0 {
		matches[0], matches[exact] = matches[exact], matches[0]
	} else if text != "" {
		matches = append(matches, text)
	}
	return matches
}

// addingState is the command that adds a state if it is new, to go before another.
func (s *screen) addingState(name string) string {
	if structure.StateIndex(s.Machine(), name) > 0 {
		return ""
	}
	return "edit state " + quoteName(name) + "; "
}

func (s *screen) askTrigger(from, to string) {
	q := editQuestion{
		label: cmp.Or(from, "any state") + " " + s.Theme.Arrow() + " " + to + " on: ", optional: true,
		advice: "An event, a condition or a time:  jump   hp < 5   after 2s   hit when hp < 5",
		names:  slices.Concat(structure.EventNames(s.Machine()), s.expressionNames()),
	}
	if s.d.IsAutomaton() {
		q.advice, q.optional, q.names = "Symbols, separated by commas. For an output:  a do emit(1)", false, structure.EventNames(s.Machine())
	}
	if s.Machine().Nondeterministic {
		q.advice, q.optional = "Symbols, separated by commas. Leave it blank for an empty move.", true
	}
	if s.addingState(to) != "" {
		q.thenSelect = to // which has no transitions yet
	}
	source := "any"
	if from != "" {
		source = quoteName(from)
	}
	q.command = func(text string) string {
		return s.addingState(to) + "edit arrow " + source + " -> " + quoteName(to) + " " + s.clausesOf(text)
	}
	s.askEdit(q)
}

// clausesOf puts the word on, when or after before a text that starts with no such word.
func (s *screen) clausesOf(text string) string {
	if def := s.Machine(); text == "" && def.Nondeterministic {
		return "on " + quoteName(def.Epsilon)
	}
	first, rest := script.Word(text)
	if text == "" || rest != "" && slices.Contains([]string{"on", "when", "after", "for", "do"}, first) {
		return text
	}
	head, word, rest := script.CutWord(text, "when", "after", "for", "do")
	if head == "" || rest == "" {
		head, word, rest = text, "", ""
	}
	if !s.d.IsAutomaton() && s.isCondition(head) {
		return "when " + text
	}
	if wait, _ := time.ParseDuration(head); wait > 0 && !s.d.IsAutomaton() {
		return "after " + text
	}
	return "on " + s.quoteEvents(head) + " " + word + " " + rest
}

// quoteEvents quotes each event of a list, so that one such as # or ; is no part of the command.
// An input string cannot have a symbol with a space in it, so there a space separates them too.
func (s *screen) quoteEvents(list string) string {
	if len(list) > 1 && strings.Contains(list, `"`) {
		return list // the user has quoted them
	}
	events := strings.FieldsFunc(list, func(r rune) bool { return r == ',' && list != "," || r == ' ' && s.d.IsAutomaton() })
	return strings.Join(lists.Map(events, func(event string) string { return quoteName(strings.TrimSpace(event)) }), ", ")
}

// isCondition reports whether a text is a boolean expression, as no event's name is.
// A lone name counts if it is that of a boolean key.
func (s *screen) isCondition(text string) bool {
	e, err := expr.Parse(text)
	if err != nil {
		return strings.ContainsAny(text, "<>=") // a mistake in a condition, which is worth reporting
	}
	if e.Kind != syntax.Name {
		return e.Type() == syntax.Boolean
	}
	_, isBool := s.Cell(text).Value.(bool)
	isNamed := slices.ContainsFunc(s.Machine().Conditions, func(c fsm.ConditionInfo) bool { return c.Label == text })
	return isBool || isNamed
}

// changing is the start of the command that changes a part of the selected transition.
func (s *screen) changing(about pane.Subject, part string) string {
	return "edit transition " + editing.TransitionArgument(s.Machine(), about.TransitionIndex) + " " + part
}

func (s *screen) transitionInfo(about pane.Subject) *fsm.TransitionInfo {
	return &s.Machine().Transitions[about.TransitionIndex]
}

func (s *screen) askNewTarget(about pane.Subject) {
	from := ""
	if t := s.transitionInfo(about); t.From > 0 {
		from = s.Machine().States[t.From].Name
	}
	command := s.changing(about, "to")
	s.askTarget(from, func(to string) string { return s.addingState(to) + command + " " + quoteName(to) })
}

// askPart returns an entry of the menu that changes one part of a transition, or removes it.
func askPart(part, advice string) func(*screen, pane.Subject) {
	return func(s *screen, about pane.Subject) {
		command := s.changing(about, part)
		q := editQuestion{label: part + ": ", advice: advice, old: s.partOf(about, part), names: s.expressionNames()}
		if part == "on" {
			q.names = structure.EventNames(s.Machine())
		}
		q.command = func(text string) string {
			switch {
			case part == "on":
				text = s.quoteEvents(text)
			case part == "name" && text != "":
				text = quoteName(text)
			}
			return command + " " + text
		}
		s.askEdit(q)
	}
}

// partOf is a part of a transition as it would be typed, or "".
func (s *screen) partOf(about pane.Subject, part string) string {
	def, t := s.Machine(), s.transitionInfo(about)
	switch {
	case part == "on" && t.Empty:
		return def.Epsilon
	case part == "on" && slices.ContainsFunc(t.Events, func(event string) bool { return strings.ContainsAny(event, `,"`) }):
		return strings.Join(lists.Map(t.Events, quoteName), ", ")
	case part == "on":
		return strings.Join(t.Events, ", ")
	case part == "when" && t.Condition >= 0:
		return def.Condition(t.Condition).Name()
	case part == "after" && t.After != nil:
		return t.After.Text
	case part == "for" && t.For != nil:
		return t.For.Text
	case part == "name":
		return t.Name
	}
	return ""
}

func (s *screen) openTransitionActions(about pane.Subject) {
	items := s.actionItems(s.transitionInfo(about).Actions, "do", "a", s.changing(about, "do"))
	s.menu = &menu.Menu{Title: "Actions of " + about.Transition, Items: items}
}

// rankOf gives a transition's place among those of its state, from 1, and how many those are.
func (s *screen) rankOf(about pane.Subject) (rank, count int) {
	own := s.Machine().States[s.transitionInfo(about).From].Transitions
	return slices.Index(own, about.TransitionIndex) + 1, len(own)
}

func canMove(delta int) menuTest {
	return func(s *screen, about pane.Subject) bool {
		rank, count := s.rankOf(about)
		return 1 <= rank+delta && rank+delta <= count
	}
}

func moveRank(delta int) func(*screen, pane.Subject) {
	return func(s *screen, about pane.Subject) {
		rank, _ := s.rankOf(about)
		s.Do(s.changing(about, "rank "+strconv.Itoa(rank+delta)))
	}
}
