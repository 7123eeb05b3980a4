package ledger

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
)

// trace finds the item that a claim names, by a commit or a number, or returns nil. A commit that was itself picked
// leads on to its source, so the claim that it ends at is returned too.
func (l *Ledger) trace(claim claims.Claim) (*Item, claims.Claim) {
	const mostPicks = 20
	var lastCommit *Item
	for range mostPicks {
		item, made := l.lookUp(claim.Commit)
		if item != nil && item.IsPullRequest() {
			return item, claim
		}
		next := slices.IndexFunc(made, l.leadsOn)
		if item != nil {
			lastCommit = item
		}
		if next < 0 {
			break
		}
		claim = made[next]
	}
	if pull := l.Pull(int(claim.Pull)); pull != nil {
		return pull, claim
	}
	return lastCommit, claim
}

// lookUp returns a commit's item, if it has one yet, and the claims of one that no pull request merged.
func (l *Ledger) lookUp(name string) (*Item, []claims.Claim) {
	if at, found := l.find(name); found {
		commit := &l.commits[at]
		if commit.isDirect {
			return l.Item(l.CommitID(commit.SHA)), commit.claims
		}
		return commit.Owner.Item, nil
	}
	if outside, isKnown := l.outside[name]; isKnown {
		return outside.item, outside.item.claims
	}
	return nil, nil
}

// leadsOn reports whether a commit's claim surely names what the commit is a copy of.
func (l *Ledger) leadsOn(claim claims.Claim) bool {
	pull := l.Pull(int(claim.Pull))
	namesSource := claim.Commit != "" || (pull != nil && meetsConditions(claim, pull, nil))
	return claim.Verb != claims.Reverts && claim.Certainty == claims.Sure && namesSource
}

// meetsConditions reports whether the target makes the words a claim at all. The claimant is nil for a commit.
func meetsConditions(claim claims.Claim, target, claimant *Item) bool {
	needs := func(condition claims.Condition) bool { return claim.Needs&condition != 0 }
	isByPull := claimant != nil && claimant.IsPullRequest()
	mayHaveLanded := target.IsMerged() || (needs(claims.SameTitle) && !target.Pull.ClosedAt.IsZero())
	isOnSameBranch := isByPull && target.Pull.BaseBranch == claimant.Pull.BaseBranch
	switch {
	case target == claimant:
		return false
	case needs(claims.SameTitle) && !claims.CopiesTitle(claim.Title, target.Pull.Title):
		return false
	case needs(claims.OtherBranch) && (!mayHaveLanded || isOnSameBranch):
		return false
	}
	return !needs(claims.Older) || !isByPull || target.Number < claimant.Number
}

// titled lists the occurrences whose title is the same but for any "[branch]", in the order of their commits.
func (l *Ledger) titled(title string) []*Occurrence {
	if l.byTitle == nil {
		l.byTitle = map[string][]*Occurrence{}
		for at := range history.Position(len(l.commits)) {
			for _, o := range l.Completed(at) {
				key := claims.BareTitleKey(o.Item.Pull.Title)
				l.byTitle[key] = append(l.byTitle[key], o)
			}
		}
	}
	return l.byTitle[claims.BareTitleKey(title)]
}

// onlyEarlierWithTitle finds what a revert names by its title: the only such item since the last release or, if there is
// none, in the last release that has one. It returns nil if there are several. The revert was written at a commit of an occurrence.
func (l *Ledger) onlyEarlierWithTitle(title string, revert *Occurrence, at history.Position) *Occurrence {
	var nearest []*Occurrence
	for _, o := range slices.Backward(l.titled(title)) {
		if len(nearest) > 0 && o.Part != nearest[0].Part {
			break
		}
		if o.At < at && o.Item != revert.Item && l.Descends(revert.At, o.At) {
			nearest = append(nearest, o)
		}
	}
	hasExactTitle := func(o *Occurrence) bool { return claims.TitleKey(o.Item.Pull.Title) == claims.TitleKey(title) }
	isPullRequest := func(o *Occurrence) bool { return o.Item.IsPullRequest() }
	nearest = preferring(preferring(nearest, hasExactTitle), isPullRequest)
	if len(nearest) == 0 || slices.ContainsFunc(nearest, func(o *Occurrence) bool { return o.Item != nearest[0].Item }) {
		return nil
	}
	return nearest[0]
}

// onlyOutsideWithTitle finds what a revert names by its title among the pull requests that the history only refers to.
// It returns nil unless there is just one on the revert's own branch.
func (l *Ledger) onlyOutsideWithTitle(title string, revert *Item) *Item {
	if l.outsideByTitle == nil {
		l.outsideByTitle = map[string][]*Item{}
		for _, item := range l.items {
			if key := claims.TitleKey(item.Pull.Title); item.IsMerged() && !item.IsPlaced() {
				l.outsideByTitle[key] = append(l.outsideByTitle[key], item)
			}
		}
	}
	earlier := slices.DeleteFunc(slices.Clone(l.outsideByTitle[claims.TitleKey(title)]), func(item *Item) bool {
		return item.Number >= revert.Number || item.Pull.BaseBranch != revert.Pull.BaseBranch
	})
	if len(earlier) != 1 || len(l.titled(title)) > len(earlier[0].Occurrences) {
		return nil
	}
	return earlier[0]
}

// preferring narrows a list to the preferred ones, if it has any.
func preferring(all []*Occurrence, isPreferred func(*Occurrence) bool) []*Occurrence {
	if !slices.ContainsFunc(all, isPreferred) {
		return all
	}
	return slices.DeleteFunc(all, func(o *Occurrence) bool { return !isPreferred(o) })
}
