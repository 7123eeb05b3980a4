package cli

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
)

func (a *app) fetchCommand() *cobra.Command {
	var source sourceFlags
	var output string
	cmd := &cobra.Command{
		Use:   "fetch [FROM..TO] --output FILE",
		Short: "Save a snapshot of a range, to work on offline",
		Long: `Save all that GitHub says about a range, before any note is parsed.
Other commands read the file with --snapshot, and then need no token or network.`,
		Example: `  relnotes fetch v1.0.0..v1.1.0 --output v1.1.0.json.gz
  relnotes generate --snapshot v1.1.0.json.gz`,
		Args: arguments(true),
		RunE: func(cmd *cobra.Command, args []string) error { return a.fetch(cmd.Context(), &source, output, args) },
	}
	source.register(cmd.Flags())
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write; gzipped if it ends in .gz, and stdout if it is -")
	return cmd
}

func (a *app) fetch(ctx context.Context, source *sourceFlags, output string, args []string) error {
	if output == "" {
		return failure.WithHint(failure.Input("--output is missing"), "name the snapshot's file, or - for stdout")
	}
	if err := checkOutputs("", output); err != nil {
		return err
	}
	snap, err := a.loadSnapshot(ctx, source, args)
	if err != nil {
		return err
	}
	switch {
	case usage.IsStdout(output):
		var text bytes.Buffer
		err = errors.Join(snap.Write(&text), a.Print(actions.JSON, text.Bytes()))
	case strings.EqualFold(filepath.Ext(output), ".gz"):
		err = atomicfile.WriteFunc(output, 0o666, func(w io.Writer) error {
			zipped := gzip.NewWriter(w)
			return errors.Join(snap.Write(zipped), zipped.Close())
		})
	default:
		err = atomicfile.WriteFunc(output, 0o666, snap.Write)
	}
	if err == nil {
		a.console.Infof("saved %s and %s", console.Count(len(snap.Range.Commits), "commit"), console.Count(len(snap.Range.PullRequests), "pull request"))
	}
	return err
}
