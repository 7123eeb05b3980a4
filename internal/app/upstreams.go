package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/project"
	"github.com/relnotes/relnotes/notes"
)

// An upstreamRange is the upgrade between an upstream's two versions.
type upstreamRange struct {
	*notes.Range
	snap       *snapshot.Snapshot
	onlyUrgent bool
	// includeLabels are ours, if the upstream has its own too.
	includeLabels []string
}

// upstreamsOf lists the configured upstreams, and then those that only a flag names.
func (a *App) upstreamsOf(s Source) ([]config.Upstream, error) {
	isOther := func(name string) bool { return !strings.EqualFold(name, demo.UpstreamName) }
	if s.Demo && slices.ContainsFunc(s.Upstreams, isOther) {
		return nil, failure.Input("the demo's only upstream is %s", demo.UpstreamName)
	}
	if s.Demo || s.skipsUpstreams { // the project's own are not the demo's
		return nil, nil
	}
	var all []config.Upstream
	for _, item := range a.Config.Upstreams {
		if indexOfUpstream(all, item.Repo) >= 0 {
			return nil, failure.Input("the upstream %s is listed twice", item.Repo)
		}
		all = append(all, item)
	}
	for _, name := range s.Upstreams {
		item := config.Upstream{Repo: name}
		if err := item.Check(); err != nil {
			return nil, err
		}
		if indexOfUpstream(all, name) < 0 {
			all = append(all, item)
		}
	}
	return all, nil
}

func indexOfUpstream(items []config.Upstream, repo string) int {
	return slices.IndexFunc(items, func(item config.Upstream) bool { return strings.EqualFold(item.Repo, repo) })
}

func (a *App) upstreamReleases(snap *snapshot.Snapshot) []notes.UpstreamRelease {
	var releases []notes.UpstreamRelease
	for _, upstream := range a.upstreams[snap] {
		releases = append(releases, notes.UpstreamRelease{
			Release: upstream.Release, OnlyUrgent: upstream.onlyUrgent, IncludeLabels: upstream.includeLabels, Commits: upstream.snap.Range.Commits,
		})
	}
	return releases
}

func (a *App) addUpstream(snap *snapshot.Snapshot, moved upstreamRange) {
	if a.upstreams == nil {
		a.upstreams = map[*snapshot.Snapshot][]upstreamRange{}
	}
	a.upstreams[snap] = append(a.upstreams[snap], moved)
	release := moved.Release
	withoutNote := len(WithoutNote(release.Account))
	a.infof("upstream %s %s..%s: pull requests: %d; notes: %d; lost: %d; without a note: %d", release.Repository.Name,
		release.From.Ref, release.To.Ref, len(release.Account.PullRequests), len(release.Notes), len(release.Lost), withoutNote)
	for _, w := range release.Account.Warnings {
		a.infof("in %s, %s", release.Repository.Name, w)
	}
}

// fetchUpstreams reads, side by side, the upstreams that some ranges moved. It then takes from the ranges the files
// that were read only for the versions in them.
func (a *App) fetchUpstreams(ctx context.Context, s Source, items []config.Upstream, ranges ...*snapshot.Snapshot) error {
	if len(items) == 0 || len(ranges) == 0 {
		return nil
	}
	moves := make([][]versionMove, len(items))
	for i, item := range items {
		if ranges[0].Repository.IsNamed(item.Repo) {
			return failure.Input("%s cannot be its own upstream", item.Repo)
		}
		var err error
		if moves[i], err = movesOf(item, ranges, a.moduleRepos()); err != nil {
			return err
		}
	}
	read := make([][]upstreamRange, len(items))
	faults := make([]error, len(items))
	var readers sync.WaitGroup
	for i, item := range items {
		readers.Go(func() {
			if read[i], faults[i] = a.fetchUpstream(ctx, s, item, moves[i]); faults[i] != nil {
				faults[i] = upstreamError(item, faults[i])
			}
		})
	}
	readers.Wait()
	if err := cmp.Or(faults...); err != nil {
		return err
	}
	for at, snap := range ranges {
		snap.Modules = slices.DeleteFunc(snap.Modules, func(m snapshot.Module) bool { return !slices.Contains(s.modulePaths(), m.Path) })
		for i, item := range items {
			snap.Upstreams = append(snap.Upstreams, snapshot.Upstream{Repo: item.Repo, Snapshot: read[i][at].snap})
			if read[i][at].snap != nil {
				a.addUpstream(snap, read[i][at])
			}
		}
	}
	return nil
}

// upstreamError names the upstream that cannot be read, and says what would do.
func upstreamError(item config.Upstream, err error) error {
	named := fmt.Errorf("the upstream %s: %w", item.Repo, err)
	switch {
	case errors.Is(err, fetch.ErrUnknownRef):
		return failure.WithHint(named, "its versions come from file and pattern, else from a module in the manifests, "+
			"else from this repository's own tags; give it file and pattern, module or tag-prefix")
	case strings.Contains(failure.Hint(err), "token"):
		return failure.WithHint(named, "%s. A workflow's GITHUB_TOKEN reads no other private repository: "+
			"use a GitHub App's token or a personal one that has access to both", failure.Hint(err))
	}
	return named
}

// An upstreamReader reads the ranges of one upstream, with that one's own project files.
type upstreamReader struct {
	*App
	ours    Source
	item    config.Upstream
	session *fetch.Session
	finder  *project.Finder
	files   *project.Project
}

