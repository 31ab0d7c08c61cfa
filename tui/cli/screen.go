package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fsmdbg/fsmdbg/tui"
	"github.com/fsmdbg/fsmdbg/tui/internal/lesson"
)

const asciiHelp = "draw with ASCII only"

func newScreenCommand() *cobra.Command {
	var o tui.Options
	var commands []string
	c := &cobra.Command{
		Use:   "fsmdbg [SCENARIO]",
		Short: "Open the debugger, or with no scenario, the picker",
		Long: "fsmdbg is a state machine debugger.\n\n" +
			"SCENARIO is a built-in's name or a file: YAML, JSON, Mermaid (.mmd or .md),\n" +
			"a saved run (.fsm) or a Go program's trace (.jsonl). With none, a picker opens.",
		Example:           "  fsmdbg learn\n  fsmdbg guard\n  fsmdbg my.yaml -e 'wait 2s; break enter Flee'",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeScenarios,
		RunE: func(_ *cobra.Command, args []string) error {
			o.Scenario, o.Commands = strings.Join(args, ""), strings.Join(commands, "\n")
			return tui.Open(o)
		},
	}
	c.Flags().StringArrayVarP(&commands, "exec", "e", nil, "`commands` to run first, parted by semicolons; may be repeated")
	c.Flags().BoolVar(&o.ASCII, "ascii", false, asciiHelp)
	c.AddCommand(newLearnCommand())
	return c
}

func newLearnCommand() *cobra.Command {
	o := tui.Options{Resume: true}
	c := &cobra.Command{
		Use:               "learn [LESSON]",
		Short:             "Take the course, from where you left off",
		Long:              "Take the course, from where you left off.\nLESSON is a lesson's number or name, or a file with a lesson in it.",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeLessons,
		RunE: func(_ *cobra.Command, args []string) error {
			o.Scenario = lessonNamed(strings.Join(args, ""))
			return tui.Open(o)
		},
	}
	c.Flags().BoolVar(&o.ASCII, "ascii", false, asciiHelp)
	return c
}

func completeLessons(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(lesson.Course(), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}

// lessonNamed turns a lesson's number into its name.
func lessonNamed(typed string) string {
	if n, err := strconv.Atoi(typed); err == nil && n >= 1 && n <= len(lesson.Course()) {
		return lesson.Course()[n-1]
	}
	return typed
}
