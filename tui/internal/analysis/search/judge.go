package search

import (
	"fmt"

	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// judge notes the targets that a step has reached.
func (p *pass) judge(from entry, e edge, readsConditions bool) {
	if readsConditions {
		p.readConditions()
	}
	if len(p.reached)+len(p.passed) == 0 {
		return
	}
	isReal := p.isReal(from)
	var run *Run
	for _, t := range p.reached {
		if t.open && isReal && t.improvedBy(from.movesAfter(e)) {
			if run == nil {
				run = p.runTo(from, e)
			}
			t.run = run
		}
		if t.open {
			t.seen = true
			p.close(t)
		}
	}
	for _, passage := range p.passed {
		t := passage.target
		if !t.open || t.Kind == Goal || t.passing != nil || p.probe.Active(t.Agent, passage.state) {
			continue
		}
		t.passedState = p.outline.defs[t.Agent].States[passage.state].Name
		if isReal {
			t.passing = p.runTo(from, e)
			t.passing.PassesThrough = t.passedState
		}
	}
}

func (p *pass) readConditions() {
	p.turns += len(p.tested) / conditionsPerTurn
	for _, t := range p.tested {
		if t.open && p.isMet(t) {
			p.reached = append(p.reached, t)
		}
	}
}

// isReal reports whether the path to the step just taken would go the same way in a real run.
func (p *pass) isReal(from entry) bool { return !p.nodes[from.node].isForced && !p.choices.isForced }

// noteFailure reports a step that fails. One that needs an undeclared sensor is
// only a doubt: most such keys are constants, and nearly any can be given a value that fails.
func (p *pass) noteFailure(from entry, e edge, err error) {
	if !p.isReal(from) {
		if p.unreportedFailure == "" {
			p.unreportedFailure = fmt.Sprintf("with other random numbers a step can fail (%s)", textual.FirstLine(err.Error()))
		}
		return
	}
	if p.nodes[from.node].isWide || e >= 0 && p.moves[e].isWide {
		if keys := p.runTo(from, e).Undeclared(); len(keys) > 0 {
			if p.unreportedFailure == "" {
				p.unreportedFailure = fmt.Sprintf("a step can fail if the game writes %s (%s)", textual.List(keys, "and"), textual.FirstLine(err.Error()))
			}
			return
		}
	}
	if t := p.failureOf(err, p.culprit); t != nil && t.improvedBy(from.movesAfter(e)) {
		t.Name, t.Agent, t.run = err.Error(), p.culprit, p.runTo(from, e)
	}
}
