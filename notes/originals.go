package notes

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/warning"
)

// findOriginals settles which pull requests a change is a backport of. Its commits' claims count if it is placed.
func (t *timeline) findOriginals(c *change, inCommits []claims.Claim) {
	made := slices.Concat(c.claims, inCommits)
	if c.mappedOriginals != nil {
		made = *c.mappedOriginals
	}
	var sure, doubtful []claims.Claim
	for _, claim := range made {
		if claim.Verb != claims.Backports {
			continue
		}
		target := t.pullOf(claim)
		switch {
		case target == nil && claim.Pull != 0 && claim.Certainty == claims.Sure && claim.Needs&claims.OtherBranch == 0:
			if claim.Needs&claims.Older == 0 || claim.Pull < c.number {
				sure = append(sure, claim) // so that a warning says it was not found
			}
		case target == nil:
			c.saysBackport = c.saysBackport || claim.Needs&claims.SameTitle == 0
		case !meetsConditions(claim, target, c), claim.Source == claims.Message && !t.isCopyOf(c, target):
		case claim.Certainty == claims.Sure, strings.Contains(claims.TitleKey(c.Title), claims.TitleKey(target.Title)):
			claim.Pull = target.number
			sure = append(sure, claim)
		case target.alone.outcome == Published:
			claim.Pull = target.number
			doubtful = append(doubtful, claim)
		}
	}
	switch {
	case len(sure) > 0 || len(doubtful) == 0:
	case c.alone.outcome == NoNote:
		sure = doubtful[:1]
		c.warn(warning.UnclearBackport, "it may be a backport of %s, since its %s; it is given that note", sure[0].Pull, sure[0].Evidence())
	case c.alone.outcome == Published && t.of(t.changes[doubtful[0].Pull]).placed:
		c.warn(warning.UnclearBackport, "it may be a backport of %s, since its %s; both notes are published", doubtful[0].Pull, doubtful[0].Evidence())
	}
	for _, claim := range sure {
		if !slices.Contains(c.originals, claim.Pull) {
			c.originals = append(c.originals, claim.Pull)
			c.backportClaims = append(c.backportClaims, claim)
		}
	}
}

// isCopyOf tells a backport from other work that has picked one commit of the original along the way.
func (t *timeline) isCopyOf(c, original *change) bool {
	allPicked := !slices.ContainsFunc(t.ownCommits(t.of(c)), func(at history.Position) bool {
		return !slices.ContainsFunc(t.commits[at].claims, func(claim claims.Claim) bool { return claim.Verb == claims.Backports })
	})
	hasNote := c.alone.outcome != NoNote
	if c.BaseBranch == original.BaseBranch {
		return allPicked && !hasNote
	}
	return allPicked || !hasNote
}

// claimsInCommits gives each pull request those of its own commits.
func (t *timeline) claimsInCommits() map[*change][]claims.Claim {
	made := map[*change][]claims.Claim{}
	for at, state := range t.commits {
		if len(state.claims) > 0 && !state.isDirect {
			owner := t.owner(history.Position(at))
			made[owner] = append(made[owner], state.claims...)
		}
	}
	return made
}
