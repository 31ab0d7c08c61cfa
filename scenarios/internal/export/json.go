package export

import (
	"bytes"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

func writeJSON(root *yaml.Node) []byte {
	var out bytes.Buffer
	writeJSONValue(&out, root, "\n")
	out.WriteByte('\n')
	return out.Bytes()
}

// writeJSONValue writes n; margin starts a new line at n's own depth.
func writeJSONValue(out *bytes.Buffer, n *yaml.Node, margin string) {
	if n.Kind == yaml.ScalarNode {
		if n.Tag == textTag {
			out.WriteString(quoteJSON(n.Value))
		} else {
			out.WriteString(n.Value)
		}
		return
	}
	brackets, inner := "[]", margin+"  "
	if n.Kind == yaml.MappingNode {
		brackets = "{}"
	}
	if n.Style == yaml.FlowStyle || len(n.Content) == 0 {
		margin, inner = "", ""
	}
	out.WriteByte(brackets[0])
	for i, child := range n.Content {
		switch {
		case i == 0:
			out.WriteString(inner)
		case n.Kind == yaml.MappingNode && i%2 == 1:
			out.WriteString(": ")
		case inner == "":
			out.WriteString(", ")
		default:
			out.WriteString("," + inner)
		}
		writeJSONValue(out, child, inner)
	}
	out.WriteString(margin + brackets[1:])
}

// quoteJSON writes a string that is also valid YAML, which encoding/json does
// not promise: it leaves U+007F to U+009F as they are.
func quoteJSON(text string) string {
	return `"` + escapeRunes(text, func(_ int, r rune) string {
		switch {
		case r == '"' || r == '\\':
			return `\` + string(r)
		case r == '\n':
			return `\n`
		case r <= 0xFFFF && unprintable(r):
			return fmt.Sprintf(`\u%04x`, r)
		}
		return ""
	}) + `"`
}

// escapeRunes replaces each rune for which escape, given its offset, returns any text.
func escapeRunes(text string, escape func(offset int, r rune) string) string {
	var out strings.Builder
	for i, r := range text {
		if escaped := escape(i, r); escaped != "" {
			out.WriteString(escaped)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
