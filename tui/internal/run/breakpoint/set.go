package breakpoint

import (
	"cmp"
	"iter"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/explain"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/history"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/source"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/usage"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/values"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// Set is the breakpoints of a run. One whose agent, state or key is not in the
// file or the game just now is kept, dormant, and goes to work when it applies.
type Set struct {
	past   *history.History
	spare  *history.World // to test recorded steps on
	source source.Source

	active, dormant []*Breakpoint // each in the order of their numbers
	lastNumber      int
	transitions     map[*fsm.Definition]map[string]bool // by name

	// Only a scenario's own run uses these. The index has the first of the active
	// breakpoints, and armedAfter is the latest step if they all have its values.
	index      Index
	armedAfter int
}

// NewSet makes an empty set. It moves spare as it needs.
func NewSet(past *history.History, spare *history.World, from source.Source) *Set {
	return &Set{past: past, spare: spare, source: from, armedAfter: notArmed, transitions: map[*fsm.Definition]map[string]bool{}}
}

// Active lists the breakpoints of every agent that apply, oldest first. The list is good until the set changes.
func (s *Set) Active() []*Breakpoint { return s.active }

// All lists the dormant ones too.
func (s *Set) All() []*Breakpoint {
	all := slices.Concat(s.active, s.dormant)
	slices.SortFunc(all, byNumber)
	return all
}

func byNumber(a, b *Breakpoint) int { return a.Number - b.Number }

// Place is where the user is when they set a breakpoint.
type Place struct {
	World       *history.World
	Step, Agent int
}

// Add numbers a breakpoint and activates it, or says why it does not apply.
func (s *Set) Add(b *Breakpoint, at Place) error {
	b.Number = s.lastNumber + 1
	if def := s.past.Definition(at.Agent); b.Kind == OnFire && !s.hasTransition(def, b.Target) {
		b.Target = structure.TransitionName(def, b.Target)
	}
	err := s.activate(b, at.World, at.Agent)
	if err != nil && !s.source.Traits().Pure {
		err = s.activateElsewhere(b, at)
	}
	if err == nil {
		s.lastNumber++
	}
	return err
}

// AddDormant keeps a breakpoint that Add has refused, until it applies.
func (s *Set) AddDormant(b *Breakpoint) {
	s.lastNumber++
	s.dormant = append(s.dormant, b)
}

// Remove deletes the breakpoint with that number, and reports whether there was one.
func (s *Set) Remove(number int) bool {
	for _, list := range []*[]*Breakpoint{&s.active, &s.dormant} {
		if i, found := slices.BinarySearchFunc(*list, &Breakpoint{Number: number}, byNumber); found {
			*list, s.index = slices.Delete(*list, i, i+1), Index{}
			return true
		}
	}
	return false
}

// Clear deletes all breakpoints, and counts them.
func (s *Set) Clear() int {
	count := len(s.active) + len(s.dormant)
	s.active, s.dormant, s.index = nil, nil, Index{}
	return count
}

// Spread is called when an agent joins. From then on, breakpoints are put on
// agents as they are met.
func (s *Set) Spread() {
	for _, b := range s.active {
		b.spreads = true
	}
}

// activateElsewhere accepts a breakpoint that fits only later in a run that is
// recorded, or only while its agent is alive.
func (s *Set) activateElsewhere(b *Breakpoint, at Place) error {
	// Each of these agents may have had keys that no other has.
	const maxTried = 100
	agents, end := []int{at.Agent}, s.past.End()
	if b.All {
		agents = append(agents, s.past.JoinedOrLeft(1, end)...)
	}
	steps := []int{end}
	for _, agent := range agents[:min(len(agents), maxTried)] {
		for _, near := range []int{at.Step, 0} {
			if _, left := s.past.Lifespan(agent, near); s.past.Holds(left) {
				steps = append(steps, left-1, left)
			}
		}
	}
	for _, step := range slices.Compact(steps) {
		if s.activate(b, s.spare.MoveTo(step), at.Agent) == nil {
			return nil
		}
	}
	return s.activate(b, s.spare.MoveTo(end), at.Agent) // its error knows the most keys
}

// activate enables a breakpoint if it applies to a world, and otherwise notes why not.
func (s *Set) activate(b *Breakpoint, w *history.World, selected int) error {
	b.probes, b.spreads = map[int]*probe{}, s.past.Changing()
	b.conditionFor = s.compiler(b)
	err := s.addProbes(b, w, selected)
	if len(b.probes) == 0 {
		err = cmp.Or(err, usage.Errorf("there is no agent %q", b.AgentName))
		b.Dormant = explain.Cause(err)
		return err
	}
	b.Dormant = ""
	if i, _ := slices.BinarySearchFunc(s.active, b, byNumber); i == len(s.active) {
		s.active = append(s.active, b)
	} else {
		s.active, s.index = slices.Concat(s.active[:i], []*Breakpoint{b}, s.active[i:]), Index{}
	}
	b.arm(s.past.Live, nil)
	if !s.past.Live.IsAt(s.armedAfter) {
		s.armedAfter = notArmed
	}
	return nil
}

// addProbes puts a breakpoint on each of its agents that it fits. It returns
// why one does not: a mistake, or else a name that the selected one lacks.
func (s *Set) addProbes(b *Breakpoint, w *history.World, selected int) (err error) {
	const maxTried = 1000 // where thousands have come and gone, the others are like them
	for i := range s.past.AgentCount() {
		if b.All && b.spreads && i > maxTried && i != selected && !w.IsAlive(i) {
			continue
		}
		if b.spreads && len(b.probes) > 0 {
			return nil
		}
		if b.probes[i] != nil || !b.All && s.past.AgentName(i) != b.AgentName || w.Namesake(i) != i {
			continue
		}
		condition, refusal := s.compile(b, w.Agent(i), s.past.Definition(i))
		if refusal == nil {
			b.probes[i] = &probe{condition: condition}
		} else if err == nil || usage.IsUnknownName(err) && (i == selected || !usage.IsUnknownName(refusal)) {
			err = refusal
		}
	}
	return err
}

func (b *Breakpoint) conditionText() string {
	if b.Kind == When {
		return b.Target
	}
	return b.If
}

// compiler compiles a breakpoint's condition once for each machine.
func (s *Set) compiler(b *Breakpoint) func(*fsm.Agent) *fsm.Condition {
	compiled := map[*fsm.Definition]*fsm.Condition{}
	return func(a *fsm.Agent) *fsm.Condition {
		def, _ := a.Definition() // the run has checked it
		if compiled[def] == nil && b.conditionText() != "" {
			e, _ := expr.Parse(b.conditionText()) // it has been parsed before
			compiled[def] = e.Condition(s.source.Scope(a))
		}
		return compiled[def]
	}
}

// compile checks a breakpoint against an agent, and returns its condition, if it has one.
func (s *Set) compile(b *Breakpoint, a *fsm.Agent, def *fsm.Definition) (*fsm.Condition, error) {
	text := b.conditionText()
	if err := s.checkTarget(b, a, def); err != nil || text == "" {
		return nil, err
	}
	if !b.compares() {
		defer a.Suppose(b.Target, b.sampleValues(def))()
	}
	scope := s.source.Scope(a)
	e, err := usage.ParseExpr(text, a, scope)
	if err != nil {
		return nil, err
	}
	// A run-time error may go away later, but a wrong type never does.
	value, err := e.Eval(scope, a)
	if _, ok := value.(bool); err == nil && !ok {
		return nil, usage.Errorf("%s is %s, but a breakpoint needs a condition, such as %[1]s == %[2]s", text, textual.Value(value))
	}
	return e.Condition(scope), nil
}

// sampleValues has each field that the breakpoint's condition may read: those of
// its own event, or else of any.
func (b *Breakpoint) sampleValues(def *fsm.Definition) fsm.Values {
	var fields []fsm.Field
	for _, event := range def.Events {
		for _, field := range event.Fields {
			if b.Kind != OnEvent || event.Name == b.Target {
				fields = append(fields, fsm.With(field.Name, field.Default))
			}
		}
	}
	return fsm.NewValues(fields...)
}

func (s *Set) checkTarget(b *Breakpoint, a *fsm.Agent, def *fsm.Definition) error {
	// A hint reads every name, and a saved run may have thousands of breakpoints that no longer fit.
	const maxHinted = 100
	hint := len(s.dormant) < maxHinted
	switch b.Kind {
	case OnEnter, OnExit:
		if hint || a.HasState(b.Target) {
			return usage.CheckState(a, b.Target)
		}
		return usage.CheckName("state", b.Target, nil)
	case OnFire:
		if s.hasTransition(def, b.Target) {
			return nil
		} else if hint {
			return usage.CheckName("transition", b.Target, structure.TransitionNames(def))
		}
		return usage.CheckName("transition", b.Target, nil)
	case Watch:
		if values.FormulaOf(a, b.Target) != nil {
			b.watchesFormula = true
			return nil
		} else if hint || values.Get(a, b.Target) != nil {
			return usage.CheckKey(a, b.Target)
		}
		return usage.CheckName("key", b.Target, nil)
	}
	// An event that nothing waits for can still arrive, and be worth a stop.
	return nil
}

func (s *Set) hasTransition(def *fsm.Definition, name string) bool {
	if s.transitions[def] == nil {
		s.transitions[def] = map[string]bool{}
		for i := range def.Transitions {
			s.transitions[def][def.Transitions[i].Name] = true
		}
	}
	return s.transitions[def][name]
}

// wake activates the dormant breakpoints that apply to a world.
func (s *Set) wake(w *history.World) {
	s.dormant = slices.DeleteFunc(s.dormant, func(b *Breakpoint) bool { return s.activate(b, w, 0) == nil })
}

// wakeForNewKeys also gives a breakpoint on all agents to those that it now
// fits. It reports whether an agent that joined has woken one.
func (s *Set) wakeForNewKeys(step iter.Seq[*history.Entry]) (byJoining bool) {
	live := s.past.Live
	partial := func(b *Breakpoint) bool { return b.All && !b.spreads && len(b.probes) < s.past.AgentCount() }
	for e := range step {
		if e.Kind != fsm.Added && e.Kind != fsm.Joined {
			continue
		}
		if len(s.dormant) == 0 && !slices.ContainsFunc(s.active, partial) {
			return false
		}
		for _, b := range lists.Filter(s.active, partial) {
			_ = s.addProbes(b, live, 0) // it need not fit every agent
			s.index = Index{}
		}
		asleep := len(s.dormant)
		s.wake(live)
		s.arm(s.active, live, nil)
		return e.Kind == fsm.Joined && len(s.dormant) < asleep
	}
	return false
}

// Inherit takes over the breakpoints of an earlier run of the same file, and
// returns those that are dormant. Any that this set has already come last.
// Rename gives the name that an earlier agent has now.
func (s *Set) Inherit(old *Set, rename func(agent string) string) (dormant []*Breakpoint) {
	type identity struct{ agent, command string }
	identify := func(b *Breakpoint) identity {
		if b.All {
			return identity{command: b.Command()}
		}
		return identity{b.AgentName, b.Command()}
	}
	own, known := s.All(), map[identity]bool{}
	s.Clear()
	s.lastNumber = old.lastNumber
	for _, b := range old.All() {
		copied := &Breakpoint{Number: b.Number, AgentName: rename(b.AgentName), All: b.All, Kind: b.Kind, Target: b.Target, If: b.If}
		s.dormant = append(s.dormant, copied)
		known[identify(copied)] = true
	}
	for _, b := range own {
		if !known[identify(b)] {
			known[identify(b)] = true
			b.Number = s.lastNumber + 1
			s.AddDormant(b)
		}
	}
	s.wake(s.spare.MoveTo(s.past.End()))
	return s.dormant
}
