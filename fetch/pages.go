package fetch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// GitHub documents pages of 100 commits, and is reported to give up to 1,000. The first page shows which is true.
const (
	smallPage   = 250
	usualPage   = 550
	largestPage = 1000
	mostAtOnce  = 8
)

// A pagedComparison reads the commits of base..tip through REST.
type pagedComparison struct {
	*Session
	base, tip string
}

type comparePage struct {
	commits       []snapshot.Commit
	count, behind int
}

// planPages spreads the expected commits over pages that can be asked for together. A long page is a slow one.
func planPages(expected int) (size, pages int) {
	if expected <= smallPage || expected >= compareCeiling {
		return smallPage, 1
	}
	pages = min(max(2, (expected+usualPage-1)/usualPage), mostAtOnce)
	withSpare := expected + expected/20
	return min(withSpare/pages+1, largestPage), pages
}

// begin returns the first page. It asks at the same time for the others that the expected count needs, and caches them.
func (c pagedComparison) begin(ctx context.Context, expected int) (comparePage, error) {
	size, pages := planPages(expected)
	if earlier := c.cache.Pages(c.base, c.tip); len(earlier.ByNumber) > 0 {
		size, pages = earlier.Size, 1
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ahead := make([]comparePage, pages+1)
	var group sync.WaitGroup
	for number := 2; number <= pages; number++ {
		group.Go(func() { ahead[number] = c.tryOnce(ctx, number, size) })
	}
	first, asked, err := c.firstPage(ctx, size)
	if err != nil {
		cancel()
	}
	group.Wait()
	for number, page := range ahead {
		if err == nil && asked == size && len(page.commits) > 0 {
			c.cache.AddPage(c.base, c.tip, len(first.commits), number, page.commits)
		}
	}
	return first, err
}

// tryOnce leaves a page that fails for later, when the first has shown what size works.
func (c pagedComparison) tryOnce(ctx context.Context, number, size int) (page comparePage) {
	_ = c.remote.Client.Do(ctx, func(ctx context.Context) (err error) {
		page, err = c.ask(ctx, number, size)
		if status := github.Status(err); status == 0 || status >= 500 {
			return errors.New("not retried")
		}
		return err
	})
	return page
}

// firstPage also returns the size that it last asked for, which is smaller after a timeout.
func (c pagedComparison) firstPage(ctx context.Context, size int) (first comparePage, asked int, err error) {
	err = c.remote.Client.DoSized(ctx, github.NewSize(size), func(ctx context.Context, most int) (int, error) {
		asked = max(most, min(size, graphql.PageSize))
		first, err = c.ask(ctx, 1, asked)
		return most, err
	})
	if err != nil {
		return first, 0, fmt.Errorf("%s: %w", listingCommits, err)
	}
	return first, asked, nil
}

// all reads the pages that are still missing, at the size of the first.
func (c pagedComparison) all(ctx context.Context, first comparePage) ([]snapshot.Commit, error) {
	size := len(first.commits)
	if size == 0 || size >= first.count {
		return first.commits, nil
	}
	c.cache.AddPage(c.base, c.tip, size, 1, first.commits)
	have := c.cache.Pages(c.base, c.tip).ByNumber
	var wanted []int
	for number := 2; (number-1)*size < first.count; number++ {
		if have[number] == nil {
			wanted = append(wanted, number)
		}
	}
	err := each(ctx, c.Session, "listing pages of commits", wanted, 1, func(ctx context.Context, numbers []int) error {
		page, err := c.ask(ctx, numbers[0], size)
		if err == nil {
			c.cache.AddPage(c.base, c.tip, size, numbers[0], page.commits)
		}
		return err
	})
	return slices.Concat(slices.Collect(maps.Values(c.cache.Pages(c.base, c.tip).ByNumber))...), err
}

func (c pagedComparison) ask(ctx context.Context, number, size int) (comparePage, error) {
	response, _, err := c.remote.Client.REST.Repositories.CompareCommits(ctx, c.remote.Owner, c.remote.Name, c.base, c.tip,
		&gogithub.ListOptions{Page: number, PerPage: size})
	if errors.As(err, new(*github.Error)) || ctx.Err() != nil {
		return comparePage{}, errors.Join(err, ctx.Err())
	}
	if err != nil || response.AheadBy == nil || response.BehindBy == nil {
		return comparePage{}, github.Incomplete("no comparison")
	}
	page := comparePage{count: max(response.GetAheadBy(), response.GetTotalCommits()), behind: response.GetBehindBy()}
	for _, listed := range response.Commits {
		if !graphql.IsSHA(listed.GetSHA()) || listed.Commit == nil || listed.Parents == nil {
			return comparePage{}, github.Incomplete("a comparison with a gap in it")
		}
		commit := snapshot.Commit{SHA: listed.GetSHA(), Message: listed.Commit.GetMessage()}
		for _, parent := range listed.Parents {
			commit.Parents = append(commit.Parents, parent.GetSHA())
		}
		page.commits = append(page.commits, commit)
	}
	return page, nil
}
