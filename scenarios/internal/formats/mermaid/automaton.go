package mermaid

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/formats/yamltree"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// What an export writes to say that a diagram is an automaton, whose labels are
// lists of symbols. A state of the AcceptClass says so too.
const (
	// The comments follow the header.
	AutomatonComment = "%% automaton"
	NFAComment       = "%% nondeterministic: true"
	// PartialComment marks an automaton that a diagram cannot hold all of.
	PartialComment = "%% only a picture of an automaton"

	AcceptClass = "accepting"
	AnyClass    = "anyState"

	// StayMark follows the label of a transition with no target.
	StayMark = " (stay)"
	// EntryMark starts a description that lists a state's outputs.
	EntryMark = "/ "
)

// IsOutput reports whether an action is one that an automaton's diagram can hold.
func IsOutput(action string) bool {
	call, err := syntax.ParseAction(action)
	return err == nil && call.IsCall("emit") && len(call.Args) == 1 && call.Args[0].IsConstant()
}

func isBareWord(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' })
}

// OutputText writes a constant output for a label. A word of text needs no quotes there.
func OutputText(value *syntax.Node) string {
	if text, isText := value.AsText(); isText && isBareWord(text) && !IsOutput("emit("+text+")") {
		return text
	}
	return strings.ReplaceAll(value.Text, "\n", " ")
}

// emitAction is the reverse of [OutputText]. It also takes a whole action.
func emitAction(output string) string {
	switch action := "emit(" + output + ")"; {
	case IsOutput(action):
		return action
	case isBareWord(output):
		return `emit("` + output + `")`
	}
	return output
}

// kindComment reads the comment that follows the header, if it is one of ours.
func (p *parser) kindComment() (comment string) {
	p.skip(isSpace)
	comment = strings.TrimSpace(firstLine(p.rest))
	if comment == PartialComment {
		p.report.Warn(source.Note{Pos: p.at, Message: "this is only a picture of an automaton, and cannot run as it does: each arrow just waits for its label; to keep the automaton, export it as yaml"})
	}
	return comment
}

var classList = regexp.MustCompile(`^(.*[^\s,])\s+([\w,-]+)[\s;]*$`)

// classStatement reads what follows the word "class".
func (p *parser) classStatement() {
	at := p.at
	parts := classList.FindStringSubmatch(p.line())
	if parts == nil {
		return
	}
	for id := range strings.SplitSeq(parts[1], ",") {
		for class := range strings.SplitSeq(parts[2], ",") {
			p.chart.classes[styled{strings.TrimSpace(id), class}] = true
			if class == AcceptClass {
				p.chart.accepting = append(p.chart.accepting, reference{strings.TrimSpace(id), at})
			}
		}
	}
}

// styled is a state's id with one of its classes.
type styled struct{ id, class string }

func (c *chart) accepts(s *state) bool { return c.classes[styled{s.id, AcceptClass}] }

// warnOfUnknownAccepting finds a mistyped id, which would leave its state rejecting.
func (c *chart) warnOfUnknownAccepting() {
	for _, ref := range c.accepting {
		if c.byID[ref.id] == nil {
			c.warn(ref.at, "there is no state %q to make accepting; check its spelling and its capitals", ref.id)
		}
	}
}

func (c *chart) isAutomaton() bool {
	return c.comment == AutomatonComment || c.comment == NFAComment ||
		c.comment != PartialComment && slices.ContainsFunc(c.states, c.accepts)
}

