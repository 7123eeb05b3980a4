package fetch

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// GitHub links a merge to its commits a little late. This file finds what it has not linked yet.

// followLag reads further back among recent merges for as long as GitHub has not linked the oldest to its commit.
func (c *collector) followLag(ctx context.Context) (err error) {
	pages := c.olderMerges()
	for merges := c.recent.merges; !pages.Done; {
		var oldest landing
		for _, merge := range merges {
			if pull := c.found[pullref.Number(merge.Number)]; pull.mergeCommit != "" {
				oldest = pull
			}
		}
		if oldest.mergeCommit == "" || oldest.linkedCount > 0 || len(c.unexplained()) == 0 {
			return nil
		}
		if merges, err = pages.Next(ctx); err != nil {
			return err
		}
		var hints []pullref.Number
		for _, merge := range merges {
			if merge.MergeCommit != nil && c.graph.Has(merge.MergeCommit.OID) {
				hints = append(hints, pullref.Number(merge.Number))
			}
		}
		if err := c.loadPulls(ctx, hints, true); err != nil {
			return err
		}
		c.follow(hints)
	}
	return nil
}

type ownCommit struct{ Commit struct{ Message string } }

// matchUnlinkedRebases finds by their subjects the commits of a rebase that GitHub has not linked yet.
// They would otherwise count as direct pushes, and its last commit as the whole of it.
func (c *collector) matchUnlinkedRebases(ctx context.Context) error {
	unlinked := slices.DeleteFunc(c.numbers(), func(number pullref.Number) bool {
		at, ok := c.graph.Position(c.found[number].mergeCommit)
		if ok {
			_, ok = c.parentWithoutPull(at)
		}
		return !ok || c.found[number].linkedCount > 0
	})
	return batchQuery[pullref.Number, []ownCommit]{
		stage: "reading the latest merges", size: 20, choose: selectOwnCommits, store: c.keepRebased, skip: c.skipCommits,
	}.run(ctx, c.Session, unlinked)
}

func selectOwnCommits(q *graphql.Query, number pullref.Number) func() ([]ownCommit, string, error) {
	type withCommits struct {
		Commits *graphql.Page[ownCommit] `graphql:"commits(last:100)"`
	}
	page := graphql.Inside(selectPull[withCommits](q, number), func(p *withCommits) *graphql.Page[ownCommit] { return p.Commits })
	return func() ([]ownCommit, string, error) {
		commits, _, err := page.Get().Read("commits for " + number.String())
		return commits, "", err
	}
}

// skipCommits goes on without a pull request's own commits, which the next run asks for again.
func (s *Session) skipCommits(number pullref.Number) {
	s.log("warning: GitHub keeps failing to list the commits of %s; going on without them", number)
	s.cache.ExpireAfterRun(number)
}

func (c *collector) keepRebased(number pullref.Number, commits []ownCommit) {
	at, ok := c.graph.Position(c.found[number].mergeCommit)
	for _, own := range slices.Backward(commits) {
		if !ok || history.Subject(own.Commit.Message) != history.Subject(c.graph.Commits[at].Message) {
			return
		}
		c.hold(int(number), at)
		at, ok = c.parentWithoutPull(at)
	}
}

// parentWithoutPull finds a commit's only parent, if that is in the range and has no pull request.
func (c *collector) parentWithoutPull(child history.Position) (at history.Position, ok bool) {
	if parents := c.graph.Commits[child].Parents; len(parents) == 1 {
		at, ok = c.graph.Position(parents[0])
	}
	return at, ok && len(c.graph.Commits[at].PullRequests) == 0
}

// dateCommits lets the cache believe "no pull request" at once of a commit that lies under an old, linked merge.
func (c *collector) dateCommits() {
	since := c.remote.Client.Now()
	for at := c.graph.End() - 1; at >= 0; at-- {
		// Everything before a mainline commit is its ancestor.
		for _, pull := range c.mergedAt(at) {
			if c.graph.MergedBy[at] == history.Mainline && pull.linkedCount > 0 && pull.mergedAt.Before(since) {
				since = pull.mergedAt
			}
		}
		c.cache.KnownSince(c.graph.Commits[at].SHA, since)
	}
}
