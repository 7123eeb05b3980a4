package fetch

import (
	"context"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// Tags lists the names of all tags.
func (s *Session) Tags(ctx context.Context) ([]string, error) {
	if s.tags == nil {
		tags, err := s.refPages("tags", "").Rest(ctx)
		if err != nil {
			return nil, err
		}
		s.tags = append([]string{}, names(tags)...)
	}
	return s.tags, nil
}

// Branches lists the names of all branches.
func (s *Session) Branches(ctx context.Context) ([]string, error) {
	branches, err := s.refPages("heads", "").Rest(ctx)
	return names(branches), err
}

// refPages lists the "tags" or "heads" whose names contain the text.
func (s *Session) refPages(kind, containing string) *graphql.Pager[named] {
	choose := func(q *graphql.Query) graphql.Field[graphql.Page[named]] {
		filter := ""
		if containing != "" {
			filter = ",query:" + q.Variable(containing)
		}
		return graphql.Select[graphql.Page[named]](q, `refs(refPrefix:"refs/%s/"%s,first:$first,after:$after)`, kind, filter)
	}
	return &graphql.Pager[named]{Repository: s.remote, What: kind, Select: choose}
}

// A comparison counts the commits that a head has and a ref lacks, and the reverse.
type comparison struct{ AheadBy, BehindBy int }

const comparisonsPerQuery = 20

// compareRefs has nil for a ref that shares no history with head.
func (s *Session) compareRefs(ctx context.Context, head string, refs ...string) (map[string]*comparison, error) {
	comparisons := map[string]*comparison{}
	return comparisons, batchQuery[string, *comparison]{
		size:  comparisonsPerQuery,
		store: func(ref string, c *comparison) { comparisons[ref] = c },
		choose: func(q *graphql.Query, ref string) func() (*comparison, string, error) {
			field := selectComparison(q, ref, head)
			return func() (*comparison, string, error) {
				if field.Get() == nil && s.isFirstNull("comparisons") {
					return nil, "", github.Incomplete("no comparison with %s", ref)
				}
				return field.Get(), "", nil
			}
		},
	}.run(ctx, s, refs)
}

// selectComparison compares a ref with head, which must be the same throughout the query.
// The response is nil if the ref does not exist or shares no history with head.
func selectComparison(q *graphql.Query, ref, head string) graphql.Field[comparison] {
	type compared struct {
		Compare *comparison `graphql:"compare(headRef:$head)"`
	}
	q.Bind("head", head)
	field := graphql.Select[compared](q, "ref(qualifiedName:%s)", q.Variable(ref))
	return graphql.Inside(field, func(c *compared) *comparison { return c.Compare })
}
