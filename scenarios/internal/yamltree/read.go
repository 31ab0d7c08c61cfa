// Package yamltree reads YAML and JSON into nodes. It refuses, with the fix,
// what YAML would read otherwise than its writer meant, and what is too large.
package yamltree

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// parserDepth stops the parsers early. It is above limit.Depth because a level
// of states takes two levels of YAML; the exact limit is applied afterwards.
const parserDepth = 4 * limit.Depth

type reader struct {
	file   *source.File
	report *source.Report
}

// Read gives the root node of a file, or nil if there is no tree to go on with.
// Aliases in the tree are safe to follow. With strictJSON, a file that starts
// as JSON does must be JSON.
func Read(file *source.File, strictJSON bool, report *source.Report) *yaml.Node {
	r := &reader{file, report}
	text := strings.TrimSpace(file.Text)
	braced := strings.HasPrefix(text, "{")
	var root *yaml.Node
	if strictJSON && (braced || strings.HasPrefix(text, "/")) || braced && json.Valid([]byte(text)) {
		root = r.readJSON()
	} else {
		root = r.readYAML()
	}
	if root == nil || !r.inspect(root) {
		return nil
	}
	return root
}

// At gives the place of a node.
func At(n *yaml.Node) source.Pos { return source.Pos{Line: n.Line, Column: n.Column} }

// IsPlain reports whether n is a scalar with no quotes, block header or tag.
func IsPlain(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style == 0 }

// Repairs are tried by parsing again, so only small files get them.
const (
	mostRepairs       = 10
	largestRepairable = 256 << 10
)

// tabbedBlank matches the indentation of a line that holds nothing or a comment.
var tabbedBlank = regexp.MustCompile(`(?m)^ *\t[ \t]*(#|$)`)

func (r *reader) readYAML() *yaml.Node {
	text := r.file.Text
	if at := strings.IndexFunc(text, isUnreadable); at >= 0 {
		char := firstRune(text[at:])
		r.report.Errorf(r.file.Position(at),
			`YAML cannot hold the control character %U; remove it, or write \u%04x inside double quotes`, char, char)
		return nil
	}
	if at, over := pastNodeLimit(text); over {
		r.report.Errorf(r.file.Position(at), limit.TooManyNodes)
		return nil
	}
	if strings.Contains(text, "\t") {
		text = tabbedBlank.ReplaceAllString(text, "$1")
	}
	docs, failure := parse(text)
	for repairs := 0; failure != nil; repairs++ {
		broken := source.New(r.file.Name, text)
		fix, ok := quoteToRepair(broken, failure)
		if !ok || repairs == mostRepairs {
			at, message := explain(broken, failure)
			r.report.Errorf(at, "%s", message)
			return nil
		}
		r.report.Errorf(fix.at, "%s", fix.message)
		r.report.Mute(fix.at)
		text, docs, failure = fix.text, fix.docs, fix.failure
	}
	if len(docs) == 0 {
		return &yaml.Node{Kind: yaml.ScalarNode, Line: 1, Column: 1}
	}
	if len(docs) > 1 {
		r.report.Errorf(At(docs[1]), `a second document starts here, and a file holds one scenario; remove the "---" or split the file`)
		return nil
	}
	return docs[0].Content[0]
}

// isUnreadable reports the characters that YAML refuses, or takes for line ends
// where an editor shows none.
func isUnreadable(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || r == '\u2028' || r == '\u2029' || r == 0xfffe || r == 0xffff
}

// parse gives the first two documents that hold anything.
func parse(text string) (docs []*yaml.Node, failure *yaml.LoadError) {
	depth := loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error {
		if depth > parserDepth {
			return errors.New(limit.TooDeep)
		}
		return nil
	})
	loader, err := yaml.NewLoader(strings.NewReader(text), yaml.WithPlugin(loaderlimits.New(depth)))
	const strayMarks = 3 // a "---" with nothing after it is harmless, now and then
	for read := 0; err == nil && len(docs) < 2; read++ {
		doc := new(yaml.Node)
		if err = loader.Load(doc); err == nil && len(doc.Content) == 1 && (!IsEmpty(doc.Content[0]) || read > strayMarks) {
			docs = append(docs, doc)
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return docs, nil
	}
	if !errors.As(err, &failure) {
		failure = &yaml.LoadError{Message: err.Error()}
	}
	return nil, failure
}

// IsEmpty reports whether nothing at all is written for n.
func IsEmpty(n *yaml.Node) bool { return IsPlain(n) && n.Value == "" }
