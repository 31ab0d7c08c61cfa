package search

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// Run is a path from the start.
type Run struct {
	Moves int
	// PassesThrough names a state, if the condition holds only while the last step is in it.
	PassesThrough string

	// Runs share the nodes of their pass. Written out, those to the states of a
	// long chain would take memory as the square of its length.
	*trail
	end  int32
	last []edge // after the node end
}

// trail is what is kept of a pass once it is over.
type trail struct {
	nodes  []node
	moves  []move
	search *Search
}

// runTo gives the run to a state and one edge further.
func (p *pass) runTo(from entry, e edge) *Run {
	return &Run{Moves: from.movesAfter(e), trail: p.trail, end: from.node, last: []edge{e}}
}

func (p *pass) runToNode(end int32) *Run {
	run := &Run{trail: p.trail, end: end}
	run.Moves = len(lists.Filter(run.path(), func(e edge) bool { return e >= 0 }))
	return run
}

// Undeclared lists, in order, the keys that the run sets although the file does not call them sensors.
func (r *Run) Undeclared() []string {
	var keys []string
	listed := map[string]bool{}
	for _, e := range r.path() {
		if key := r.undeclaredBy(e); key != "" && !listed[key] {
			keys, listed[key] = append(keys, key), true
		}
	}
	return keys
}

// Advice tells how to make constants of the run's undeclared keys, if it has any.
func (r *Run) Advice() string {
	keys := r.Undeclared()
	if len(keys) == 0 {
		return ""
	}
	return fmt.Sprintf("Nothing in the file writes %s, so the game may. If it does not, %s.", textual.List(keys, "or"), r.search.howToDeclare())
}

// UndeclaredIn is [Run.Undeclared] for many runs, sorted. It reads the part that they share once.
func UndeclaredIn(runs []*Run) []string {
	type place struct {
		*trail
		node int32
	}
	read, keys := map[place]bool{}, map[string]bool{}
	for _, r := range runs {
		for _, e := range r.last {
			keys[r.undeclaredBy(e)] = true
		}
		for n := r.end; r.nodes[n].isWide && !read[place{r.trail, n}]; n = r.nodes[n].parent {
			read[place{r.trail, n}] = true
			keys[r.undeclaredBy(r.nodes[n].edge)] = true
		}
	}
	delete(keys, "")
	return slices.Sorted(maps.Keys(keys))
}

// undeclaredBy gives the undeclared key that an edge sets, or "".
func (t *trail) undeclaredBy(e edge) string {
	if e < 0 || t.moves[e].sensor == nil || !t.moves[e].sensor.undeclared {
		return ""
	}
	return t.moves[e].sensor.cell.Key
}

func (r *Run) path() (path []edge) {
	for n := r.end; n > 0; n = r.nodes[n].parent {
		path = append(path, r.nodes[n].edge)
	}
	slices.Reverse(path)
	return append(path, r.last...)
}

// Commands writes the run out. The list is never nil.
func (r *Run) Commands() []string {
	commands, selected, frames := []string{}, r.search.start.Selected, 0
	address := func(agent int) {
		if frames > 0 {
			commands = append(commands, "frame "+strconv.Itoa(frames))
			frames = 0
		}
		if agent != AnyAgent && agent != selected {
			commands = append(commands, "agent "+script.Quote(r.search.outline.agents[agent].Name()))
			selected = agent
		}
	}
	for _, e := range r.path() {
		if e < 0 {
			frames -= int(e)
			continue
		}
		address(r.moves[e].agent)
		commands = append(commands, r.moves[e].command)
	}
	address(r.search.start.Selected)
	return commands
}
