package construction

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/automaton"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// The steps of minimising: step 0 is round 0, each further step is one split, and
// the last is the round in which nothing splits.

func (c *minimal) Len() int { return len(c.splits) + 2 }

func (c *minimal) Legend() (from, to string) { return "the block", "leads in" }

func (c *minimal) Subject() (*fsm.Definition, int, error) {
	def, err := c.loadSubject()
	if c.isPlain {
		return def, c.dfa.Initial, err
	}
	return def, 1, err
}

// newSubject is the source if it is a plain DFA, and otherwise its subset construction.
func (c *minimal) newSubject() (*fsm.Definition, error) {
	if c.isPlain {
		return c.dfa.Source, nil
	}
	s, err := (&Result{source: c.source, machine: c.before()}).Scenario()
	if err != nil {
		return nil, err
	}
	def, _, err := automaton.Describe(s)
	return def, err
}

// transitionsOn lists those of the subject that some states take on a symbol.
func (c *minimal) transitionsOn(states []int32, symbol int32) []int {
	def, err := c.loadSubject()
	if err != nil {
		return nil
	}
	return transitionsFrom(def, c.subjectStates(states), func(t *fsm.TransitionInfo) bool { return t.Takes(c.dfa.Alphabet[symbol]) })
}

// subjectStates gives the states of the subject that stand for states of the DFA.
func (c *minimal) subjectStates(states []int32) (lit []int) {
	for _, state := range states {
		if c.isPlain {
			lit = append(lit, c.dfa.Sets[state]...)
		} else {
			lit = append(lit, int(state)+1)
		}
	}
	return lit
}

// members lists the states that a block had when there were that many blocks.
func (c *minimal) members(number int32, blocks int) (states []int32) {
	for state := range c.blockOf {
		if c.blockAt(state, blocks) == number {
			states = append(states, int32(state))
		}
	}
	slices.SortFunc(states, c.inWrittenOrder)
	return states
}

func (c *minimal) memberNames(states []int32) []string {
	return lists.Map(states, func(state int32) string { return c.before().names[state] })
}

func (c *minimal) blockText(states []int32) string { return setText(c.memberNames(states)) }

// partitionText writes the partition as it was when there were that many blocks.
func (c *minimal) partitionText(blocks int) string {
	order := slices.SortedFunc(slices.Values(c.states), c.inWrittenOrder)
	groups := groupBy(len(order), func(i int) int32 { return c.blockAt(int(order[i]), blocks) })
	return strings.Join(lists.Map(groups, func(group []int) string {
		return c.blockText(lists.Map(group, func(i int) int32 { return order[i] }))
	}), " ")
}

// roundOf is the round that a step belongs to.
func (c *minimal) roundOf(number int) int {
	switch number {
	case 0:
		return 0
	case c.Len() - 1:
		return c.roundOf(number-1) + 1
	}
	return int(c.splits[number-1].round)
}

func (c *minimal) Table(number int) Table {
	current := c.roundOf(number)
	row := func(round int) []string {
		blocks := c.firstBlocks + min(number, len(c.splits))
		if round < len(c.blocksBefore) {
			blocks = min(blocks, c.blocksBefore[round])
		}
		return []string{strconv.Itoa(round), c.partitionText(blocks)}
	}
	return Table{Headings: []string{"Round", "Blocks"}, Len: current + 1, Row: row, IsNew: func(row, _ int) bool { return row == current }, Focus: current, EndsInText: true}
}

func (c *minimal) Step(number int) Step {
	var step Step
	switch number {
	case 0:
		step = c.firstStep()
	case c.Len() - 1:
		return c.lastStep()
	default:
		step = c.splitStep(number - 1)
	}
	if round := c.roundOf(number); c.roundOf(number+1) > round {
		step.Details = append(step.Details, fmt.Sprintf("After round %d: %s", round, c.partitionText(c.firstBlocks+number)))
	}
	return step
}

