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
)

const (
	compareCeiling = 10_000
	unknownCount   = -1
	listingCommits = "listing commits"
)

// compare lists the range through REST. The commits may fall short of the count, which may be unknown:
// that is for the caller to notice and mend.
func (f *fetcher) compare(ctx context.Context, from, to snapshot.End) (commits []snapshot.Commit, count int, err error) {
	first, err := f.firstPage(ctx, from.SHA, to.SHA)
	if err != nil {
		return nil, unknownCount, f.unlessMendable(ctx, err)
	}
	if err := checkCommitLimit(first.count, from, to); err != nil {
		return nil, 0, err
	}
	if first.count == compareCeiling {
		return nil, unknownCount, nil // the count itself may have been capped
	}
	if commits, err = f.extendCached(ctx, from.SHA, to.SHA, first.count); commits != nil || first.count > compareCeiling || err != nil {
		return commits, first.count, f.unlessMendable(ctx, err)
	}
	commits, err = f.allPages(ctx, from.SHA, to.SHA, first)
	return commits, first.count, f.unlessMendable(ctx, err)
}

// unlessMendable lets the history be walked when a comparison has no common ancestor or is too large to make.
func (f *fetcher) unlessMendable(ctx context.Context, err error) error {
	status := github.Status(err)
	unanswered := status >= 500 || (status == 0 && errors.As(err, new(*github.Error)))
	if status == http.StatusNotFound || status == http.StatusUnprocessableEntity || (unanswered && f.isUp(ctx)) {
		f.debug("walking the history, because the comparison failed: %v", err)
		return nil
	}
	return err
}

// isUp tells a failing comparison from an outage, with one short request that is not retried.
func (f *fetcher) isUp(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	var q query
	add[string](&q, "url")
	return f.send(ctx, &q) == nil
}

// extendCached adds to the list of an earlier run what its branch has gained since, if that is cheaper.
func (f *fetcher) extendCached(ctx context.Context, base, tip string, count int) ([]snapshot.Commit, error) {
	oldTip, old := f.cache.LatestFrom(base)
	if len(old) <= 2*pageSize || len(old) >= count || count-len(old) >= compareCeiling {
		return nil, nil
	}
	first, err := f.firstPage(ctx, oldTip, tip)
	if github.Status(err) == http.StatusNotFound || (err == nil && (first.behind > 0 || len(old)+first.count != count)) {
		return nil, nil // the branch was rewritten, or it is another one
	}
	if err != nil {
		return nil, err
	}
	gained, err := f.allPages(ctx, oldTip, tip, first)
	return slices.Concat(old, gained), err
}

type comparePage struct {
	commits       []snapshot.Commit
	count, behind int
}

func (f *fetcher) firstPage(ctx context.Context, base, tip string) (first comparePage, err error) {
	err = f.client.Do(ctx, func(ctx context.Context) error {
		first, err = f.askPage(ctx, base, tip, 1)
		return err
	})
	if err != nil {
		return first, fmt.Errorf("%s: %w", listingCommits, err)
	}
	return first, nil
}

func (f *fetcher) allPages(ctx context.Context, base, tip string, first comparePage) ([]snapshot.Commit, error) {
	last, have := (first.count+pageSize-1)/pageSize, f.cache.Pages(base, tip)
	var wanted []int
	for number := 2; number <= last; number++ {
		if have[number] == nil {
			wanted = append(wanted, number)
		}
	}
	err := each(ctx, f, "listing pages of commits", wanted, 1, func(ctx context.Context, numbers []int) error {
		page, err := f.askPage(ctx, base, tip, numbers[0])
		if err == nil {
			f.cache.AddPage(base, tip, numbers[0], page.commits)
		}
		return err
	})
	commits := first.commits
	for _, page := range f.cache.Pages(base, tip) {
		commits = append(commits, page...)
	}
	return commits, err
}

func (f *fetcher) askPage(ctx context.Context, base, tip string, number int) (comparePage, error) {
	answer, _, err := f.client.REST.Repositories.CompareCommits(ctx, f.repo.Owner, f.repo.Name, base, tip,
		&gogithub.ListOptions{Page: number, PerPage: pageSize})
	if errors.As(err, new(*github.Error)) || ctx.Err() != nil {
		return comparePage{}, errors.Join(err, ctx.Err())
	}
	if err != nil || answer.AheadBy == nil || answer.BehindBy == nil {
		return comparePage{}, github.Incomplete("no comparison")
	}
	page := comparePage{count: max(answer.GetAheadBy(), answer.GetTotalCommits()), behind: answer.GetBehindBy()}
	for _, c := range answer.Commits {
		if !objectID.MatchString(c.GetSHA()) || c.Commit == nil || c.Parents == nil {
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
