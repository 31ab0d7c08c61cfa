// Package mermaid reads a Mermaid state diagram as a scenario.
//
// It reads what Mermaid reads. Where Mermaid would reject or garble a line
// whose meaning is plain, such as an id with a hyphen or a label with a
// semicolon, it takes the plain meaning.
package mermaid

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

const (
	// An arrow makes five nodes, and a scenario may have 2,000,000.
	maxStatements = 400_000
	// A file of prose gets a warning for each line, and the first few are enough.
	maxWarnings = 20
)

// Read reads a file that is one diagram, which may have been copied with its fence.
func Read(file *source.File, report *source.Report) *document.Document {
	if strings.IndexAny(strings.TrimSpace(file.Text), "`~:") == 0 {
		return ReadMarkdown(file, report)
	}
	return read(file, []scanner{{file.Text, source.Start}}, report)
}

// ReadMarkdown reads one of the diagrams in a Markdown file.
func ReadMarkdown(file *source.File, report *source.Report) *document.Document {
	blocks := mermaidBlocks(file, false, report)
	if slices.ContainsFunc(blocks, isStateDiagram) {
		return read(file, blocks, report)
	}
	loose := mermaidBlocks(file, true, report)
	if at := slices.IndexFunc(loose, isStateDiagram); at >= 0 {
		blocks = loose
		report.Warn(source.Note{Pos: loose[at].at, Message: "this diagram is indented or inside HTML, so most sites will not draw it; give it a fence at the margin, after a blank line"})
	} else if whole := (scanner{file.Text, source.Start}); len(blocks) == 0 && isStateDiagram(whole) {
		blocks = append(blocks, whole)
	}
	return read(file, blocks, report)
}

// ReadMDX reads one of the diagrams in an MDX page.
func ReadMDX(file *source.File, report *source.Report) *document.Document {
	return read(file, mermaidBlocks(file, true, report), report)
}

func isStateDiagram(block scanner) bool { return newParser(block, new(source.Report)).header() }

var advice = map[string]string{
	"unreachable-state":   "draw an arrow to it, or remove it",
	"dead-end":            "draw an arrow from it, to [*] if it is meant to end there",
	"shadowed-transition": "give one of the arrows another label",
	"never-done":          "give the arrow another label, or draw one to [*] inside the state that it leaves",
}

func read(file *source.File, blocks []scanner, report *source.Report) *document.Document {
	p := choose(blocks, file.Pick, report)
	if report.Failed() {
		return nil
	}
	p.diagram()
	if report.Failed() {
		return nil
	}
	root := p.chart.scenario(report)
	if report.Failed() {
		return nil
	}
	doc := document.Decode(file, root, report)
	doc.Advice = advice
	if p.chart.isAutomaton() {
		doc.Advice = maps.Clone(advice)
		doc.Advice["shadowed-transition"] = `remove one of the arrows, or to take both add "` + NFAComment + `" after the header`
	}
	for _, state := range doc.Main.AllStates() {
		if drawn := p.chart.byID[state.Name.Value]; drawn != nil {
			state.Label = cmp.Or(drawn.alias, drawn.description)
		}
	}
	return doc
}

// choose finds the wanted diagram and returns a parser that has read its header.
func choose(blocks []scanner, pick int, report *source.Report) *parser {
	found := 0
	for _, block := range blocks {
		if p := newParser(block, new(source.Report)); p.header() {
			found++
			if found == pick {
				p.report = report
				return p
			}
		}
	}
	switch {
	case report.Failed(): // the file is past a limit
	case len(blocks) == 0:
		report.Errorf(source.Start, "no state diagram here: expected a ```mermaid block that starts with stateDiagram-v2")
	case found == 0:
		newParser(blocks[0], report).header() // says what it is instead
	default:
		report.Errorf(source.Start, "there is no state diagram #%d: this file has only %d", pick, found)
	}
	return nil
}

var (
	frontMatterEnd = regexp.MustCompile(`\n[ \t]*---[ \t]*(?:\n|$)`)
	stateHeader    = regexp.MustCompile(`^(?i)stateDiagram(?:-v2)?$`)
)

// header reads up to and including the word stateDiagram, if that is what starts the text.
func (p *parser) header() bool {
	p.skipBlanks()
	if at := p.at; p.accept("---") {
		if end := frontMatterEnd.FindStringIndex(p.rest); end != nil {
			p.chart.title = frontMatterTitle(p.take(end[1]))
		} else {
			p.fail(at, "the front matter is never closed: add a line with ---")
		}
		p.skipBlanks()
	}
	at := p.at
	p.chart.root.at = at
	if kind := p.word(); kind == "" {
		p.fail(at, "expected stateDiagram-v2, which starts a state diagram")
	} else if !stateHeader.MatchString(kind) {
		p.fail(at, "%.40q is not supported: only a diagram that starts with stateDiagram or stateDiagram-v2 can be stepped", kind)
	}
	return !p.report.Failed()
}

// frontMatterTitle finds the title among settings that are otherwise about looks.
func frontMatterTitle(matter string) string {
	first := len(matter) - len(strings.TrimLeft(matter, " \t\n"))
	margin := matter[strings.LastIndexByte(matter[:first], '\n')+1 : first]
	_, rest, _ := strings.Cut(matter, "\n"+margin+"title:")
	title := strings.TrimSpace(firstLine(rest))
	if strings.IndexAny(title, `"'`) == 0 {
		_ = yaml.Unmarshal([]byte(title), &title) // stray quotes are part of the title
	}
	return title
}
