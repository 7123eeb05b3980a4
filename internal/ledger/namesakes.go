package ledger

import (
	"cmp"
	"slices"
	"time"

	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/input/claims"
)

// A pull request on a release branch that names no original may still be a copy: of the one on the default branch
// that has its title or, if there is none, of those on other release branches. That is never more than a doubt.

// LikelyOriginal is nil unless an item has only the title of a pull request on the default branch.
func (l *Ledger) LikelyOriginal(item *Item) *Item {
	l.findNamesakes()
	return item.likelyOriginal
}

// LikelyChanges lists what an item is a copy of, if only by its title, or else the item.
func (l *Ledger) LikelyChanges(item *Item) []*Item {
	changes := l.Changes(item)
	for i, change := range changes {
		if likely := l.LikelyOriginal(change); likely != nil {
			changes[i] = likely
		}
	}
	return changes
}

// FirstNamesake stands for a change that release branches made under one title, once each and with no original.
// Any other change stands for itself.
func (l *Ledger) FirstNamesake(change *Item) *Item {
	isOncePerBranch := func(item *Item) bool {
		branches := map[string]bool{}
		for _, other := range item.namesakes {
			branches[other.Pull.BaseBranch] = true
		}
		return len(branches) == len(item.namesakes)
	}
	if l.LikelyOriginal(change) != nil || !l.mayBeUnnamedCopy(change) || !isOncePerBranch(change) {
		return change
	}
	first := change
	for _, other := range change.namesakes {
		if other.Number < first.Number && isOncePerBranch(other) {
			first = other
		}
	}
	return first
}

func (l *Ledger) namesakesOf(change *Item) []*Item {
	l.findNamesakes()
	return change.namesakes
}

func (l *Ledger) findNamesakes() {
	if l.hasFoundNamesake {
		return
	}
	l.hasFoundNamesake = true
	onReleaseBranch := l.byBareTitle(l.mayBeUnnamedCopy)
	if len(onReleaseBranch) == 0 {
		return
	}
	onDefault := l.byBareTitle(func(item *Item) bool { return item.IsMerged() && item.Pull.BaseBranch == l.repository.DefaultBranch })
	for title, copies := range onReleaseBranch {
		groups := map[*Item][]*Item{} // those with no original share the group of nil
		for _, item := range copies {
			item.likelyOriginal = l.chooseOriginal(item, onDefault[title])
			groups[item.likelyOriginal] = append(groups[item.likelyOriginal], item)
		}
		for original, group := range groups {
			if original != nil {
				group = append(group, original)
			}
			l.linkNamesakes(group)
		}
	}
}

func (l *Ledger) mayBeUnnamedCopy(item *Item) bool {
	base := item.Pull.BaseBranch
	return base != l.repository.DefaultBranch && refs.IsReleaseBranch(base)
}

// byBareTitle groups the chosen items that name no original, by their title without any "[branch]".
func (l *Ledger) byBareTitle(isChosen func(*Item) bool) map[string][]*Item {
	groups := map[string][]*Item{}
	for _, item := range l.items {
		if len(item.Originals) == 0 && isChosen(item) {
			key := claims.BareTitleKey(item.Pull.Title)
			groups[key] = append(groups[key], item)
		}
	}
	return groups
}

// chooseOriginal takes the latest earlier candidate that the item's branch lacks, or else one that followed soon.
func (l *Ledger) chooseOriginal(item *Item, candidates []*Item) *Item {
	const soon = 30 * 24 * time.Hour
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(other *Item) bool {
		isLate := other.Number > item.Number && other.Date().After(item.Date().Add(soon))
		isOnBranch := slices.ContainsFunc(other.Occurrences, func(o *Occurrence) bool { return l.Descends(lastPosition(item), o.At) })
		return isLate || isOnBranch || !l.notesAgree(item, other)
	})
	if len(candidates) == 0 {
		return nil
	}
	firstLater, _ := slices.BinarySearchFunc(candidates, item, func(a, b *Item) int { return cmp.Compare(a.Number, b.Number) })
	return candidates[max(0, firstLater-1)]
}

func (l *Ledger) linkNamesakes(group []*Item) {
	for _, item := range group {
		for _, other := range group {
			if other.Pull.BaseBranch != item.Pull.BaseBranch && l.notesAgree(item, other) {
				item.namesakes = append(item.namesakes, other)
			}
		}
	}
}

// notesAgree is false if each has words of its own, which show them to be different changes.
func (l *Ledger) notesAgree(a, b *Item) bool {
	words := func(item *Item) string {
		text := claims.BareTitleKey(l.notes.Note(item).Text)
		if text == claims.BareTitleKey(item.Pull.Title) {
			return ""
		}
		return text
	}
	return words(a) == "" || words(b) == "" || words(a) == words(b)
}
