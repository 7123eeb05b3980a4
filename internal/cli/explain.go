package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/lint"
	"github.com/relnotes/relnotes/templates"
)

func (a *app) explainCommand() *cobra.Command {
	var release releaseFlags
	cmd := &cobra.Command{
		Use:   "explain N [FROM..TO]",
		Short: "Say why a pull request is in or out of the notes",
		Long:  "Say why pull request N is in or out of the notes, and where each part of its entry came from.",
		Example: `  relnotes explain 412 --demo
  relnotes explain 412 v1.0.0..v1.1.0`,
		Args: arguments(true, "N, the pull request's number,"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.explain(cmd.Context(), &release, args) },
	}
	release.register(cmd.Flags())
	return cmd
}

func (a *app) explain(ctx context.Context, flags *releaseFlags, args []string) error {
	number, err := usage.PullNumber(args[0])
	if err != nil {
		return err
	}
	flags.also = []int{number}
	_, release, err := a.buildRelease(ctx, flags, args[1:])
	if err != nil {
		return err
	}
	var out strings.Builder
	for _, line := range release.Explain(number) {
		out.WriteString(console.Plain(line) + "\n")
	}
	for _, note := range release.Notes {
		if note.MergedIn == number {
			fmt.Fprintf(&out, "\nUnder %q:\n- %s\n", lint.Heading(note), templates.Entry(release, note, templates.Options{NoLinks: true}))
		}
	}
	return a.print([]byte(out.String()))
}
