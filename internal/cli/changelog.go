package cli

import (
	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/failure"
)

func (c *cli) changelogCommand() *cobra.Command {
	var o app.ChangelogOptions
	var check bool
	cmd := &cobra.Command{
		Use:   "changelog FILE [FROM..TO]",
		Short: "Add or replace a release's section in a CHANGELOG file",
		Long: `Add the release to FILE in version order, or replace its section, and rebuild the contents list.
All other bytes stay as they are, and so does what you write between a section's relnotes:keep lines.`,
		Example: `  relnotes changelog CHANGELOG.md --demo --dry-run
  relnotes changelog CHANGELOG.md v1.0.0..v1.1.0 --maps maps --artifacts dist
  relnotes changelog CHANGELOG.md v1.0.0..v1.1.0 --maps maps --artifacts dist --check`,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.File = args[0]
			o.DryRun = o.DryRun || check
			result, err := c.app.Changelog(cmd.Context(), o)
			err = c.finish(cmd.Context(), result, err)
			if err == nil && check && result.Changed {
				return failure.WithHint(problemsError(o.File+" is out of date"), "run the same command without --check")
			}
			return err
		},
	}
	c.takeArguments(cmd, &o.Source, "FILE")
	flags := cmd.Flags()
	c.addDocumentFlags(flags, &o.DocumentOptions, "changelog")
	flags.BoolVar(&o.Update.Contents, "toc", true, "add a contents list if the file has none")
	flags.BoolVar(&o.Update.Discard, "force", false, "discard hand edits to the generated text, instead of moving them to the kept place")
	flags.BoolVar(&check, "check", false, "change nothing; print a diff and exit 1 if the file is out of date")
	flags.BoolVar(&o.DryRun, "dry-run", false, "change nothing; print the diff")
	return cmd
}
