package app

import (
	"context"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/archive"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/notes"
)

// A survey is a job that spans releases.
type survey struct {
	*App
	archive.Archive
	source Source
	opts   notes.Options
	scheme versions.Scheme
	// lines has the oldest first.
	lines []refs.Line
}

func (a *App) newSurvey(ctx context.Context, o ReleaseOptions) (*survey, error) {
	if o.SnapshotFile != "" {
		return nil, failure.Input("a snapshot holds one range, and this needs many")
	}
	s := &survey{App: a, source: o.Source}
	var err error
	if s.opts, err = a.NoteOptions(o); err != nil {
		return nil, err
	}
	if err := o.check(ctx); err != nil {
		return nil, err
	}
	s.scheme, _ = versions.NewScheme(o.TagPrefix, o.TagPattern) // check has seen it
	if s.Archive, err = a.openArchive(ctx, o.Source); err != nil {
		return nil, err
	}
	for _, ref := range []string{o.To, o.From} {
		named, isVersion := versions.Parse(s.Refs().Tag(strings.TrimPrefix(ref, "refs/tags/")).Ref)
		if isVersion && s.scheme == (versions.Scheme{}) {
			s.scheme.Prefix = named.Prefix
		}
	}
	if o.Demo {
		s.scheme = versions.Scheme{} // the project's own is not the demo's
	}
	s.lines = s.Refs().Lines(s.scheme)
	if tags := s.Refs().Tags; len(tags) > 0 && len(s.scheme.Releases(tags)) == 0 {
		a.Listener.Warn("none of the repository's tags is taken for a release; --tag-prefix and --tag-pattern say which are")
	}
	return s, nil
}

func (a *App) openArchive(ctx context.Context, s Source) (archive.Archive, error) {
	if s.Demo {
		return demo.NewArchive(a.Config.Preset)
	}
	session, err := a.Connect(ctx, s.Connection)
	if err != nil {
		return nil, err
	}
	return session.Archive(ctx)
}

func (s *survey) wants() archive.Wants {
	o := s.source.fetchOptions()
	return archive.Wants{
		Modules: o.Modules, Also: s.opts.Maps.References(), Thorough: o.Thorough, Files: o.Files, Shipped: o.Shipped, FirstTimers: o.FirstTimers,
	}
}

func tipsOf(lines []refs.Line) []snapshot.End {
	var tips []snapshot.End
	for _, line := range lines {
		tips = append(tips, line.Tips()...)
	}
	return tips
}

// parts builds each part of the past as a release, to learn what landed in it. The last also has the pull requests named.
func (s *survey) parts(ctx context.Context, past *refs.Past, cuts []refs.Cut, also []int) ([]*notes.Release, error) {
	wanted := s.wants()
	wanted.Shipped = false
	wanted.FirstTimers = false
	snaps, err := s.Snapshots(ctx, past.Pool, cuts, wanted)
	if err != nil {
		return nil, err
	}
	named, err := s.Changes(ctx, slices.Concat(also, wanted.Also), nil)
	if err != nil {
		return nil, err
	}
	opts := s.opts
	opts.Filters.SkipShipped = false
	named.HasFiles = true // it has no range for a filter to work on
	return s.build(ctx, append(snaps, named), opts)
}

func (s *survey) build(ctx context.Context, snaps []*snapshot.Snapshot, opts notes.Options) ([]*notes.Release, error) {
	releases := make([]*notes.Release, len(snaps))
	for i, snap := range snaps {
		var err error
		if releases[i], err = notes.Build(snap, opts); err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return releases, nil
}

// model reads the tips back to the commits in since, and the open pull requests into the branches of the lines.
func (s *survey) model(ctx context.Context, since []string, tips []snapshot.End, proposedIn []refs.Line, also []int) (*lines.Model, error) {
	var branches []string
	for _, line := range proposedIn {
		if line.Branch.Ref != "" {
			branches = append(branches, line.Branch.Ref)
		}
	}
	open, err := s.Proposals(ctx, branches)
	if err != nil {
		return nil, err
	}
	past, err := s.Past(ctx, since, tips)
	if err != nil {
		return nil, err
	}
	parts, err := s.parts(ctx, past, past.Parts, slices.Concat(also, open))
	return lines.New(past.Pool, s.Refs(), parts...), err
}
