package fetch

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A squash leaves a branch's commits outside FROM, although it has released their work. This file finds those squashes.

type squash struct {
	Number                   int
	MergedAt                 time.Time
	BaseRefName, HeadRefName string
	HeadRefOID               string `graphql:"headRefOid"`
	IsCrossRepository        bool
	MergeCommit              *graphql.Object
}

// earlierSquash finds the last time that the same branch, or its namesake, was brought into what the range builds on. It may be zero.
func (b *spanBuilder) earlierSquash(ctx context.Context, outer cache.Pull, alsoInSpan bool) (squash, error) {
	all, err := b.namesakes(ctx, outer)
	if err != nil {
		return squash{}, err
	}
	slices.SortFunc(all, func(x, y squash) int { return y.MergedAt.Compare(x.MergedAt) })
	for _, other := range all {
		if other.IsCrossRepository || other.MergeCommit == nil || !other.MergedAt.Before(outer.MergedAt) {
			continue
		}
		_, inSpan := b.parentCount[other.MergeCommit.OID]
		if inSpan && !alsoInSpan {
			continue
		}
		if !inSpan && other.BaseRefName != outer.BaseBranch {
			beyond, err := b.commitsBeyond(ctx, cmp.Or(b.from.SHA, b.to.SHA), other.MergeCommit.OID)
			if err != nil {
				return squash{}, err
			}
			if len(beyond.Commits) > 0 {
				continue
			}
		}
		if isReverted, err := b.wasReverted(ctx, other, outer); err != nil || !isReverted {
			return other, err
		}
	}
	return squash{}, nil
}

// wasReverted reports whether a squash had been taken back by the time of a later one, which then brings its work again.
func (b *spanBuilder) wasReverted(ctx context.Context, earlier squash, later cache.Pull) (bool, error) {
	if _, inSpan := b.parentCount[earlier.MergeCommit.OID]; inSpan || earlier.MergeCommit.OID == b.from.SHA {
		return b.leaveReverted(history.New(b.span.Commits, later.MergeCommit).Commits, earlier.Number, earlier.MergeCommit.OID), nil
	}
	between, err := b.commitsBeyond(ctx, earlier.MergeCommit.OID, later.MergeCommit)
	if err != nil {
		return false, err
	}
	return b.leaveReverted(between.Commits, earlier.Number, earlier.MergeCommit.OID), nil
}

// leaveReverted reports whether some commits, parents first, revert a pull request's merge and do not undo that.
func (s *Session) leaveReverted(commits []snapshot.Commit, number int, merge string) bool {
	isReverted := false
	last := snapshot.Commit{SHA: merge, PullRequests: []int{number}}
	undoesLast := func(claim claims.Claim) bool {
		namesIt := history.IsAbbreviation(claim.Commit, last.SHA) || (claim.Commit == "" && slices.Contains(last.PullRequests, int(claim.Pull)))
		return claim.Verb == claims.Reverts && claim.Certainty == claims.Sure && namesIt
	}
	for _, commit := range commits {
		if slices.ContainsFunc(claims.OfCommit(commit.Message, true, s.repository), undoesLast) {
			isReverted = !isReverted
			last = snapshot.Commit{SHA: commit.SHA, PullRequests: pullref.Convert[int](claims.SubjectNumbers(history.Subject(commit.Message)))}
		}
	}
	return isReverted
}

var (
	// Such a branch is cut from another to carry its work into a release.
	releaseLike   = regexp.MustCompile(`(?i)^(?:release|rc|staging|deploy|promote)[-_/]?v?\d`)
	versionInName = regexp.MustCompile(`\d.*`)
)

// namesakes lists the merged pull requests with the same head or, for one such as release/1.2, with any such head.
func (s *Session) namesakes(ctx context.Context, outer cache.Pull) ([]squash, error) {
	hasEarlier := func(found []squash) bool {
		return slices.ContainsFunc(found, func(other squash) bool { return other.MergedAt.Before(outer.MergedAt) })
	}
	if releaseLike.MatchString(outer.HeadBranch) {
		return s.listSquashes(ctx, "baseRefName", outer.BaseBranch, releaseLike.MatchString, hasEarlier)
	}
	return s.listSquashes(ctx, "headRefName", outer.HeadBranch, func(string) bool { return true }, hasEarlier)
}

// otherCarriers finds the squashes under other names that may have released a branch's older pull requests.
func (b *spanBuilder) otherCarriers(ctx context.Context, outer cache.Pull, inner snapshot.Span) ([]squash, error) {
	isOldBase := map[string]bool{}
	for _, number := range inner.PullRequests {
		if pull := b.pull(pullref.Number(number)); pull.MergedAt.Before(b.from.Date) {
			isOldBase[pull.BaseBranch] = true
		}
	}
	if len(isOldBase) == 0 {
		return nil, nil
	}
	mayCarry := func(head string) bool { return isOldBase[head] || releaseLike.MatchString(head) }
	isEarlier := func(other squash) bool {
		return !other.MergedAt.After(b.from.Date.Add(time.Minute)) && !other.IsCrossRepository
	}
	found, err := b.listSquashes(ctx, "baseRefName", outer.BaseBranch, mayCarry, func(found []squash) bool { return slices.ContainsFunc(found, isEarlier) })
	if err != nil {
		return nil, err
	}
	var carriers []squash
	seen := map[string]bool{}
	for _, other := range found {
		name := versionInName.ReplaceAllString(other.HeadRefName, "")
		if other.MergeCommit == nil || !isEarlier(other) || seen[name] || b.parentCount[other.MergeCommit.OID] > 0 {
			continue
		}
		isReverted, err := b.wasReverted(ctx, other, outer)
		if err != nil {
			return nil, err
		}
		if !isReverted {
			seen[name] = true // the latest of a name has all that the others had
			carriers = append(carriers, other)
		}
	}
	return carriers, nil
}

// listSquashes reads a branch's merged pull requests, the newest first, and keeps those with a wanted head.
func (s *Session) listSquashes(ctx context.Context, filter, branch string, isWanted func(head string) bool, isEnough func([]squash) bool) ([]squash, error) {
	const mostPages = 10
	pages := s.squashPages(filter, branch)
	var found []squash
	for page := 0; page < mostPages && !pages.Done && !isEnough(found); page++ {
		more, err := pages.Next(ctx)
		if err != nil {
			return nil, err
		}
		found = append(found, slices.DeleteFunc(more, func(other squash) bool { return !isWanted(other.HeadRefName) })...)
	}
	return found, nil
}

func (s *Session) squashPages(filter, branch string) *graphql.Pager[squash] {
	pages := &graphql.Pager[squash]{Repository: s.remote, What: "the pull requests of " + branch}
	pages.Select = func(q *graphql.Query) graphql.Field[graphql.Page[squash]] {
		return graphql.Select[graphql.Page[squash]](q,
			"pullRequests(%s:%s,states:MERGED,orderBy:{field:CREATED_AT,direction:DESC},first:$first,after:$after)", filter, q.Variable(branch))
	}
	return pages
}
