package fetch

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A copy of a pull request also brings those that were merged into its branch. This file lists them, and the ledger
// decides which copies are sure and whole enough to bring them.

// addInnerOfCopied returns the pull requests that it has found.
func (f *follower) addInnerOfCopied(ctx context.Context) ([]pullref.Number, error) {
	outers := f.copiedBranches()
	if err := f.loadHeads(ctx, outers); err != nil {
		return nil, err
	}
	for _, number := range outers {
		inner, err := f.innerPulls(ctx, f.pull(number))
		if err != nil {
			return nil, err
		}
		outer := f.found[number]
		outer.Inner = inner
		f.found[number] = outer
		f.pulls = append(f.pulls, pullref.Convert[pullref.Number](inner)...)
	}
	found := slices.Clone(f.pulls)
	return found, f.followAll(ctx)
}

// copiedBranches lists the pull requests from this repository's own branches that something may be a copy of.
func (f *follower) copiedBranches() []pullref.Number {
	if len(f.parts) == 0 {
		return nil
	}
	made := slices.Concat(slices.Collect(maps.Values(f.claimsOf))...)
	for _, claim := range f.claimsInParts {
		made = append(made, claim.Claim)
	}
	var numbers []pullref.Number
	for _, claim := range slices.Concat(made, f.ofCommits) {
		numbers = append(numbers, f.originalsNamedBy(claim)...)
		if picked := f.commit(claim.Commit); picked != nil && claim.Verb == claims.Backports {
			numbers = append(numbers, pullref.Convert[pullref.Number](picked.PullRequests)...)
		}
	}
	return slices.DeleteFunc(sortedSet(numbers), func(number pullref.Number) bool {
		pull := f.found[number]
		return !pull.HeadInRepository || (pull.MergeCommit == "" && pull.ClosedAt.IsZero())
	})
}

// innerPulls collects a pull request's branch as if it had been squashed onto its base.
func (s *Session) innerPulls(ctx context.Context, outer cache.Pull) ([]int, error) {
	outer.MergedAt = cmp.Or(outer.MergedAt, outer.ClosedAt)
	if !s.mayHoldOthers(outer) {
		return nil, nil
	}
	base, err := s.baseOf(ctx, outer)
	if err != nil || base == "" {
		return nil, err
	}
	outer.MergeCommit = base
	b := &spanBuilder{Session: s, to: commitEnd(base), span: &snapshot.Span{}, parentCount: map[string]int{}}
	inner, err := b.addBranch(ctx, outer)
	if err != nil {
		return nil, err
	}
	if err := b.addBranches(ctx, b.squashed(inner)); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(b.span.PullRequests, func(number int) bool {
		return s.leaveReverted(inner.Commits, number, s.pull(pullref.Number(number)).MergeCommit)
	}), nil
}

// baseOf is the commit that a pull request was merged onto or, if it was closed, its base branch's. It is empty if that is gone.
func (s *Session) baseOf(ctx context.Context, pull cache.Pull) (string, error) {
	if pull.MergeCommit != "" {
		return s.parentOf(ctx, pull.MergeCommit)
	}
	base, err := s.Resolve(ctx, pull.BaseBranch)
	if errors.Is(err, ErrUnknownRef) {
		return "", nil
	}
	return base.SHA, err
}
