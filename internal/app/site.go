package app

import (
	"context"
	"net/url"
	"os"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/lines"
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
	catalogue, releases, err := a.catalogue(ctx, o)
	if err != nil {
		return Result{}, err
	}
	folder := siteFolder{dir: o.Dir, repository: catalogue.refs.Repository.Name}
	for _, release := range releases { // nothing is written if one of the pages is someone else's
		if err := folder.checkReplaceable(templates.PageOf(release.To.Ref)); err != nil {
			return Result{}, err
		}
	}
	result := Result{Release: combined(releases), Releases: new(len(releases)), Files: &atomicfile.Batch{}, Path: o.Dir}
	rendered := 0
	err = templates.Site(ctx, catalogue.Catalogue, o.BaseURL, func(name string, content []byte) error {
		a.Listener.Progress("making pages", rendered, len(releases))
		rendered++
		changed, err := folder.write(ctx, name, content)
		result.Changed = result.Changed || changed
		return err
	})
	if err != nil {
		return Result{}, err
	}
	removed, err := folder.removePagesOfGoneTags(catalogue.refs.Tags)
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

// A siteCatalogue is what a site shows, with all of the repository's refs, which tell the tags that are gone.
type siteCatalogue struct {
	*lines.Catalogue
	refs refs.Refs
}

func (a *App) catalogue(ctx context.Context, o SiteOptions) (*siteCatalogue, []*notes.Release, error) {
	s, err := a.newSurvey(ctx, o.ReleaseOptions)
	if err != nil {
		return nil, nil, err
	}
	tags, err := s.selected(o.Selection)
	if err != nil {
		return nil, nil, err
	}
	past, err := s.pastOf(ctx, tags, o.PreReleases)
	if err != nil {
		return nil, nil, err
	}
	_, releases, err := s.releases(ctx, past, tags)
	if err != nil {
		return nil, nil, err
	}
	var earlier []*notes.Release
	if o.Since != "" { // the releases before it can still tell two of the site's apart
		if earlier, err = s.parts(ctx, past, past.Parts, nil); err != nil {
			return nil, nil, err
		}
	}
	model := lines.New(past.Pool, s.Refs(), append(earlier, releases...)...)
	return &siteCatalogue{model.Catalogue(releases, s.lines), s.Refs()}, releases, nil
}
