package fetch

import (
	"context"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
)

type linkNode struct {
	Number      int
	Merged      bool
	MergeCommit *oid
	Repository  struct{ NameWithOwner string }
}

type commitLinks struct {
	sha   string
	nodes []linkNode
}

// loadLinks puts in the cache which pull requests GitHub associates with each commit.
func (f *fetcher) loadLinks(ctx context.Context, shas []string) error {
	shas = slices.DeleteFunc(slices.Clone(shas), func(sha string) bool {
		_, known := f.cache.Link(sha)
		return known
	})
	var overflow overflow[commitLinks]
	err := each(ctx, f, "looking up commits", shas, pageSize, func(ctx context.Context, batch []string) error {
		return f.askLinks(ctx, batch, &overflow)
	})
	if err != nil {
		return err
	}
	for _, more := range overflow.items {
		pages := pager[linkNode]{f: f, what: pullsOf(more.item.sha), cursor: more.cursor, choose: func(q *query) func() *page[linkNode] {
			return selectLinks(q, more.item.sha, "first:$first,after:$after")
		}}
		nodes, err := pages.rest(ctx)
		if err != nil {
			return err
		}
		f.addLink(commitLinks{more.item.sha, append(more.item.nodes, nodes...)})
	}
	return nil
}

func (f *fetcher) askLinks(ctx context.Context, shas []string, overflow *overflow[commitLinks]) error {
	var q query
	answers := make([]func() *page[linkNode], len(shas))
	for i, sha := range shas {
		answers[i] = selectLinks(&q, sha, "first:20")
	}
	if err := f.send(ctx, &q); err != nil {
		return err
	}
	read := make([]continued[commitLinks], len(shas))
	for i, sha := range shas {
		nodes, cursor, err := answers[i]().read(pullsOf(sha))
		if err != nil {
			return err
		}
		read[i] = continued[commitLinks]{commitLinks{sha, nodes}, cursor}
	}
	for _, links := range read {
		if !overflow.add(links.item, links.cursor) {
			f.addLink(links.item)
		}
	}
	return nil
}

func selectLinks(q *query, sha, paging string) func() *page[linkNode] {
	return selectOfCommit[page[linkNode]](q, sha, "associatedPullRequests("+paging+")")
}

func pullsOf(sha string) string { return "pull requests for commit " + history.Short(sha) }

// addLink leaves out open pull requests, and those of other repositories in the fork network.
func (f *fetcher) addLink(links commitLinks) {
	var pulls []cache.LinkedPull
	for _, node := range links.nodes {
		if node.Merged && strings.EqualFold(node.Repository.NameWithOwner, f.snap.Repository.Name) {
			pull := cache.LinkedPull{Number: node.Number}
			if node.MergeCommit != nil {
				pull.MergeCommit = node.MergeCommit.OID
			}
			pulls = append(pulls, pull)
		}
	}
	f.cache.AddLink(links.sha, pulls, f.client.Now())
}
