package mermaid

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/formats/yamltree"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// scenario writes the finished chart in the scenario file format.
func (c *chart) scenario(report *source.Report) *yaml.Node {
	for _, s := range c.states {
		if !s.within(c.root) || s.end != nil && !s.end.within(c.root) {
			report.Errorf(s.at, limit.TooDeep)
			return nil
		}
		s.parent.children = append(s.parent.children, s)
	}
	for _, s := range append([]*state{c.root}, c.states...) {
		if s.regions > 0 {
			c.tidyRegions(s)
		}
	}
	if len(c.root.children) == 0 && c.root.end == nil {
		report.Errorf(c.root.at, "this diagram has no states: add a line such as [*] --> Idle")
	}
	root := yamltree.Mapping(c.root.at)
	if title := oneLine(c.title); title != "" {
		yamltree.Put(root, "name", yamltree.Quoted(c.root.at, title))
	}
	c.warnOfUnknownAccepting()
	if c.isAutomaton() {
		c.readAutomaton(root)
	} else {
		c.nameEvents()
	}
	if at := slices.IndexFunc(c.root.children, func(s *state) bool { return s.isAny }); at >= 0 {
		yamltree.PutList(root, "any", lists.Map(c.root.children[at].arrows, transition))
		c.root.children = slices.Delete(c.root.children, at, at+1)
	}
	c.root.entered = true
	c.fill(root, c.root)
	for _, warning := range c.warnings {
		report.Warn(warning)
	}
	return root
}

// fill puts the keys of a state, or of the machine, into body.
func (c *chart) fill(body *yaml.Node, s *state) {
	if len(s.about) > 0 {
		yamltree.Put(body, "about", yamltree.Quoted(s.at, strings.Join(s.about, "\n")))
	}
	yamltree.PutFlag(body, "final", s.final)
	yamltree.PutFlag(body, "accept", c.accepts(s) && s != c.root)
	yamltree.PutList(body, "enter", yamltree.QuotedAll(s.at, s.outputs))
	yamltree.PutList(body, "transitions", lists.Map(s.arrows, transition))
	if s.regions > 0 && len(s.children) > 0 {
		yamltree.Put(body, "parallel", yamltree.Quoted(s.at, "true"))
	} else if starts := c.starts(s); len(starts) > 0 {
		putStarts(body, starts)
	} else if s.entered && len(s.children) > 0 {
		s.children[0].entered = true
		c.warnOfNoStart(s)
	}
	if s.end != nil {
		s.children = append(s.children, s.end)
	}
	if len(s.children) == 0 {
		return
	}
	states := yamltree.Mapping(s.at)
	for _, child := range s.children {
		inner := yamltree.Mapping(child.at)
		c.fill(inner, child)
		yamltree.Put(states, child.id, inner)
	}
	yamltree.Put(body, "states", states)
}

func (c *chart) warnOfNoStart(s *state) {
	switch first := s.children[0].id; {
	case len(s.starts) > 0: // warned of already
	case s == c.root:
		c.warn(s.at, "there is no start arrow, so the machine starts in the first state, %q; add [*] --> %[1]s", first)
	case len(s.children) > 1 && s.isRegion:
		c.warn(s.at, "this region has no start arrow, so it starts in its first state, %q; add [*] --> %[1]s to it", first)
	case len(s.children) > 1:
		c.warn(s.at, "%q has no start arrow, so it starts in its first state, %q; add [*] --> %[2]s between its braces", s.id, first)
	}
}

// maxStarts bounds the start arrows of one state that lead into separate regions.
const maxStarts = 100

// starts picks the arrows that give s its initial states, and warns of the others.
func (c *chart) starts(s *state) (picked []arrow) {
	for _, a := range s.starts {
		rival := slices.IndexFunc(picked, func(first arrow) bool { return len(picked) == maxStarts || !first.to.isBeside(a.to) })
		switch {
		case !a.to.parent.within(s):
			c.warn(a.at, "%q cannot start in %q, which lies outside it: an id names one state in the whole diagram", s.id, a.to.id)
		case rival < 0:
			picked = append(picked, a)
		case a.to != picked[rival].to:
			c.warn(a.at, "more than one initial state: the first, %q, is used, not %q", picked[rival].to.id, a.to.id)
		}
	}
	return picked
}

func putStarts(body *yaml.Node, starts []arrow) {
	yamltree.Put(body, "initial", yamltree.Quoted(starts[0].at, starts[0].to.id))
	yamltree.PutList(body, "also_initial", lists.Map(starts[1:], func(a arrow) *yaml.Node { return yamltree.Quoted(a.at, a.to.id) }))
}

func transition(a arrow) *yaml.Node {
	body := yamltree.Mapping(a.at)
	yamltree.Put(body, "on", yamltree.Sequence(a.at, yamltree.QuotedAll(a.at, a.events)))
	if !a.stays {
		yamltree.Put(body, "to", yamltree.Quoted(a.at, a.to.id))
	}
	yamltree.PutList(body, "do", yamltree.QuotedAll(a.at, a.outputs))
	return body
}
