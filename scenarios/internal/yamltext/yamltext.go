// Package yamltext tells how a YAML node was written, and what its writer
// probably meant where YAML reads something else.
package yamltext

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// At gives the place of a node.
func At(n *yaml.Node) source.Pos { return source.Pos{Line: n.Line, Column: n.Column} }

// IsPlain reports whether n is a scalar with no quotes, block header or tag.
func IsPlain(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style == 0 }

// IsEmpty reports whether nothing at all is written for n.
func IsEmpty(n *yaml.Node) bool { return IsPlain(n) && n.Value == "" }

// MaxMeantBytes bounds how far a line is searched for the end of a value.
const MaxMeantBytes = 400

// MeantAt gives the value that a person sees at a place: to the end of its line,
// or to the comma or bracket that ends it when quotes and calls are kept whole.
func MeantAt(file *source.File, at source.Pos, inFlow bool) string {
	return MeantIn(file.Text[file.Offset(at):], inFlow)
}

// MeantIn is MeantAt for the start of text.
func MeantIn(text string, inFlow bool) string {
	text = text[:min(len(text), MaxMeantBytes)]
	text, _, _ = strings.Cut(text, "\n")
	end, _ := ScanCode(text, func(at int) bool {
		c := text[at]
		return c == '#' && at > 0 && (text[at-1] == ' ' || text[at-1] == '\t') || inFlow && (c == ',' || c == ']' || c == '}')
	})
	return strings.TrimRight(text[:end], " \t")
}

// IsOpen reports whether text leaves a quote or a bracket open.
func IsOpen(text string) bool {
	if !strings.ContainsAny(text, `"'([`) {
		return false
	}
	_, open := ScanCode(text, func(int) bool { return false })
	return open
}

// ScanCode walks text until stop holds outside all quotes and brackets.
func ScanCode(text string, stop func(at int) bool) (end int, open bool) {
	depth := 0
	var quote byte
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case quote != 0 && c == '\\':
			at++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth == 0 && stop(at):
			return at, false
		case c == '"' || c == '\'' && !endsInLetter(text[:at]):
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case (c == ')' || c == ']' || c == '}') && depth > 0:
			depth--
		}
	}
	return len(text), depth > 0 || quote != 0
}

// endsInLetter tells an apostrophe from an opening quote.
func endsInLetter(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(r)
}

// Quoted spells text so that YAML reads it as it stands.
func Quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// QuoteFix is the end of a message that tells how to quote text.
func QuoteFix(text string) string { return "put it in quotes: " + Quoted(source.Shorten(text)) }

// NeedsQuotes reports whether YAML would fail to read meant as one piece of text.
func NeedsQuotes(meant string, inFlow bool) bool { return quoteCause(meant, inFlow) != "" }

// QuoteMessage says why YAML does not read meant as one piece of text, and how to fix that.
func QuoteMessage(meant string, inFlow bool) string {
	switch {
	case strings.HasPrefix(meant, "!"):
		return fmt.Sprintf(`%s; write "not" in its place (not %s), or %s`,
			quoteCause(meant, inFlow), source.Shorten(strings.TrimLeft(meant[1:], " ")), QuoteFix(meant))
	case strings.HasPrefix(meant, "&&"):
		return `YAML reads a leading "&" as an anchor, and && needs a condition before it; write one there, with "and" between the two`
	}
	return cmp.Or(quoteCause(meant, inFlow), "YAML cannot read this as it stands") + "; " + QuoteFix(meant)
}

func quoteCause(meant string, inFlow bool) string {
	switch first := FirstRune(meant); {
	case first == '!':
		return `YAML reads a leading "!" as a tag`
	case first == '&':
		return `YAML reads a leading "&" as an anchor`
	case first == '*':
		return `YAML reads a leading "*" as an alias, and no anchor above has this name`
	case first == '"' || first == '\'':
		if strings.Count(meant, string(first)) == 2 && strings.HasSuffix(meant, string(first)) {
			return "" // it is in quotes already
		}
		return "YAML ends a value at its closing quote, and more text follows"
	case strings.ContainsRune("@`%|>-?:,[]{}", first):
		return fmt.Sprintf("YAML gives a leading %q a meaning of its own", string(first))
	case strings.Contains(meant, ": ") || strings.HasSuffix(meant, ":"):
		return "YAML reads a colon and a space as the end of a key"
	case strings.Contains(meant, " #"):
		return `YAML reads " #" as the start of a comment`
	case inFlow && strings.ContainsAny(meant, "[]{}"):
		return "inside [ ] or { }, YAML ends a value at a brace, a bracket or a comma"
	case inFlow && strings.Contains(meant, ","):
		return "inside [ ] or { }, YAML ends a value at a comma"
	}
	return ""
}

// FirstRune gives the character that text starts with.
func FirstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// IsOddSpace reports the characters that look like a space, or like nothing,
// and that YAML takes for text.
func IsOddSpace(r rune) bool {
	return r != ' ' && unicode.Is(unicode.Zs, r) || r == '\u200b' || r == '\u2060' || r == '\ufeff'
}

// OddSpace is the message for such a character.
func OddSpace(r rune) string {
	return fmt.Sprintf("this is a non-breaking, wide or invisible space (%U); delete it, or type a plain space in its place", r)
}

// StartsWithLetter reports whether the first character of text is a letter.
func StartsWithLetter(text string) bool { return unicode.IsLetter(FirstRune(text)) }
