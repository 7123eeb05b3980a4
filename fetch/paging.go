package fetch

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/relnotes/relnotes/internal/github"
)

// each is github.Each with a progress report.
func each[T any](ctx context.Context, f *fetcher, stage string, items []T, batch int, ask func(context.Context, []T) error) error {
	if len(items) == 0 {
		return nil
	}
	var done atomic.Int64
	f.progress(stage, 0, len(items))
	err := github.Each(ctx, f.client, items, batch, func(ctx context.Context, batch []T) error {
		if err := ask(ctx, batch); err != nil {
			return err
		}
		f.cache.Checkpoint()
		f.progress(stage, int(done.Add(int64(len(batch)))), len(items))
		return nil
	})
	if err != nil {
		return fmt.Errorf("%s: %w", stage, err)
	}
	return nil
}

// A page is one page of a connection.
type page[T any] struct {
	PageInfo *struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []*T
}

// read returns the items and the next page's cursor, which is empty after the last.
func (p *page[T]) read(what string) (items []T, next string, err error) {
	if p == nil || p.PageInfo == nil || p.Nodes == nil || (p.PageInfo.HasNextPage && (p.PageInfo.EndCursor == "" || len(p.Nodes) == 0)) {
		return nil, "", github.Incomplete("no list of %s", what)
	}
	for _, node := range p.Nodes {
		if node == nil {
			return nil, "", github.Incomplete("a list of %s with a gap in it", what)
		}
		items = append(items, *node)
	}
	if p.PageInfo.HasNextPage {
		next = p.PageInfo.EndCursor
	}
	return items, next, nil
}

// pager reads a connection page by page.
type pager[T any] struct {
	f    *fetcher
	what string
	// choose adds the connection to the query, with $first and $after, and returns the way to its answer.
	choose func(q *query) func() *page[T]
	cursor string
	done   bool
	size   *github.Size
}

func (p *pager[T]) next(ctx context.Context) (items []T, err error) {
	if p.size == nil {
		p.size = github.NewSize(pageSize)
	}
	err = p.f.client.DoSized(ctx, p.size, func(ctx context.Context, most int) (int, error) {
		var q query
		q.page(most, p.cursor)
		answer := p.choose(&q)
		if err := p.f.send(ctx, &q); err != nil {
			return most, err
		}
		read, next, err := answer().read(p.what)
		if err == nil {
			items, p.cursor, p.done = read, next, next == ""
		}
		return most, err
	})
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", p.what, err)
	}
	return items, nil
}

func (p *pager[T]) rest(ctx context.Context) (all []T, err error) {
	for !p.done {
		items, err := p.next(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

// pageSize is the most that GitHub gives in one page.
const pageSize = 100

// overflow gathers, from parallel batches, the few items whose list did not fit in its first page.
type overflow[T any] struct {
	mu    sync.Mutex
	items []continued[T]
}

type continued[T any] struct {
	item   T
	cursor string
}

// add takes the item if there is a cursor to go on from.
func (o *overflow[T]) add(item T, cursor string) (taken bool) {
	if cursor == "" {
		return false
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.items = append(o.items, continued[T]{item, cursor})
	return true
}
