package debugger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// Why is the answer to the why command.
type Why struct {
	// Summary is the answer in a sentence or two.
	Summary string
	Ways    []Way
	// Gotos are set when the next Update is explained; see [Debugger.Gotos].
	Gotos []Way
}

// Way is a forecast with a sentence that says it.
type Way struct {
	Forecast
	Sentence string
}

func (j *Job) why(args string) error {
	d := j.d
	def, name := d.definitions[d.selected], script.Unquote(args)
	switch state, transition := StateIndex(def, name), transitionName(def, name); {
	case args == "":
		p := d.Preview()
		j.emit(Why{d.Outlook(p), d.ways(p.Transitions, p), d.Gotos()})
	case state > 0:
		j.emit(d.whyState(state))
	case slices.Contains(transitionNames(def), transition):
		ways, _ := d.explain(func(t *fsm.TransitionInfo) bool { return t.Name == transition }, nil)
		j.emit(Why{Ways: ways})
	default:
		return usagef("no state or transition is named %q%s", name, textual.Suggest(name, slices.Concat(stateNames(def), transitionNames(def))))
	}
	return nil
}

// transitionName also takes an unnamed transition as the screen shows it, or
// with its spaces left out.
func transitionName(def *fsm.Definition, typed string) string {
	from, to, arrow := strings.Cut(strings.Replace(typed, "→", "->", 1), "->")
	if !arrow || slices.Contains(transitionNames(def), typed) {
		return typed
	}
	return strings.TrimSpace(from) + " -> " + strings.TrimSpace(to)
}

// explain forecasts the chosen transitions, in the order written, and then the jumps.
func (d *Debugger) explain(chosen func(*fsm.TransitionInfo) bool, jumps []Jump) ([]Way, *Preview) {
	def := d.definitions[d.selected]
	var all []Forecast
	p := d.foresee(func(a *fsm.Agent) {
		for i := range def.Transitions {
			if chosen(&def.Transitions[i]) {
				all = append(all, forecast(a, def, i))
			}
		}
		for i := range jumps {
			all = append(all, forecastJump(a, def, &jumps[i]))
		}
	})
	outranked := map[int]bool{}
	for _, f := range p.Transitions {
		outranked[f.Transition] = f.Verdict == Outranked
	}
	for i := range all {
		if f := &all[i]; outranked[f.Transition] {
			f.Verdict = Outranked
		} else if f.Jump != nil && f.Verdict != Inactive {
			f.Verdict = p.jumpVerdict(def, f)
		}
	}
	return d.ways(all, p), p
}

func forecastJump(a *fsm.Agent, def *fsm.Definition, jump *Jump) Forecast {
	f := Forecast{Transition: -1, Name: def.Actions[jump.Action].Name, From: sourceName(def, jump.From), To: def.States[jump.To].Name, Jump: jump}
	if guards := jump.Guards; len(guards) == 1 {
		f.Test.Tree = a.ExplainCondition(guards[0])
	} else if len(guards) > 1 {
		f.Test.Tree = a.ExplainCondition(fsm.And(guards...))
	}
	if leaf := Leaf(a); leaf == 0 || a.Done() || !Within(def, leaf, jump.From) {
		f.Verdict = Inactive
	}
	return f
}

func (p *Preview) jumpVerdict(def *fsm.Definition, f *Forecast) Verdict {
	switch tree, jump := f.Test.Tree, f.Jump; {
	case p.ranAt[jump.site()]:
		return Fires
	case jump.Transition >= 0 && len(def.Transitions[jump.Transition].Events) > 0:
		return Event
	case tree != nil && tree.Known && !tree.Holds:
		return False
	case p.Partial || tree != nil && !tree.Known:
		return Unknown
	case jump.Phase == fsm.RegularPhase && (len(p.Fired) > 0 || !Within(def, p.Leaf, jump.From)):
		return Outranked
	}
	return Waiting
}

