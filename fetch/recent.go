package fetch

import (
	"cmp"
	"context"
	"time"

	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

const recentPulls = "recently updated pull requests"

// The most recently updated merged pull requests serve twice: they show a merge that GitHub
// has not yet linked to its commit, and they show what in the cache has been edited.
type recentPage struct {
	merges  []recentMerge
	next    string
	askedAt time.Time
	// labelNames are the present names of the cached labels, by ID.
	labelNames map[string]string
}

type recentMerge struct {
	Number      int
	UpdatedAt   time.Time
	HeadRefOID  string `graphql:"headRefOid"`
	MergeCommit *graphql.Object
}

func selectRecent(q *graphql.Query) graphql.Field[graphql.Page[recentMerge]] {
	return graphql.Select[graphql.Page[recentMerge]](q,
		"pullRequests(states:MERGED,orderBy:{field:UPDATED_AT,direction:DESC},first:$first,after:$after)")
}

func (s *Session) selectFirstRecent(q *graphql.Query, count int) (read func() error) {
	q.BindPage(count, "")
	page := selectRecent(q)
	readLabels := selectLabelNames(q, s.likelyLabelIDs())
	askedAt := s.remote.Client.Now()
	return func() error {
		merges, next, err := page.Get().Read(recentPulls)
		s.recent = recentPage{merges, next, askedAt, readLabels()}
		return err
	}
}

// olderMerges goes on from the page that the first query brought.
func (s *Session) olderMerges() *graphql.Pager[recentMerge] {
	return &graphql.Pager[recentMerge]{
		Repository: s.remote, What: recentPulls, Select: selectRecent, Cursor: s.recent.next, Done: s.recent.next == "",
	}
}

// revalidate reads updates back to the time of the cache, unless filling all of the cache afresh would be cheaper.
// So a small run does not throw away what a large one has gathered.
func (s *Session) revalidate(ctx context.Context) error {
	merges, pages := s.recent.merges, s.olderMerges()
	covered := func() bool { return pages.Done || merges[len(merges)-1].UpdatedAt.Before(s.cache.ValidAt()) }
	for budget := s.cache.Size() / graphql.PageSize; budget > 0 && !covered(); budget-- {
		more, err := pages.Next(ctx)
		if err != nil {
			return err
		}
		merges = append(merges, more...)
	}
	complete := covered()
	if complete && len(merges) > len(s.recent.merges) {
		// An edit made meanwhile moves its pull request to the first page, past the ones being read.
		pages.Cursor = ""
		first, err := pages.Next(ctx)
		if err != nil {
			return err
		}
		merges = append(merges, first...)
	}
	updates := make([]cache.Update, len(merges))
	for i, merge := range merges {
		commit := cmp.Or(merge.MergeCommit, &graphql.Object{OID: merge.HeadRefOID})
		updates[i] = cache.Update{Number: pullref.Number(merge.Number), At: merge.UpdatedAt, Commit: commit.OID}
	}
	newest := s.recent.askedAt
	if len(merges) > 0 && merges[0].UpdatedAt.Before(newest) {
		newest = merges[0].UpdatedAt
	}
	s.cache.Revalidate(updates, complete, newest)
	return s.renameLabels(ctx)
}
