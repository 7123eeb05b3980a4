package fetch

import (
	"context"

	"github.com/relnotes/relnotes/internal/github/graphql"
)

const openPulls = "open pull requests"

type numbered struct{ Number int }

// Proposals lists only numbers, since a page of whole pull requests times out.
func (h *remoteArchive) Proposals(ctx context.Context, branches []string) ([]int, error) {
	type listing struct {
		branch string
		pulls  []numbered
	}
	var numbers []int
	err := batchQuery[string, listing]{
		stage: "looking for open backports", size: pullsPerQuery,
		choose: func(q *graphql.Query, branch string) func() (listing, string, error) {
			page := selectOpen(q, branch, "first:100")
			return func() (listing, string, error) {
				pulls, cursor, err := page.Get().Read(openPulls)
				return listing{branch, pulls}, cursor, err
			}
		},
		complete: func(ctx context.Context, l *listing, cursor string) error {
			pages := h.session.openPages(l.branch)
			pages.Cursor = cursor
			rest, err := pages.Rest(ctx)
			l.pulls = append(l.pulls, rest...)
			return err
		},
		store: func(_ string, l listing) {
			for _, pull := range l.pulls {
				numbers = append(numbers, pull.Number)
			}
		},
	}.run(ctx, h.session, branches)
	return sortedSet(numbers), err
}

// openPages lists the open pull requests into a branch.
func (s *Session) openPages(branch string) *graphql.Pager[numbered] {
	return &graphql.Pager[numbered]{
		Repository: s.remote, What: openPulls,
		Select: func(q *graphql.Query) graphql.Field[graphql.Page[numbered]] {
			return selectOpen(q, branch, "first:$first,after:$after")
		},
	}
}

func selectOpen(q *graphql.Query, branch, paging string) graphql.Field[graphql.Page[numbered]] {
	return graphql.Select[graphql.Page[numbered]](q, "pullRequests(baseRefName:%s,states:OPEN,%s)", q.Variable(branch), paging)
}
