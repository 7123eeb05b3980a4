package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/output/changelog"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// ChangelogOptions describe one update of a CHANGELOG file.
type ChangelogOptions struct {
	DocumentOptions
	File   string
	Update changelog.Options
	// DryRun gives the diff in place of the file.
	DryRun bool
}

// Changelog adds or replaces a release's section.
func (a *App) Changelog(ctx context.Context, o ChangelogOptions) (Result, error) {
	if err := o.check(); err != nil {
		return Result{}, err
	}
	d, err := a.draft(ctx, o.DocumentOptions)
	if err != nil {
		return Result{}, err
	}
	text, err := d.template.Render(ctx, d.release, d.options)
	if err != nil {
		return Result{}, err
	}
	_, namedAsVersion := versions.Parse(o.Version)
	section := changelog.Section{Text: string(text), Untagged: !d.snap.To.IsTag && !namedAsVersion}
	if commits := d.snap.Range.Commits; len(commits) > 0 {
		section.FirstCommit = commits[0].SHA
	}
	// The file is read after the slow part, so that an edit made meanwhile is not overwritten.
	old, encoding, err := readChangelog(o.File)
	if err != nil {
		return Result{}, err
	}
	updated, handEdit, err := changelog.Update(old, section, o.Update)
	if err != nil {
		return Result{}, failure.Input("%s: %w", o.File, err)
	}
	if handEdit != "" {
		d.release.Warn(notes.Warning{Code: warning.HandEdit, File: o.File, Message: handEdit})
	}
	if !utf8.ValidString(old) {
		d.release.Warn(notes.Warning{Code: warning.Encoding, File: o.File, Message: "it has bytes that are not UTF-8; they are kept, but the new text is UTF-8"})
	}
	if len(updated) > 500_000 {
		a.infof("%s is over 500 KB, which GitHub may not render; consider a file for each minor version", o.File)
	}
	result := Result{Release: d.release, Changed: updated != old, Markdown: section.Text}
	if !result.Changed {
		a.infof("%s is up to date", o.File)
	}
	if o.DryRun {
		return result.stage(diff(o.File, old, updated), o.Report)
	}
	result.Path = o.File
	return result.stage(encoding.Encode(updated), o.Report)
}

func (o ChangelogOptions) check() error {
	if IsStdout(o.File) || (strings.Contains(o.File, "..") && !strings.ContainsAny(o.File, `/\`)) {
		return failure.WithHint(failure.Input("%q is not the name of a CHANGELOG file", o.File),
			"the file comes first: relnotes changelog CHANGELOG.md FROM..TO")
	}
	if _, _, err := readChangelog(o.File); err != nil {
		return err
	}
	if o.DryRun {
		return checkOutputs(o.File, o.Report)
	}
	return checkOutputs(o.SnapshotFile, o.Report, o.File)
}

func readChangelog(file string) (string, textfile.Encoding, error) {
	raw, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", textfile.Encoding{}, textfile.Unreadable(file, err)
	}
	return textfile.Decode(file, raw)
}
