package fetch

import (
	"cmp"
	"context"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

const openPulls = "open pull requests"

type numbered struct{ Number int }

// addPullsOfBranches lists only numbers, since a page of whole pull requests times out.
func (s *Session) addPullsOfBranches(ctx context.Context, branches []snapshot.ReleaseBranch) error {
	type listing struct {
		branch       string
		open, latest []numbered
	}
	var all []*snapshot.ReleaseBranch
	for i := range branches {
		all = append(all, &branches[i])
	}
	return batchQuery[*snapshot.ReleaseBranch, listing]{
		stage: "looking for open backports", size: pullsPerQuery,
		choose: func(q *graphql.Query, branch *snapshot.ReleaseBranch) func() (listing, string, error) {
			openPage := selectOpen(q, branch.Ref, "first:100")
			latestPage := graphql.Select[graphql.Page[numbered]](q, "pullRequests(baseRefName:%s,states:MERGED,last:1)", q.Variable(branch.Ref))
			return func() (listing, string, error) {
				open, cursor, err := openPage.Get().Read(openPulls)
				latest, _, latestErr := latestPage.Get().Read("merged pull requests")
				return listing{branch.Ref, open, latest}, cursor, cmp.Or(err, latestErr)
			}
		},
		complete: func(ctx context.Context, l *listing, cursor string) error {
			pages := s.openPages(l.branch)
			pages.Cursor = cursor
			rest, err := pages.Rest(ctx)
			l.open = append(l.open, rest...)
			return err
		},
		store: func(branch *snapshot.ReleaseBranch, l listing) {
			for _, pull := range l.open {
				branch.Open = append(branch.Open, pull.Number)
			}
			for _, pull := range l.latest {
				branch.LatestMerge = pull.Number
			}
		},
	}.run(ctx, s, all)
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
