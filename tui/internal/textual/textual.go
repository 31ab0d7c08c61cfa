// Package textual spells names, values and times for people, on screen and in
// plain output alike.
package textual

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
)

// Safe shows control characters as escapes, so that text from a file cannot
// steer the terminal. The result is one line.
func Safe(text string) string {
	if !strings.ContainsFunc(text, steers) && utf8.ValidString(text) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if steers(r) {
			quoted := strconv.QuoteRuneToASCII(r)
			safe.WriteString(quoted[1 : len(quoted)-1])
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// SafeLines is Safe for text that keeps its line ends and tabs.
func SafeLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j, cell := range cells {
			cells[j] = Safe(cell)
		}
		lines[i] = strings.Join(cells, "\t")
	}
	return strings.Join(lines, "\n")
}

func steers(r rune) bool {
	return (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// FirstLine is an error's message without the excerpt or tree that may follow it.
func FirstLine(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	return first
}

// Value spells a blackboard value exactly.
func Value(value any) string {
	switch value.(type) {
	case float64, bool, string, []any:
		return expr.Format(value)
	case fmt.Stringer, error:
		return fmt.Sprint(value)
	}
	return goValue(reflect.ValueOf(value), 0)
}

// goValue stops at a fixed depth and length, where fmt would follow a cycle for ever.
func goValue(v reflect.Value, depth int) string {
	const deepest, most = 3, 8
	var parts []string
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return strconv.Quote(v.String())
	case !v.IsValid():
		return "nil"
	case depth > deepest:
		return "…"
	case kind == reflect.Pointer || kind == reflect.Interface:
		return goValue(v.Elem(), depth+1)
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range min(v.Len(), most) {
			parts = append(parts, goValue(v.Index(i), depth+1))
		}
		if v.Len() > most {
			parts = append(parts, "…")
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case kind == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, v.Type().Field(i).Name+": "+goValue(v.Field(i), depth+1))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case kind == reflect.Map:
		return fmt.Sprintf("%s of %d", v.Type(), v.Len())
	case kind == reflect.Func || kind == reflect.Chan:
		return v.Type().String()
	}
	return fmt.Sprint(v)
}

// Brief is Value cut to what the eye needs: 20.4 for 20.400000000000006, and
// only the start of a very long text or list.
func Brief(value any) string {
	const longest = 200
	n, ok := value.(float64)
	if !ok || n == math.Trunc(n) || math.IsNaN(n) {
		// Cutting first saves spelling out a megabyte.
		switch v := value.(type) {
		case string:
			value = v[:min(len(v), utf8.UTFMax*longest)]
		case []any:
			value = v[:min(len(v), longest)]
		}
		return Shorten(Value(value), longest)
	}
	digits := max(4, int(math.Log10(math.Abs(n)))+3)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
	return Value(rounded)
}

// Shorten cuts text that has more than that many characters, and marks the cut.
func Shorten(text string, longest int) string {
	for i := range text {
		if longest--; longest < 0 {
			return text[:i] + "..."
		}
	}
	return text
}

// Seconds spells a time to the millisecond, such as "1.4s".
func Seconds(d time.Duration) string {
	if d.Abs() >= time.Millisecond {
		d = d.Round(time.Millisecond)
	}
	return strconv.FormatFloat(float64(d)/1e9, 'f', -1, 64) + "s"
}

// Count spells "1 step" or "2 steps".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Suggest returns `; did you mean "x"?` if one of the names is near the
// word, and otherwise "".
func Suggest(word string, names []string) string {
	const longest = 100
	if len(word) > longest {
		return ""
	}
	word = strings.ToLower(word)
	best, least := "", (utf8.RuneCountInString(word)+2)/3+1
	for _, name := range names {
		if len(name) > longest {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, strings.ToLower(name)); distance < least && distance < utf8.RuneCountInString(name) {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
