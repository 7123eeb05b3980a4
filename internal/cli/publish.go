package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/notes"
)

func (c *cli) publishCommand() *cobra.Command {
	var o app.PublishOptions
	cmd := &cobra.Command{
		Use:   "publish [FROM..TO]",
		Short: "Create or update the GitHub release",
		Long: `Create the GitHub release for the range, as a draft, or bring it up to date.
Edits that people make to its body are kept, and nothing is written if nothing has changed.`,
		Example: `  relnotes publish
  relnotes publish --to v1.1.0 --draft=false
  relnotes publish --tag v2.0.0 --dry-run`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if c.strict {
				o.Fails = failsStrict
			}
			result, err := c.app.Publish(cmd.Context(), o)
			return c.finish(cmd.Context(), result, err)
		},
	}
	c.takeArguments(cmd, &o.Source)
	flags := cmd.Flags()
	c.addDocumentFlags(flags, &o.DocumentOptions, "github-release")
	flags.StringVar(&o.Tag, "tag", "", "the release's `tag` (default: TO if it is a tag, else --version, else the suggested version)")
	flags.BoolVar(&o.Draft, "draft", true, "keep the release a draft; --draft=false publishes it")
	flags.BoolFunc("latest", "make the release the repository's latest, or with =false do not "+
		"(default: only the main product's highest final version)", setOptional(&o.Latest))
	flags.BoolFunc("prerelease", "mark the release as a pre-release, or with =false do not (default: as its tag says)",
		setOptional(&o.Prerelease))
	flags.BoolVar(&o.Upload, "upload", false, "put the --artifacts on the release, before publishing it")
	flags.BoolVar(&o.Force, "force", false, "replace a body that relnotes did not write, and discard edits and earlier parts between its markers")
	flags.BoolVar(&o.DryRun, "dry-run", false, "change nothing; print the diff")
	flags.StringVar(&o.FullNotesURL, "full-notes-url", "", "the `URL` to send readers to if the notes are too long for a release")
	return cmd
}

func failsStrict(account notes.Account) bool {
	return len(app.WithoutNote(account))+len(account.Warnings) > 0
}

// setOptional reads a flag for which false differs from not being given.
func setOptional(target **bool) func(string) error {
	return func(text string) error {
		value, err := strconv.ParseBool(text)
		*target = &value
		return err
	}
}
