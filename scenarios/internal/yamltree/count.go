package yamltree

import (
	"strings"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
)

// pastNodeLimit finds where text passes the limit on nodes, without parsing it:
// the parser builds a whole tree before it returns, at some 200 bytes a node.
// It counts a little under the truth, and the exact count follows the parse.
func pastNodeLimit(text string) (offset int, over bool) {
	if len(text) < limit.Nodes {
		return 0, false
	}
	var flow []byte // the brackets that are open
	nodes, lineStart := 0, 0
	for at := 0; at < len(text); at++ {
		c := text[at]
		spaced := at+1 == len(text) || isBlank(text[at+1])
		switch {
		case c == '\n':
			lineStart = at + 1
		case isBlank(c):
		case c == '#':
			at = lineEnd(text, at) - 1
		case c == '"' || c == '\'':
			at = quoteEnd(text, at) - 1
		case c == '[' || c == '{':
			flow = append(flow, c)
		case (c == ']' || c == '}') && len(flow) > 0:
			flow = flow[:len(flow)-1]
		case c == ',' && len(flow) > 0:
			nodes++
			if flow[len(flow)-1] == '{' {
				nodes++
			}
		case c == '-' && spaced:
			nodes++
		case (c == ':' || c == '?') && spaced:
			if len(flow) == 0 || flow[len(flow)-1] == '[' {
				nodes += 2
			}
		case (c == '|' || c == '>') && len(flow) == 0:
			at = blockEnd(text, lineStart, at) - 1
		case c == '&' || c == '!':
			for at+1 < len(text) && !isBlank(text[at+1]) && !strings.ContainsRune(",[]{}", rune(text[at+1])) {
				at++
			}
		default:
			at = plainEnd(text, at+1, len(flow) > 0) - 1
		}
		if nodes > limit.Nodes {
			return at, true
		}
		if len(flow) > parserDepth {
			break // the parser stops here too
		}
	}
	return 0, false
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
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

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// plainEnd gives the offset at which YAML ends a plain scalar on its line.
func plainEnd(text string, at int, inFlow bool) int {
	for ; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\n', c == '#' && isBlank(text[at-1]), c == ':' && (at+1 == len(text) || isBlank(text[at+1])):
			return at
		case inFlow && strings.IndexByte(",[]{}", c) >= 0:
			return at
		}
	}
	return at
}
