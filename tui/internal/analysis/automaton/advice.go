package automaton

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// advice names a mistake in notation that may explain a difference on a tape, or returns "".
func (a *Automaton) advice(s *scenarios.Scenario, model *Automaton, tape []string) string {
	const maxNamed = 3
	isUnknown := func(symbol string) bool {
		_, known := model.symbols[symbol]
		return !known
	}
	unknown := lists.Filter(a.Alphabet, isUnknown)
	neverAccepts := NeverAccepts(s, a.def)
	switch extra := a.signalsNotIn(model); {
	case len(extra) > 0:
		return fmt.Sprintf("the model has no such signal as %q", extra[0])
	case a.IsClocked:
		return ""
	case !a.fromJFLAP && !a.def.Nondeterministic && slices.ContainsFunc(unknown, IsEpsilon):
		return "its ε is a plain symbol, since it lacks " + notationOf(s).nondeterministic
	case !a.fromJFLAP && plusIsUnion(s.Regex, model):
		return `here + means "one or more"; for "or", write |`
	case structure.HasAccepting(model.def) && neverAccepts != "":
		return neverAccepts
	case model.emits() && !a.emits() && !a.def.Nondeterministic:
		return "it never emits, so " + notationOf(s).output
	case len(unknown) == 0 || slices.ContainsFunc(tape, isUnknown):
		return ""
	}
	named := spell.FirstFew(lists.Map(unknown, strconv.Quote), maxNamed)
	return "the model has no such symbol as " + textual.List(named, "or")
}

// plusIsUnion reports whether an expression would be right if + meant "or", as it does in many textbooks.
func plusIsUnion(expression string, model *Automaton) bool {
	if !strings.Contains(expression, "+") {
		return false
	}
	text, err := json.Marshal(map[string]string{"regex": strings.ReplaceAll(expression, "+", "|")})
	if err != nil {
		return false
	}
	s, err := scenarios.Parse("union.json", text)
	return err == nil && Compare(s, model) == nil
}
