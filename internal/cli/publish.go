package cli

import (
	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
)

func (c *cli) publishCommand() *cobra.Command {
	var o app.PublishOptions
	cmd := &cobra.Command{
		Use:   "publish [FROM..TO]",
		Short: "Create or update the GitHub release",
		Long: `Create the GitHub release for the range, as a draft, or bring it up to date.
Only the marked part of its body is rewritten, and nothing is written if nothing has changed.`,
		Example: `  relnotes publish
  relnotes publish --to v1.1.0 --draft=false
  relnotes publish --tag v2.0.0 --dry-run`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := c.app.Publish(cmd.Context(), o)
			return c.finish(cmd.Context(), result, err)
		},
	}
	c.takeArguments(cmd, &o.Source)
	flags := cmd.Flags()
	c.addDocumentFlags(flags, &o.DocumentOptions, "github-release")
	flags.StringVar(&o.Tag, "tag", "", "the release's `tag` (default: TO if it is a tag, else --version, else the suggested version)")
	flags.BoolVar(&o.Draft, "draft", true, "keep the release a draft; --draft=false publishes it")
	flags.BoolVar(&o.Upload, "upload", false, "put the --artifacts on the release, before publishing it")
	flags.BoolVar(&o.Force, "force", false, "replace a body that relnotes did not write, and discard edits between its markers")
	flags.BoolVar(&o.DryRun, "dry-run", false, "change nothing; print the diff")
	flags.StringVar(&o.FullNotesURL, "full-notes-url", "", "the `URL` to send readers to if the notes are too long for a release")
	return cmd
}
