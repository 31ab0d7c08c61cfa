package debugger

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
	"github.com/fsmdbg/fsmdbg/scenarios"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/breakpoint"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/explain"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/history"
)

// Breach is a rule that is broken for an agent.
type Breach struct {
	*scenarios.AgentRule
	// Step is the one that broke it.
	Step int
}

// ruleTracker holds the scenario's rules, and which were broken when.
type ruleTracker struct {
	// all are those of a scenario's own run, and byAgent those of a program's agents.
	all     []scenarios.AgentRule
	byAgent map[int][]scenarios.AgentRule
	// changes has an item for each reading that differed from the one before.
	changes []reading
	// unread is set while the rules have not been read since the last step.
	unread bool

	// index has all of a scenario's own. The rules that were false at the step lastRead are in untrue.
	index    breakpoint.Index
	lastRead int
	untrue   []int
}

// notRead is the lastRead of rules that must all be read next time.
const notRead = -1

type reading struct {
	step   int
	broken []Breach // in the order of the rules
}

// upTo counts the changes at or before a step.
func (b *ruleTracker) upTo(step int) int {
	return sort.Search(len(b.changes), func(i int) bool { return b.changes[i].step > step })
}

func (b *ruleTracker) brokenAt(step int) []Breach {
	if n := b.upTo(step); n > 0 {
		return b.changes[n-1].broken
	}
	return nil
}

// brokenBy lists the rules that held until that very step.
func (b *ruleTracker) brokenBy(step int) []Breach {
	return lists.Filter(b.brokenAt(step), func(breach Breach) bool { return breach.Step == step })
}

// read tests the rules on the agents as the latest step left them.
func (b *ruleTracker) read(past *history.History, w *history.World) {
	step := past.End()
	before := b.brokenAt(step)
	var broken []Breach
	var untrue []int
	rest := before
	for _, i := range b.inDoubt(past) {
		breach := Breach{&b.all[i], step}
		if len(rest) > 0 && rest[0].AgentRule == breach.AgentRule {
			breach, rest = rest[0], rest[1:]
		}
		a := w.Agent(breach.Agent)
		if a.Holds(breach.Condition) {
			continue
		}
		untrue = append(untrue, i)
		if breach.IsBroken(a) {
			broken = append(broken, breach)
		}
	}
	b.unread, b.lastRead, b.untrue = false, step, untrue
	if !slices.Equal(before, broken) {
		b.changes = append(b.changes, reading{step, broken})
	}
}

// inDoubt lists, in order, all the rules but those that held when they were last read and cannot have changed.
func (b *ruleTracker) inDoubt(past *history.History) (rules []int) {
	if b.lastRead < past.Oldest() {
		for i := range b.all {
			rules = append(rules, i)
		}
		return rules
	}
	for i := b.index.Len(); i < len(b.all); i++ {
		b.index.Add(breakpoint.TriggersOf(b.all[i].Condition.Tree()))
	}
	rules = append(b.index.SetOff(past, b.lastRead+1, past.End()), b.untrue...)
	slices.Sort(rules)
	return slices.Compact(rules)
}

func (b *ruleTracker) forgetAfter(step int) {
	b.changes, b.lastRead = b.changes[:b.upTo(step)], notRead
}

func (b *ruleTracker) forgetBefore(step int) { b.changes = b.changes[max(b.upTo(step)-1, 0):] }

// Breaches lists the rules that are broken at the cursor, each for the
// first agent that it is broken for.
func (d *Debugger) Breaches() []Breach { return oncePerRule(d.rules.brokenAt(d.cursor)) }

// oncePerRule is needed since a rule about a shared key breaks for every agent at once.
func oncePerRule(breaches []Breach) []Breach {
	return slices.CompactFunc(slices.Clone(breaches), func(a, b Breach) bool { return a.Name == b.Name })
}

// RuleError ends a job at a step that breaks rules. The step is kept.
type RuleError struct{ Broken []BrokenRule }

// BrokenRule is a breach, explained. It is also the output of a job that goes on past it.
type BrokenRule struct {
	Breach
	Sentence string
	Tree     *fsm.Tree
}

func (e *RuleError) Error() string {
	var lines []string
	for _, broken := range e.Broken {
		lines = append(append(lines, broken.Sentence), explain.TreeLines(broken.Tree, "  ")...)
	}
	return strings.Join(lists.Map(lines, spell.Escape), "\n")
}

// ExplainBreach reads a rule again as it stood when it broke, or if that step
// has been dropped, as it stands at the cursor.
func (d *Debugger) ExplainBreach(b Breach) BrokenRule {
	step, verb := b.Step, "breaks"
	if !d.past.Holds(step) {
		step, verb = d.cursor, "still breaks"
	}
	a := d.scratch.MoveTo(step).Agent(b.Agent)
	where := structure.Names(d.Definition(b.Agent), a.Leaves())
	sentence := fmt.Sprintf("Step %d %s the rule %q (line %d), with %s in %s.", step, verb, b.Name, b.Line, a.Name(), where)
	return BrokenRule{b, sentence, a.ExplainCondition(b.Condition)}
}

// PastRules makes the job say so when a rule breaks, and go on. It is for steps
// that were chosen beforehand, such as those of a saved run.
func (j *Job) PastRules() *Job {
	j.pastRules = true
	return j
}

// step takes a step, and then reads the rules unless a frame is half done.
func (j *Job) step(o order) (*breakpoint.Hit, error) {
	hit, err := j.d.take(o, j.emit)
	if err != nil || o.framed && o.kind == history.FixedStep {
		return hit, err
	}
	return hit, j.readRules()
}

// readRules fails if the latest step broke a rule. An input's commands count as
// one, so a job that runs them leaves this to the press.
func (j *Job) readRules() error {
	d := j.d
	if !d.traits.Pure { // the recorder has read them
		return j.reportBreaches(d.rules.brokenBy(d.End()))
	}
	if j.nesting > 0 || len(d.rules.all) == 0 || !d.rules.unread {
		return nil
	}
	d.rules.forgetBefore(d.Oldest())
	d.rules.read(d.past, d.latest())
	return j.reportBreaches(d.rules.brokenBy(d.End()))
}

func (j *Job) reportBreaches(breaches []Breach) error {
	if len(breaches) == 0 {
		return nil
	}
	broken := lists.Map(oncePerRule(breaches), j.d.ExplainBreach)
	if !j.pastRules {
		return &RuleError{broken}
	}
	for _, rule := range broken {
		j.emit(rule)
	}
	return nil
}
