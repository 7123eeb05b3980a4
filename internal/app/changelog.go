package app

import (
	"context"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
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
	if err := a.checkChangelog(ctx, o); err != nil {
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
	result := Result{Release: d.release, Files: &atomicfile.Batch{}, Markdown: section.Text}
	change := func(raw []byte) ([]byte, error) { return a.updateChangelog(o, raw, section, &result) }
	// The file is read after the slow part, so that other runs wait only a moment.
	if o.DryRun {
		err = preview(o.File, change)
	} else {
		result.Path = o.File
		err = result.Files.Rewrite(ctx, o.File, textfile.DocumentLimit, change)
	}
	if err != nil {
		result.Files.Discard()
		return Result{}, err
	}
	return result.stage(ctx, o.Report)
}

// preview runs a change on a file, and writes nothing.
func preview(file string, change atomicfile.Change) error {
	raw, err := textfile.ReadIfThere(file, textfile.DocumentLimit)
	if err == nil {
		_, err = change(raw)
	}
	return err
}

func (a *App) updateChangelog(o ChangelogOptions, raw []byte, section changelog.Section, result *Result) ([]byte, error) {
	old, encoding, err := textfile.Decode(o.File, raw)
	if err != nil {
		return nil, err
	}
	updated, handEdit, err := changelog.Update(old, section, o.Update)
	if err != nil {
		return nil, failure.Input("%s: %w", o.File, err)
	}
	if handEdit != "" {
		result.Release.Warn(notes.Warning{Code: warning.HandEdit, File: o.File, Message: handEdit})
	}
	if !utf8.ValidString(old) {
		result.Release.Warn(notes.Warning{Code: warning.Encoding, File: o.File, Message: "it has bytes that are not UTF-8; they are kept, but the new text is UTF-8"})
	}
	if len(updated) > 500_000 {
		a.infof("%s is over 500 KB, which GitHub may not render; consider a file for each minor version", o.File)
	}
	result.Changed = updated != old
	if !result.Changed {
		a.infof("%s is up to date", o.File)
	}
	if o.DryRun {
		result.Print = diff(o.File, old, updated)
	}
	return encoding.Encode(updated), nil
}

func (a *App) checkChangelog(ctx context.Context, o ChangelogOptions) error {
	if IsStdout(o.File) || (strings.Contains(o.File, "..") && !strings.ContainsAny(o.File, `/\`)) {
		return failure.WithHint(failure.Input("%q is not the name of a CHANGELOG file", o.File),
			"the file comes first: relnotes changelog CHANGELOG.md FROM..TO")
	}
	if info, err := os.Stat(o.File); err == nil && !info.Mode().IsRegular() && o.File != os.DevNull {
		return failure.Input("%s is not a regular file, so it cannot be a CHANGELOG", o.File)
	}
	err := preview(o.File, func(raw []byte) ([]byte, error) {
		_, _, err := textfile.Decode(o.File, raw)
		return raw, err
	})
	if err != nil {
		return err
	}
	return a.checkDocumentOutputs(ctx, o.DocumentOptions, File{Path: o.File, Role: "the CHANGELOG", IsOnlyRead: o.DryRun})
}
