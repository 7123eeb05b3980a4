package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	gogithub "github.com/google/go-github/v60/github"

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
	first, err := s.firstPage(ctx, from.SHA, to.SHA)
	if err != nil {
		return nil, unknownCount, s.unlessWalkCanHelp(ctx, err)
	}
	if err := checkCommitLimit(first.count, from, to); err != nil {
		return nil, 0, err
	}
	if first.count == compareCeiling {
		return nil, unknownCount, nil // the count itself may have been capped
	}
	commits, err = s.extendCached(ctx, from.SHA, to.SHA, first.count)
	if err == nil && commits == nil && first.count < compareCeiling {
		commits, err = s.allPages(ctx, from.SHA, to.SHA, first)
	}
	return commits, first.count, s.unlessWalkCanHelp(ctx, err)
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
	var q graphql.Query
	graphql.Select[string](&q, "url")
	return s.remote.Send(ctx, &q) == nil
}

// extendCached adds to the list of an earlier run what its branch has gained since, if that is cheaper.
func (s *Session) extendCached(ctx context.Context, base, tip string, count int) ([]snapshot.Commit, error) {
	oldTip, old := s.cache.LatestFrom(base)
	if len(old) <= 2*graphql.PageSize || len(old) >= count || count-len(old) >= compareCeiling {
		return nil, nil
	}
	first, err := s.firstPage(ctx, oldTip, tip)
	if github.Status(err) == http.StatusNotFound || (err == nil && (first.behind > 0 || len(old)+first.count != count)) {
		return nil, nil // the branch was rewritten, or it is another one
	}
	if err != nil {
		return nil, err
	}
	gained, err := s.allPages(ctx, oldTip, tip, first)
	return slices.Concat(old, gained), err
}

type comparePage struct {
	commits       []snapshot.Commit
	count, behind int
}

func (s *Session) firstPage(ctx context.Context, base, tip string) (first comparePage, err error) {
	err = s.remote.Client.Do(ctx, func(ctx context.Context) error {
		first, err = s.askPage(ctx, base, tip, 1)
		return err
	})
	if err != nil {
		return first, fmt.Errorf("%s: %w", listingCommits, err)
	}
	return first, nil
}

func (s *Session) allPages(ctx context.Context, base, tip string, first comparePage) ([]snapshot.Commit, error) {
	last, have := (first.count+graphql.PageSize-1)/graphql.PageSize, s.cache.Pages(base, tip)
	var wanted []int
	for number := 2; number <= last; number++ {
		if have[number] == nil {
			wanted = append(wanted, number)
		}
	}
	err := each(ctx, s, "listing pages of commits", wanted, 1, func(ctx context.Context, numbers []int) error {
		page, err := s.askPage(ctx, base, tip, numbers[0])
		if err == nil {
			s.cache.AddPage(base, tip, numbers[0], page.commits)
		}
		return err
	})
	commits := first.commits
	for _, page := range s.cache.Pages(base, tip) {
		commits = append(commits, page...)
	}
	return commits, err
}

func (s *Session) askPage(ctx context.Context, base, tip string, number int) (comparePage, error) {
	response, _, err := s.remote.Client.REST.Repositories.CompareCommits(ctx, s.remote.Owner, s.remote.Name, base, tip,
		&gogithub.ListOptions{Page: number, PerPage: graphql.PageSize})
	if errors.As(err, new(*github.Error)) || ctx.Err() != nil {
		return comparePage{}, errors.Join(err, ctx.Err())
	}
	if err != nil || response.AheadBy == nil || response.BehindBy == nil {
		return comparePage{}, github.Incomplete("no comparison")
	}
	page := comparePage{count: max(response.GetAheadBy(), response.GetTotalCommits()), behind: response.GetBehindBy()}
	for _, c := range response.Commits {
		if !graphql.IsSHA(c.GetSHA()) || c.Commit == nil || c.Parents == nil {
			return comparePage{}, github.Incomplete("a comparison with a gap in it")
		}
		commit := snapshot.Commit{SHA: c.GetSHA(), Message: c.Commit.GetMessage()}
		for _, parent := range c.Parents {
			commit.Parents = append(commit.Parents, parent.GetSHA())
		}
		page.commits = append(page.commits, commit)
	}
	return page, nil
}
