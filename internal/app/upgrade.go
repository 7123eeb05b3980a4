package app

import (
	"cmp"
	"context"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/notes"
)

// Upgrade writes the document for someone who runs FROM and is going to TO.
func (a *App) Upgrade(ctx context.Context, o GenerateOptions) (Result, error) {
	if o.From == "" {
		return Result{}, failure.WithHint(failure.Input("an upgrade needs the release that it starts from"), "write FROM..TO")
	}
	o.Filters.SkipShipped = true
	return a.generate(ctx, o, a.upgradeRelease)
}

func (a *App) upgradeRelease(ctx context.Context, o ReleaseOptions) (*snapshot.Snapshot, *notes.Release, error) {
	defer a.Listener.EndProgress()
	s, err := a.newSurvey(ctx, o)
	if err != nil {
		return nil, nil, err
	}
	from, err := s.end(ctx, o.From)
	if err != nil {
		return nil, nil, err
	}
	to, err := s.end(ctx, cmp.Or(o.To, "refs/heads/"+s.Refs().Default.Ref))
	if err != nil {
		return nil, nil, err
	}
	u := lines.NewUpgrade(from, to, s.lines)
	past, err := s.Past(ctx, []string{u.Since.SHA, from.SHA, to.SHA}, slices.Concat([]snapshot.End{from, to}, u.Between, u.Later))
	if err != nil {
		return nil, nil, err
	}
	wanted := s.wants()
	wanted.Also = append(wanted.Also, s.opts.Maps.Fixes("")...)
	wanted.MayBeReversed = !u.IsForward // a later release may have no commit of its own
	snaps, err := s.Snapshots(ctx, past.Pool, []refs.Cut{{From: from, To: to}}, wanted)
	if err != nil {
		return nil, nil, err
	}
	// The releases on the way need no reading, since their own fixes are in neither end.
	ofEnds := slices.DeleteFunc(slices.Clone(past.Parts), func(part refs.Cut) bool { return slices.Contains(u.Between, part.To) })
	parts, err := s.parts(ctx, past, ofEnds, wanted.Also)
	if err != nil {
		return nil, nil, err
	}
	opts := s.opts
	opts.Name = cmp.Or(opts.Name, to.Ref)
	opts.IsUpgrade = true
	opts.Filters.SkipShipped = true
	release, err := notes.Build(snaps[0], opts)
	if err != nil {
		return nil, nil, err
	}
	lines.New(past.Pool, s.Refs(), parts...).Complete(release, u)
	return snaps[0], release, nil
}

func (s *survey) end(ctx context.Context, ref string) (snapshot.End, error) {
	ref, err := s.resolveHead(ctx, s.source, ref)
	if err != nil {
		return snapshot.End{}, err
	}
	return s.Resolve(ctx, ref)
}
