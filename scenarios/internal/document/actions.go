package document

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/yamltree"
)

func (d *decoder) actions(e entry) []*Action {
	var list []*Action
	for _, item := range d.filled(e) {
		var action *Action
		switch item.value.Kind {
		case yaml.MappingNode:
			action = d.branch(item)
		case yaml.SequenceNode:
			d.report.Errorf(item.at(), `a list of actions cannot hold another list; remove the inner [ ] or dashes, or name the list under "actions"`)
		default:
			action = d.action(item)
		}
		if action != nil {
			list = append(list, action)
		}
	}
	return list
}

func (d *decoder) action(e entry) *Action {
	t := textOf(e.value)
	t.Value = strings.TrimSpace(t.Value)
	if def := d.scope.actions[t.Value]; def != nil {
		d.scope.definition.needs(def, t.Pos)
		return &Action{Kind: Named, Text: t}
	}
	const oneEach = `; if these are several actions, start each with "- "`
	if !strings.ContainsAny(t.Value, "=(") {
		d.required(e)
		if strings.Contains(t.Value, "\n") || d.wrapsInto(e.value, "") {
			d.report.Errorf(t.Pos, "YAML joins these lines into one label"+oneEach+", and put a label on one line")
		} else if _, curly := inCurlyQuotes(t.Value); curly {
			d.checkName(e.value)
		}
		d.scope.labels = append(d.scope.labels, use{Text: t, in: d.scope.definition})
		d.doc.Labels[t.Value] = true
		return &Action{Kind: Label, Text: t}
	}
	parsed, err := d.parse(t, true)
	if err == nil {
		return &Action{Kind: Statement, Text: t, Parsed: parsed}
	}
	called, _, _ := strings.Cut(t.Value, "(")
	switch {
	case d.scope.actions[called] != nil:
		d.report.Errorf(t.Pos, "a named action takes no parentheses; write %s", source.Shorten(called))
	case strings.Contains(t.Value, "\n") || d.wrapsInto(e.value, ""):
		d.expressionError(t, err, oneEach)
	default:
		d.expressionError(t, err, "")
	}
	return nil
}

var calls = []string{"goto", "send", "broadcast", "log", "emit", "tell"}

func (d *decoder) branch(e entry) *Action {
	entries := d.entries(e.value)
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e entry) bool { return slices.Contains(branchShape.Keys, source.Fold(e.key.Value)) }) {
		d.report.Errorf(e.at(), "%s", d.explainMapAction(e.value, entries[0]))
		return nil
	}
	f := d.fields(e, branchShape, "a branch")
	switch {
	case f.faulty:
	case !f.get("if").given():
		d.report.Errorf(e.at(), `a branch needs "if"; "if", "do" and "else" line up under one dash`)
	case !f.get("do").given() && !f.get("else").given():
		d.report.Errorf(e.at(), `this branch has nothing to do; "if", "do" and "else" line up under one dash`)
	}
	return &Action{Kind: Branch, Text: Text{Pos: e.at()}, If: d.expression(f.get("if")), Do: d.actions(f.get("do")), Else: d.actions(f.get("else"))}
}

// explainMapAction words an action that a colon has turned into a map.
func (d *decoder) explainMapAction(n *yaml.Node, first entry) string {
	key, value := first.key.Value, source.Shorten(first.value.Value)
	const cause = "an action is text, and the only map it can be is a branch with if, do and else"
	switch {
	case slices.Contains(calls, key):
		return fmt.Sprintf("%s; write %s(%q)", cause, key, value)
	case slices.Contains(stateShape.Keys, key) || slices.Contains(transitionShape.Keys, key):
		return fmt.Sprintf("%s; check the indentation of %q", cause, key)
	case slices.ContainsFunc(d.scope.machine.Blackboard, func(e Entry) bool { return e.Key.Value == key }):
		return fmt.Sprintf("%s; write %s = %s, or put a label in quotes", cause, source.Shorten(key), value)
	}
	meant := yamltree.MeantAt(d.doc.Source, first.key.Pos, n.Style&yaml.FlowStyle != 0)
	return "YAML reads a colon and a space in an action as a map; " + yamltree.QuoteFix(meant)
}

