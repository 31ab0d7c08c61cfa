package yamltree

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

// repair is a file with one value put in quotes, and how it parses then.
type repair struct {
	at      source.Pos
	message string
	text    string
	docs    []*yaml.Node
	failure *yaml.LoadError
}

// marks gives where the parser gave up, and where the part it was in began.
func marks(failure *yaml.LoadError) (at, began source.Pos) {
	at = source.Pos{Line: max(failure.Mark.Line, 1), Column: max(failure.Mark.Column, 1)}
	if failure.ContextMark.Line == 0 {
		return at, at
	}
	return at, source.Pos{Line: failure.ContextMark.Line, Column: failure.ContextMark.Column}
}

func lineOf(file *source.File, line int) (text string, offset int) {
	offset = file.Offset(source.Pos{Line: line, Column: 1})
	return file.Text[offset:lineEnd(file.Text, offset)], offset
}

// quoteToRepair tries the commonest fix, quotes round the value at which the
// parser gave up, and offers it only if the parser then gets further.
func quoteToRepair(file *source.File, failure *yaml.LoadError) (repair, bool) {
	if len(file.Text) > largestRepairable || failure.Message == limit.TooDeep || strings.Contains(failure.Message, "escape") {
		return repair{}, false
	}
	at, began := marks(failure)
	// In log("hp: {hp}") YAML takes the closing quote for an opening one, and
	// fails only at some later quote.
	above := file.Text[:lineEnd(file.Text, file.Offset(at))]
	if span := colonBeforeBrace.FindStringIndex(above); span != nil {
		if fix, ok := quoteAt(file, file.Position(span[1]), false); ok && (fix.failure == nil || fix.failure.Mark.Line != at.Line) {
			return fix, true
		}
	}
	return quoteAt(file, at, began.Line < at.Line && strings.Contains(failure.ContextMsg, "flow"))
}

var (
	colonBeforeBrace = regexp.MustCompile(`(?m)^ *- [^\n"'#:{]+["'][^\n"']*: [{\[]`)
	missingComma     = regexp.MustCompile(`^("[^"]*"|'[^']*')\s+["']`)
)

func quoteAt(file *source.File, at source.Pos, inFlow bool) (repair, bool) {
	line, lineStart := lineOf(file, at.Line)
	if strings.ContainsFunc(line, IsOddSpace) || strings.HasPrefix(line, markdownFence) {
		return repair{}, false
	}
	start, meant, inFlow := valueAround(line, file.Offset(at)-lineStart, inFlow)
	if meant == "" || isOpen(meant) && len(meant) > 1 && strings.ContainsAny(meant[:1], `"'`) ||
		tightKey.MatchString(meant) || inFlow && missingComma.MatchString(meant) {
		return repair{}, false
	}
	start += lineStart
	fix := repair{at: file.Position(start), message: quoteMessage(meant, inFlow)}
	if wordKey.MatchString(meant) {
		fix.message += "; if it holds a key, start that on a line of its own, or after a comma inside { }"
	}
	quoted := Quoted(meant)
	fix.text = file.Text[:start] + quoted + file.Text[start+len(meant):]
	if fix.docs, fix.failure = parse(fix.text); fix.failure == nil {
		return fix, true
	}
	next, _ := marks(fix.failure)
	return fix, source.New("", fix.text).Offset(next) > start+len(quoted)
}

var (
	leadingKey = regexp.MustCompile(`^("[^"]*"|'[^']*'|[\pL\pN_<][^:,()\[\]{}"=?]*):(\s+|$)`)
	// wordKey matches text that holds what may have been meant as another key.
	wordKey = regexp.MustCompile(`^[\pL\pN_ <>=]*\pL:(\s|$)`)
	// tightKey matches a key with no space after its colon.
	tightKey = regexp.MustCompile(`^\s*(?:- )?[\pL\pN_.]+:[^\s/]`)
)

// valueAround finds the value on a line that holds an offset.
func valueAround(line string, offset int, startsInFlow bool) (start int, meant string, inFlow bool) {
	depth, afterKey := 0, false
	if startsInFlow {
		depth = 1
	}
	for at := 0; at < len(line) && at <= offset; {
		rest := line[at:]
		if isBlank(rest[0]) || !afterKey && strings.HasPrefix(rest, "- ") {
			at++
			continue
		}
		if key := leadingKey.FindString(rest[:min(len(rest), longestMeant)]); key != "" && !afterKey {
			at, afterKey = at+len(key), true
			continue
		}
		meant = meantIn(rest, depth > 0)
		switch {
		case isCollection(meant):
			at, depth = at+1, depth+1
		case meant == "":
			if at++; rest[0] != ',' && (depth > 1 || !startsInFlow) {
				depth--
			}
		case offset <= at+len(meant):
			return at, meant, depth > 0
		default:
			at += len(meant)
		}
		afterKey = false
	}
	return 0, "", false
}

// isCollection tells a list or a map from text that only starts like one, such
// as "[1, 2] == pair" or "{hp} left".
func isCollection(meant string) bool {
	if !strings.HasPrefix(meant, "[") && !strings.HasPrefix(meant, "{") {
		return false
	}
	end, _ := scanCode(meant, func(at int) bool { return at > 0 })
	return end == len(meant) || strings.Trim(meant[end:], " ,]}") == ""
}

