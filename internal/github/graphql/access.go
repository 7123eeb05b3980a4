package graphql

import (
	"context"
	"time"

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
	var q Query
	quota := selectAtRoot[*Quota](&q, "rateLimit")
	role := Select[string](&q, "viewerPermission")
	err := r.Client.Do(ctx, func(ctx context.Context) error { return r.send(ctx, &q) })
	access := Access{Quota: *quota}
	if role.Get() != nil {
		access.Role = *role.Get()
	}
	return access, err
}

// Viewer makes one attempt to read the login of the token's user.
func Viewer(ctx context.Context, client *github.Client) (login string, err error) {
	var q Query
	viewer := selectAtRoot[struct{ Login string }](&q, "viewer")
	_, err = (&Repository{Client: client}).ask(ctx, &q)
	return viewer.Login, err
}

// Ping makes one attempt at the lightest of queries.
func (r *Repository) Ping(ctx context.Context) error {
	var q Query
	Select[string](&q, "nameWithOwner")
	return r.Send(ctx, &q)
}
