package fetch

import (
	"cmp"
	"context"
	"fmt"
	"time"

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
	line := s.firstParentsOf(tip)
	for sha := tip; sha != ""; {
		commit, err := line.read(ctx, sha)
		if err != nil {
			return ends, err
		}
		if ends.to == "" && commit.date.Before(period.Until) {
			ends.to = sha
		}
		if commit.date.Before(period.Since) {
			ends.from = sha
			break
		}
		ends.root = sha
		sha = commit.parent
	}
	return ends, nil
}

// firstParents reads as much of a history as a walk down it needs.
type firstParents struct {
	pages *historyPager
	seen  map[string]lineCommit
}

type lineCommit struct {
	date   time.Time
	parent string
}

func (s *Session) firstParentsOf(tip string) firstParents {
	return firstParents{s.historyOf(tip), map[string]lineCommit{}}
}

func (f firstParents) read(ctx context.Context, sha string) (lineCommit, error) {
	for {
		if commit, isSeen := f.seen[sha]; isSeen {
			return commit, nil
		}
		if f.pages.Done {
			return lineCommit{}, fmt.Errorf("GitHub's history lacks the commit %s", sha)
		}
		nodes, err := f.pages.Next(ctx)
		if err != nil {
			return lineCommit{}, err
		}
		for _, node := range nodes {
			if f.seen[node.OID], err = onLine(node); err != nil {
				return lineCommit{}, err
			}
		}
	}
}

func onLine(node historyCommit) (lineCommit, error) {
	commit := lineCommit{date: node.CommittedDate}
	parents, _, err := node.Parents.Read("parents")
	if len(parents) > 0 {
		commit.parent = parents[0].OID
	}
	return commit, err
}
