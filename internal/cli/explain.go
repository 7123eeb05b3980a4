package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/tables"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/templates"
)

func (c *cli) explainCommand() *cobra.Command {
	var o app.ReleaseOptions
	cmd := &cobra.Command{
		Use:   "explain N [FROM..TO]",
		Short: "Say why a pull request is in or out of the notes",
		Long: "Say why pull request N is in or out of the notes, and where each part of its entry came from.\nOf one that is merged but out, say which releases have it.\n" +
			"Name an upstream's pull request as OWNER/NAME#N, or by its URL.",
		Example: `  relnotes explain 412 --demo
  relnotes explain 412 v1.0.0..v1.1.0`,
		RunE: func(cmd *cobra.Command, args []string) error { return c.explain(cmd.Context(), o, args[0]) },
	}
	c.takeArguments(cmd, &o.Source, "N, the pull request's number,")
	addReleaseFlags(cmd.Flags(), &o)
	return cmd
}

func (c *cli) explain(ctx context.Context, o app.ReleaseOptions, argument string) error {
	repository, number, err := pullref.ParseQualified(argument)
	if err != nil {
		return err
	}
	explanation, err := c.app.Explain(ctx, o, repository, number)
	if err != nil {
		return err
	}
	release := explanation.Release
	var out strings.Builder
	for _, line := range explanation.Sentences {
		out.WriteString(console.Plain(line) + "\n")
	}
	for _, note := range explanation.Notes {
		fmt.Fprintf(&out, "\nUnder %q:\n- %s\n", release.Heading(note), templates.Entry(release, note, templates.Options{NoLinks: true}))
	}
	for _, row := range explanation.Elsewhere {
		out.WriteString("\n" + tables.Where(row))
	}
	return c.print(out.String())
}
