package fetch

import (
	"context"

	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// remoteAncestry measures history with GitHub's comparisons.
type remoteAncestry struct{ session *Session }

// Compare implements previous.Ancestry.
func (a remoteAncestry) Compare(ctx context.Context, head string, refs ...string) (map[string]*previous.Distance, error) {
	distances := map[string]*previous.Distance{}
	return distances, batchQuery[string, *comparison]{
		size: previous.RefsAtOnce,
		choose: func(q *graphql.Query, ref string) func() (*comparison, string, error) {
			field := selectComparison(q, ref, head)
			return func() (*comparison, string, error) {
				if field.Get() == nil && a.session.isFirstNull("comparisons") {
					return nil, "", github.Incomplete("no comparison with %s", ref)
				}
				return field.Get(), "", nil
			}
		},
		store: func(ref string, c *comparison) {
			if c != nil {
				distances[ref] = &previous.Distance{Ahead: c.AheadBy, Behind: c.BehindBy}
			}
		},
	}.run(ctx, a.session, refs)
}

// A comparison counts the commits that a head has and a ref lacks, and the reverse.
type comparison struct{ AheadBy, BehindBy int }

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
