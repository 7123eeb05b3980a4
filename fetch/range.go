package fetch

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// Range fetches one range. Of the options it takes those that choose the range and what to fetch of it.
func (s *Session) Range(ctx context.Context, opts Options) (*snapshot.Snapshot, error) {
	snap, err := s.resolveRange(ctx, opts)
	if err != nil {
		return nil, err
	}
	commits, err := s.listCommits(ctx, snap.From, snap.To)
	if err != nil {
		return nil, err
	}
	if err := checkRange(snap, commits, opts.From == "" || opts.Losses); err != nil {
		return nil, err
	}
	if err := s.addReleasesInRange(ctx, snap, commits, opts); err != nil {
		return nil, err
	}
	if err := s.revalidate(ctx); err != nil {
		return nil, err
	}
	f := s.newFollower(opts)
	if err := f.addRange(ctx, listedPart{snap.From, snap.To, commits}); err != nil {
		return nil, err
	}
	if err := f.fill(ctx, snap); err != nil {
		return nil, err
	}
	if opts.NoteFiles {
		if err := s.AddNoteFiles(ctx, snap); err != nil {
			return nil, err
		}
	}
	if opts.FirstTimers {
		return snap, s.addFirstTimers(ctx, snap)
	}
	return snap, nil
}

// addRange reads a range, and as much of FROM as tells which of its changes FROM has: what FROM has gained since TO's
// first parents left it, which is usually nothing, and what addEarlierPart finds wanting.
func (f *follower) addRange(ctx context.Context, inRange listedPart) error {
	from := inRange.from
	f.floor = inRange.commits.Base()
	if len(inRange.commits.Commits) == 0 {
		f.floor = inRange.tip.SHA
	}
	if f.wanted.OnlyRange || f.floor == "" {
		return f.addParts(ctx, []listedPart{inRange})
	}
	ofFrom, err := f.listCommits(ctx, commitEnd(f.floor), from)
	if err != nil {
		return err
	}
	if err := f.addParts(ctx, []listedPart{{commitEnd(f.floor), from, ofFrom}, inRange}); err != nil {
		return err
	}
	return f.addEarlierPart(ctx, from, f.wanted.Losses)
}

// fill gives a snapshot what has been gathered. The last part is its range, and those before it are FROM's.
func (f *follower) fill(ctx context.Context, snap *snapshot.Snapshot) error {
	h, err := f.finish(ctx)
	if err != nil {
		return err
	}
	snap.PullRequests = h.PullRequests
	snap.NamedCommits = h.NamedCommits
	snap.HasFiles = h.HasFiles
	snap.Details = h.Details
	var shipped snapshot.Span
	for i, part := range h.Parts {
		if i == len(h.Parts)-1 {
			snap.Range = part.Span
			break
		}
		shipped.Commits = append(shipped.Commits, part.Commits...)
		shipped.PullRequests = sortedSet(slices.Concat(shipped.PullRequests, part.PullRequests))
		shipped.Branches = append(shipped.Branches, part.Branches...)
	}
	if len(shipped.Commits) > 0 {
		snap.Shipped = &shipped
	}
	return nil
}

// PullRequests fetches some pull requests, merged or not, and those that they refer to. The snapshot has no range.
func (s *Session) PullRequests(ctx context.Context, numbers ...int) (*snapshot.Snapshot, error) {
	snap, err := s.startWithoutRange(ctx, false)
	if err != nil {
		return nil, err
	}
	return snap, s.addPulls(ctx, snap, numbers)
}

// LatestMerges fetches the pull requests that were merged or updated last. The snapshot's range has no commits.
func (s *Session) LatestMerges(ctx context.Context) (*snapshot.Snapshot, error) {
	snap, err := s.startWithoutRange(ctx, true)
	if err != nil {
		return nil, err
	}
	for _, merge := range s.recent.merges {
		snap.Range.PullRequests = append(snap.Range.PullRequests, merge.Number)
	}
	return snap, s.addPulls(ctx, snap, snap.Range.PullRequests)
}

func (s *Session) addPulls(ctx context.Context, snap *snapshot.Snapshot, numbers []int) error {
	f := s.newFollower(Options{Also: numbers})
	if err := f.addParts(ctx, nil); err != nil {
		return err
	}
	return f.fill(ctx, snap)
}