func (d *Debugger) whyState(state int) Why {
	def, a := d.definitions[d.selected], d.atCursor().agents[d.selected]
	name := def.States[state].Name
	leadsIn := func(from, to int) bool {
		if to == 0 || from != state && to != state && Within(def, from, state) && Within(def, to, state) {
			return false
		}
		restores := def.States[to].History != fsm.NoHistory && mayRestore(def, to, state)
		return restores || Within(def, to, state) || Within(def, landing(def, to), state)
	}
	jumps := slices.DeleteFunc(d.jumps(), func(j Jump) bool { return !leadsIn(j.From, j.To) })
	initial, active := leadsIn(0, a.Status().Initial), a.In(name)
	ways, p := d.explain(func(t *fsm.TransitionInfo) bool { return leadsIn(t.From, t.To) }, jumps)

	var summary []string
	switch {
	case active:
		summary = append(summary, name+" is active."+d.howEntered(state))
	case Within(def, p.Leaf, state):
		summary = append(summary, "The next Update enters "+name+".")
	}
	if initial {
		summary = append(summary, "The machine starts in "+name+".")
	}
	way := "way"
	if initial {
		way = "other way"
	}
	switch len(ways) {
	case 0:
		summary = append(summary, fmt.Sprintf("There is no %s into %s: no transition or goto leads to it.", way, name))
	case 1:
		summary = append(summary, fmt.Sprintf("The only %s into %s is %s.", way, name, subject(def, &ways[0].Forecast)))
	default:
		summary = append(summary, fmt.Sprintf("There are %s into %s.", textual.Count(len(ways), way), name))
	}
	return Why{Summary: strings.Join(summary, " "), Ways: ways}
}

// howEntered tells of the step that entered an active state, if it is near enough to find.
func (d *Debugger) howEntered(state int) string {
	const furthest = 100 // changes of the states inside it
	def, number := d.definitions[d.selected], d.cursor+1
	for range furthest {
		number = d.ChangeBefore(d.selected, number)
		step := d.Step(number)
		if step == nil {
			break
		}
		var cause, found string
		var branch *fsm.Tree
		for _, item := range step.Items {
			switch {
			case item.Agent != d.selected:
			case item.Kind == fsm.Branched:
				branch = item.Tree
			case item.Kind == fsm.Jumped:
				cause = " by a goto from outside the machine"
			case item.Kind == fsm.Tested && item.Verdict == fsm.Ready && item.Test != nil:
				cause, branch = " by "+item.Text+because(item.Test.Tree), nil
			case item.Kind == fsm.Ran && item.Index >= 0 && len(def.Actions[item.Index].Gotos) > 0:
				cause = " by " + item.Text + " " + Site(def, &item) + because(branch)
			case item.Kind == fsm.Entered && item.Index == state:
				found = fmt.Sprintf(" It was entered in step %d%s.", number, cause)
			}
		}
		if found != "" {
			return found
		}
	}
	return ""
}

func because(tree *fsm.Tree) string {
	if tree == nil {
		return ""
	}
	return ", where " + Reason(tree)
}

func mayRestore(def *fsm.Definition, history, state int) bool {
	parent := def.States[history].Parent
	if def.States[history].History == fsm.ShallowHistory {
		return def.States[state].Parent == parent
	}
	return state != parent && Within(def, state, parent)
}

func (d *Debugger) ways(all []Forecast, p *Preview) []Way {
	ways := make([]Way, len(all))
	for i := range all {
		ways[i] = Way{all[i], sentence(d.definitions[d.selected], &all[i], p)}
	}
	return ways
}

// Outlook says in a sentence what a preview comes to.
func (d *Debugger) Outlook(p *Preview) string {
	def, a := d.definitions[d.selected], d.atCursor().agents[d.selected]
	now, then := Leaf(a), def.States[p.Leaf].Name
	switch {
	case a.Done():
		return fmt.Sprintf("The run has ended in the final state %s.", then)
	case p.Err != nil:
		return "The next Update fails: " + textual.FirstLine(p.Err.Error())
	case now == 0 && p.Leaf == 0:
		return "No state is active, and the next Update enters none."
	case now == 0:
		return fmt.Sprintf("No state is active yet. The next Update enters %s.", then)
	case p.Leaf == 0:
		return "The next Update leaves the machine."
	case len(p.Fired) > 0:
		return fmt.Sprintf("The next Update fires %s and ends in %s.", def.Transitions[p.Fired[0]].Name, then)
	case p.Leaf != now:
		return fmt.Sprintf("The next Update fires no transition, but a goto leads to %s.", then)
	}
	return fmt.Sprintf("The next Update stays in %s.", then)
}
