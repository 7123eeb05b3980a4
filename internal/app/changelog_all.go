package app

import (
	"context"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/output/changelog"
	"github.com/relnotes/relnotes/notes"
)

// WholeChangelog writes each of the selected releases that has no finished section. With Force, it replaces the others too.
func (a *App) WholeChangelog(ctx context.Context, o ChangelogOptions, selection Selection) (Result, error) {
	if o.NamesRange() || o.Version != "" {
		return Result{}, failure.WithHint(failure.Input("--all takes no range and no --version"), "--since TAG starts at a release")
	}
	if err := a.checkChangelog(ctx, o); err != nil {
		return Result{}, err
	}
	l, err := a.readSharedLayout(o.DocumentOptions)
	if err != nil {
		return Result{}, err
	}
	defer a.Listener.EndProgress()
	j, err := a.newHistoryJob(ctx, l.releaseOptions(), false)
	if err != nil {
		return Result{}, err
	}
	tags, err := j.selected(selection)
	if err == nil {
		err = checkDistinct(tags)
	}
	if err == nil && !o.Force {
		tags, err = j.lacking(o, tags)
	}
	if err != nil {
		return Result{}, err
	}
	drafts, err := j.drafts(ctx, l, tags)
	if err != nil {
		return Result{}, err
	}
	var releases []*notes.Release
	for _, d := range drafts {
		releases = append(releases, d.release)
	}
	result, err := a.writeChangelog(ctx, o, combined(releases), drafts)
	result.Releases = new(len(releases))
	return result, err
}

func checkDistinct(tags []snapshot.End) error {
	seen := map[string]string{}
	for _, tag := range tags {
		if other := seen[strings.ToLower(tag.Ref)]; other != "" {
			return failure.WithHint(failure.Input("the tags %s and %s would share one section", other, tag.Ref), "leave one out with --tag-pattern")
		}
		seen[strings.ToLower(tag.Ref)] = tag.Ref
	}
	return nil
}

// readSharedLayout leaves out what belongs to one release.
func (a *App) readSharedLayout(o DocumentOptions) (layout, error) {
	if o.Artifacts != "" || len(o.Sections) > 0 {
		a.Listener.Warn("downloads and hand-written sections belong to one release, so they are left out")
	}
	o.Artifacts, o.Sections = "", nil
	return a.readLayout(o)
}

func (j *historyJob) lacking(o ChangelogOptions, tags []snapshot.End) ([]snapshot.End, error) {
	repository := notes.Repository{Name: j.refs.Repository.Name, URL: j.refs.Repository.URL}
	files := map[string]*changelog.Document{}
	var lacking []snapshot.End
	for _, tag := range tags {
		own := o
		var err error
		if own.File, err = o.fileFor(tag.Ref); err != nil {
			return nil, err
		}
		if files[own.File] == nil {
			text, err := readChangelog(own.File)
			if err != nil {
				return nil, err
			}
			files[own.File] = changelog.Read(text)
		}
		if !files[own.File].Has(tag.Ref, repository, own.folder()) {
			lacking = append(lacking, tag)
		}
	}
	return lacking, nil
}

func readChangelog(file string) (string, error) {
	raw, err := textfile.ReadIfThere(file, textfile.DocumentLimit)
	if err != nil {
		return "", err
	}
	text, _, err := textfile.Decode(file, raw)
	return text, err
}

func (j *historyJob) drafts(ctx context.Context, l layout, tags []snapshot.End) ([]draft, error) {
	if len(tags) == 0 {
		return nil, nil
	}
	h, ranges, err := j.readReleases(ctx, tags)
	if err != nil {
		return nil, err
	}
	drafts := make([]draft, len(ranges))
	for i, snap := range ranges {
		release := h.Range(snap).Release
		drafts[i] = draft{snap: snap, release: release, template: l.template}
		if drafts[i].options, err = j.complete(ctx, l, release); err != nil {
			return nil, err
		}
	}
	return drafts, nil
}
