package check

import (
	"errors"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// typeClashes reports the first clash in each expression.
func (m *machine) typeClashes() {
	type usage struct {
		text string
		role role
	}
	sound := map[usage]bool{}
	for _, u := range m.uses {
		if same := (usage{u.Value, u.role}); !sound[same] {
			sound[same] = !m.reportMisusedKey(u) && !m.reportFailedTrial(u)
		}
	}
}

// reportMisusedKey compares what each use demands of a key with what it holds.
func (m *machine) reportMisusedKey(u *use) bool {
	for _, ref := range u.refs {
		if ref.Kind != expr.Read && ref.Kind != expr.Write {
			continue
		}
		declared, want := m.keys.lookUp(ref.Name), ref.Type
		switch {
		case ref.Kind == expr.Write && want == expr.Unknown:
			want = m.assignedType(u)
		case strings.Trim(u.Value, "() \t\n") != ref.Name:
		case u.role == timerRole:
			want = expr.Number
		default:
			want = expr.Boolean
		}
		if want == expr.Unknown || declared.typ == expr.Unknown || want == declared.typ {
			continue
		}
		verb, fix := "is used here as", "change this use, or the key's starting value"
		switch {
		case ref.Kind == expr.Write:
			verb, fix = "is given", "a key keeps its type, so change this value or the one it starts with"
		case want == expr.Boolean && declared.typ == expr.Number:
			fix = "compare it, as in " + code(ref.Name+" > 0")
		}
		m.report("type-clash", m.doc.Locate(u.Text, ref.Offset), u.Subject, "the key %s holds %v (%s) but %s %v, which will stop the run; %s",
			quote(ref.Name), declared.typ, source.Shorten(expr.Format(declared.start)), verb, want, fix)
		return true
	}
	return false
}

// assignedType gives the type of a key that is copied, as in a = b or a += b.
func (m *machine) assignedType(u *use) expr.Type {
	_, value, _ := strings.Cut(u.Value, "=")
	if name := u.refs[len(u.refs)-1].Name; strings.TrimSpace(value) == name {
		return m.keys.lookUp(name).typ
	}
	return expr.Unknown
}

// reportFailedTrial evaluates the parts of u on the starting values, to catch
// clashes that no one key is to blame for, such as hp == name.
func (m *machine) reportFailedTrial(u *use) bool {
	var parts []string
	switch root, described := m.logic.roots[u.Parsed]; {
	case u.role.isCondition() && described:
		parts = m.logic.funcLeaves(root)
	case u.role == timerRole:
		parts = []string{u.Value}
	case len(u.refs) > 0 && u.refs[0].Kind == expr.Write:
		_, value, _ := strings.Cut(u.Value, "=")
		parts = []string{value}
	}
	for _, part := range parts {
		t, ok := m.logic.readTerm(part)
		if !ok {
			continue
		}
		value, err := t.parsed.Eval(m.logic.scope, m.logic.sample)
		var cause string
		var offset int
		switch failure := new(expr.Error); {
		case errors.As(err, &failure) && strings.HasPrefix(failure.Message, "clash of types"):
			cause, offset = failure.Message, failure.Offset
		case err == nil && u.role.isCondition() && typeOf(value) != expr.Boolean:
			cause = "a condition must be a boolean, but " + code(part) + " is " + typeOf(value).String()
		default:
			continue
		}
		m.report("type-clash", m.doc.Locate(u.Text, strings.LastIndex(u.Value, t.text)+offset), u.Subject,
			"%s; this will stop the run, so change the expression or the starting values of its keys", cause)
		return true
	}
	return false
}
