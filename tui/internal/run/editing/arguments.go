package editing

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios/private/editor"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// cutArrow splits "A -> B".
func cutArrow(text string) (from, to string, found bool) {
	from, to, found = script.Cut(text, "->")
	if !found {
		from, to, found = script.Cut(text, "→")
	}
	return from, to, found && from != "" && to != ""
}

// cutClauses splits "HEAD on X when Y" into its head and the text after each word.
// Each word counts once, and only with text on both sides, so a state may be called "on".
func cutClauses(text string, words ...string) (head string, clauses map[string]string) {
	clauses = map[string]string{}
	current := ""
	for {
		before, word, after := script.CutWord(text, words...)
		// An action is the last clause, since a label may have any word in it.
		if after == "" || current == "do" {
			clauses[current] = text
			return clauses[""], clauses
		}
		clauses[current] = before
		current, text = word, after
		words = slices.DeleteFunc(slices.Clone(words), func(other string) bool { return other == word })
	}
}

// cutPart splits "TRANSITION PART VALUE". A word right after an arrow is a state, such as On.
func cutPart(text string) (transition, part, value string) {
	parts := slices.Collect(maps.Keys(partNames))
	transition, part, value = script.CutWord(text, parts...)
	if strings.HasSuffix(transition, "->") {
		var target string
		target, part, value = script.CutWord(strings.TrimSpace(text[len(transition):]), parts...)
		transition += " " + target
	}
	return transition, part, value
}

// events reads names that are separated by commas. A lone comma is a name.
func events(text string) (names []string) {
	for text != "" {
		name, rest, _ := script.Cut(text, ",")
		if name == "" {
			name, rest = text, ""
		}
		names = append(names, script.Unquote(name))
		text = rest
	}
	return names
}

// checkTime refuses a condition in place of a time, which would load and then fail in a step.
// Any other mistake is left for the loader to describe.
func checkTime(part, text string) error {
	if e, err := expr.Parse(text); err == nil && e.Type() == syntax.Boolean {
		return fmt.Errorf("%q takes a time, not a condition; for both, write: %s 2s when hp < 5", part, part)
	}
	return nil
}

// cutNumber takes a number from 1 up off the start of text, or returns 0.
func cutNumber(text string) (number int, rest string) {
	word, rest := script.Word(text)
	if number, err := strconv.Atoi(word); err == nil && number > 0 {
		return number, rest
	}
	return 0, text
}

// sourceName reads the state that a transition leaves. For the word any it returns
// "", unless a state has that name.
func (c *command) sourceName(typed string) string {
	if typed == "any" && structure.StateIndex(c.Definition, typed) <= 0 {
		return ""
	}
	return script.Unquote(typed)
}

// transitionsOf lists the indexes of the transitions of a state, or for "" of the machine.
func (c *command) transitionsOf(state string) []int {
	if state == "" {
		return c.Definition.States[0].Transitions
	}
	if index := structure.StateIndex(c.Definition, state); index > 0 {
		return c.Definition.States[index].Transitions
	}
	return nil
}

// findTransition reads a transition's name, "FROM -> TO [on EVENT]" or "STATE/N".
// If there is none, it suggests a transition or one of the other names.
func (c *command) findTransition(typed string, otherNames []string) (t editor.Transition, name string, err error) {
	def := c.Definition
	found := c.matchingTransitions(typed)
	switch len(found) {
	case 0:
		kind := "transition"
		if otherNames != nil {
			kind = "state or transition"
		}
		name = script.Unquote(typed)
		return t, "", fmt.Errorf("there is no %s %q%s", kind, name, textual.Suggest(name, append(structure.TransitionNames(def), otherNames...)))
	case 1:
		return locate(def, found[0]), def.Transitions[found[0]].Name, nil
	}
	const maxListed = 6
	choices := lists.Map(found[:min(len(found), maxListed)], func(index int) string {
		if events := def.Transitions[index].Events; len(events) > 0 {
			return fmt.Sprintf("%s (on %s)", TransitionArgument(def, index), strings.Join(events, ", "))
		}
		return TransitionArgument(def, index)
	})
	return t, "", fmt.Errorf("%q names %d transitions; say which: %s", script.Unquote(typed), len(found), textual.List(choices, "or"))
}

func (c *command) matchingTransitions(typed string) (found []int) {
	def := c.Definition
	for i, t := range def.Transitions {
		if t.Name == script.Unquote(typed) {
			found = append(found, i)
		}
	}
	if found != nil {
		return found
	}
	for _, text := range []string{typed, script.Unquote(typed)} {
		if slash := strings.LastIndexByte(text, '/'); slash > 0 {
			own := c.transitionsOf(c.sourceName(text[:slash]))
			if rank, _ := strconv.Atoi(text[slash+1:]); rank >= 1 && rank <= len(own) {
				return own[rank-1 : rank]
			}
		}
	}
	from, rest, isArrow := cutArrow(typed)
	if !isArrow {
		return nil
	}
	to, clauses := cutClauses(rest, "on")
	return lists.Filter(c.transitionsOf(c.sourceName(from)), func(i int) bool {
		t := def.Transitions[i]
		return t.To > 0 && def.States[t.To].Name == script.Unquote(to) && (clauses["on"] == "" || slices.Equal(t.Events, events(clauses["on"])))
	})
}

func locate(def *fsm.Definition, transition int) editor.Transition {
	from := def.Transitions[transition].From
	t := editor.Transition{Index: slices.Index(def.States[from].Transitions, transition)}
	if from > 0 {
		t.From = def.States[from].Name
	}
	return t
}

// TransitionArgument names exactly one transition for an edit command, as in Patrol/2.
func TransitionArgument(def *fsm.Definition, transition int) string {
	t := locate(def, transition)
	if t.From == "" {
		t.From = "any"
	}
	return script.QuoteWord(fmt.Sprintf("%s/%d", t.From, t.Index+1))
}

// Completions lists arguments that an edit command could have.
func Completions(def *fsm.Definition, keys []string) []string {
	const maxPairs = 40 * 40
	states := lists.Map(structure.StateNames(def), script.QuoteWord)
	transitions := lists.Map(structure.TransitionNames(def), script.Quote)
	all := lists.Map(Forms, func(f Form) string { return f.Word })
	add := func(before string, names []string, after string) {
		all = append(all, lists.Map(names, func(name string) string { return before + " " + name + after })...)
	}
	for _, word := range []string{"delete", "accept", "final", "initial", "action"} {
		add(word, states, "")
	}
	add("delete", transitions, "")
	add("transition", transitions, "")
	add("keep", keys, "")
	add("rename", states, " -> ")
	add("arrow", states, " -> ")
	if len(states)*len(states) <= maxPairs {
		for _, from := range states {
			add("arrow "+from+" ->", states, "")
		}
	}
	return all
}
