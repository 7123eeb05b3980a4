package fetch

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// collect finds, for each graph, the pull requests whose merge commit is in it.
// Numbers in messages are the cheap way to most of them; what they leave unexplained is looked up.
func (s *Session) collect(ctx context.Context, graphs []*history.Graph, thorough bool) ([]snapshot.Span, error) {
	collectors := make([]*collector, len(graphs))
	hints := make([][]pullref.Number, len(graphs))
	recent := s.cache.RecentMerges()
	for i, graph := range graphs {
		collectors[i] = &collector{
			Session: s, graph: graph, thorough: thorough, found: map[pullref.Number]landing{}, lookedUp: make([]bool, graph.End()),
		}
		hints[i] = collectors[i].hints(recent)
	}
	if err := s.loadPulls(ctx, slices.Concat(hints...), true); err != nil {
		return nil, err
	}
	for i, c := range collectors {
		c.follow(hints[i])
		if err := c.followLag(ctx); err != nil {
			return nil, err
		}
	}
	if err := s.lookUpUnexplained(ctx, collectors); err != nil {
		return nil, err
	}
	if err := s.followStacks(ctx, collectors); err != nil {
		return nil, err
	}
	var spans []snapshot.Span
	for _, c := range collectors {
		if err := c.matchUnlinkedRebases(ctx); err != nil {
			return nil, err
		}
		c.dateCommits()
		for _, commit := range c.graph.Commits {
			slices.Sort(commit.PullRequests)
		}
		spans = append(spans, snapshot.Span{Commits: c.graph.Commits, PullRequests: pullref.Convert[int](c.numbers())})
	}
	return spans, nil
}

type collector struct {
	*Session
	graph    *history.Graph
	thorough bool
	found    map[pullref.Number]landing
	lookedUp []bool // by position
}

// A landing is how a pull request was merged.
type landing struct {
	mergeCommit, headCommit string
	mergedAt                time.Time
	// linkedCount is the cache's LinkedCount.
	linkedCount int
	isFromFork  bool
}

func (c *collector) numbers() []pullref.Number { return slices.Sorted(maps.Keys(c.found)) }

func (c *collector) hints(byMergeCommit map[string][]pullref.Number) []pullref.Number {
	var hints []pullref.Number
	for at, commit := range c.graph.Commits {
		hints = append(hints, byMergeCommit[commit.SHA]...)
		hints = append(hints, claims.SubjectNumbers(history.Subject(commit.Message))...)
		// Commits beside the mainline may never be looked up, so every number in them is worth a try.
		if c.graph.MergedBy[at] != history.Mainline {
			hints = append(hints, claims.Mentions(commit.Message, c.repository)...)
		}
	}
	return hints
}

// follow takes hints that have been loaded.
func (c *collector) follow(hints []pullref.Number) {
	for _, number := range hints {
		pull := c.pull(number)
		if at, ok := c.graph.Position(pull.MergeCommit); ok {
			c.keep(pull, at)
		} else if at, ok := c.graph.Position(pull.HeadCommit); ok && pull.Merged() && pull.MergeCommit == "" {
			c.keep(pull, at)
		}
	}
}

// keep puts the pull request in the range, and records that it holds the commit.
func (c *collector) keep(pull cache.Pull, at history.Position) {
	c.found[pullref.Number(pull.Number)] = landing{
		mergeCommit: pull.MergeCommit, headCommit: pull.HeadCommit, mergedAt: pull.MergedAt,
		linkedCount: pull.LinkedCount, isFromFork: !pull.HeadInRepository,
	}
	c.hold(pull.Number, at)
}

func (c *collector) hold(number int, at history.Position) {
	if commit := &c.graph.Commits[at]; !slices.Contains(commit.PullRequests, number) {
		commit.PullRequests = append(commit.PullRequests, number)
	}
}

// mergedAt returns the pull requests whose merge commit this is.
func (c *collector) mergedAt(at history.Position) []landing {
	var pulls []landing
	for _, number := range c.graph.Commits[at].PullRequests {
		if pull := c.found[pullref.Number(number)]; pull.mergeCommit == c.graph.Commits[at].SHA {
			pulls = append(pulls, pull)
		}
	}
	return pulls
}

// fromForks marks the commits that are taken for a fork's own work. A fork that carries one other pull request may carry more.
func (c *collector) fromForks() []bool {
	carriesOthers := map[history.Position]bool{}
	for at := range c.graph.End() {
		if carriesOthers[at] || len(c.mergedAt(at)) > 0 {
			carriesOthers[c.graph.MergedBy[at]] = true
		}
	}
	return c.graph.Within(func(merge history.Position) bool {
		parents := c.graph.Commits[merge].Parents
		return !carriesOthers[merge] && slices.ContainsFunc(c.mergedAt(merge), func(p landing) bool {
			return p.isFromFork && len(parents) == 2 && parents[1] == p.headCommit
		})
	})
}

// unexplained lists the commits to look up next.
func (c *collector) unexplained() []history.Position {
	fromFork := c.fromForks()
	var all, mainline []history.Position
	for at := range c.graph.End() {
		merged := c.mergedAt(at)
		linksMore := slices.ContainsFunc(merged, func(p landing) bool { return p.linkedCount > len(merged) })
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

// revertedElsewhere lists commits outside the range that its reverts name.
func (c *collector) revertedElsewhere() []string {
	var made []claims.Claim
	for _, commit := range c.graph.Commits {
		if claims.OpensAsRevert(commit.Message) {
			made = append(made, claims.OfCommit(commit.Message, true, c.repository)...)
		}
	}
	for number := range c.found {
		if pull := c.pull(number); claims.OpensAsRevert(pull.Title) {
			made = append(made, claims.OfPullRequest(&pull.PullRequest, c.repository)...)
		}
	}
	var names []string
	for _, claim := range made {
		if graphql.IsSHA(claim.Commit) && !c.graph.Has(claim.Commit) {
			names = append(names, claim.Commit)
		}
	}
	return names
}
