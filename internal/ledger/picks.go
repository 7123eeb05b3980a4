package ledger

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
)

// A Mention is a doubtful claim, by a commit without a pull request, to have landed or copied one.
type Mention struct {
	claims.Claim
	Target *Item
}

// addDirectCommits gives each commit without a pull request to those that it lands or picks, or else makes it an item.
func (l *Ledger) addDirectCommits() {
	for at := range history.Position(len(l.commits)) {
		commit := &l.commits[at]
		if !commit.isDirect {
			continue
		}
		for _, said := range l.pullsNamedBy(commit.claims) {
			isConfirmed := said.Certainty == claims.Sure || l.notes.Correction(said.Target).DecidesPublishing
			if isConfirmed {
				l.addPick(said, at)
			}
		}
		if len(commit.holders) == 0 {
			l.addOccurrence(l.addCommitItem(commit.SHA, commit.Message), at, Merged)
		}
		commit.Owner = commit.holders[0]
	}
	for _, item := range l.items {
		slices.SortFunc(item.Occurrences, func(a, b *Occurrence) int { return cmp.Compare(a.At, b.At) })
		l.markPartialPicks(item)
	}
}

// Mentions lists the pull requests that a commit without one may have landed.
func (l *Ledger) Mentions(commit *Item) []Mention {
	return slices.DeleteFunc(l.pullsNamedBy(l.commits[commit.Occurrences[0].At].claims), func(said Mention) bool {
		return said.Certainty == claims.Sure
	})
}

// pullsNamedBy lists the pull requests that a commit surely lands or picks or, if there is none, may have.
func (l *Ledger) pullsNamedBy(made []claims.Claim) []Mention {
	var sure, doubtful []Mention
	for _, claim := range made {
		if claim.Verb == claims.Reverts {
			continue
		}
		target, _ := l.trace(claim)
		switch {
		case target == nil || !target.IsPullRequest() || !meetsConditions(claim, target, nil):
		case claim.Certainty != claims.Unclear:
			claim.Certainty = claims.Sure // whether all of it came is settled by its commits
			sure = append(sure, Mention{claim, target})
		case l.mayHaveLanded(claim, target):
			doubtful = append(doubtful, Mention{claim, target})
		}
	}
	if len(sure) > 0 {
		return sure
	}
	return doubtful
}

// mayHaveLanded reports whether a doubtful claim is worth a warning.
func (l *Ledger) mayHaveLanded(claim claims.Claim, target *Item) bool {
	wasClosed := !target.Pull.ClosedAt.IsZero()
	mayBePicked := claim.Verb == claims.Backports && target.IsMerged()
	return (wasClosed || mayBePicked) && l.notes.Note(target).GivesEntry
}

// addPick adds a commit to the occurrence by which a pull request was landed or picked in the commit's part.
func (l *Ledger) addPick(said Mention, at history.Position) {
	item, commit := said.Target, &l.commits[at]
	if said.Verb == claims.Lands && l.wasMergedHere(item, commit.part) {
		return // a follow-up that cites it
	}
	o := item.occurrenceIn(commit.part)
	picksAgain := func(earlier claims.Claim) bool { return said.Commit != "" && earlier.Commit == said.Commit }
	switch {
	case o != nil && o.At == at:
		return
	case o != nil && len(o.Claims) > 0 && !slices.ContainsFunc(o.Claims, picksAgain):
		l.hold(o, at)
	case item.IsMerged():
		o = l.addOccurrence(item, at, Picked)
	default:
		o = l.addOccurrence(item, at, Landed)
	}
	o.Claims = append(o.Claims, said.Claim)
}

// wasMergedHere reports whether GitHub merged a pull request into the branch that a part follows, in that part or before it.
func (l *Ledger) wasMergedHere(item *Item, index int) bool {
	if o := item.occurrenceIn(index); o != nil && len(o.Claims) == 0 {
		return true
	}
	p := l.parts[index]
	isEarlier := p.trunkMerge == nil || item.Date().Before(p.trunkMerge.Date())
	return item.IsMerged() && item.Pull.BaseBranch == p.trunk && isEarlier
}

// markPartialPicks counts, for each pick, the commits that it and the picks before it on its branch have copied.
func (l *Ledger) markPartialPicks(item *Item) {
	for _, o := range item.Occurrences {
		if o.Via != Picked {
			continue
		}
		var named []claims.Claim
		for _, earlier := range item.Occurrences {
			if earlier == o || l.Descends(o.At, earlier.At) {
				named = append(named, earlier.Claims...)
			}
		}
		o.IsPartial = !l.namesAllOf(item, named)
	}
}
