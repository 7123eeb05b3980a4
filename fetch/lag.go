package fetch

import (
	"context"
	"slices"
	"sync"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
)

// GitHub links a merge to its commits a little late. This file finds what it has not linked yet.

// followLag reads further back among recent merges for as long as GitHub has not linked the oldest to its commit.
func (c *collector) followLag(ctx context.Context) error {
	pages := c.olderMerges()
	for merges := c.recent.merges; !pages.done; {
		var oldest cache.Pull
		for _, m := range merges {
			if pull, inRange := c.found[m.Number]; inRange && pull.MergeCommit != "" {
				oldest = pull
			}
		}
		if !oldest.Exists || oldest.Sharers > 0 || len(c.unexplained()) == 0 {
			return nil
		}
		var err error
		if merges, err = pages.next(ctx); err != nil {
			return err
		}
		var hints []int
		for _, m := range merges {
			if m.MergeCommit != nil && c.graph.Has(m.MergeCommit.OID) {
				hints = append(hints, m.Number)
			}
		}
		if err := c.follow(ctx, hints); err != nil {
			return err
		}
	}
	return nil
}

// matchUnlinkedRebases finds by their subjects the commits of a rebase that GitHub has not linked yet.
// They would otherwise count as direct pushes, and its last commit as the whole of it.
func (c *collector) matchUnlinkedRebases(ctx context.Context) error {
	type ownCommits struct {
		Commits *page[struct{ Commit struct{ Message string } }] `graphql:"commits(last:100)"`
	}
	unlinked := slices.DeleteFunc(c.numbers(), func(number int) bool {
		at, ok := c.graph.Position(c.found[number].MergeCommit)
		if ok {
			_, ok = c.strayParent(at)
		}
		return !ok || c.found[number].Sharers > 0
	})
	var mu sync.Mutex
	return each(ctx, c.fetcher, "reading the latest merges", unlinked, 20, func(ctx context.Context, batch []int) error {
		answers, err := askEachPull[ownCommits](ctx, c.fetcher, batch)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for i, answer := range answers {
			own, _, err := answer.Commits.read("commits")
			if err != nil {
				return err
			}
			pull := c.found[batch[i]]
			at, ok := c.graph.Position(pull.MergeCommit)
			for j := len(own) - 1; ok && j >= 0 && history.Subject(own[j].Commit.Message) == history.Subject(c.graph.Commits[at].Message); j-- {
				c.keep(pull, at)
				at, ok = c.strayParent(at)
			}
		}
		return nil
	})
}

// strayParent finds a commit's only parent, if that is in the range and has no pull request.
func (c *collector) strayParent(child int) (at int, ok bool) {
	if parents := c.graph.Commits[child].Parents; len(parents) == 1 {
		at, ok = c.graph.Position(parents[0])
	}
	return at, ok && len(c.graph.Commits[at].PullRequests) == 0
}

// dateCommits lets the cache believe "no pull request" at once of a commit that lies under an old, linked merge.
func (c *collector) dateCommits() {
	since := c.client.Now()
	for at, commit := range slices.Backward(c.graph.Commits) {
		// Everything before a mainline commit is its ancestor.
		for _, pull := range c.mergedHere(at) {
			if c.graph.MergedBy[at] == history.Mainline && pull.Sharers > 0 && pull.MergedAt.Before(since) {
				since = pull.MergedAt
			}
		}
		c.cache.KnownSince(commit.SHA, since)
	}
}
