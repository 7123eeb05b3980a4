package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
)

// This file weighs the claims of one pull request against each other, before the timeline applies them.

// aimCommitReverts finds the targets of a commit's claims.
func (t *timeline) aimCommitReverts(at history.Position) {
	state, owner := &t.commits[at], t.owner(at)
	if owner != nil && owner.mappedReverts != nil {
		return
	}
	for _, claim := range state.claims {
		repeatsTitle := owner != nil && claim.Commit == "" && claims.CopiesTitle(claim.Words, owner.Title)
		if claim.Verb == claims.Reverts && !repeatsTitle {
			state.reverts = append(state.reverts, t.aim(claim, owner, at))
		}
	}
	if owner != nil && len(state.reverts) > 0 {
		t.of(owner).reverting = append(t.of(owner).reverting, at)
	} else {
		t.dropTakenBack([]history.Position{at})
	}
}

// dropTakenBack removes, among the commits of one pull request, each revert that a later one undoes, and that one.
// After a squash they share one message, and only their titles tie them together. It returns their targets.
func (t *timeline) dropTakenBack(commits []history.Position) (spared []*change) {
	var later []*revert
	for _, at := range slices.Backward(commits) {
		reverts := t.commits[at].reverts
		for i := range slices.Backward(reverts) {
			r := &reverts[i]
			undoer := slices.IndexFunc(later, func(other *revert) bool {
				byTitle := !other.takenBack && r.Title != "" && claims.TitleKey(other.Title) == claims.TitleKey("revert "+r.Title)
				return byTitle || other.commit == at
			})
			if undoer < 0 {
				later = append(later[max(0, len(later)-100):], r)
				continue
			}
			r.takenBack, later[undoer].takenBack = true, true
			spared = append(spared, r.pull)
		}
	}
	for _, at := range commits {
		t.commits[at].reverts = slices.DeleteFunc(t.commits[at].reverts, func(r revert) bool { return r.takenBack })
	}
	return spared
}

// aimPullReverts settles what a pull request says in its title and description, or what its map says.
func (t *timeline) aimPullReverts(c *change) {
	p := t.of(c)
	at := nowhere
	if p.placed {
		at = p.landed
	}
	spared := t.dropTakenBack(p.reverting)
	p.tookBack = len(spared) > 0
	var inCommits, byTitleAlone []revert
	for _, reverting := range p.reverting {
		inCommits = append(inCommits, t.commits[reverting].reverts...)
	}
	for _, claim := range c.revertClaims() {
		r := t.aim(claim, c, at)
		if claim.Source == claims.Title && claim.Title != "" {
			byTitleAlone = append(byTitleAlone, r)
		} else {
			p.reverts = append(p.reverts, r)
		}
	}
	// Several changes may have one title, so a number or a commit outranks it.
	isOutranked := slices.ContainsFunc(slices.Concat(p.reverts, inCommits), func(r revert) bool { return r.found && r.Certainty == claims.Sure })
	for _, r := range byTitleAlone {
		if !isOutranked || r.Certainty != claims.Sure || (r.Pull != 0 && len(inCommits) == 0) {
			p.reverts = append(p.reverts, r)
		}
	}
	p.reverts = slices.DeleteFunc(p.reverts, func(r revert) bool {
		standsInCommits := slices.ContainsFunc(inCommits, func(other revert) bool { return other.pull == r.pull })
		return r.pull != nil && slices.Contains(spared, r.pull) && !standsInCommits
	})
	t.spreadPartial(p)
}

// spreadPartial lets the author's word that a revert is partial outrank any stock message that it is whole.
func (t *timeline) spreadPartial(p *placement) {
	partial := slices.DeleteFunc(slices.Clone(p.reverts), func(r revert) bool {
		isClaim := r.found || r.Needs&claims.Found == 0 // "Undo the port" only says in other words what the description does
		qualifiesTitle := isClaim && r.Certainty == claims.Unclear && r.Source == claims.Title && r.Title != ""
		return r.Certainty != claims.Partial && !qualifiesTitle
	})
	lower := func(reverts []revert) {
		for i, r := range reverts {
			said := slices.IndexFunc(partial, func(said revert) bool { return !said.found || said.pull == r.pull })
			if said >= 0 && r.Certainty == claims.Sure {
				reverts[i].Certainty, reverts[i].Source, reverts[i].Words = partial[said].Certainty, partial[said].Source, partial[said].Words
			}
		}
	}
	lower(p.reverts)
	for _, reverting := range p.reverting {
		lower(t.commits[reverting].reverts)
	}
}

func (c *change) revertClaims() []claims.Claim {
	if c.mappedReverts != nil {
		return *c.mappedReverts
	}
	return slices.DeleteFunc(slices.Clone(c.claims), func(claim claims.Claim) bool { return claim.Verb != claims.Reverts })
}

// revertsOf lists all that a pull request and its commits claim to revert. It may be outside the span.
func (t *timeline) revertsOf(c *change) []revert {
	all := slices.Clone(t.of(c).reverts)
	for _, reverting := range t.of(c).reverting {
		all = append(all, t.commits[reverting].reverts...)
	}
	return all
}
