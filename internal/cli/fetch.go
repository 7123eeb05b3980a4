package cli

import (
	"bytes"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/failure"
)

func (c *cli) fetchCommand() *cobra.Command {
	var source app.Source
	var output string
	var period periodFlags
	cmd := &cobra.Command{
		Use:   "fetch [FROM..TO] --output FILE",
		Short: "Save a snapshot of a range, to work on offline",
		Long: `Save all that GitHub says about a range, before any note is parsed.
Other commands read the file with --snapshot, and then need no token or network.`,
		Example: `  relnotes fetch v1.0.0..v1.1.0 --output v1.1.0.json.gz
  relnotes generate --snapshot v1.1.0.json.gz`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := period.applyTo(&source); err != nil {
				return err
			}
			return c.fetch(cmd.Context(), source, output)
		},
	}
	c.takeArguments(cmd, &source)
	addSourceFlags(cmd.Flags(), &source)
	addDetailsFlag(cmd.Flags(), &source)
	period.add(cmd.Flags())
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write; gzipped if it ends in .gz, and stdout if it is -")
	return cmd
}

func (c *cli) fetch(ctx context.Context, source app.Source, output string) error {
	if output == "" {
		return failure.WithHint(failure.Input("--output is missing"), "name the snapshot's file, or - for stdout")
	}
	snap, err := c.app.SaveSnapshot(ctx, source, output)
	if err == nil && app.IsStdout(output) {
		var text bytes.Buffer
		err = errors.Join(snap.Write(&text), c.Print(app.JSON, text.Bytes()))
	}
	if err == nil {
		c.console.Infof("saved %s and %s", console.Count(len(snap.Range.Commits), "commit"), console.Count(len(snap.Range.PullRequests), "pull request"))
	}
	return err
}
