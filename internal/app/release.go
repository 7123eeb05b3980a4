package app

import (
	"context"
	"errors"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/internal/input/deps"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// ReleaseOptions say how a release is built from its snapshot.
type ReleaseOptions struct {
	Source
	Maps []string

	// endsSession frees what the session holds before the release is built, for a job that needs no more of GitHub.
	endsSession bool
}

// NoteOptions loads the maps, so that their faults show before any request is made.
func (a *App) NoteOptions(o ReleaseOptions) (notes.Options, error) {
	opts := notes.Options{
		Name: o.Version, TagPrefix: o.TagPrefix, TagPattern: o.TagPattern, Rules: a.Config.Rules(), Filters: o.Filters,
		NewContributors: o.NewContributors, Upstreams: a.upstreamReleases, Details: o.details(), ModuleRepos: a.moduleRepos(),
		NoIndirect: o.NoIndirect || slices.ContainsFunc(o.Manifests, deps.IsGoMod),
	}
	opts.Filters.ExcludeLabels = slices.Concat(o.Filters.ExcludeLabels, a.Config.Excluded.Labels)
	opts.Filters.ExcludeAuthors = slices.Concat(o.Filters.ExcludeAuthors, a.Config.Excluded.Authors)
	if o.Demo { // it has no files for a project's lasting filters to work on
		opts.Filters.Paths = nil
	}
	faults := []error{o.Filters.Check()}
	if o.Demo {
		faults = append(faults, opts.Maps.Load(demo.Maps, "demo"))
	}
	for _, dir := range o.Maps {
		if dir != "" { // --maps= clears the configured ones
			faults = append(faults, a.blameMaps(dir, opts.Maps.Load(a.Files.Folder(dir), dir)))
		}
	}
	opts.Maps = opts.Maps.For(a.project.repository)
	if !slices.Contains(a.Config.IgnoreWarnings, warning.Map) {
		for _, sentence := range opts.Maps.Warnings() {
			a.warnOfProject(sentence)
		}
	}
	return opts, errors.Join(faults...)
}

func (a *App) moduleRepos() deps.ModuleRepos {
	var repos deps.ModuleRepos
	for _, repo := range a.Config.ModuleRepos {
		repos = append(repos, deps.ModuleRepo(repo))
	}
	return repos
}

// Release builds the release of a range.
func (a *App) Release(ctx context.Context, o ReleaseOptions) (*snapshot.Snapshot, *notes.Release, error) {
	snap, decided, err := a.decide(ctx, o)
	if err != nil {
		return nil, nil, err
	}
	return snap, decided.Release, nil
}

func (a *App) decide(ctx context.Context, o ReleaseOptions) (*snapshot.Snapshot, *notes.Range, error) {
	opts, err := a.NoteOptions(o)
	if err != nil {
		return nil, nil, err
	}
	snap, err := a.Snapshot(ctx, o.withMaps(opts.Maps))
	if err != nil {
		return nil, nil, err
	}
	if o.endsSession {
		a.Close()
	}
	decided, err := notes.Decide(snap, opts)
	if err != nil {
		return nil, nil, err
	}
	release := decided.Release
	if o.Version == "" && release.NextVersion != "" && len(snap.Range.Commits) > 0 {
		a.infof("the notes suggest the version %s; --version names another", release.NextVersion)
	}
	if len(release.Notes) == 0 && a.Config.Preset == "" {
		a.suggestPreset(snap, opts)
	}
	for _, unused := range decided.UnusedMaps() {
		a.Listener.Debug("warning: " + unused)
	}
	return snap, decided, nil
}
