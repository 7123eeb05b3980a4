package fetch

import (
	"cmp"
	"context"
	"fmt"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/checkout"
)

// A period becomes an ordinary range. Each end is the first commit older than its time on the way down TO's first
// parents. An earlier time can only lead further down, so periods fit together even where dates are out of order.

// periodEnds are the last commits before a period's two times. Each is empty if there is none.
type periodEnds struct {
	from, to string
	// root is the first commit. It is needed only if the period is over before that.
	root string
}

// resolvePeriod starts a digest's snapshot.
func (s *Session) resolvePeriod(ctx context.Context, opts Options) (*snapshot.Snapshot, error) {
	ofRange, err := s.rangeOfPeriod(ctx, opts)
	if err != nil {
		return nil, err
	}
	ofRange.Period = nil
	snap, err := s.resolveRange(ctx, ofRange)
	if err != nil {
		return nil, err
	}
	snap.Period = opts.Period
	snap.LaterTags = nil
	return snap, nil
}

// rangeOfPeriod returns the options with the commits at the period's ends as From and To.
func (s *Session) rangeOfPeriod(ctx context.Context, opts Options) (Options, error) {
	period := *opts.Period
	switch {
	case opts.From != "" || opts.FromStart:
		return opts, failure.Input("a period has its own start, so it takes no FROM")
	case !period.Since.Before(period.Until):
		return opts, failure.Input("the period does not end after it starts")
	}
	tip := &endQuery{ref: cmp.Or(opts.To, "HEAD")}
	if err := s.resolve(ctx, []*endQuery{tip}, false); err != nil {
		return opts, err
	}
	findEnds := s.periodOnGitHub
	if s.opts.Clone != "" && checkout.Dir(s.opts.Clone).Holds(ctx, tip.end) == nil {
		findEnds = s.periodInCheckout
	}
	ends, err := findEnds(ctx, tip.end.SHA, period)
	if err != nil {
		return opts, fmt.Errorf("finding the period's commits on %s: %w", tip.end.Ref, err)
	}
	if ends.to == "" {
		s.log("%s has no commit before the end of the period", tip.end.Ref)
		ends.from = ends.root
		ends.to = ends.root
	}
	opts.From = ends.from
	opts.To = ends.to
	opts.FromStart = ends.from == ""
	return opts, nil
}

func (s *Session) periodInCheckout(ctx context.Context, tip string, period snapshot.Period) (ends periodEnds, err error) {
	dir := checkout.Dir(s.opts.Clone)
	if ends.to, err = dir.LastBefore(ctx, tip, period.Until); err != nil {
		return ends, err
	}
	if ends.to == "" {
		ends.root, err = dir.Root(ctx, tip)
		return ends, err
	}
	ends.from, err = dir.LastBefore(ctx, ends.to, period.Since)
	return ends, err
}

// periodOnGitHub reads the history from the tip. GitHub can filter it by date, but cannot say which of those commits
// are first parents.
func (s *Session) periodOnGitHub(ctx context.Context, tip string, period snapshot.Period) (periodEnds, error) {
	var ends periodEnds
	pages := s.historyOf(tip)
	seen := map[string]historyCommit{}
	for sha := tip; ; {
		commit, err := pages.readUpTo(ctx, sha, seen)
		if err != nil {
			return ends, err
		}
		if ends.to == "" && commit.CommittedDate.Before(period.Until) {
			ends.to = sha
		}
		if commit.CommittedDate.Before(period.Since) {
			ends.from = sha
			return ends, nil
		}
		ends.root = sha
		parents, _, err := commit.Parents.Read("parents")
		if len(parents) == 0 {
			return ends, err
		}
		sha = parents[0].OID
	}
}

// readUpTo adds pages of the history to those seen, until they have the commit.
func (h *historyPager) readUpTo(ctx context.Context, sha string, seen map[string]historyCommit) (historyCommit, error) {
	for seen[sha].OID == "" {
		if h.Done {
			return historyCommit{}, fmt.Errorf("GitHub's history lacks the commit %s", sha)
		}
		commits, err := h.Next(ctx)
		if err != nil {
			return historyCommit{}, err
		}
		for _, commit := range commits {
			seen[commit.OID] = commit
		}
	}
	return seen[sha], nil
}
