package fetch

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// Whether a backport is news depends on commits from before the range: FROM may have its original, or another copy.
// Either would lie among the commits that FROM has and the original lacks, so those are read too.

// addEarlierPart reads what is still missing of the commits that the history starts after. With losses, it also goes
// back past any reverted merge, to learn what that had brought.
func (f *follower) addEarlierPart(ctx context.Context, start snapshot.End, withLosses bool) error {
	if start.SHA == "" {
		return nil
	}
	bases := f.oldestOriginals(start)
	if withLosses {
		merges, err := f.revertedMerges(ctx)
		if err != nil {
			return err
		}
		bases = append(bases, merges...)
	}
	titled, err := f.revertedByTitle(ctx, commitEnd(f.floor))
	if err != nil {
		return err
	}
	var commits []snapshot.Commit
	for _, base := range append(bases, titled...) {
		since, err := f.commitsSince(ctx, base, start)
		if err != nil {
			return err
		}
		commits = append(commits, since...)
	}
	earlier := history.New(commits, start.SHA)
	earlier = history.New(slices.DeleteFunc(earlier.Commits, func(c snapshot.Commit) bool { return f.commit(c.SHA) != nil }), f.floor)
	if len(earlier.Commits) == 0 {
		return nil
	}
	later := f.parts
	f.parts = nil
	err = f.addParts(ctx, []listedPart{{commitEnd(earlier.Base()), commitEnd(f.floor), earlier}})
	f.parts = append(f.parts, later...)
	return err
}

// commitsSince lists those that a tip has and a base lacks, and the base itself if the tip has that.
func (s *Session) commitsSince(ctx context.Context, base string, tip snapshot.End) ([]snapshot.Commit, error) {
	since, err := s.listCommits(ctx, commitEnd(base), tip)
	if err != nil {
		return nil, err
	}
	followsBase := func(commit snapshot.Commit) bool { return slices.Contains(commit.Parents, base) }
	if base != tip.SHA && !slices.ContainsFunc(since.Commits, followsBase) {
		return since.Commits, nil
	}
	parent, err := s.parentOf(ctx, base)
	if err != nil {
		return nil, err
	}
	own, err := s.listCommits(ctx, commitEnd(parent), commitEnd(base))
	if err != nil {
		return nil, err
	}
	return slices.Concat(own.Commits, since.Commits), nil
}

// oldestOriginals returns, for each branch, the merge commit of the oldest pull request outside the history that it has a copy of.
// One that was merged after the start is passed over, and so is one that is landed again on its own branch.
func (f *follower) oldestOriginals(start snapshot.End) []string {
	oldest := map[string]snapshot.PullRequest{}
	type step struct {
		original pullref.Number
		onto     string
	}
	isSeen := map[step]bool{}
	var visit func(claim claims.Claim, onto string)
	visit = func(claim claims.Claim, onto string) {
		for _, number := range f.originalsNamedBy(claim) {
			if isSeen[step{number, onto}] {
				continue
			}
			isSeen[step{number, onto}] = true
			pull := f.found[number]
			other, isKnown := oldest[pull.BaseBranch]
			isBeforeStart := start.Date.IsZero() || !pull.MergedAt.After(start.Date)
			isOutside := pull.MergeCommit != "" && f.commit(pull.MergeCommit) == nil
			if isOutside && isBeforeStart && pull.BaseBranch != onto && (!isKnown || pull.MergedAt.Before(other.MergedAt)) {
				oldest[pull.BaseBranch] = pull
			}
			for _, further := range f.claimsOf[number] {
				visit(further, onto)
			}
		}
	}
	for _, made := range f.claimsInParts {
		visit(made.Claim, f.found[made.by].BaseBranch)
	}
	var commits []string
	for _, branch := range slices.Sorted(maps.Keys(oldest)) {
		commits = append(commits, oldest[branch].MergeCommit)
	}
	return commits
}

// originalsNamedBy lists the pull requests that a claim may make a copy of, if it is one that can leave no doubt.
func (f *follower) originalsNamedBy(claim claims.Claim) []pullref.Number {
	hasOtherTitle := claim.Needs&claims.SameTitle != 0 && !claims.CopiesTitle(claim.Title, f.found[claim.Pull].Title)
	if claim.Verb == claims.Reverts || claim.Certainty == claims.Unclear || hasOtherTitle {
		return nil
	}
	return f.pullsNamedBy(claim)
}

// revertedMerges lists the commits outside the history that are reverted in it, and that may have brought other work with them.
func (f *follower) revertedMerges(ctx context.Context) ([]string, error) {
	var merges []string
	var ofBranches []pullref.Number
	for _, claim := range f.claimsInParts {
		if claim.Verb != claims.Reverts {
			continue
		}
		pulls := f.pullsNamedBy(claim.Claim)
		if f.named[claim.Commit] && len(pulls) == 0 && strings.HasPrefix(f.messageOf(claim.Commit), "Merge ") {
			merge, err := f.Resolve(ctx, claim.Commit)
			if err != nil {
				return nil, err
			}
			merges = append(merges, merge.SHA)
		}
		for _, number := range pulls {
			if pull := f.found[number]; pull.HeadInRepository && pull.MergeCommit != "" && f.commit(pull.MergeCommit) == nil {
				ofBranches = append(ofBranches, number)
			}
		}
	}
	if err := f.loadInnerPulls(ctx, sortedSet(ofBranches)); err != nil {
		return nil, err
	}
	for _, number := range ofBranches {
		if pull := f.pull(number); pull.MergedIntoHead.Total > 0 {
			merges = append(merges, pull.MergeCommit)
		}
	}
	return sortedSet(merges), nil
}
