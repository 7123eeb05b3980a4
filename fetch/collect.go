package fetch

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/input/description"
)

// collect finds the pull requests whose merge commit is in the graph.
// Numbers in messages are the cheap way to most of them; what they leave unexplained is looked up.
func (f *fetcher) collect(ctx context.Context, graph *history.Graph) (snapshot.Span, error) {
	c := collector{fetcher: f, graph: graph, found: map[int]cache.Pull{}, lookedUp: make([]bool, len(graph.Commits))}
	if err := c.followHints(ctx); err != nil {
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
	for i := range graph.Commits {
		slices.Sort(graph.Commits[i].PullRequests)
	}
	return snapshot.Span{Commits: graph.Commits, PullRequests: append([]int{}, c.numbers()...)}, nil
}

type collector struct {
	*fetcher
	graph    *history.Graph
	found    map[int]cache.Pull
	lookedUp []bool
}

func (c *collector) numbers() []int { return slices.Sorted(maps.Keys(c.found)) }

func (c *collector) followHints(ctx context.Context) error {
	hints := c.cache.MergedIn(c.graph.Has)
	for i, commit := range c.graph.Commits {
		subject := history.Subject(commit.Message)
		hints = append(hints, description.SubjectNumbers(subject)...)
		// Commits beside the mainline may never be looked up, so every number in them is worth a try.
		if c.graph.MergedBy[i] != history.Mainline {
			hints = append(hints, description.Mentions(commit.Message, c.snap.Repository)...)
		}
	}
	return c.follow(ctx, hints)
}

func (c *collector) follow(ctx context.Context, hints []int) error {
	if err := c.loadPulls(ctx, hints, true); err != nil {
		return err
	}
	for _, number := range hints {
		pull, _, _ := c.cache.Pull(number)
		if at, ok := c.graph.Position(pull.MergeCommit); ok {
			c.keep(pull, at)
		} else if at, ok := c.graph.Position(pull.HeadCommit); ok && pull.Merged() && pull.MergeCommit == "" {
			c.keep(pull, at)
		}
	}
	return nil
}

// keep puts the pull request in the range, and records that it holds the commit at the given position.
func (c *collector) keep(pull cache.Pull, at int) {
	c.found[pull.Number] = pull
	if commit := &c.graph.Commits[at]; !slices.Contains(commit.PullRequests, pull.Number) {
		commit.PullRequests = append(commit.PullRequests, pull.Number)
	}
}

// mergedHere returns the pull requests whose merge commit is at the given position.
func (c *collector) mergedHere(at int) []cache.Pull {
	var pulls []cache.Pull
	for _, number := range c.graph.Commits[at].PullRequests {
		if pull := c.found[number]; pull.MergeCommit == c.graph.Commits[at].SHA {
			pulls = append(pulls, pull)
		}
	}
	return pulls
}

// unexplained lists the positions of the commits to look up next.
func (c *collector) unexplained() []int {
	fromFork := c.graph.Within(func(merge int) bool {
		parents := c.graph.Commits[merge].Parents
		return slices.ContainsFunc(c.mergedHere(merge), func(p cache.Pull) bool {
			return p.FromFork && len(parents) == 2 && parents[1] == p.HeadCommit
		})
	})
	var all, mainline []int
	for i := range c.graph.Commits {
		merged := c.mergedHere(i)
		shared := slices.ContainsFunc(merged, func(p cache.Pull) bool { return p.Sharers > len(merged) })
		explained := (len(merged) > 0 || fromFork[i]) && !shared
		if c.lookedUp[i] || (explained && !c.opts.Thorough) {
			continue
		}
		if all = append(all, i); c.graph.MergedBy[i] == history.Mainline {
			mainline = append(mainline, i)
		}
	}
	// The mainline's answers may explain the rest. That pays only when all would not fit in one query.
	if len(all) > pageSize && len(mainline) > 0 && !c.opts.Thorough {
		return mainline
	}
	return all
}

func (c *collector) lookUp(ctx context.Context, positions []int) error {
	shas := make([]string, len(positions))
	for i, at := range positions {
		shas[i], c.lookedUp[at] = c.graph.Commits[at].SHA, true
	}
	if err := c.loadLinks(ctx, shas); err != nil {
		return err
	}
	var numbers, holding []int
	for i, sha := range shas {
		links, _ := c.cache.Link(sha)
		for _, link := range links {
			if link.MergeCommit == "" || c.graph.Has(link.MergeCommit) {
				numbers, holding = append(numbers, link.Number), append(holding, positions[i])
			}
		}
	}
	if err := c.loadPulls(ctx, numbers, false); err != nil {
		return err
	}
	for i, number := range numbers {
		pull, _, _ := c.cache.Pull(number)
		if !pull.Merged() {
			c.cache.Forget()
			return fmt.Errorf("GitHub says that #%d merged commit %s, but does not show it as merged; run again",
				number, history.Short(c.graph.Commits[holding[i]].SHA))
		}
		if at, ok := c.graph.Position(pull.MergeCommit); ok {
			c.keep(pull, at)
		} else if pull.MergeCommit != "" {
			continue
		}
		c.keep(pull, holding[i])
	}
	return nil
}
