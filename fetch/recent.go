package fetch

import (
	"cmp"
	"context"
	"time"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
)

const recentPulls = "recently updated pull requests"

// The most recently updated merged pull requests serve twice: they show a merge that GitHub
// has not yet linked to its commit, and they show what in the cache has been edited.
type recentPage struct {
	merges []recentMerge
	next   string
	asked  time.Time
}

type recentMerge struct {
	Number      int
	UpdatedAt   time.Time
	HeadRefOID  string `graphql:"headRefOid"`
	MergeCommit *oid
}

func selectRecent(q *query) func() *page[recentMerge] {
	s := add[page[recentMerge]](q, "pullRequests(states:MERGED,orderBy:{field:UPDATED_AT,direction:DESC},first:$first,after:$after)")
	return func() *page[recentMerge] { return s.value }
}

// olderMerges goes on from the page that the first query brought.
func (f *fetcher) olderMerges() *pager[recentMerge] {
	return &pager[recentMerge]{f: f, what: recentPulls, choose: selectRecent, cursor: f.recent.next, done: f.recent.next == ""}
}

// revalidate reads updates back to the time of the cache, unless fetching the range afresh would be cheaper.
func (f *fetcher) revalidate(ctx context.Context, graph *history.Graph) error {
	merges, validAt := f.recent.merges, f.cache.ValidAt()
	pages := f.olderMerges()
	covered := func() bool { return pages.done || merges[len(merges)-1].UpdatedAt.Before(validAt) }
	for budget := len(f.cache.MergedIn(graph.Has)) / pageSize; budget > 0 && !covered(); budget-- {
		more, err := pages.next(ctx)
		if err != nil {
			return err
		}
		merges = append(merges, more...)
	}
	complete := covered()
	if complete && len(merges) > len(f.recent.merges) {
		// An edit made meanwhile moves its pull request to the first page, past the ones being read.
		first, err := (&pager[recentMerge]{f: f, what: recentPulls, choose: selectRecent}).next(ctx)
		if err != nil {
			return err
		}
		merges = append(merges, first...)
	}
	updates := make([]cache.Update, len(merges))
	for i, m := range merges {
		updates[i] = cache.Update{Number: m.Number, At: m.UpdatedAt, Commit: cmp.Or(m.MergeCommit, &oid{m.HeadRefOID}).OID}
	}
	newest := f.recent.asked
	if len(merges) > 0 && merges[0].UpdatedAt.Before(newest) {
		newest = merges[0].UpdatedAt
	}
	f.cache.Revalidate(updates, complete, newest)
	return nil
}
