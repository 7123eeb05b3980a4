package ledger

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/warning"
)

// A revert is one claim to undo something, with what it was found to name.
type revert struct {
	claims.Claim
	// madeAt is the commit whose message makes it, if isInCommit.
	madeAt     history.Position
	isInCommit bool
	// target is nil if nothing was found.
	target *Item
	// commit is the one of the graph that it names, if namesCommit.
	commit      history.Position
	namesCommit bool
	// isByTitle is set if only a title led to the target.
	isByTitle   bool
	isTakenBack bool
}

func (r revert) isSure() bool { return r.Certainty == claims.Sure }

// linkReverts goes through the items in the order of the history, so that what a revert undoes has its own edges by then.
func (l *Ledger) linkReverts() {
	position := func(item *Item) history.Position {
		if len(item.Occurrences) == 0 {
			return 0
		}
		return item.Occurrences[0].At
	}
	reverters := slices.DeleteFunc(slices.Clone(l.items), func(item *Item) bool { return !l.claimsToRevert(item) })
	slices.SortStableFunc(reverters, func(a, b *Item) int { return cmp.Compare(position(a), position(b)) })
	c := coverage{Ledger: l, earlier: map[*Item][]partialRevert{}}
	for _, item := range reverters {
		item.Reverts = c.edgesOf(item, l.weighReverts(item))
	}
}

func (l *Ledger) claimsToRevert(item *Item) bool {
	return l.notes.Correction(item).Reverts != nil ||
		slices.ContainsFunc(item.claims, func(claim claims.Claim) bool { return claim.Verb == claims.Reverts }) ||
		slices.ContainsFunc(item.claimsInCommit, func(claim commitClaim) bool { return claim.Verb == claims.Reverts })
}

// weighReverts sets an item's claims against each other, and returns those that count.
func (l *Ledger) weighReverts(item *Item) []revert {
	inCommits, spared := dropTakenBack(l.revertsInCommits(item))
	var stated, byTitle []revert
	for _, claim := range l.revertClaims(item) {
		r := l.aim(revert{Claim: claim}, item)
		if claim.Source == claims.Title && claim.Title != "" {
			byTitle = append(byTitle, r)
		} else {
			stated = append(stated, r)
		}
	}
	// Several changes may have one title, so a number or a commit outranks it.
	isOutranked := slices.ContainsFunc(slices.Concat(stated, inCommits), func(r revert) bool { return r.target != nil && r.isSure() })
	for _, r := range byTitle {
		isOnlyNumber := r.Pull != 0 && len(inCommits) == 0
		if !isOutranked || !r.isSure() || isOnlyNumber {
			stated = append(stated, r)
		}
	}
	stated = slices.DeleteFunc(stated, func(r revert) bool {
		isStillInCommits := slices.ContainsFunc(inCommits, func(other revert) bool { return other.target == r.target })
		return r.target != nil && slices.Contains(spared, r.target) && !isStillInCommits
	})
	all := withQualifiers(slices.Concat(stated, inCommits), stated)
	if len(spared) == 0 {
		l.warnOfLostRevert(item, all)
	}
	return all
}

// revertClaims are those of an item's title, branch and description, unless a map replaces them.
func (l *Ledger) revertClaims(item *Item) []claims.Claim {
	if stated := l.notes.Correction(item).Reverts; stated != nil {
		return *stated
	}
	return slices.DeleteFunc(slices.Clone(item.claims), func(claim claims.Claim) bool { return claim.Verb != claims.Reverts })
}

func (l *Ledger) revertsInCommits(item *Item) []revert {
	if l.notes.Correction(item).Reverts != nil {
		return nil
	}
	var reverts []revert
	for _, claim := range item.claimsInCommit {
		repeatsTitle := item.IsPullRequest() && claim.Commit == "" && claims.CopiesTitle(claim.Words, item.Pull.Title)
		if claim.Verb == claims.Reverts && !repeatsTitle {
			reverts = append(reverts, l.aim(revert{Claim: claim.Claim, madeAt: claim.at, isInCommit: true}, item))
		}
	}
	return reverts
}

// aim finds what a claim names: by a commit, else by a number, else by a title.
func (l *Ledger) aim(r revert, claimant *Item) revert {
	if r.commit, r.namesCommit = l.find(r.Commit); r.namesCommit {
		r.target = l.commits[r.commit].Owner.Item
		return r
	}
	if _, isKnown := l.outside[r.Commit]; isKnown {
		r.target, _ = l.trace(r.Claim)
		return r
	}
	if numbered := l.Pull(int(r.Pull)); numbered != nil && meetsConditions(r.Claim, numbered, claimant) {
		r.target = numbered
	}
	if own := l.placeOf(claimant); r.Title != "" && own != nil {
		r = l.aimByTitle(r, claimant, own)
	}
	if r.target == nil && r.Source == claims.Title && r.Title != "" {
		r.target = l.onlyOutsideWithTitle(r.Title, claimant)
	}
	// In a list of changes, Revert "X" (#2) is the title of #2.
	if r.target != nil && r.Source != claims.Title && claims.CopiesTitle(r.Words, r.target.Pull.Title) {
		r.target = nil
	}
	return r
}

