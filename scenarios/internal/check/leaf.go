package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// term is a leaf of a condition, or one side of a comparison.
type term struct {
	text     string
	parsed   *expr.Expr
	refs     []expr.Reference
	constant any // its value, if that depends on nothing
}

func (l *logic) readTerm(text string) (term, bool) {
	text = strings.TrimSpace(text)
	t, known := l.terms[text]
	if !known {
		if parsed, err := expr.Parse(text); err == nil {
			if t = (term{text: text, parsed: parsed, refs: parsed.References()}); len(t.refs) == 0 {
				t.constant = document.Constant(parsed)
			}
		}
		l.terms[text] = t
	}
	return t, t.parsed != nil
}

func (t term) mentions(builtins ...string) bool {
	return slices.ContainsFunc(t.refs, func(ref expr.Reference) bool { return ref.Kind == expr.Builtin && slices.Contains(builtins, ref.Name) })
}

// mostItems is the longest list whose items are reasoned about one by one.
const mostItems = 32

// leaf converts a leaf. Comparisons of the same term are related to each other,
// and any other leaf only to those that are spelled the same.
func (l *logic) leaf(text, owner string) *formula {
	whole, ok := l.readTerm(text)
	switch {
	case !ok || whole.mentions("random", "chance"):
		return unknowable()
	case whole.constant == true:
		return joined(allShape)
	case whole.constant == false:
		return never
	}
	before, symbol, after := splitComparison(text)
	if symbol == "" && strings.HasPrefix(text, "in") && len(whole.refs) == 1 && whole.refs[0].Kind == expr.InState {
		if s := l.byName[whole.refs[0].Name]; s != nil {
			return l.in(s)
		}
	}
	left, leftOK := l.readTerm(before)
	right, rightOK := l.readTerm(after)
	items, isList := right.constant.([]any)
	switch op := fsm.Comparison(symbol); {
	case !leftOK || !rightOK:
	case symbol == "in" && isList && len(items) <= mostItems:
		f := joined(someShape)
		for _, item := range items {
			f.parts = append(f.parts, l.compare(left, fsm.Equal, item, owner))
		}
		return f
	case mirrored[op] == "":
	case right.constant != nil:
		return l.compare(left, op, right.constant, owner)
	case left.constant != nil:
		return l.compare(right, mirrored[op], left.constant, owner)
	case squeeze(left.text) > squeeze(right.text):
		return l.compare(difference(right, left), mirrored[op], 0.0, owner)
	default:
		return l.compare(difference(left, right), op, 0.0, owner)
	}
	return l.compare(whole, fsm.Equal, true, owner)
}

// difference is a term whose sign tells how a compares with b.
func difference(a, b term) term {
	if strings.ContainsAny(b.text, "+-") {
		b.text = "(" + b.text + ")"
	}
	return term{text: a.text + " - " + b.text, refs: slices.Concat(a.refs, b.refs)}
}

var (
	// A leaf's quoted text, brackets, comparisons and choices.
	leafParts = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[()\[\]?]|[=!~<>]=|[<>]|\sin\b`)
	// A sum of numbers and keys, which can have any value, or the size of one,
	// which can have any that is not negative.
	plainSum = regexp.MustCompile(`^(?:(abs|dist)\()?[\pL\pM\pN_.,+-]+\)?$`)
)

// splitComparison cuts a leaf at its outermost comparison. The symbol is empty
// if it has none, and "?" if it is a choice.
func splitComparison(text string) (before, symbol, after string) {
	depth := 0
	for _, at := range leafParts.FindAllStringIndex(text, -1) {
		switch part := text[at[0]:at[1]]; {
		case part == "(" || part == "[":
			depth++
		case part == ")" || part == "]":
			depth--
		case depth > 0 || part[0] == '"' || part[0] == '\'':
		case part == "?":
			return "", part, ""
		case symbol == "":
			before, symbol, after = text[:at[0]], strings.Replace(strings.TrimSpace(part), "~", "!", 1), text[at[1]:]
		}
	}
	return before, symbol, after
}

// squeeze drops the spacing that does not change what an expression means.
func squeeze(text string) string {
	if strings.ContainsAny(text, `"'`) {
		return text
	}
	return strings.Join(strings.Fields(text), "")
}

// code shows an expression in a message.
func code(text string) string {
	return "`" + source.Shorten(strings.Join(strings.Fields(text), " ")) + "`"
}

func typeOf(value any) expr.Type {
	switch value.(type) {
	case float64:
		return expr.Number
	case bool:
		return expr.Boolean
	case string:
		return expr.Text
	case []any:
		return expr.List
	}
	return expr.Unknown
}

// compare converts a comparison of a term with a value.
func (l *logic) compare(t term, op fsm.Comparison, value any, owner string) *formula {
	typ := typeOf(value)
	if typ == expr.List || typ != expr.Number && op != fsm.Equal && op != fsm.NotEqual {
		t.text += " " + string(op) + " " + expr.Format(value)
		return l.compare(t, fsm.Equal, true, owner)
	}
	if value == false {
		op, value = opposite[op], true
	}
	v := l.variable(t, typ, owner)
	f := v.test(op, l.numbered(value))
	if !slices.ContainsFunc(v.keys, l.keys.mayBeMissing) {
		return f
	}
	// A leaf that reads a missing key is false, whatever the comparison.
	hasValue := l.variable(term{text: "has(" + t.text + ")"}, expr.Boolean, "")
	return joined(allShape, hasValue.test(fsm.Equal, 1), f)
}

// numbered gives the number that stands for a value in the solver.
func (l *logic) numbered(value any) float64 {
	switch value := value.(type) {
	case float64:
		return value
	case string:
		if _, ok := l.textIDs[value]; !ok {
			l.textIDs[value], l.texts = float64(len(l.texts)), append(l.texts, value)
		}
		return l.textIDs[value]
	}
	if value == true {
		return 1
	}
	return 0
}

type variableID struct {
	text, owner string
	typ         expr.Type
}

func (l *logic) variable(t term, typ expr.Type, owner string) *variable {
	id := variableID{text: squeeze(t.text), typ: typ}
	if t.mentions("state_time") {
		id.owner = owner
	}
	if l.variables[id] == nil {
		l.variables[id] = l.newVariable(t, typ)
	}
	return l.variables[id]
}

func (l *logic) newVariable(t term, typ expr.Type) *variable {
	v := &variable{text: t.text, typ: typ, nature: steady, span: anyValue}
	var keys few[string]
	numeric := typ == expr.Number
	for _, ref := range t.refs {
		if ref.Kind != expr.Read || l.named[ref.Name] != nil {
			v.nature = fleeting
			continue
		}
		keys.add(ref.Name)
		numeric = numeric && l.keys.lookUp(ref.Name).typ == expr.Number
	}
	v.keys = keys.items
	switch sum := plainSum.FindStringSubmatch(squeeze(t.text)); {
	case t.text == "time" || t.text == "tick":
		v.nature = rising
	case v.nature == fleeting || keys.everything || len(v.keys) == 0:
		v.nature = fleeting
	case t.text == v.keys[0] && l.keys.lookUp(t.text).typ == typ:
		v.nature, v.start = settable, l.keys.lookUp(t.text).start
	case t.text == v.keys[0]:
		v.nature = fleeting // The types clash, so the test fails.
	case numeric && sum != nil && len(v.keys) == len(t.refs):
		if v.nature = settable; sum[1] != "" {
			v.span.low = 0
		}
	}
	return v
}
