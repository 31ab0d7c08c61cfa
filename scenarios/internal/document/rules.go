package document

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// Rule is a condition that must always hold, or for a goal, always stay reachable.
type Rule struct {
	Name Text
	Expr *Expr
	// Readers are the agents that have every key, condition and state that it
	// names, by their indexes in the document.
	Readers []int
}

// rules reads the rules or the goals, as noun says.
func (d *decoder) rules(e entry, noun, example string) (rules []*Rule) {
	d.scope = newScope(&Machine{})
	for _, e := range d.named(e, example) {
		rules = append(rules, &Rule{Name: d.keyName(e), Expr: d.expression(e, AsGuard)})
	}
	// After another mistake, a name that is missing proves nothing.
	if len(rules) == 0 || d.report.Failed() {
		return rules
	}
	if d.hasPlaceholder {
		// The names in the rules are those of the files that the key will mark.
		for _, rule := range rules {
			rule.Readers = []int{0}
		}
		return rules
	}
	ruleChecker := newAudience(d)
	ruleChecker.noun = noun
	for _, rule := range rules {
		ruleChecker.findReaders(rule)
	}
	return rules
}

// ruleChecker works out which agents can read a rule.
type ruleChecker struct {
	*decoder
	noun string
	work budget
	// declared holds the keys that each *Agent, *Machine and *Board declares itself.
	declared map[declaration]bool
	named    map[declaration]*Expr
	needed   map[*expr.Expr][]expr.Reference
}

type declaration struct {
	owner any
	name  string
}

func newAudience(d *decoder) *ruleChecker {
	a := &ruleChecker{
		decoder: d, work: budget{limit.RuleNames, limit.TooManyRuleNames},
		declared: map[declaration]bool{}, named: map[declaration]*Expr{}, needed: map[*expr.Expr][]expr.Reference{},
	}
	declare := func(owner any, entries []Entry) {
		for _, entry := range entries {
			a.declared[declaration{owner, entry.Key.Value}] = true
		}
	}
	for _, board := range d.doc.Shared {
		declare(board, board.Values)
	}
	for _, agent := range d.doc.Agents {
		declare(agent, agent.Blackboard)
	}
	for _, m := range d.doc.AllMachines() {
		declare(m, m.Blackboard)
		for _, c := range m.Conditions {
			a.named[declaration{m, c.Name.Value}] = c.Expr
		}
		for _, f := range m.Formulas {
			a.named[declaration{m, f.Name.Value}] = f.Expr
		}
	}
	return a
}

func (a *ruleChecker) findReaders(rule *Rule) {
	var firstLack string
	for i, agent := range a.doc.Agents {
		lack := a.lacks(agent, rule.Expr, map[*Expr]bool{})
		if a.work.left < 0 {
			return
		}
		firstLack = cmp.Or(firstLack, lack)
		if lack == "" {
			rule.Readers = append(rule.Readers, i)
		}
	}
	if len(rule.Readers) == 0 && !a.report.Full() && !a.reportUnknownNames(rule) {
		a.report.Errorf(rule.Expr.Pos, "no agent can read the %s %s, as none has all that it names: %s has no %s; "+
			"a %[1]s is read by one agent at a time, so put what it needs of the others on a shared board",
			a.noun, source.Quote(rule.Name.Value), source.Quote(a.doc.Agents[0].Name.Value), firstLack)
	}
}

// lacks names the first thing that e needs and the agent does not have, or is
// empty. It looks into each named condition once.
func (a *ruleChecker) lacks(agent *Agent, e *Expr, seen map[*Expr]bool) string {
	needs := a.needs(e.Parsed)
	seen[e] = true
	if !a.spend(&a.work, e.Pos, 1+len(needs)) {
		return ""
	}
	for _, ref := range needs {
		switch condition := a.named[declaration{agent.Runs, ref.Name}]; {
		case ref.Kind == expr.InState:
			if a.scopes[agent.Runs].states[ref.Name] == nil {
				return "state " + source.Quote(ref.Name)
			}
		case condition == nil:
			if !a.hasKey(agent, ref.Name) {
				return "key " + source.Quote(ref.Name)
			}
		case !seen[condition]:
			if lack := a.lacks(agent, condition, seen); lack != "" {
				return lack
			}
		}
	}
	return ""
}

// needs lists the names that an agent must have to read e. A key that e asks
// about with has() is not one of them.
func (a *ruleChecker) needs(e *expr.Expr) []expr.Reference {
	needs, known := a.needed[e]
	if !known {
		all, optional := e.References(), map[string]bool{syntax.Previous: true}
		for _, ref := range all {
			optional[ref.Name] = optional[ref.Name] || ref.Kind == expr.Probe
		}
		needs = slices.DeleteFunc(all, func(ref expr.Reference) bool {
			return ref.Name == "" || ref.Kind != expr.InState && (ref.Kind != expr.Read || optional[ref.Name])
		})
		a.needed[e] = needs
	}
	return needs
}

func (a *ruleChecker) hasKey(agent *Agent, key string) bool {
	if a.declared[declaration{agent, key}] || a.declared[declaration{agent.Runs, key}] {
		return true
	}
	parents := a.chain(cmp.Or(agent.Parent, agent.Runs.Parent))
	return slices.ContainsFunc(parents, func(b *Board) bool { return a.declared[declaration{b, key}] })
}

// reportUnknownNames complains of the names in a rule that no machine has.
func (a *ruleChecker) reportUnknownNames(rule *Rule) (found bool) {
	all := a.globalScope()
	for _, ref := range a.needs(rule.Expr.Parsed) {
		if a.report.Full() {
			return true
		}
		named := func() Text { return Text{ref.Name, a.doc.Locate(rule.Expr.Text, ref.Offset)} }
		isUnknown := ref.Kind == expr.Read && all.conditions[ref.Name] == nil && !a.isKey(all, ref.Name)
		owner, _, _ := strings.Cut(ref.Name, ".")
		switch {
		case ref.Kind == expr.InState && all.states[ref.Name] == nil:
			lookUp(a.decoder, all.states, named(), "state")
		case isUnknown && owner == syntax.Event:
			a.report.Errorf(named().Pos, "the %s %s cannot read %s, since it is read between steps, when no event is being handled; have an action copy the value to a key",
				a.noun, source.Quote(rule.Name.Value), source.Quote(ref.Name))
		case isUnknown:
			a.report.Errorf(named().Pos, "no agent can read the %s %s: %s", a.noun, source.Quote(rule.Name.Value),
				strings.Replace(a.undeclared(all, ref.Name), "this machine", "an agent", 1))
		default:
			continue
		}
		found = true
	}
	return found
}