// placeOf is where an item was merged or else, if the history has only copies of it, where the first of those is. It may be nil.
func (l *Ledger) placeOf(item *Item) *Occurrence {
	if len(item.Occurrences) == 0 {
		return item.firstCopy
	}
	isMerge := func(o *Occurrence) bool { return len(o.Claims) == 0 }
	return item.Occurrences[max(0, slices.IndexFunc(item.Occurrences, isMerge))]
}

func (l *Ledger) aimByTitle(r revert, claimant *Item, own *Occurrence) revert {
	at := own.At
	if r.isInCommit {
		own = l.commits[r.madeAt].Owner
		at = r.madeAt
	}
	titled := l.onlyEarlierWithTitle(r.Title, own, at)
	if titled == nil {
		return r
	}
	// A backport's title may end with its original's number, and it is the backport that is reverted then.
	isBackportOfTarget := slices.Contains(claims.SubjectNumbers(titled.Item.Pull.Title), r.Pull)
	// Inside a pull request, a subject is as likely to be that of one commit.
	mayNameOneCommit := r.isInCommit && claimant.IsPullRequest() && titled.Item.IsPullRequest() && r.Pull == 0
	if (r.target != nil && !isBackportOfTarget) || (mayNameOneCommit && titled.Part != own.Part) {
		return r
	}
	r.target = titled.Item
	r.isByTitle = true
	if mayNameOneCommit && r.isSure() {
		r.Certainty = claims.Unclear
	}
	return r
}

// dropTakenBack removes, among the commits of one item, each revert that a later one undoes, and that one.
// After a squash they share one message, and only their titles tie them together. It also returns what they had named.
func dropTakenBack(reverts []revert) (kept []revert, spared []*Item) {
	const mostCompared = 100
	var later []*revert
	for i := range slices.Backward(reverts) {
		r := &reverts[i]
		undoer := slices.IndexFunc(later, func(other *revert) bool {
			byTitle := !other.isTakenBack && r.Title != "" && claims.TitleKey(other.Title) == claims.TitleKey("revert "+r.Title)
			return byTitle || (other.namesCommit && other.commit == r.madeAt)
		})
		if undoer < 0 {
			later = append(later[max(0, len(later)-mostCompared):], r)
			continue
		}
		r.isTakenBack = true
		later[undoer].isTakenBack = true
		spared = append(spared, r.target)
	}
	return slices.DeleteFunc(reverts, func(r revert) bool { return r.isTakenBack }), spared
}

// withQualifiers lets the author's word that a revert is partial outrank any stock message that it is whole.
func withQualifiers(all, stated []revert) []revert {
	qualifiers := slices.DeleteFunc(slices.Clone(stated), func(r revert) bool {
		// "Undo the port" only says in other words what the description does.
		isClaim := r.target != nil || r.Needs&claims.Found == 0
		qualifiesTitle := isClaim && r.Certainty == claims.Unclear && r.Source == claims.Title && r.Title != ""
		return r.Certainty != claims.Partial && !qualifiesTitle
	})
	for i, r := range all {
		said := slices.IndexFunc(qualifiers, func(said revert) bool { return said.target == nil || said.target == r.target })
		if said >= 0 && r.isSure() {
			all[i].Certainty = qualifiers[said].Certainty
			all[i].Source = qualifiers[said].Source
			all[i].Words = qualifiers[said].Words
		}
	}
	return all
}

// warnOfLostRevert covers an item that says it is a revert, when nothing that it names was found.
func (l *Ledger) warnOfLostRevert(item *Item, reverts []revert) {
	isFound := func(r revert) bool { return r.target != nil || (r.Commit != "" && l.lacksNamedCommits) }
	lost := slices.IndexFunc(reverts, func(r revert) bool {
		isHeadline := r.Source == claims.Title || !item.IsPullRequest()
		namesOne := r.Source != claims.Message && r.isSure() && r.Title == ""
		return (isHeadline || namesOne) && r.Needs&claims.Found == 0
	})
	isBackport := item.IsPullRequest() && len(item.Originals) > 0
	if lost < 0 || isBackport || slices.ContainsFunc(reverts, isFound) {
		return
	}
	// A number that is not found is none of the history's, so a note of its own is all that readers need.
	namesNumber := slices.ContainsFunc(reverts, func(r revert) bool { return r.Pull != 0 && r.isSure() })
	if !namesNumber || !item.IsPullRequest() || !l.notes.Note(item).GivesEntry {
		item.warn(warning.LostRevert, "its %s, but what it reverts was not found; no note is dropped", reverts[lost].Evidence())
	}
}