func (c *minimal) firstStep() Step {
	var step Step
	for state, accepts := range c.dfa.Accepting {
		if accepts {
			step.To = append(step.To, c.subjectStates([]int32{int32(state)})...)
		}
	}
	if !c.isPlain {
		step.Sentence = "The subset construction gives a DFA of " + textual.Count(len(c.dfa.Moves), "state") + ". "
		for state, name := range c.before().names {
			step.Details = append(step.Details, name+" = "+stateSetText(c.dfa.Source, c.dfa.Sets[state]))
		}
	} else if unreachable := c.unreachable(); len(unreachable) > 0 {
		step.Sentence = "No tape reaches " + textual.List(unreachable, "or") + ", so that is left out. "
	}
	if c.isPlain && slices.ContainsFunc(c.dfa.Sets, func(set []int) bool { return len(set) == 0 }) {
		step.Sentence += "A missing transition leads to the trap state {}. "
	}
	if c.dfa.Emits() && slices.ContainsFunc(c.dfa.Source.States, func(s fsm.StateInfo) bool { return len(s.Entry) > 0 }) {
		step.Sentence += "A state's output moves to the arrows into it, as in a Mealy machine. "
	}
	switch {
	case c.firstBlocks == 1:
		step.Sentence += "Round 0: all states start in one block, since they are alike in accepting and in output."
	case c.dfa.Emits():
		step.Sentence += "Round 0: states share a block if they are alike in accepting, and emit the same on each input."
	default:
		step.Sentence += "Round 0: the accepting states are one block, and the rest are another."
	}
	return step
}

// unreachable names the innermost states of the source that are not in the DFA.
func (c *minimal) unreachable() (names []string) {
	def := c.dfa.Source
	skip := make([]bool, len(def.States))
	for _, set := range c.dfa.Sets {
		for _, state := range set {
			skip[state] = true
		}
	}
	for _, s := range def.States[1:] {
		skip[s.Parent] = true
	}
	for state, s := range def.States {
		if !skip[state] && s.History == fsm.NoHistory {
			names = append(names, s.Name)
		}
	}
	return names
}

func (c *minimal) splitStep(index int) Step {
	s := c.splits[index]
	blocksAtStart := c.blocksBefore[s.round-1]
	whole, splitter := c.members(s.parent, c.firstBlocks+index), c.members(s.splitter, blocksAtStart)
	var inside, outside []int32
	for _, state := range whole {
		if c.blockAt(int(c.dfa.Moves[state][s.symbol].To), blocksAtStart) == s.splitter {
			inside = append(inside, state)
		} else {
			outside = append(outside, state)
		}
	}
	symbol := c.before().symbolTitle(int(s.symbol))
	check := func(answer string) string {
		names, problem := parseSet(answer, c.before().names)
		return cmp.Or(problem, compareSets(names, c.memberNames(inside)))
	}
	return Step{
		Sentence: fmt.Sprintf("Round %d: on %s, %s leads into the block %s and %s does not, so %s splits.",
			s.round, symbol, c.blockText(inside), c.blockText(splitter), c.blockText(outside), c.blockText(whole)),
		From: c.subjectStates(whole), To: c.subjectStates(inside), Transitions: c.transitionsOn(inside, s.symbol),
		Question: &Question{fmt.Sprintf("On %s, which states of %s lead into the block %s?", symbol, c.blockText(whole), c.blockText(splitter)), check},
	}
}

func (c *minimal) lastStep() Step {
	step := Step{Sentence: fmt.Sprintf("Round %d splits nothing, so each block is a state of the minimal DFA, which has %s.",
		c.roundOf(c.Len()-1), textual.Count(len(c.blocks), "state"))}
	if len(c.blocks) == len(c.blockOf) {
		step.Sentence += " No states merge."
	}
	for state, group := range groupBy(len(c.blockOf), func(state int) int32 { return c.blockOf[state] }) {
		members := slices.SortedFunc(slices.Values(lists.Map(group, func(member int) int32 { return int32(member) })), c.inWrittenOrder)
		if len(members) > 1 {
			step.To = append(step.To, c.subjectStates(members)...)
		}
		if name := c.after.names[state]; name != c.blockText(members) && name != c.before().names[members[0]] {
			step.Details = append(step.Details, "The block "+c.blockText(members)+" is called "+name+".")
		}
	}
	return step
}
