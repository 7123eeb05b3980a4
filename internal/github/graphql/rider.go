package graphql

import (
	"context"
	"maps"
	"slices"
)

// A Rider adds fields to another's query, to save a request. An error from its reader fails that query.
type Rider func(ctx context.Context, q *Query) (read func() error)

// Send makes one attempt at the query and fills its fields.
func (r *Repository) Send(ctx context.Context, q *Query) error {
	if r.Rider == nil {
		return r.send(ctx, q)
	}
	// The query itself may be sent again, so the rider's fields go on a copy.
	ridden := new(*q)
	ridden.fields = slices.Clone(q.fields)
	ridden.targets = slices.Clone(q.targets)
	ridden.variables = maps.Clone(q.variables)
	read := r.Rider(ctx, ridden)
	if err := r.send(ctx, ridden); err != nil {
		return err
	}
	q.missing = ridden.missing
	return read()
}
