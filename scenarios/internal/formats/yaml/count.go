package yaml

import (
	"regexp"
	"strings"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
)

var property = regexp.MustCompile(`^[^\s,\[\]{}]*`)

// pastNodeLimit finds where text surely has too many nodes, without parsing it:
// the parser cannot be stopped at a count, and takes some 200 bytes for each node.
// It counts the marks that start a node, but none in text or comments, where a valid
// file may have any number. The exact count follows the parse.
func pastNodeLimit(text string) (offset int, over bool) {
	nodes, depth, lineStart, inPlain := 0, 0, 0, false
	// Past its depth, the parser stops by itself.
	for at := 0; at < len(text) && len(text) > limit.Nodes && depth <= parserDepth; {
		char, end, wasPlain := text[at], at+1, inPlain
		inPlain = false
		switch isMark := end == len(text) || isBlank(text[end]); {
		case char == '\n':
			inPlain, lineStart = wasPlain, end
		case isBlank(char):
			inPlain = wasPlain
		case char == '#':
			end = lineEnd(text, at)
		case depth > 0 && (char == ']' || char == '}'):
			depth--
		case depth > 0 && char == ',', isMark && (char == '-' || char == ':' || char == '?'):
			nodes++
		case wasPlain || !strings.ContainsRune(`[{"'|>&!`, rune(char)):
			inPlain, end = depth == 0, plainEnd(text, end, depth > 0)
		case char == '[' || char == '{':
			depth++
			if !strings.HasPrefix(text[end:], "]") && !strings.HasPrefix(text[end:], "}") {
				nodes++
			}
		case char == '"' || char == '\'':
			end = quoteEnd(text, at)
		case char == '|' || char == '>':
			end = blockEnd(text, lineStart, at)
		default: // an anchor or a tag
			end += len(property.FindString(text[end:]))
		}
		if nodes > limit.Nodes {
			return at, true
		}
		at = end
	}
	return 0, false
}

// quoteEnd gives the offset after the quote that closes the one at start.
func quoteEnd(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		if text[at] == text[start] {
			return at + 1
		}
		if text[at] == '\\' && text[start] == '"' {
			at++
		}
	}
	return len(text)
}

// blockEnd gives the end of the last line of the block scalar whose header is
// at the offset header.
func blockEnd(text string, lineStart, header int) int {
	parent := indentOf(text[lineStart:])
	end, indent := lineEnd(text, header), 0
	for end < len(text) {
		next := lineEnd(text, end+1)
		if line := text[end+1 : next]; indentOf(line) < len(line) {
			if indent == 0 {
				indent = max(indentOf(line), parent+1)
			}
			if indentOf(line) < indent {
				break
			}
		}
		end = next
	}
	return end
}

// plainEnd gives the offset at which YAML ends a plain scalar on its line.
func plainEnd(text string, at int, inFlow bool) int {
	for ; at < len(text); at++ {
		c := text[at]
		if c == '\n' || c == '#' && isBlank(text[at-1]) || c == ':' && (at+1 == len(text) || isBlank(text[at+1])) ||
			inFlow && strings.IndexByte(",[]{}", c) >= 0 {
			break
		}
	}
	return at
}
