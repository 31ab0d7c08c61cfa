// Package yaml reads YAML and JSON. It refuses a file that is too large, and
// one that YAML would not read as its writer meant, for which it gives the fix.
package yaml

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/yamltext"
)

// parserDepth stops the parsers early. It is above limit.Depth because a level
// of states takes two levels of YAML; the exact limit is applied afterwards.
const parserDepth = 4 * limit.Depth

type reader struct {
	file   *source.File
	report *source.Report
}

// Read reads YAML, or JSON if that is what the file holds.
func Read(file *source.File, report *source.Report) *document.Document {
	root, isJSON := Parse(file, report)
	return decode(file, root, isJSON, report)
}

// ReadJSON applies JSON's rules to a file that starts as JSON does.
func ReadJSON(file *source.File, report *source.Report) *document.Document {
	text := strings.TrimSpace(file.Text)
	isJSON := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "/")
	return decode(file, parseAs(file, isJSON, report), isJSON, report)
}

// Parse gives the nodes that [Read] decodes, with their places. The root is nil
// after a syntax error, or if the file is past a limit.
func Parse(file *source.File, report *source.Report) (root *yaml.Node, isJSON bool) {
	text := strings.TrimSpace(file.Text)
	isJSON = strings.HasPrefix(text, "{") && json.Valid([]byte(text))
	return parseAs(file, isJSON, report), isJSON
}

func parseAs(file *source.File, isJSON bool, report *source.Report) *yaml.Node {
	r := &reader{file, report}
	parse := r.readYAML
	if isJSON {
		parse = r.readJSON
	}
	if root := parse(); root != nil && r.inspect(root) {
		return root
	}
	return nil
}

func decode(file *source.File, root *yaml.Node, isJSON bool, report *source.Report) *document.Document {
	if root == nil {
		return nil
	}
	doc := document.Decode(file, root, report)
	if isJSON {
		doc.Advice = jsonAdvice
	}
	return doc
}

// version matches the directive, which only comments and other directives may precede.
var version = regexp.MustCompile(`^(?:[ \t]*(?:#.*|%TAG.*)?\n)*%YAML[ \t]*(\S*)`)

func (r *reader) readYAML() *yaml.Node {
	text := r.file.Text
	if at := strings.IndexFunc(text, isUnreadable); at >= 0 {
		char := yamltext.FirstRune(text[at:])
		r.report.Errorf(r.file.Position(at),
			`YAML cannot hold the control character %U; remove it, or write \u%04x inside double quotes`, char, char)
		return nil
	}
	if at, over := pastNodeLimit(text); over {
		r.report.Errorf(r.file.Position(at), limit.TooManyNodes)
		return nil
	}
	if span := version.FindStringSubmatchIndex(text); span != nil {
		if number := text[span[2]:span[3]]; number != "1.1" && number != "1.2" {
			r.report.Errorf(r.file.Position(span[2]), "this directive must name YAML 1.1 or 1.2; remove the line")
			return nil
		}
		// The parser knows only 1.1. It differs from 1.2 in what some words mean, but
		// this package interprets those itself.
		text = text[:span[2]] + "1.1" + text[span[3]:]
	}
	docs, failure := parse(withoutStrayTabs(text))
	if failure != nil {
		at, message := explain(r.file, failure)
		r.report.Errorf(at, "%s", message)
		return nil
	}
	if len(docs) == 0 {
		return &yaml.Node{Kind: yaml.ScalarNode, Line: 1, Column: 1}
	}
	if len(docs) > 1 {
		r.report.Errorf(yamltext.At(docs[1]), `a second document starts here, and a file holds one scenario; remove the "---" or split the file`)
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
	const maxEmptyDocuments = 3 // a stray "---" is harmless, but millions take time
	for read := 0; err == nil && len(docs) < 2; read++ {
		doc := new(yaml.Node)
		err = loader.Load(doc)
		if err == nil && len(doc.Content) == 1 && (!yamltext.IsEmpty(doc.Content[0]) || read > maxEmptyDocuments) {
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
