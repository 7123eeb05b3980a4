package graphql

import (
	"context"

	"github.com/relnotes/relnotes/internal/github"
)

// Count makes one attempt to count the issues and pull requests that each search finds.
func (r *Repository) Count(ctx context.Context, searches []string) ([]int, error) {
	type result struct{ IssueCount int }
	var q Query
	var results []**result
	for _, search := range searches {
		results = append(results, selectAtRoot[*result](&q, "search(type:ISSUE,first:1,query:"+q.Variable(search)+")"))
	}
	if _, err := r.ask(ctx, &q); err != nil {
		return nil, err
	}
	var counts []int
	for _, received := range results {
		found := *received
		if found == nil {
			return nil, github.Incomplete("no result for a search")
		}
		counts = append(counts, found.IssueCount)
	}
	return counts, nil
}
