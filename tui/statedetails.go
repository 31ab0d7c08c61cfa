package tui

import (
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/tui/internal/chart"
	"github.com/fsmdbg/fsmdbg/tui/internal/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/paint"
)

// details gives a state's about, findings, actions and the whole labels of its arrows.
func (p *machinePane) details(state int) []paint.Line {
	const mostItems = 12
	def := p.s.definition()
	info := &def.States[state]
	lines := []paint.Line{paint.Text(paint.Bold, info.Name).Space(2).Add(paint.Quote, singleLine(info.About))}
	for _, finding := range p.s.findingsOn(state, "") {
		lines = append(lines, paint.Text(paint.Hot, "! "+finding))
	}
	for i, actions := range [][]int{info.Entry, info.Regular, info.FixedUpdate, info.Exit} {
		phase := []string{"enter", "update", "fixed", "exit"}[i]
		for _, action := range actions[:min(len(actions), mostItems)] {
			lines, phase = append(lines, paint.Text(paint.Faint, phase).Pad(7).Add(paint.Plain, actionText(def, action, 0))), ""
		}
	}
	for _, t := range info.Transitions[:min(len(info.Transitions), mostItems)] {
		_, to := debugger.Ends(def, t)
		label, trigger := chart.Label(def, t), chart.Trigger(def, t)
		if label != trigger && label != "" && trigger != "" {
			label += ": " + trigger
		}
		separator := ", do "
		for _, action := range def.Transitions[t].Actions[:min(len(def.Transitions[t].Actions), mostItems)] {
			label, separator = strings.TrimPrefix(label+separator, ", ")+actionText(def, action, 0), "; "
		}
		lines = append(lines, paint.Text(paint.Faint, p.s.theme.Arrow()+" ").Add(paint.Plain, to).Add(paint.Faint, "  "+label))
	}
	return lines
}

// actionText spells an action, with the outer branches written out.
func actionText(def *fsm.Definition, action, depth int) string {
	const deepest, mostParts = 2, 4
	info := &def.Actions[action]
	text := info.Name
	if info.Condition < 0 || depth == deepest {
		return text
	}
	for i, parts := range [][]int{info.Parts, info.Otherwise} {
		for j, part := range parts[:min(len(parts), mostParts)] {
			separator := ", "
			if j == 0 {
				separator = []string{": ", ", else: "}[i]
			}
			text += separator + actionText(def, part, depth+1)
		}
	}
	return text
}
