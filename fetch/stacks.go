package fetch

import (
	"context"

	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// GitHub lands a stack of pull requests with one merge commit. Its subject names the top one, and it is linked to
// the bottom one. Each one's base is the head of the one below, which leads to all of them.

// followStacks finds the pull requests below those that have been found, a level at a time.
func (s *Session) followStacks(ctx context.Context, collectors []*collector) error {
	for {
		var found []pullref.Number
		for _, c := range collectors {
			found = append(found, c.numbers()...)
		}
		if err := s.loadStacks(ctx, sortedSet(found)); err != nil {
			return err
		}
		var below []pullref.Number
		for _, number := range found {
			below = append(below, s.pull(number).StackedOn...)
		}
		if err := s.loadPulls(ctx, below, false); err != nil {
			return err
		}
		hasGrown := false
		for _, c := range collectors {
			before := c.numbers()
			for _, number := range before {
				c.follow(s.pull(number).StackedOn)
			}
			hasGrown = hasGrown || len(c.found) > len(before)
		}
		if !hasGrown {
			return nil
		}
	}
}

type stackMember struct {
	Number      int
	MergeCommit *graphql.Object
}

// loadStacks asks once for each base branch which pull requests it was the head of.
func (s *Session) loadStacks(ctx context.Context, numbers []pullref.Number) error {
	byBase := map[string][]pullref.Number{}
	var bases []string
	for _, number := range numbers {
		if pull := s.pull(number); s.mayBeStacked(pull) {
			byBase[pull.BaseBranch] = append(byBase[pull.BaseBranch], number)
			bases = append(bases, pull.BaseBranch)
		}
	}
	return batchQuery[string, []stackMember]{
		stage: "following stacks", size: pullsPerQuery,
		choose: func(q *graphql.Query, base string) func() ([]stackMember, string, error) {
			page := graphql.Select[graphql.Page[stackMember]](q, "pullRequests(headRefName:%s,states:MERGED,last:50)", q.Variable(base))
			return func() ([]stackMember, string, error) {
				members, _, err := page.Get().Read("pull requests from " + base)
				return members, "", err
			}
		},
		store: func(base string, members []stackMember) {
			for _, number := range byBase[base] {
				s.storeStack(s.pull(number), members)
			}
		},
	}.run(ctx, s, sortedSet(bases))
}

func (s *Session) mayBeStacked(pull cache.Pull) bool {
	return !pull.HasStack && pull.MergeCommit != "" && pull.BaseBranch != s.repository.DefaultBranch
}

func (s *Session) storeStack(pull cache.Pull, members []stackMember) {
	for _, member := range members {
		if member.MergeCommit != nil && member.MergeCommit.OID == pull.MergeCommit {
			pull.StackedOn = append(pull.StackedOn, pullref.Number(member.Number))
		}
	}
	pull.HasStack = true
	s.cache.AddPull(pull)
}