var (
	tightKeyInFlow = regexp.MustCompile(`[{,]\s*[\pL\pN_.]+:[^\s/,}]`)
	hashInKey      = regexp.MustCompile(`^ *\pL[^:#]* #[^\s:][^:]*: *$`)
)

// explain words a syntax error that quotes do not mend.
func explain(file *source.File, failure *yaml.LoadError) (source.Pos, string) {
	at, began := marks(failure)
	has := func(words string) bool { return strings.Contains(failure.Message, words) }
	if has(limit.TooDeep) {
		return at, limit.TooDeep
	}
	// The parser often stumbles only on the line after the mistake.
	suspects := []int{at.Line, previousLine(file, at.Line)}
	if has("expected ':'") {
		suspects = []int{began.Line}
	}
	for _, number := range suspects {
		if offset, message := explainLine(lineOf(file, number)); message != "" {
			return file.Position(offset), message
		}
	}
	previous, previousStart := lineOf(file, previousLine(file, at.Line))
	switch {
	case has("Unicode character escape"):
		return at, `YAML has no such character; type the character itself, or use one \U escape of eight digits`
	case has("escape") || has("hexadecimal"):
		return at, `inside double quotes a backslash starts an escape; write \\, or use single quotes`
	case strings.Contains(failure.ContextMsg, "quoted scalar"):
		return began, "this quote is never closed"
	case has("',' or ']'"):
		return unclosed(at, began, "[", "]")
	case has("',' or '}'"):
		return unclosed(at, began, "{", "}")
	case has("mapping values") && isOpen(previous) && strings.Contains(previous, "["):
		return unclosed(at, file.Position(previousStart+strings.Index(previous, "[")), "[", "]")
	case has("expected ':'"):
		return began, `expected a key here, as in "key: value"; add the colon, or "- " before an item of a list, or quote a name that holds " #"`
	case has("unknown anchor"):
		return at, `YAML reads a leading "*" as an alias, and no anchor above has this name; if it is text, put it in quotes`
	case has("document"):
		return at, "a second document, or stray text, starts here; a file holds one scenario, such as \"states: {Idle: }\""
	case has("mapping values") && strings.TrimSpace(previous) != "" && !strings.Contains(previous, ":"):
		return file.Position(previousStart + len(previous)), "this line needs a colon at its end, or the next is indented too far"
	case has("mapping values"):
		return at, "a key cannot start here; check this line's indentation, and put text that holds a colon in quotes"
	case has("expected key") || has("'-' indicator") || has("block sequence"):
		return at, "this does not line up with the lines above; check its indentation, and that every quote and bracket before it is closed"
	case has("node content"):
		return at, "a value is missing here; look for a doubled comma or an unclosed bracket, and put text in quotes"
	case has("tab"):
		return at, tabMessage
	}
	return at, "YAML cannot read this (" + failure.Message + "); if it is text, put it in quotes"
}

const (
	tabMessage    = "YAML cannot be indented with a tab; use spaces"
	markdownFence = "```"
)

// explainLine finds the mistakes that show on a line by itself.
func explainLine(line string, start int) (offset int, message string) {
	indent := len(line) - len(strings.TrimLeft(line, " \t-"))
	if at := strings.IndexByte(line[:indent], '\t'); at >= 0 {
		return start + at, tabMessage
	}
	if at := strings.IndexFunc(line, IsOddSpace); at >= 0 {
		return start + at, OddSpace(firstRune(line[at:]))
	}
	if at := strings.Index(line, "："); at >= 0 && !strings.Contains(line[:at], ":") {
		return start + at, `this is a full-width colon; type ": " in its place`
	}
	if hashInKey.MatchString(line) {
		return start + indent, `YAML reads " #" as the start of a comment; ` + QuoteFix(strings.Trim(line, " :"))
	}
	for _, pattern := range []*regexp.Regexp{tightKey, tightKeyInFlow} {
		if span := pattern.FindStringIndex(line); span != nil {
			return start + span[0] + strings.IndexByte(line[span[0]:], ':'), "YAML needs a space after this colon"
		}
	}
	if rest := line[indent:]; strings.HasSuffix(line[:indent], "-") && rest != "" {
		return start + indent - 1, "YAML needs a space after the dash that starts an item"
	} else if strings.HasPrefix(rest, "//") {
		return start + indent, `a comment in YAML starts with "#"`
	} else if strings.HasPrefix(rest, markdownFence) {
		return start + indent, "this is a fence from Markdown; remove the line"
	}
	return 0, ""
}

// previousLine gives the nearest line above that holds more than a comment.
func previousLine(file *source.File, number int) int {
	for number--; number > 1; number-- {
		line, _ := lineOf(file, number)
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return number
		}
	}
	return 1
}

func unclosed(at, began source.Pos, opening, closing string) (source.Pos, string) {
	if at.Line == began.Line {
		return at, "expected a comma or " + closing + " here; text with a brace, bracket, comma or colon goes in quotes"
	}
	return began, "this " + opening + " is never closed, or a comma or quotes are missing inside it; end it with " + closing
}
