package cli

import (
	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/failure"
)

func (c *cli) changelogCommand() *cobra.Command {
	var o app.ChangelogOptions
	var check, contents, all bool
	var fallback string
	var selection app.Selection
	cmd := &cobra.Command{
		Use:   "changelog [FILE] [FROM..TO]",
		Short: "Add or replace a release's section in a CHANGELOG file",
		Long: `Add the release to FILE in the order and style of those that are there, or replace its section.
The contents list and the link of [Unreleased] are kept current. All other bytes stay as they are, and so does
what you have deleted, reworded, moved or added in the section. In FILE, {line} stands for the release's X.Y.
Without FILE, the configuration's changelog.file is updated.
With --all, add every final release that the file lacks, on every line, and leave the others as they are.`,
		Example: `  relnotes changelog CHANGELOG.md --demo --dry-run
  relnotes changelog HISTORY.md --demo --all
  relnotes changelog CHANGELOG.md v1.0.0..v1.1.0 --maps maps --artifacts dist
  relnotes changelog CHANGELOG.md v1.0.0..v1.1.0 --maps maps --artifacts dist --check`,
		RunE: func(cmd *cobra.Command, args []string) error {
			var err error
			if namesFile(args) {
				o.File = args[0]
			} else if o.File, err = c.app.ChangelogFile(fallback); err != nil {
				return err
			}
			o.DryRun = o.DryRun || check
			configured := c.app.Config.Changelog
			o.FitTemplate = c.origin(cmd.Flag("template")) == fromFile && configured.Template == ""
			if c.origin(cmd.Flag("toc")) > fromFile || configured.TOC != nil {
				o.Contents = &contents
			}
			var result app.Result
			switch {
			case all:
				result, err = c.app.WholeChangelog(cmd.Context(), o, selection)
			case selection != app.Selection{}:
				err = failure.Input("--since and --pre-releases need --all")
			default:
				result, err = c.app.Changelog(cmd.Context(), o)
			}
			err = c.finish(cmd.Context(), result, err)
			if err == nil && check && result.Changed {
				return failure.WithHint(problemsError(o.File+" is out of date"), "run the same command without --check")
			}
			return err
		},
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if namesFile(args) {
			c.takeArguments(cmd, &o.Source, "FILE")
		} else {
			c.takeArguments(cmd, &o.Source)
		}
		return cmd.Args(cmd, args)
	}
	flags := cmd.Flags()
	c.addDocumentFlags(flags, &o.DocumentOptions, "changelog")
	flags.BoolVar(&all, "all", false, "add every release that the file lacks; with --force, write the others again too")
	flags.StringVar(&fallback, "fallback-file", "", "the `file` to update if there is neither FILE nor changelog.file")
	addSelectionFlags(flags, &selection)
	flags.BoolVar(&contents, "toc", false, "add a contents list if the file has none (default: only to a new file)")
	flags.BoolVar(&o.Force, "force", false,
		"discard edits by hand, and replace a section that relnotes did not write for this repository")
	flags.BoolVar(&check, "check", false, "change nothing; print a diff and exit 1 if the file is out of date")
	flags.BoolVar(&o.DryRun, "dry-run", false, "change nothing; print the diff")
	return cmd
}

// namesFile is false if the arguments are at most a range.
func namesFile(args []string) bool { return len(args) > 1 || (len(args) == 1 && !isRange(args[0])) }
