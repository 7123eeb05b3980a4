package app

import (
	"context"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// SiteOptions describe a static site of many releases.
type SiteOptions struct {
	ReleaseOptions
	Selection
	Dir, Report string
	// BaseURL is where the site will be served. It may be empty.
	BaseURL string
}

// Site writes the files that have changed, and removes the pages of tags that are gone. It touches only its own files.
func (a *App) Site(ctx context.Context, o SiteOptions) (Result, error) {
	if err := a.checkSite(ctx, o); err != nil {
		return Result{}, err
	}
	defer a.Listener.EndProgress()
	j, err := a.newHistoryJob(ctx, o.ReleaseOptions, false)
	if err != nil {
		return Result{}, err
	}
	catalogue, err := j.catalogue(ctx, o.Selection)
	if err != nil {
		return Result{}, err
	}
	folder := siteFolder{dir: o.Dir, repository: j.refs.Repository.Name}
	var releases []*notes.Release
	for _, release := range catalogue.Releases { // nothing is written if one of the pages is someone else's
		releases = append(releases, release.Release)
		if err := folder.checkReplaceable(templates.PageOf(release.To.Ref)); err != nil {
			return Result{}, err
		}
	}
	result := Result{Release: combined(releases), Releases: new(len(releases)), Files: &atomicfile.Batch{}, Path: o.Dir}
	rendered := 0
	err = templates.Site(ctx, catalogue, o.BaseURL, func(name string, content []byte) error {
		a.Listener.Progress("making pages", rendered, len(releases))
		rendered++
		changed, err := folder.write(ctx, name, content)
		result.Changed = result.Changed || changed
		return err
	})
	if err != nil {
		return Result{}, err
	}
	removed, err := folder.removePagesOfGoneTags(refs.Tags(j.refs))
	for _, page := range removed {
		a.infof("removed %s, since its tag is gone", page)
		result.Changed = true
	}
	if err != nil {
		return Result{}, err
	}
	return result.stage(ctx, o.Report)
}

func (a *App) checkSite(ctx context.Context, o SiteOptions) error {
	if info, err := os.Stat(o.Dir); IsStdout(o.Dir) || (err == nil && !info.IsDir()) {
		return failure.Input("%q is not a folder", o.Dir)
	}
	if o.BaseURL != "" && !isFolderURL(o.BaseURL) {
		return failure.Input("--base-url %q is not a URL such as https://example.com/releases", o.BaseURL)
	}
	if err := (siteFolder{dir: o.Dir}).checkReplaceable("index.html", "feed.xml", "catalogue.js"); err != nil {
		return err
	}
	return a.checkDocumentOutputs(ctx, DocumentOptions{ReleaseOptions: o.ReleaseOptions, Report: o.Report})
}

// isFolderURL is true of a web address that a file's name can be added to.
func isFolderURL(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.User != nil {
		return false
	}
	return (u.Scheme == "https" || u.Scheme == "http") && !strings.ContainsAny(address, "?# ")
}

func (j *historyJob) catalogue(ctx context.Context, o Selection) (*notes.Catalogue, error) {
	tags, err := j.selected(o)
	if err != nil {
		return nil, err
	}
	h, ranges, err := j.readReleases(ctx, tags)
	if err != nil {
		return nil, err
	}
	catalogue := h.Catalogue(ranges)
	for _, line := range j.lines {
		for _, release := range line.Releases {
			if at := slices.Index(tags, release.End); at >= 0 {
				catalogue.Releases[at].Line = line.Name
				catalogue.Releases[at].IsPrerelease = release.IsPrerelease
			}
		}
	}
	return catalogue, nil
}