// checkLabel refuses a label that was surely meant to do something.
func (d *decoder) checkLabel(s *scope, label use) {
	const cause = "%s would be a label, which only appears in the log"
	if advice := spacingAdvice(label.Value); advice != "" && strings.HasPrefix(label.Value, "-") {
		d.report.Errorf(label.Pos, cause+"%s", source.Quote(label.Value), advice)
	} else if meant := cmp.Or(d.meantAsStatement(s, label.Value), d.meantAsNamed(s, label)); meant != "" {
		d.report.Errorf(label.Pos, cause+"; did you mean %s?", source.Quote(label.Value), source.Shorten(meant))
	}
}

func (d *decoder) meantAsNamed(s *scope, label use) string {
	if len(s.actions) == 0 {
		return ""
	}
	def := s.foldedActions[source.Fold(label.Value)]
	if def == nil {
		// Short words lie close to each other, so they are allowed fewer slips.
		slips := min(utf8.RuneCountInString(label.Value)/4, 2)
		name, _ := d.report.Nearest(label.Value, maps.Keys(s.actions), slips)
		def = s.actions[name]
	}
	if def != nil && def != label.in {
		return def.name.Value
	}
	parts := strings.FieldsFunc(label.Value, func(r rune) bool { return r == ',' || r == ';' })
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	if slices.ContainsFunc(parts, func(part string) bool { return s.actions[part] != nil && s.actions[part] != label.in }) {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return ""
}

var (
	stepped    = regexp.MustCompile(`^(?:(\+\+|--) *([\pL_][\pL\pN_.]*)|([\pL_][\pL\pN_.]*) *(\+\+|--));?$`)
	arithmetic = regexp.MustCompile(`^([\pL_][\pL\pN_.]*) *([-+*/:]) *([\pL\pN_.]+)$`)
)

// meantAsStatement gives the assignment or call that a label resembles.
func (d *decoder) meantAsStatement(s *scope, label string) string {
	if folded := norm.NFKC.String(label); folded != label { // full-width marks and odd spaces
		if _, err := expr.ParseAction(folded); err == nil {
			return folded
		}
		label = folded
	}
	if strings.ContainsAny(label, "+-*/:") {
		if m := stepped.FindStringSubmatch(label); m != nil {
			return m[2] + m[3] + " " + (m[1] + m[4])[:1] + "= 1"
		}
		if m := arithmetic.FindStringSubmatch(label); m != nil && d.isKey(s, m[1]) && d.isValue(s, m[3]) {
			return m[1] + " " + strings.TrimPrefix(m[2], ":") + "= " + m[3]
		}
	}
	gap := strings.IndexAny(label, " :")
	if gap < 0 {
		return ""
	}
	verb, rest := strings.ToLower(label[:gap]), strings.TrimLeft(label[gap:], " :")
	argument := strings.Trim(rest, `"'“”‘’`)
	quoted := argument != rest && !startsWithLetter(rest)
	first, second, _ := strings.Cut(argument, " ")
	switch verb {
	case "goto", "->", "-->":
		if state, near := d.report.Nearest(argument, maps.Keys(s.states), utf8.RuneCountInString(argument)/4); near && s.states[argument] == nil {
			argument = state
		}
		if quoted || s.states[argument] != nil {
			return "goto(" + strconv.Quote(argument) + ")"
		}
	case "send", "broadcast":
		if quoted || s.events[argument] || verb == "broadcast" && d.isEvent(argument) {
			return verb + "(" + strconv.Quote(argument) + ")"
		}
		if s.events[first] && d.isValue(s, second) {
			return fmt.Sprintf("%s(%q, %s)", verb, first, second)
		}
	case "tell":
		if d.agents[first] != nil && d.isEvent(second) {
			return fmt.Sprintf("tell(%q, %q)", first, second)
		}
	case "log", "emit":
		if quoted {
			return verb + "(" + strconv.Quote(argument) + ")"
		}
		if verb == "emit" && d.isValue(s, rest) {
			return "emit(" + rest + ")"
		}
	case "set":
		if value, _, _ := strings.Cut(second, " "); d.isKey(s, first) && (d.isValue(s, value) || strings.HasPrefix(value, `"`)) {
			return first + " = " + strings.TrimPrefix(rest, first+" ")
		}
	}
	return ""
}

// isValue reports whether a word is a number, a boolean or a key.
func (d *decoder) isValue(s *scope, word string) bool {
	value, _ := PlainValue(word)
	_, isText := value.(string)
	return value != nil && !isText || d.isKey(s, word)
}

// isEvent reports whether any machine waits for an event.
func (d *decoder) isEvent(name string) bool {
	if d.events == nil {
		d.events = map[string]bool{}
		for _, s := range d.scopes {
			maps.Copy(d.events, s.events)
		}
	}
	return d.events[name]
}
