// Command fsmdbg is a state machine debugger for the terminal.
package main

import (
	"os"

	"github.com/fsmdbg/fsmdbg/tui/cli"
)

func main() { os.Exit(cli.Main()) }
