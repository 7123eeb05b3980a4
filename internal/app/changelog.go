package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/output/changelog"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// ChangelogOptions describe one update of a CHANGELOG file.
type ChangelogOptions struct {
	DocumentOptions
	// File may have {line} in it, for the release's X.Y.
	File string
	// FitTemplate lets a file that follows Keep a Changelog have that template in place of the default.
	FitTemplate bool
	// Contents says whether a file without a contents list gets one. If it is nil, only a new file does.
	Contents *bool
	Force    bool
	// DryRun gives the diff in place of the file.
	DryRun bool
}

// Changelog adds or replaces a release's section.
func (a *App) Changelog(ctx context.Context, o ChangelogOptions) (Result, error) {
	if err := a.checkChangelog(ctx, o); err != nil {
		return Result{}, err
	}
	d, err := a.draft(ctx, o.DocumentOptions, a.Release)
	if err != nil {
		return Result{}, err
	}
	return a.writeChangelog(ctx, o, d.release, []draft{d})
}

// writeChangelog adds its warnings to the account of the release.
func (a *App) writeChangelog(ctx context.Context, o ChangelogOptions, release *notes.Release, drafts []draft) (Result, error) {
	files, err := o.byFile(drafts)
	if err != nil {
		return Result{}, err
	}
	result := Result{Release: release, Files: &atomicfile.Batch{}}
	for _, file := range files {
		if err := a.writeChangelogFile(ctx, o, file, &result); err != nil {
			result.Files.Discard()
			return Result{}, err
		}
	}
	return result.stage(ctx, o.Report)
}

func (a *App) writeChangelogFile(ctx context.Context, o ChangelogOptions, file changelogFile, result *Result) error {
	isNamedByLine := o.File != file.path
	o.File = file.path
	if isNamedByLine {
		if err := a.checkChangelog(ctx, o); err != nil {
			return err
		}
	}
	change := func(raw []byte) ([]byte, error) { return a.updateChangelog(ctx, o, raw, file.drafts, result) }
	// The file is read after the slow part, so that other runs wait only a moment.
	if o.DryRun {
		raw, err := textfile.ReadIfThere(o.File, textfile.DocumentLimit)
		if err == nil {
			_, err = change(raw)
		}
		return err
	}
	if err := os.MkdirAll(filepath.Dir(o.File), 0o777); err != nil {
		return failure.Input("cannot write %s: %w", o.File, err)
	}
	result.Path = o.File
	return result.Files.Rewrite(ctx, o.File, textfile.DocumentLimit, change)
}

// folder is the name of the one that holds the file.
func (o ChangelogOptions) folder() string {
	full, _ := filepath.Abs(o.File) // with no working folder, the name says nothing
	return filepath.Base(filepath.Dir(full))
}

const keepAChangelog = "keep-a-changelog"

// fitting returns the template for a file that follows Keep a Changelog.
func (o ChangelogOptions) fitting(chosen *templates.Template) (*templates.Template, error) {
	if o.FitTemplate {
		return templates.Builtin(keepAChangelog)
	}
	return chosen.Over(keepAChangelog)
}

// section renders the release for a file, which may follow Keep a Changelog.
func (o ChangelogOptions) section(ctx context.Context, d draft, follows bool) (changelog.Section, error) {
	name := d.template.Layout()
	text, err := d.template.Render(ctx, d.release, d.options)
	to := d.release.To
	_, namedAsVersion := versions.Parse(o.Version)
	section := changelog.Section{
		Text:       string(text),
		Run:        o.handEditRun(d),
		OwnHeading: name != "changelog" && (name != keepAChangelog || !follows),
		Repository: d.release.Repository,
		Date:       to.Date.UTC(),
		From:       d.release.From.Ref,
		Untagged:   !to.IsTag && !namedAsVersion,
		Unreleased: name == keepAChangelog && !to.IsTag && o.Version == "",
	}
	switch {
	case to.IsTag:
		section.Tag = to.Ref
	case !strings.HasPrefix(to.SHA, to.Ref):
		section.Branch = to.Ref
	}
	if commits := d.snap.Range.Commits; len(commits) > 0 {
		section.FirstCommit = commits[0].SHA
	}
	return section, err
}

