package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// This file finds what claims name.

const nowhere history.Position = -1

// commitOf finds the claim's commit in the span.
func (t *timeline) commitOf(claim claims.Claim) history.Position {
	for _, at := range t.byShortSHA[history.Short(claim.Commit)] {
		if history.IsAbbreviation(claim.Commit, t.graph.Commits[at].SHA) {
			return at
		}
	}
	return nowhere
}

// pullOf finds the pull request that a claim names by one of its commits or by its number, or returns nil.
func (t *timeline) pullOf(claim claims.Claim) *change {
	if at := t.commitOf(claim); at != nowhere {
		return t.owner(at)
	}
	// Later pull requests may have carried the commit on.
	var first *change
	for _, number := range t.namedCommits[claim.Commit] {
		if c := t.changes[pullref.Number(number)]; c != nil && (first == nil || c.MergedAt.Before(first.MergedAt)) {
			first = c
		}
	}
	if first != nil {
		return first
	}
	return t.changes[claim.Pull]
}

// meetsConditions takes a nil claimant for a commit that has no pull request.
func meetsConditions(claim claims.Claim, target, claimant *change) bool {
	needs := func(condition claims.Condition) bool { return claim.Needs&condition != 0 }
	mayBeLanded := target.isMerged() || (needs(claims.SameTitle) && !target.ClosedAt.IsZero())
	switch {
	case target == claimant:
		return false
	case needs(claims.SameTitle) && !claims.CopiesTitle(claim.Title, target.Title):
		return false
	case needs(claims.OtherBranch) && (!mayBeLanded || (claimant != nil && target.BaseBranch == claimant.BaseBranch)):
		return false
	}
	return !needs(claims.Older) || claimant == nil || target.number < claimant.number
}

// A revert is a claim with its target. It is aimed at one commit of the span, or else at a whole pull request.
type revert struct {
	claims.Claim
	commit history.Position
	pull   *change
	// found is true of a commit outside the span that has no pull request too.
	found bool
	// takenBack is set for a revert that the same pull request undoes, and for the one that undoes it.
	takenBack bool
}

// aim finds the target of a claim that stands at a position, or nowhere. The claimant may be nil.
func (t *timeline) aim(claim claims.Claim, claimant *change, at history.Position) revert {
	r := revert{Claim: claim, commit: t.commitOf(claim), found: true}
	_, isNamed := t.namedCommits[claim.Commit]
	if r.commit != nowhere || isNamed {
		r.pull = t.pullOf(claim)
		// A commit from before a squash or rebase may be any part of its pull request.
		if r.commit == nowhere && r.pull != nil && t.of(r.pull).placed && r.Certainty == claims.Sure && t.of(r.pull).arrival == nil {
			r.Certainty = claims.Unclear
		}
		return r
	}
	if numbered := t.changes[claim.Pull]; numbered != nil && meetsConditions(claim, numbered, claimant) {
		r.pull = numbered
	}
	// A backport's title may end with its original's number, and it is the backport that is reverted then.
	if titled := t.onlyEarlierWithTitle(claim.Title, at); titled != nil && (r.pull == nil || slices.Contains(titled.titleNumbers(), claim.Pull)) {
		r.pull = titled
		// Inside a pull request, a subject is as likely to be that of one commit.
		if claim.Source == claims.Message && claimant != nil && claim.Pull == 0 && r.Certainty == claims.Sure {
			r.Certainty = claims.Unclear
		}
	}
	// In a list of changes, Revert "X" (#2) is the title of #2.
	if r.pull == claimant || (r.pull != nil && claim.Source != claims.Title && claims.CopiesTitle(claim.Words, r.pull.Title)) {
		r.pull = nil
	}
	if r.pull == nil && claim.Title != "" {
		r.commit = t.onlyEarlierWithSubject(claim.Title, at)
	}
	r.found = r.pull != nil || r.commit != nowhere || (claim.Commit != "" && t.namedCommits == nil)
	return r
}

func (c *change) titleNumbers() []pullref.Number { return claims.SubjectNumbers(c.Title) }

func (t *timeline) onlyEarlierWithTitle(title string, at history.Position) *change {
	if title == "" {
		return nil
	}
	if t.byTitle == nil {
		t.byTitle = map[string][]*change{}
		for c, p := range t.placements {
			if c != nil && p.placed {
				t.byTitle[claims.TitleKey(c.Title)] = append(t.byTitle[claims.TitleKey(c.Title)], c)
			}
		}
	}
	earlier := slices.DeleteFunc(slices.Clone(t.byTitle[claims.TitleKey(title)]), func(c *change) bool { return t.of(c).landed >= at })
	if len(earlier) != 1 {
		return nil
	}
	return earlier[0]
}

// onlyEarlierWithSubject looks among the commits that have no pull request.
func (t *timeline) onlyEarlierWithSubject(subject string, at history.Position) history.Position {
	if t.bySubject == nil {
		t.bySubject = map[string][]history.Position{}
		for other := range t.graph.End() {
			if t.commits[other].isDirect {
				key := claims.TitleKey(history.Subject(t.graph.Commits[other].Message))
				t.bySubject[key] = append(t.bySubject[key], other)
			}
		}
	}
	all := t.bySubject[claims.TitleKey(subject)]
	if earlier, _ := slices.BinarySearch(all, at); earlier != 1 {
		return nowhere
	}
	return all[0]
}
