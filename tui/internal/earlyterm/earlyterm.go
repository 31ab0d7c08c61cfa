// Package earlyterm keeps Bubble Tea from asking the terminal for its colours
// while the program is still initialising. A terminal that does not answer
// would hold every command up for five seconds.
//
// It works by setting TERM to "dumb" first. Of the packages whose imports are
// ready, Go initialises the one whose path sorts first. This one imports only
// os, and must stay so: it then comes before os/signal, which Bubble Tea awaits.
package earlyterm

import "os"

var term, wasSet = os.LookupEnv("TERM")

func init() {
	// If this fails, the start is only slower.
	_ = os.Setenv("TERM", "dumb")
}

// Restore puts TERM back. Call it first thing in main.
func Restore() {
	switch {
	case os.Getenv("TERM") != "dumb":
	case wasSet:
		_ = os.Setenv("TERM", term)
	default:
		_ = os.Unsetenv("TERM")
	}
}
