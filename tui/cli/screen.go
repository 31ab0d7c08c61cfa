package cli

import "github.com/spf13/cobra"

func newScreenCommand() *cobra.Command {
	return &cobra.Command{Use: "fsmdbg [SCENARIO]"}
}
