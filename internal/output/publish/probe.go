package publish

import (
	"context"
	"errors"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/github/graphql"
)

// Probe makes the reads that come before a write, and reports how each went, as fetch's Probe does.
func (r Repository) Probe(ctx context.Context, report func(kind string, err error)) {
	report("releases", r.Client.Do(ctx, func(ctx context.Context) error {
		_, _, err := r.Client.REST.Repositories.ListReleases(ctx, r.Owner, r.Name, &gogithub.ListOptions{PerPage: 1})
		return err
	}))
	report("comments", r.probeComments(ctx))
}

func (r Repository) probeComments(ctx context.Context) error {
	type pulls struct{ Nodes []struct{ Number int } }
	latest, err := graphql.Require(ctx, r.Repository, "list of pull requests", func(q *graphql.Query) graphql.Field[pulls] {
		return graphql.Select[pulls](q, "pullRequests(states:MERGED,last:1)")
	})
	if err != nil {
		return err
	}
	if len(latest.Nodes) == 0 {
		return errors.ErrUnsupported
	}
	viewer, err := r.viewer(ctx)
	if err == nil {
		_, err = r.ownComments(ctx, latest.Nodes[0].Number, viewer)
	}
	return err
}
