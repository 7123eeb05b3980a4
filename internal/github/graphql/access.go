package graphql

import (
	"context"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/relnotes/relnotes/internal/github"
)

// Access is what GitHub says about the token.
type Access struct {
	// Role is that of the token's user in the repository, such as WRITE. An app has none.
	Role string
	// Quota is nil on a host without rate limits.
	Quota *Quota
}

// A Quota counts GraphQL points.
type Quota struct {
	Limit, Remaining int
	ResetAt          time.Time
}

// Access asks for it.
func (r *Repository) Access(ctx context.Context) (Access, error) {
	var q struct {
		RateLimit  *Quota
		Repository struct{ ViewerPermission string } `graphql:"repository(owner:$owner,name:$name)"`
	}
	err := r.Client.Do(ctx, func(ctx context.Context) error {
		_, err := r.Client.Query(ctx, &q, github.Variables{"owner": githubv4.String(r.Owner), "name": githubv4.String(r.Name)})
		return err
	})
	return Access{q.Repository.ViewerPermission, q.RateLimit}, err
}

// Ping makes one attempt at the lightest of queries.
func (r *Repository) Ping(ctx context.Context) error {
	var q Query
	Select[string](&q, "nameWithOwner")
	return r.Send(ctx, &q)
}
