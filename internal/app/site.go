package app

import (
	"bytes"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/textfile"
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

// Site writes the files that have changed. It removes none, and replaces none that it did not write.
func (a *App) Site(ctx context.Context, o SiteOptions) (Result, error) {
	if err := a.checkSite(ctx, o); err != nil {
		return Result{}, err
	}
	defer a.Listener.EndProgress()
	catalogue, releases, err := a.catalogue(ctx, o)
	if err != nil {
		return Result{}, err
	}
	result := Result{Release: combined(releases), Releases: new(len(releases)), Files: &atomicfile.Batch{}, Path: o.Dir}
	type page struct {
		path    string
		content []byte
	}
	var changed []page // none is written until all are known to be ours
	rendered := 0
	err = templates.Site(ctx, catalogue, o.BaseURL, func(name string, content []byte) error {
		a.Listener.Progress("making pages", rendered, len(releases))
		rendered++
		path := filepath.Join(o.Dir, filepath.FromSlash(name))
		if holds(path, content) {
			return nil
		}
		changed = append(changed, page{path, content})
		return checkIsOwn(path)
	})
	if err != nil {
		return Result{}, err
	}
	result.Changed = len(changed) > 0
	for _, p := range changed {
		if err := os.MkdirAll(filepath.Dir(p.path), 0o777); err != nil {
			return Result{}, err
		}
		if err := atomicfile.Write(ctx, p.path, 0o666, atomicfile.Bytes(p.content)); err != nil {
			return Result{}, err
		}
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
	for _, name := range []string{"index.html", "feed.xml"} {
		if err := checkIsOwn(filepath.Join(o.Dir, name)); err != nil {
			return err
		}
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

func checkIsOwn(path string) error {
	const head = 1000
	old, err := textfile.ReadIfThere(path, textfile.DocumentLimit)
	if len(old) > 0 && !bytes.Contains(old[:min(len(old), head)], []byte("relnotes site")) {
		return failure.WithHint(failure.Input("%s was not written by relnotes site, so it is not replaced", path),
			"give the site a folder of its own")
	}
	return err
}

func (a *App) catalogue(ctx context.Context, o SiteOptions) (*lines.Catalogue, []*notes.Release, error) {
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
	return model.Catalogue(releases, s.lines), releases, nil
}