// fetchUpstream gives a range for each move. It is zero where there is none.
func (a *App) fetchUpstream(ctx context.Context, s Source, item config.Upstream, moves []versionMove) ([]upstreamRange, error) {
	session, err := a.session.Sibling(item.Repo)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	remote := graphql.HeldBy(session)
	opts := upstreamProject(item)
	opts.Host = remote.Client.REST.BaseURL.String()
	opts.CacheDir = s.cacheDir()
	r := upstreamReader{App: a, ours: s, item: item, session: session, finder: project.NewFinder(opts)}
	defer func() { _ = r.finder.Close() }() // the session reports a cache that cannot be written
	r.files = r.finder.Guess(ctx)
	remote.Rider = r.finder.Check
	ranges := make([]upstreamRange, len(moves))
	for i, move := range moves {
		if len(move) == 0 {
			continue
		}
		ranges[i], err = r.fetch(ctx, move)
		if mayHaveWrongFiles := err != nil && !r.finder.IsConfirmed(); mayHaveWrongFiles {
			if r.files, _, err = r.finder.Fetch(ctx, remote); err == nil {
				ranges[i], err = r.fetch(ctx, move)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return ranges, nil
}

func upstreamProject(item config.Upstream) project.Options {
	return project.Options{Repository: item.Repo, Choice: config.Choice{Preset: item.Preset, TagPrefix: item.TagPrefix, OrMain: true}}
}

// fetch reads the first spelling of a move that the upstream has. If it has none, the error is that of the first.
func (r upstreamReader) fetch(ctx context.Context, move versionMove) (upstreamRange, error) {
	opts, err := r.noteOptions()
	if err != nil {
		return upstreamRange{}, err
	}
	wanted := Source{Filters: opts.Filters, namedDetails: opts.Details}.withMaps(opts.Maps).fetchOptions()
	wanted.NoteFiles = opts.Rules.Reads(notes.ChangelogFiles)
	wanted.Losses = true
	var unknown error
	for _, ends := range move {
		wanted.From, wanted.To = ends.from, ends.to
		snap, err := r.session.Range(ctx, wanted)
		if errors.Is(err, fetch.ErrUnknownRef) {
			unknown = cmp.Or(unknown, err)
			continue
		}
		if err != nil {
			return upstreamRange{}, err
		}
		snap.Project = r.files.Saved
		return r.decide(snap, opts)
	}
	return upstreamRange{}, unknown
}

// noteOptions are the upstream's own, with our filters by label and author, and our maps that name it.
func (r upstreamReader) noteOptions() (notes.Options, error) {
	if r.files.Fault != nil {
		return notes.Options{}, r.blame(r.files.Fault)
	}
	c, ours := r.files.Config, r.ours.Filters
	o := ReleaseOptions{Maps: c.Paths(c.Maps...)}
	o.namedDetails = r.ours.details()
	o.Filters = notes.Filters{
		IncludeLabels: c.IncludeLabel, Paths: c.Path,
		ExcludeLabels:  slices.Concat(c.ExcludeLabel, ours.ExcludeLabels),
		ExcludeAuthors: slices.Concat(c.ExcludeAuthor, ours.ExcludeAuthors),
	}
	if len(c.IncludeLabel) == 0 { // otherwise ours narrow what its own let through
		o.Filters.IncludeLabels = ours.IncludeLabels
	}
	theirs := &App{Config: c, Files: r.files.Files, Listener: r.Listener}
	opts, err := theirs.NoteOptions(o)
	opts.Maps.AddThoseOf(r.ours.maps, r.item.Repo)
	return opts, r.blame(err)
}

// blame says that a fault in the upstream's project files is not in ours.
func (r upstreamReader) blame(fault error) error {
	if fault == nil {
		return nil
	}
	return failure.WithHint(fault, "this is in the files on the default branch of %s, which may be written for a newer relnotes: "+
		"update yours, or have them corrected there. Without them, notes that they hide would be published", r.item.Repo)
}

func (r upstreamReader) decide(snap *snapshot.Snapshot, opts notes.Options) (upstreamRange, error) {
	h, err := notes.Read(snap.History(), opts)
	if err != nil {
		return upstreamRange{}, err
	}
	moved := upstreamRange{Range: h.Upgrade(snap, notes.Path{}), snap: snap, onlyUrgent: r.item.Only != ""}
	if len(r.files.Config.IncludeLabel) > 0 {
		moved.includeLabels = r.ours.Filters.IncludeLabels
	}
	return moved, nil
}

// readSavedUpstreams reads all that a snapshot holds, which must include those that are asked for.
func (a *App) readSavedUpstreams(ctx context.Context, s Source, items []config.Upstream, snap *snapshot.Snapshot) error {
	for _, item := range items {
		if !slices.ContainsFunc(snap.Upstreams, func(saved snapshot.Upstream) bool { return strings.EqualFold(saved.Repo, item.Repo) }) {
			return failure.WithHint(failure.Input("the snapshot does not have the upstream %s", item.Repo), "fetch it again with --upstream %s", item.Repo)
		}
	}
	for _, saved := range snap.Upstreams {
		if saved.Snapshot == nil {
			continue
		}
		r := upstreamReader{App: a, ours: s, item: config.Upstream{Repo: saved.Repo}}
		if at := indexOfUpstream(items, saved.Repo); at >= 0 {
			r.item = items[at]
		}
		moved, err := r.readSaved(ctx, saved.Snapshot)
		if err != nil {
			return fmt.Errorf("the upstream %s: %w", saved.Repo, err)
		}
		a.addUpstream(snap, moved)
	}
	return nil
}

func (r upstreamReader) readSaved(ctx context.Context, snap *snapshot.Snapshot) (moved upstreamRange, err error) {
	if r.files, err = project.NewFinder(upstreamProject(r.item)).FromSnapshot(ctx, cmp.Or(snap.Project, &snapshot.Project{})); err != nil {
		return moved, err
	}
	opts, err := r.noteOptions()
	if err != nil {
		return moved, err
	}
	return r.decide(snap, opts)
}
