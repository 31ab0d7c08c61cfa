// Package spell finds the name that a mistyped one was meant to be.
package spell

import "strings"

// Nearest returns the first of the candidates that is closest to word, if any
// is close enough to be a slip. Letter case is ignored.
func Nearest(word string, candidates []string) (string, bool) {
	typed := []rune(strings.ToLower(word))
	best, limit := "", min(2, (len(typed)+1)/3)
	for _, candidate := range candidates {
		letters := []rune(strings.ToLower(candidate))
		if max(len(typed)-len(letters), len(letters)-len(typed)) > limit {
			continue
		}
		if d := distance(typed, letters); d <= limit {
			best, limit = candidate, d-1
		}
	}
	return best, best != ""
}

// distance counts the insertions, deletions, changes and swaps of neighbours
// that turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, old[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
