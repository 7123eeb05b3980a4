package fetch

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// collect finds the pull requests whose merge commit is in the graph.
// Numbers in messages are the cheap way to most of them; what they leave unexplained is looked up.
func (s *Session) collect(ctx context.Context, graph *history.Graph, thorough bool) (snapshot.Span, error) {
	c := collector{Session: s, graph: graph, thorough: thorough, found: map[pullref.Number]cache.Pull{}, lookedUp: make([]bool, graph.End())}
	if err := c.follow(ctx, c.hints()); err != nil {
		return snapshot.Span{}, err
	}
	if err := c.followLag(ctx); err != nil {
		return snapshot.Span{}, err
	}
	for pending := c.unexplained(); len(pending) > 0; pending = c.unexplained() {
		if err := c.lookUp(ctx, pending); err != nil {
			return snapshot.Span{}, err
		}
	}
	if err := c.matchUnlinkedRebases(ctx); err != nil {
		return snapshot.Span{}, err
	}
	c.dateCommits()
	for _, commit := range graph.Commits {
		slices.Sort(commit.PullRequests)
	}
	return snapshot.Span{Commits: graph.Commits, PullRequests: pullref.Convert[int](c.numbers())}, nil
}

type collector struct {
	*Session
	graph    *history.Graph
	thorough bool
	found    map[pullref.Number]cache.Pull
	lookedUp []bool // by position
}

func (c *collector) numbers() []pullref.Number { return slices.Sorted(maps.Keys(c.found)) }

func (c *collector) hints() []pullref.Number {
	hints := c.cache.MergedIn(c.graph.Has)
	for at, commit := range c.graph.Commits {
		hints = append(hints, claims.SubjectNumbers(history.Subject(commit.Message))...)
		// Commits beside the mainline may never be looked up, so every number in them is worth a try.
		if c.graph.MergedBy[at] != history.Mainline {
			hints = append(hints, claims.Mentions(commit.Message, c.repository)...)
		}
	}
	return hints
}

func (c *collector) follow(ctx context.Context, hints []pullref.Number) error {
	if err := c.loadPulls(ctx, hints, true); err != nil {
		return err
	}
	for _, number := range hints {
		pull := c.pull(number)
		if at, ok := c.graph.Position(pull.MergeCommit); ok {
			c.keep(pull, at)
		} else if at, ok := c.graph.Position(pull.HeadCommit); ok && pull.Merged() && pull.MergeCommit == "" {
			c.keep(pull, at)
		}
	}
	return nil
}

// keep puts the pull request in the range, and records that it holds the commit.
func (c *collector) keep(pull cache.Pull, at history.Position) {
	c.found[pullref.Number(pull.Number)] = pull
	if commit := &c.graph.Commits[at]; !slices.Contains(commit.PullRequests, pull.Number) {
		commit.PullRequests = append(commit.PullRequests, pull.Number)
	}
}

// mergedAt returns the pull requests whose merge commit this is.
func (c *collector) mergedAt(at history.Position) []cache.Pull {
	var pulls []cache.Pull
	for _, number := range c.graph.Commits[at].PullRequests {
		if pull := c.found[pullref.Number(number)]; pull.MergeCommit == c.graph.Commits[at].SHA {
			pulls = append(pulls, pull)
		}
	}
	return pulls
}

// unexplained lists the commits to look up next.
func (c *collector) unexplained() []history.Position {
	fromFork := c.graph.Within(func(merge history.Position) bool {
		parents := c.graph.Commits[merge].Parents
		return slices.ContainsFunc(c.mergedAt(merge), func(p cache.Pull) bool {
			return !p.HeadInRepository && len(parents) == 2 && parents[1] == p.HeadCommit
		})
	})
	var all, mainline []history.Position
	for at := range c.graph.End() {
		merged := c.mergedAt(at)
		linksMore := slices.ContainsFunc(merged, func(p cache.Pull) bool { return p.LinkedCount > len(merged) })
		explained := (len(merged) > 0 || fromFork[at]) && !linksMore
		if c.lookedUp[at] || (explained && !c.thorough) {
			continue
		}
		all = append(all, at)
		if c.graph.MergedBy[at] == history.Mainline {
			mainline = append(mainline, at)
		}
	}
	// The mainline's responses may explain the rest. That pays only when all would not fit in one query.
	if len(all) > graphql.PageSize && len(mainline) > 0 && !c.thorough {
		return mainline
	}
	return all
}

// revertedElsewhere lists commits outside the range that its reverts name. They will be needed, and cost no request
// of their own while they fit in a query beside the given number of others.
func (c *collector) revertedElsewhere(others int) []string {
	var made []claims.Claim
	for _, commit := range c.graph.Commits {
		if claims.OpensAsRevert(commit.Message) {
			made = append(made, claims.OfCommit(commit.Message, true, c.repository)...)
		}
	}
	for _, pull := range c.found {
		if claims.OpensAsRevert(pull.Title) {
			made = append(made, claims.OfPullRequest(&pull.PullRequest, description.Scan(pull.Body), c.repository)...)
		}
	}
	var names []string
	for _, claim := range made {
		if graphql.IsSHA(claim.Commit) && !c.graph.Has(claim.Commit) {
			names = append(names, claim.Commit)
		}
	}
	names = sortedSet(names)
	return names[:min(len(names), max(0, graphql.PageSize-others))]
}

func (c *collector) lookUp(ctx context.Context, positions []history.Position) error {
	shas := make([]string, len(positions))
	for i, at := range positions {
		shas[i] = c.graph.Commits[at].SHA
		c.lookedUp[at] = true
	}
	if err := c.loadLinks(ctx, shas, c.revertedElsewhere(len(shas))); err != nil {
		return err
	}
	var numbers []pullref.Number
	var held []history.Position // the commit that led to each number
	for i, sha := range shas {
		links, _ := c.cache.Link(sha)
		for _, link := range links {
			if link.MergeCommit == "" || c.graph.Has(link.MergeCommit) {
				numbers = append(numbers, link.Number)
				held = append(held, positions[i])
			}
		}
	}
	if err := c.loadPulls(ctx, numbers, false); err != nil {
		return err
	}
	for i, number := range numbers {
		pull := c.pull(number)
		if !pull.Merged() {
			c.cache.Forget()
			return fmt.Errorf("GitHub says that %s merged commit %s, but does not show it as merged; run again",
				number, history.Short(c.graph.Commits[held[i]].SHA))
		}
		if at, ok := c.graph.Position(pull.MergeCommit); ok {
			c.keep(pull, at)
		} else if pull.MergeCommit != "" {
			continue
		}
		c.keep(pull, held[i])
	}
	return nil
}