// readAutomaton gives the arrows their symbols and outputs, in place of the
// events that nameEvents would.
func (c *chart) readAutomaton(root *yaml.Node) {
	var emptyMoves []*arrow
	emptyWord := document.Epsilon
	for _, s := range c.states {
		s.readOutputs()
		s.isAny = c.classes[styled{s.id, AnyClass}] && s.parent == c.root
		isBareEnd := func(a arrow) bool { return a.to == s.parent.end && a.label == "" }
		if len(s.arrows) == 1 && isBareEnd(s.arrows[0]) && c.comment == AutomatonComment {
			s.final, s.arrows = true, nil
		} else if c.accepts(s) && s.parent == c.root {
			// Such an arrow is how people draw that a state accepts, and reads no symbol.
			s.arrows = slices.DeleteFunc(s.arrows, isBareEnd)
		}
		s.arrows = splitMealyPairs(s.arrows)
		nameArrows(s.arrows) // for those with no label
		for i := range s.arrows {
			a := &s.arrows[i]
			a.readSymbols(c.comment == NFAComment)
			if a.isEmptyMove {
				emptyMoves = append(emptyMoves, a)
			}
			if slices.ContainsFunc(a.events, func(symbol string) bool { return norm.NFKC.String(symbol) == document.Epsilon }) {
				emptyWord = document.LongEpsilon
			}
		}
	}
	c.dropUnusedEnds()
	if c.comment != NFAComment {
		return
	}
	yamltree.PutFlag(root, "nondeterministic", true)
	if emptyWord != document.Epsilon {
		yamltree.Put(root, "epsilon", yamltree.Quoted(c.root.at, emptyWord))
	}
	for _, a := range emptyMoves {
		a.events = append(a.events, emptyWord)
	}
}

// mealyPairs matches a label as textbooks write it: 0/1, 1/0.
var mealyPairs = regexp.MustCompile(`^\s*(?:[\pL\pN_]+/[\pL\pN_]+(?:\s*,\s*|\s*$))+$`)

// splitMealyPairs gives each pair of a symbol and its output an arrow of its own.
func splitMealyPairs(arrows []arrow) (split []arrow) {
	for _, a := range arrows {
		if !strings.Contains(a.markup, "/") || !mealyPairs.MatchString(a.markup) {
			split = append(split, a)
			continue
		}
		for _, pair := range strings.Fields(strings.ReplaceAll(a.markup, ",", " ")) {
			a.markup = strings.Replace(pair, "/", " / ", 1)
			split = append(split, a)
		}
	}
	return split
}

// dropUnusedEnds removes each [*] that only marked states as final.
func (c *chart) dropUnusedEnds() {
	used := map[*state]bool{}
	for _, s := range c.states {
		for _, a := range s.arrows {
			used[a.to] = true
		}
	}
	for _, s := range append([]*state{c.root}, c.states...) {
		if !used[s.end] && len(s.children) > 0 {
			s.end = nil
		}
	}
}

// readSymbols reads a label such as: a, b / 1. It splits the markup, in
// which a comma or an ε that is part of a symbol is an entity code.
func (a *arrow) readSymbols(inNFA bool) {
	label := strings.TrimSpace(a.markup)
	if label == "" {
		return
	}
	label, a.stays = strings.CutSuffix(label, StayMark)
	if symbols, actions, _ := strings.Cut(label, " / "); outputsIn(actions) != nil {
		label, a.outputs = symbols, outputsIn(actions)
	}
	symbols := lists.Map(strings.Split(label, ","), strings.TrimSpace)
	if slices.Contains(symbols, "") {
		symbols = strings.Split(label, ", ") // one of them is a comma
	}
	a.events = nil
	for _, markup := range symbols {
		if inNFA && markup == document.Epsilon {
			a.isEmptyMove = true
		} else if symbol := plain(markup); symbol != "" {
			a.events = append(a.events, symbol)
		}
	}
}

// readOutputs takes a description such as: / 1.
func (s *state) readOutputs() {
	if actions, found := strings.CutPrefix(strings.TrimSpace(s.descriptionMarkup), EntryMark); found {
		s.outputs = outputsIn(actions)
	}
}

// outputsIn gives an action for each output in a list, or nil if it is no such list.
func outputsIn(markup string) []string {
	actions := lists.Map(lists.Map(strings.Split(markup, ","), plain), emitAction)
	if slices.ContainsFunc(actions, func(action string) bool { return !IsOutput(action) }) {
		return nil
	}
	return actions
}
