package ledger

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/internal/input/claims"
)

// addCopiedBranches places the pull requests that were merged into another's branch wherever all of that one was
// landed, picked or backported.
func (l *Ledger) addCopiedBranches() {
	var copies []*Occurrence
	for _, item := range l.items {
		for _, o := range item.Occurrences {
			if len(o.Claims)+len(item.Originals) > 0 {
				copies = append(copies, o)
			}
		}
	}
	for _, o := range copies {
		made := o.Claims
		if len(made) == 0 {
			made = []claims.Claim{o.Item.Originals[0].Claim}
		}
		for _, member := range lineage(o.Item) {
			switch isCopied := member.Change != o.Item || len(o.Claims) > 0; {
			case !isCopied:
			case member.IsSure && !o.IsPartial:
				l.addInner(member.Change, o, made)
			default:
				o.PerhapsInner = append(o.PerhapsInner, l.innerOf(member.Change)...)
			}
		}
	}
}

func (l *Ledger) addInner(outer *Item, copied *Occurrence, made []claims.Claim) {
	isInCopy := func(o *Occurrence) bool { return o.At == copied.At || l.isInside(o.At, copied.At) }
	for _, inner := range l.innerOf(outer) {
		if slices.ContainsFunc(inner.Occurrences, isInCopy) {
			continue
		}
		o := l.addOccurrence(inner, copied.At, InBranch)
		o.Outer = outer
		o.Claims = made
		slices.SortStableFunc(inner.Occurrences, func(a, b *Occurrence) int { return cmp.Compare(a.At, b.At) })
	}
}

// innerOf is empty unless something in the history may be a copy of the item.
func (l *Ledger) innerOf(outer *Item) []*Item {
	var items []*Item
	for _, number := range outer.Pull.Inner {
		if inner := l.Pull(number); inner != nil {
			items = append(items, inner)
		}
	}
	return items
}
