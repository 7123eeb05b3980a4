package fetch

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// loadInnerPulls asks what was merged into each head branch, and which numbers its first commits name.
func (s *Session) loadInnerPulls(ctx context.Context, outers []pullref.Number) error {
	outers = slices.DeleteFunc(slices.Clone(outers), func(number pullref.Number) bool {
		return s.pull(number).MergedIntoHead != nil
	})
	var withoutCommits []pullref.Number
	query := batchQuery[pullref.Number, cache.InnerPulls]{
		stage: "looking for stacked pull requests", size: graphql.PageSize, choose: s.selectInnerPulls,
		store: func(number pullref.Number, inner cache.InnerPulls) {
			pull := s.pull(number)
			pull.MergedIntoHead = &inner
			s.cache.AddPull(pull)
		},
		skip: func(number pullref.Number) {
			s.skipCommits(number)
			withoutCommits = append(withoutCommits, number)
		},
	}
	if err := query.run(ctx, s, outers); err != nil {
		return err
	}
	// The run can do without the commits, but not without the pull requests.
	query.choose = s.selectMergedIntoHead
	query.skip = nil
	return query.run(ctx, s, withoutCommits)
}

type innerReader = func() (inner cache.InnerPulls, cursor string, err error)

func (s *Session) selectMergedIntoHead(q *graphql.Query, number pullref.Number) innerReader {
	field := graphql.Select[struct {
		TotalCount int
		Nodes      []cache.InnerPull
	}](q, "pullRequests(baseRefName:%s,states:MERGED,last:20)", q.Variable(s.pull(number).HeadBranch))
	return func() (cache.InnerPulls, string, error) {
		if field.Get() == nil {
			return cache.InnerPulls{}, "", github.Incomplete("no list of what was merged into the branch of %s", number)
		}
		return cache.InnerPulls{Latest: field.Get().Nodes, Total: field.Get().TotalCount}, "", nil
	}
}

func (s *Session) selectInnerPulls(q *graphql.Query, number pullref.Number) innerReader {
	type firstCommit struct{ Commit struct{ OID, Message string } }
	type withCommits struct {
		Commits *graphql.Page[firstCommit] `graphql:"commits(first:10)"`
	}
	readMerged := s.selectMergedIntoHead(q, number)
	own := graphql.Inside(selectPull[withCommits](q, number), func(p *withCommits) *graphql.Page[firstCommit] { return p.Commits })
	return func() (cache.InnerPulls, string, error) {
		inner, _, err := readMerged()
		if err != nil {
			return inner, "", err
		}
		commits, _, err := own.Get().Read("commits for " + number.String())
		inner.NumberedCommits = map[string]pullref.Number{}
		for _, first := range commits {
			for _, named := range claims.SubjectNumbers(history.Subject(first.Commit.Message)) {
				inner.NumberedCommits[first.Commit.OID] = named
			}
		}
		return inner, "", err
	}
}
