// Package export writes a scenario as a file that loads again (YAML, JSON) or
// as a picture for another tool (Mermaid, Graphviz).
package export

import (
	"fmt"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
)

// As writes doc in a format: mermaid, dot, yaml or json.
func As(format string, doc *document.Document) ([]byte, error) {
	switch format {
	case "mermaid":
		return writeMermaid(newGraph(doc)), nil
	case "dot":
		return writeDot(newGraph(doc)), nil
	case "yaml":
		return writeYAML(documentTree(doc))
	case "json":
		return writeJSON(documentTree(doc)), nil
	}
	return nil, fmt.Errorf("unknown format %q: use mermaid, dot, yaml or json", format)
}
