package source

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// mostCompared bounds the bytes that one file's suggestions may compare, so
// that many mistakes among many names do not take quadratic time.
const mostCompared = 8_000_000

// longestCompared is the longest name, in bytes, that can be a near miss.
const longestCompared = 100

// Fold drops what people vary in a name without meaning another: letter case,
// spaces, hyphens, underscores and quotes.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`-_"'“”‘’`, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Nearest gives the candidate that is fewest slips of the hand from name, if
// that is at most slips.
func (r *Report) Nearest(name string, candidates iter.Seq[string], slips int) (best string, found bool) {
	if len(name) > longestCompared {
		return "", false
	}
	folded, fewest := Fold(name), slips+1
	for candidate := range candidates {
		if r.compared += len(name) + len(candidate) + 1; r.compared > mostCompared {
			break
		}
		if len(candidate) > longestCompared {
			continue
		}
		// Ties go to the first in the alphabet, whatever order a map yields.
		if d := distance(folded, Fold(candidate)); d < fewest || found && d == fewest && candidate < best {
			best, fewest, found = candidate, d, true
		}
	}
	return best, found
}

// distance counts edits, with two neighbours swapped as one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d != 2 || len(a) != len(b) {
		return d
	}
	for i := 0; i+1 < len(a); i++ {
		if a[i] != b[i] {
			if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
				return 1
			}
			break
		}
	}
	return d
}

// DidYouMean gives the end of a message that offers the nearest candidate, or
// "" if none is near.
func (r *Report) DidYouMean(name string, candidates iter.Seq[string]) string {
	if best, ok := r.Nearest(name, candidates, min((utf8.RuneCountInString(name)+1)/3, 3)); ok {
		return "; did you mean " + Quote(best) + "?"
	}
	return ""
}
