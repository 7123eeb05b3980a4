package fetch

import (
	"context"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// Squashing or rebasing a branch leaves no trace in the range of the pull requests that had been merged into it.
// So GitHub is asked which of the squashed heads were ever a base, or start with another pull request's merge commit
// as a release branch does. Those few have their commits collected like a range's.

// A spanBuilder adds the branches to one span.
type spanBuilder struct {
	*Session
	from, to snapshot.End
	thorough bool
	span     *snapshot.Span
	// parentCount has the commits of the span and of its branches so far.
	parentCount map[string]int
}

// buildSpans finds the pull requests of each part, and the branches that those squashed.
func (s *Session) buildSpans(ctx context.Context, parts []listedPart, thorough bool) ([]snapshot.Span, error) {
	var graphs []*history.Graph
	for _, part := range parts {
		graphs = append(graphs, part.commits)
	}
	spans, err := s.collect(ctx, graphs, thorough)
	if err != nil {
		return nil, err
	}
	var builders []*spanBuilder
	for i, part := range parts {
		builders = append(builders, &spanBuilder{
			Session: s, from: part.from, to: part.tip, thorough: thorough, span: &spans[i], parentCount: map[string]int{},
		})
	}
	outers := make([][]pullref.Number, len(builders))
	for i, b := range builders {
		outers[i] = b.squashed(spans[i])
	}
	if err := s.loadHeads(ctx, slices.Concat(outers...)); err != nil {
		return nil, err
	}
	for i, b := range builders {
		if err := b.addBranches(ctx, outers[i]); err != nil {
			return nil, err
		}
		if err := b.addRepeats(ctx); err != nil {
			return nil, err
		}
	}
	return spans, nil
}

// addRepeats covers a long-lived branch that was squashed for one release and merged for the next.
func (b *spanBuilder) addRepeats(ctx context.Context) error {
	isBase := map[string]bool{}
	for _, number := range b.span.PullRequests {
		if pull := b.pull(pullref.Number(number)); len(pull.StackedOn) == 0 { // a stack's branches land once
			isBase[pull.BaseBranch] = true
		}
	}
	for _, number := range b.span.PullRequests {
		outer := b.pull(pullref.Number(number))
		if !outer.HeadInRepository || !isBase[outer.HeadBranch] || b.parentCount[outer.MergeCommit] < 2 {
			continue
		}
		isBase[outer.HeadBranch] = false // one look at each branch is enough
		earlier, err := b.earlierSquash(ctx, outer, false)
		if err != nil {
			return err
		}
		for _, commit := range history.OfSpan(*b.span, earlier.HeadRefOID).Commits {
			for _, inner := range commit.PullRequests {
				if b.pull(pullref.Number(inner)).MergeCommit == commit.SHA {
					b.span.Repeats = append(b.span.Repeats, snapshot.Repeat{PullRequest: inner, Squash: earlier.Number})
				}
			}
		}
	}
	return nil
}

// squashed takes in a span's commits, and lists its pull requests whose head could have been another's base.
func (b *spanBuilder) squashed(span snapshot.Span) []pullref.Number {
	for _, commit := range span.Commits {
		b.parentCount[commit.SHA] = len(commit.Parents)
	}
	numbers := slices.DeleteFunc(pullref.Convert[pullref.Number](span.PullRequests), func(number pullref.Number) bool {
		pull := b.pull(number)
		return !pull.HeadInRepository || b.parentCount[pull.MergeCommit] != 1
	})
	slices.SortStableFunc(numbers, func(x, y pullref.Number) int { return b.pull(x).MergedAt.Compare(b.pull(y).MergedAt) })
	return numbers
}

func (b *spanBuilder) addBranches(ctx context.Context, outers []pullref.Number) error {
	for len(outers) > 0 {
		if err := b.loadHeads(ctx, outers); err != nil {
			return err
		}
		var next []pullref.Number
		for i, number := range outers {
			if b.isSquashedAgain(b.pull(number), outers[i+1:]) {
				continue
			}
			inner, err := b.addBranch(ctx, b.pull(number))
			if err != nil {
				return err
			}
			next = append(next, b.squashed(inner)...)
		}
		outers = next
	}
	b.span.PullRequests = append([]int{}, sortedSet(b.span.PullRequests)...)
	for i := range b.span.Branches {
		b.span.Branches[i].Unplaced = slices.DeleteFunc(b.span.Branches[i].Unplaced, func(number int) bool {
			return slices.Contains(b.span.PullRequests, number)
		})
	}
	return nil
}

// isSquashedAgain reports whether a squash was reverted, and a later one of the span has brought its branch instead.
func (b *spanBuilder) isSquashedAgain(outer cache.Pull, later []pullref.Number) bool {
	next := slices.IndexFunc(later, func(number pullref.Number) bool { return b.pull(number).HeadBranch == outer.HeadBranch })
	if next < 0 || !b.mayHoldOthers(outer) {
		return false
	}
	before := history.New(b.span.Commits, b.pull(later[next]).MergeCommit)
	return b.leaveReverted(before.Commits, outer.Number, outer.MergeCommit)
}

// loadHeads loads what shows whether other pull requests were merged into the heads.
func (s *Session) loadHeads(ctx context.Context, outers []pullref.Number) error {
	if err := s.loadInnerPulls(ctx, sortedSet(outers)); err != nil {
		return err
	}
	var named []pullref.Number
	for _, number := range outers {
		named = slices.AppendSeq(named, maps.Values(s.pull(number).MergedIntoHead.NumberedCommits))
	}
	return s.loadPulls(ctx, named, true)
}

// mergedInTime lists what was merged into a pull request's head before that was itself.
func mergedInTime(outer cache.Pull) []cache.InnerPull {
	return slices.DeleteFunc(slices.Clone(outer.MergedIntoHead.Latest), func(p cache.InnerPull) bool { return p.MergedAt.After(outer.MergedAt) })
}

// mayHoldOthers reports whether the commits of a head, which has been loaded, are worth collecting.
func (s *Session) mayHoldOthers(outer cache.Pull) bool {
	for sha, number := range outer.MergedIntoHead.NumberedCommits {
		if s.pull(number).MergeCommit == sha {
			return true
		}
	}
	hasUnlisted := outer.MergedIntoHead.Total > len(outer.MergedIntoHead.Latest)
	return len(mergedInTime(outer)) > 0 || hasUnlisted || releaseLike.MatchString(outer.HeadBranch)
}

// addBranch returns what it has added.
func (b *spanBuilder) addBranch(ctx context.Context, outer cache.Pull) (snapshot.Span, error) {
	if !b.mayHoldOthers(outer) {
		return snapshot.Span{}, nil
	}
	earlier, err := b.earlierSquash(ctx, outer, true)
	if err != nil {
		return snapshot.Span{}, err
	}
	inner, err := b.collectBranch(ctx, outer, earlier)
	if err != nil {
		return inner, err
	}
	carriers, err := b.otherCarriers(ctx, outer, inner)
	if len(carriers) > 0 {
		inner, err = b.collectBranch(ctx, outer, append(carriers, earlier)...)
	}
	if err != nil {
		return inner, err
	}
	branch := snapshot.Branch{PullRequest: outer.Number, Into: outer.MergeCommit, Commits: inner.Commits}
	for _, pull := range mergedInTime(outer) {
		if !slices.Contains(inner.PullRequests, pull.Number) && pull.MergedAt.After(b.from.Date) && pull.MergedAt.After(earlier.MergedAt) {
			placeByNumber(&inner, &branch, pull.Number)
		}
	}
	if len(inner.PullRequests)+len(branch.Unplaced) == 0 {
		return snapshot.Span{}, nil
	}
	b.span.Branches = append(b.span.Branches, branch)
	b.span.PullRequests = append(b.span.PullRequests, inner.PullRequests...)
	return inner, nil
}

// placeByNumber covers a branch that was rebased after a merge into it, which changed the merge commit's SHA.
func placeByNumber(inner *snapshot.Span, branch *snapshot.Branch, number int) {
	for i, commit := range branch.Commits {
		if slices.Contains(claims.SubjectNumbers(history.Subject(commit.Message)), pullref.Number(number)) {
			branch.Commits[i].PullRequests = append(branch.Commits[i].PullRequests, number)
			inner.PullRequests = append(inner.PullRequests, number)
			return
		}
	}
	branch.Unplaced = append(branch.Unplaced, number)
}

// collectBranch takes the commits of a pull request's head that neither its base, FROM, the span nor the squashes have.
func (b *spanBuilder) collectBranch(ctx context.Context, outer cache.Pull, squashes ...squash) (snapshot.Span, error) {
	heads := []string{outer.HeadCommit}
	for _, earlier := range squashes {
		if earlier.HeadRefOID != "" {
			heads = append(heads, earlier.HeadRefOID)
		}
	}
	if err := b.loadLinks(ctx, nil, heads); err != nil || !b.cache.IsCommit(outer.HeadCommit) {
		return snapshot.Span{}, err
	}
	var commits []snapshot.Commit
	for i, base := range slices.Concat([]string{outer.MergeCommit, b.from.SHA}, heads[1:]) {
		if base == "" || !b.cache.IsCommit(base) {
			continue
		}
		beyond, err := b.commitsBeyond(ctx, base, outer.HeadCommit)
		if err != nil {
			return snapshot.Span{}, err
		}
		if i == 0 {
			commits = slices.Clone(beyond.Commits)
		}
		commits = slices.DeleteFunc(commits, func(commit snapshot.Commit) bool {
			_, inSpan := b.parentCount[commit.SHA]
			return inSpan || !beyond.Has(commit.SHA)
		})
	}
	spans, err := b.collect(ctx, []*history.Graph{history.New(commits, outer.HeadCommit)}, b.thorough)
	if err != nil {
		return snapshot.Span{}, err
	}
	return spans[0], nil
}

func (s *Session) commitsBeyond(ctx context.Context, base, tip string) (*history.Graph, error) {
	return s.listCommits(ctx, commitEnd(base), commitEnd(tip))
}
