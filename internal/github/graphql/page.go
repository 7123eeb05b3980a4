package graphql

import (
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/github"
)

// PageSize is the most that GitHub gives in one page.
const PageSize = 100

// A Page is one page of a connection.
type Page[T any] struct {
	PageInfo *struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []*T
}

// Read returns the items and the next page's cursor, which is empty after the last. What names the items in errors.
func (p *Page[T]) Read(what string) (items []T, next string, err error) {
	if p == nil || p.PageInfo == nil || p.Nodes == nil {
		return nil, "", github.Incomplete("no list of %s", what)
	}
	if p.PageInfo.HasNextPage {
		next = p.PageInfo.EndCursor
	}
	leadsNowhere := p.PageInfo.HasNextPage && (next == "" || len(p.Nodes) == 0)
	if leadsNowhere || slices.Contains(p.Nodes, nil) {
		return nil, "", github.Incomplete("a list of %s with a gap in it", what)
	}
	for _, node := range p.Nodes {
		items = append(items, *node)
	}
	return items, next, nil
}

// A Pager reads a connection page by page, from Cursor on.
type Pager[T any] struct {
	Repository *Repository
	What       string
	// Select adds the connection to the query, with $first and $after.
	Select func(q *Query) Field[Page[T]]
	Cursor string
	Done   bool

	size *github.Size
}

// Next reads one page.
func (p *Pager[T]) Next(ctx context.Context) ([]T, error) {
	if p.size == nil {
		p.size = github.NewSize(PageSize)
	}
	var items []T
	var next string
	err := p.Repository.Client.DoSized(ctx, p.size, func(ctx context.Context, most int) (int, error) {
		var q Query
		q.BindPage(most, p.Cursor)
		page := p.Select(&q)
		err := p.Repository.Send(ctx, &q)
		if err == nil {
			items, next, err = page.Get().Read(p.What)
		}
		return most, err
	})
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", p.What, err)
	}
	p.Cursor = next
	p.Done = next == ""
	return items, nil
}

// Rest reads all the pages that are left.
func (p *Pager[T]) Rest(ctx context.Context) ([]T, error) {
	var all []T
	for !p.Done {
		items, err := p.Next(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

// Inside is the field that lies in another one.
func Inside[Outer, Inner any](outer Field[Outer], inner func(*Outer) *Inner) Field[Inner] {
	get := func() *Inner {
		if outer.Get() == nil {
			return nil
		}
		return inner(outer.Get())
	}
	return Field[Inner]{Get: get, query: outer.query, path: outer.path}
}
