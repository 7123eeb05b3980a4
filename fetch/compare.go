package fetch

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

const (
	compareCeiling = 10_000
	unknownCount   = -1
	listingCommits = "listing commits"
)

// compare lists the range through REST. The commits may fall short of the count, which may be unknown:
// that is for the caller to notice and mend.
func (s *Session) compare(ctx context.Context, from, to snapshot.End) (commits []snapshot.Commit, count int, err error) {
	pages := pagedComparison{s, from.SHA, to.SHA}
	commits, count, err = s.extendCached(ctx, pages)
	if commits != nil && err == nil {
		return commits, count, nil
	}
	var first comparePage
	if err == nil {
		first, err = pages.begin(ctx, s.expectedCommits(from, to))
	}
	if err != nil {
		return nil, unknownCount, s.unlessWalkCanHelp(ctx, err)
	}
	if err := checkCommitLimit(first.count, from, to); err != nil {
		return nil, 0, err
	}
	if first.count == compareCeiling {
		return nil, unknownCount, nil // the count itself may have been capped
	}
	if first.count < compareCeiling {
		commits, err = pages.all(ctx, first)
	}
	return commits, first.count, s.unlessWalkCanHelp(ctx, err)
}

// expectedCommits is exact if FROM is an ancestor of TO, else too low. It is zero if the ends' depths are not known.
func (s *Session) expectedCommits(from, to snapshot.End) int {
	if s.depths[from.SHA] == 0 {
		return 0
	}
	return s.depths[to.SHA] - s.depths[from.SHA]
}

// selectDepth asks how many commits an end has behind it. The answer only plans pages, so it may be missing.
func (s *Session) selectDepth(q *graphql.Query, e *endQuery) (read func() error) {
	field, sha := graphql.SelectOfCommit[counted](q, "object(expression:"+q.Variable(e.ref+"^{commit}")+")", "history(first:1)")
	return func() error {
		if field.Get() != nil {
			s.depths[sha()] = field.Get().TotalCount
		}
		return nil
	}
}

// unlessWalkCanHelp lets the history be walked when a comparison has no common ancestor or is too large to make.
func (s *Session) unlessWalkCanHelp(ctx context.Context, err error) error {
	status := github.Status(err)
	unanswered := status >= 500 || (status == 0 && errors.As(err, new(*github.Error)))
	if status == http.StatusNotFound || status == http.StatusUnprocessableEntity || (unanswered && s.isUp(ctx)) {
		s.debug("walking the history, because the comparison failed: %v", err)
		return nil
	}
	return err
}

// isUp tells a failing comparison from an outage, with one short request that is not retried.
func (s *Session) isUp(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	return s.remote.Ping(ctx) == nil
}

// extendCached adds to the list of an earlier run what its branch has gained since, if that is cheaper.
// The commits are nil if it is not.
func (s *Session) extendCached(ctx context.Context, whole pagedComparison) (commits []snapshot.Commit, count int, err error) {
	oldTip, old := s.cache.LatestFrom(whole.base)
	if len(old) <= smallPage {
		return nil, 0, nil
	}
	counted, _, err := whole.firstPage(ctx, 1)
	gain := counted.count - len(old)
	if err != nil || gain <= 0 || gain >= compareCeiling || counted.count > commitLimit {
		return nil, 0, err
	}
	since := pagedComparison{s, oldTip, whole.tip}
	first, err := since.begin(ctx, gain)
	if github.Status(err) == http.StatusNotFound || (err == nil && (first.behind > 0 || first.count != gain)) {
		return nil, 0, nil // the branch was rewritten, or it is another one
	}
	if err != nil {
		return nil, 0, err
	}
	gained, err := since.all(ctx, first)
	return slices.Concat(old, gained), counted.count, err
}