func (a *App) updateChangelog(ctx context.Context, o ChangelogOptions, raw []byte, drafts []draft, result *Result) ([]byte, error) {
	old, encoding, err := textfile.Decode(o.File, raw)
	if err != nil {
		return nil, err
	}
	file := changelog.Read(old)
	follows := file.FollowsKeepAChangelog()
	var fitting *templates.Template
	if follows && len(drafts) > 0 { // a run's drafts share one template
		if fitting, err = o.fitting(drafts[0].template); err != nil {
			return nil, err
		}
	}
	sections := make([]changelog.Section, len(drafts))
	for i, d := range drafts {
		if len(drafts) > 1 {
			a.Listener.Progress("writing releases", i, len(drafts))
		}
		d.template = cmp.Or(fitting, d.template)
		if sections[i], err = o.section(ctx, d, follows); err != nil {
			return nil, err
		}
		result.Markdown = sections[i].Text
	}
	opts := changelog.Options{Contents: strings.TrimSpace(old) == "", Discard: o.Force, Folder: o.folder()}
	if o.Contents != nil {
		opts.Contents = *o.Contents
	}
	outcome, err := file.Update(sections, opts)
	if err != nil {
		return nil, failure.Input("%s: %w", o.File, err)
	}
	updated := outcome.Text
	if outcome.Discarded.Lines > 0 {
		a.infof("%s: --force discards %s", o.File, describeDiscarded(outcome.Discarded))
	}
	for _, notice := range outcome.Notices {
		a.infof("%s: %s", o.File, notice)
	}
	for _, w := range outcome.Warnings {
		w.File = o.File
		result.Release.Warn(w)
	}
	if !utf8.ValidString(old) {
		result.Release.Warn(notes.Warning{Code: warning.Encoding, File: o.File, Message: "it has bytes that are not UTF-8; they are kept, but the new text is UTF-8"})
	}
	if len(updated) > 500_000 {
		a.infof("%s is over 500 KB, which GitHub may not render; consider a file for each minor version", o.File)
	}
	result.Changed = result.Changed || updated != old
	if updated == old {
		a.infof("%s is up to date", o.File)
	}
	if o.DryRun {
		result.Print = append(result.Print, diff(o.File, old, updated)...)
	}
	return encoding.Encode(updated), nil
}

func describeDiscarded(d changelog.Discarded) string {
	text := fmt.Sprintf("%d %s", d.Lines, english.PluralWord(d.Lines, "line", ""))
	separator := ", headed"
	for _, heading := range d.Headings {
		text += fmt.Sprintf("%s %.60q", separator, heading)
		separator = ","
	}
	return text
}

func (a *App) checkChangelog(ctx context.Context, o ChangelogOptions) error {
	if IsStdout(o.File) || (strings.Contains(o.File, "..") && !strings.ContainsAny(o.File, `/\`)) {
		return failure.WithHint(failure.Input("%q is not the name of a CHANGELOG file", o.File),
			"the file comes first: relnotes changelog CHANGELOG.md FROM..TO")
	}
	if info, err := os.Stat(o.File); err == nil && !info.Mode().IsRegular() && o.File != os.DevNull {
		return failure.Input("%s is not a regular file, so it cannot be a CHANGELOG", o.File)
	}
	text, err := readChangelog(o.File)
	if markup := changelog.OtherMarkup(filepath.Ext(o.File), text); markup != "" {
		return failure.WithHint(failure.Input("%s is taken for %s, and relnotes writes only markdown", o.File, markup),
			"relnotes generate with a --template of your own can write any markup")
	}
	if err != nil {
		return err
	}
	_, err = os.Stat(filepath.Dir(o.File))
	isWrittenLater := errors.Is(err, fs.ErrNotExist) || strings.Contains(o.File, linePlaceholder)
	file := File{Path: o.File, Role: "the CHANGELOG", IsOnlyRead: o.DryRun || isWrittenLater}
	return a.checkDocumentOutputs(ctx, o.DocumentOptions, file)
}
