package graphql

import (
	"context"
	"reflect"
	"strconv"

	"github.com/relnotes/relnotes/internal/github"
)

// Count makes one attempt to count the issues and pull requests that each search finds.
func (r *Repository) Count(ctx context.Context, searches []string) ([]int, error) {
	type result struct{ IssueCount int }
	var q Query
	var fields []reflect.StructField
	for i, search := range searches {
		name := strconv.Itoa(i)
		selection := "s" + name + ":search(type:ISSUE,first:1,query:" + q.Variable(search) + ")"
		fields = append(fields, structField("S"+name, reflect.TypeFor[*result](), selection))
	}
	response := reflect.New(reflect.StructOf(fields))
	if _, err := r.Client.Query(ctx, response.Interface(), q.variables); err != nil {
		return nil, err
	}
	var counts []int
	for _, field := range response.Elem().Fields() {
		found, _ := reflect.TypeAssert[*result](field)
		if found == nil {
			return nil, github.Incomplete("no result for a search")
		}
		counts = append(counts, found.IssueCount)
	}
	return counts, nil
}
