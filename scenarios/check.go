package scenarios

import (
	"cmp"
	"slices"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/check"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
)

// Check looks for mistakes without running the scenario, such as a state that
// cannot be reached or two that flicker. It returns them with the load warnings,
// in the file's order, and stays silent where it cannot be sure.
func (s *Scenario) Check() Problems {
	all, result := slices.Clone(s.Warnings), check.Run(s.doc)
	for i, p := range all {
		if about, ok := result.Undeclared[document.Pos{Line: p.Line, Column: p.Column}]; ok && about.Machine == p.Machine {
			all[i].State, all[i].Transition = about.State, about.Transition
		}
	}
	// A YAML alias repeats one piece of text, which needs mending only once.
	type place struct {
		line, column  int
		rule, message string
	}
	seen := map[place]bool{}
	for _, f := range result.Findings {
		if at := (place{f.Line, f.Column, f.Rule, f.Message}); !seen[at] {
			seen[at] = true
			p := newProblem(s.doc.Source, f.Pos, f.Rule, severityWarning, f.Message)
			p.Machine, p.State, p.Transition = f.Machine, f.State, f.Transition
			all = append(all, p)
		}
	}
	slices.SortStableFunc(all, func(a, b Problem) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return all
}
