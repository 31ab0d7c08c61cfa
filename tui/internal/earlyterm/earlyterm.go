// Package earlyterm keeps Bubble Tea from asking the terminal for its colours
// while the program is still initialising. A terminal that does not answer
// would hold every command up for five seconds.
//
// It works by setting TERM to "dumb" first. Go initialises a package as soon as
// its imports are ready, and Bubble Tea has many, so this one must import only os.
package earlyterm

import "os"

var term, wasSet = os.LookupEnv("TERM")

func init() {
	if wasSet {
		// If this fails, the start is only slower.
		_ = os.Setenv("TERM", "dumb")
	}
}

// Restore puts TERM back. Call it first thing in main.
func Restore() {
	if wasSet && os.Getenv("TERM") == "dumb" {
		_ = os.Setenv("TERM", term)
	}
}
