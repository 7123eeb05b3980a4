package github

import (
	"context"
	"fmt"
	"slices"

	"github.com/shurcooL/githubv4"

	"github.com/relnotes/relnotes/internal/failure"
)

// RepositoryNotFound is also what a repository looks like to a token that may not read it.
func RepositoryNotFound(name, host string) error {
	return failure.WithHint(failure.Input("repository %s was not found on %s", name, host),
		`check the name, and that the token has "contents: read" and "pull-requests: read" there`)
}

// Refs lists the names under a prefix such as "refs/tags/".
func (c *Client) Refs(ctx context.Context, owner, name, prefix string) ([]string, error) {
	var names []string
	variables := Variables{"owner": githubv4.String(owner), "name": githubv4.String(name), "prefix": githubv4.String(prefix), "after": (*githubv4.String)(nil)}
	for more := true; more; {
		var q struct {
			Repository *struct {
				Refs *struct {
					Nodes    []*struct{ Name string }
					PageInfo struct {
						HasNextPage bool
						EndCursor   githubv4.String
					}
				} `graphql:"refs(refPrefix:$prefix,first:100,after:$after)"`
			} `graphql:"repository(owner:$owner,name:$name)"`
		}
		err := c.Do(ctx, func(ctx context.Context) error {
			q.Repository = nil
			switch missing, err := c.Query(ctx, &q, variables); {
			case err != nil:
				return err
			case missing.Has("repository"):
				return RepositoryNotFound(owner+"/"+name, c.REST.BaseURL.Host)
			case q.Repository == nil || q.Repository.Refs == nil || slices.Contains(q.Repository.Refs.Nodes, nil):
				return Incomplete("no list of refs")
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("listing %s: %w", prefix, err)
		}
		refs := q.Repository.Refs
		for _, node := range refs.Nodes {
			names = append(names, node.Name)
		}
		more, variables["after"] = refs.PageInfo.HasNextPage, &refs.PageInfo.EndCursor
	}
	return names, nil
}
