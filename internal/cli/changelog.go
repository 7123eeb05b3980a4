package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/output/changelog"
	"github.com/relnotes/relnotes/notes"
)

type changelogOptions struct {
	release       releaseFlags
	document      documentFlags
	account       accountFlags
	update        changelog.Options
	check, dryRun bool
}

func (a *app) changelogCommand() *cobra.Command {
	var o changelogOptions
	cmd := &cobra.Command{
		Use:   "changelog FILE [FROM..TO]",
		Short: "Add or replace a release's section in a CHANGELOG file",
		Long: `Add the release to FILE in version order, or replace its section, and rebuild the contents list.
All other bytes stay as they are, and so does what you write between a section's relnotes:keep lines.`,
		Example: `  relnotes changelog CHANGELOG.md --demo --dry-run
  relnotes changelog CHANGELOG.md v1.0.0..v1.1.0 --maps maps --artifacts dist
  relnotes changelog CHANGELOG.md v1.0.0..v1.1.0 --maps maps --artifacts dist --check`,
		Args: arguments(true, "FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.changelog(cmd.Context(), &o, args[0], args[1:])
		},
	}
	flags := cmd.Flags()
	o.release.register(flags)
	o.document.register(flags, "changelog")
	o.account.register(flags)
	flags.BoolVar(&o.update.Contents, "toc", true, "add a contents list if the file has none")
	flags.BoolVar(&o.update.Discard, "force", false, "discard hand edits to the generated text, instead of moving them to the kept place")
	flags.BoolVar(&o.check, "check", false, "change nothing; print a diff and exit 1 if the file is out of date")
	flags.BoolVar(&o.dryRun, "dry-run", false, "change nothing; print the diff")
	return cmd
}

func (a *app) changelog(ctx context.Context, o *changelogOptions, file string, rangeArgs []string) error {
	if err := checkChangelogFile(o, file); err != nil {
		return err
	}
	section, release, err := a.changelogSection(ctx, o, rangeArgs)
	if err != nil {
		return err
	}
	// The file is read after the slow part, so that an edit made meanwhile is not overwritten.
	old, encoding, err := readChangelog(file)
	if err != nil {
		return err
	}
	updated, warning, err := changelog.Update(old, section, o.update)
	if err != nil {
		return failure.Input("%s: %w", file, err)
	}
	if warning != "" {
		release.Account.Warnings = append(release.Account.Warnings, file+": "+warning)
	}
	if !utf8.ValidString(old) {
		release.Account.Warnings = append(release.Account.Warnings, file+" has bytes that are not UTF-8; they are kept, but the new text is UTF-8")
	}
	res, content := result{path: file, changed: updated != old, markdown: section.Text}, encoding.Encode(updated)
	if o.check || o.dryRun {
		res.path, content = "", diff(file, old, updated)
	}
	if len(updated) > 500_000 {
		a.console.Infof("%s is over 500 KB, which GitHub may not render; consider a file for each minor version", file)
	}
	if !res.changed {
		a.console.Infof("%s is up to date", file)
	}
	err = a.finish(ctx, &o.account, release, res, content)
	if err == nil && o.check && updated != old {
		return failure.WithHint(problemsError(file+" is out of date"), "run the same command without --check")
	}
	return err
}

func checkChangelogFile(o *changelogOptions, file string) error {
	if usage.IsStdout(file) || (strings.Contains(file, "..") && !strings.ContainsAny(file, `/\`)) {
		return failure.WithHint(failure.Input("%q is not the name of a CHANGELOG file", file), "the file comes first: relnotes changelog CHANGELOG.md FROM..TO")
	}
	if _, _, err := readChangelog(file); err != nil {
		return err
	}
	if o.check || o.dryRun {
		return o.account.check(file)
	}
	return o.account.check(o.release.snapshot, file)
}

func (a *app) changelogSection(ctx context.Context, o *changelogOptions, rangeArgs []string) (changelog.Section, *notes.Release, error) {
	d, err := a.draft(ctx, &o.release, &o.document, rangeArgs)
	if err != nil {
		return changelog.Section{}, nil, err
	}
	text, err := d.template.Render(ctx, d.release, d.options)
	_, namedAsVersion := versions.Parse(o.release.version)
	section := changelog.Section{Text: string(text), Untagged: !d.snap.To.IsTag && !namedAsVersion}
	if commits := d.snap.Range.Commits; len(commits) > 0 {
		section.FirstCommit = commits[0].SHA
	}
	return section, d.release, err
}

func readChangelog(file string) (string, textfile.Encoding, error) {
	raw, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", textfile.Encoding{}, textfile.Unreadable(file, err)
	}
	return textfile.Decode(file, raw)
}

func diff(name, old, updated string) []byte {
	return []byte(udiff.Unified("a/"+name, "b/"+name, old, updated))
}
