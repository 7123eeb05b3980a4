package ledger

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
)

// Each question here is about one ref. So what a move between two refs gains is what the second delivers less what the
// first knows, and what it loses is what the first has less what the second keeps. A page can subtract those sets.

// Delivers reports whether a ref has a change by way of this event.
func (l *Ledger) Delivers(e *Event, to Ref) bool {
	return e.Kind != Undoes && to.Has(e.At) && l.UndoneBy(e, to) == nil && l.statedState(e.Change, to).Has()
}

// Knows reports whether a reader who runs a ref needs no word of this event: they have it, or surely have the change
// and were told of it.
func (l *Ledger) Knows(e *Event, from Ref) bool {
	state := l.statedState(e.Change, from)
	switch {
	case from.Has(e.At):
		return state.Has()
	case e.By.SquashedIn != 0:
		return true
	case state.Status != Present:
		return false
	case l.LandsAgain(e) && l.follows(e, state.Event) && !l.followsUndoSince(e, from):
		return false // nobody lands again what is there, so its revert was missed
	}
	return l.wasTold(e.Change, from)
}

// LandsAgain reports whether an event brings a copy to the branch that the original was merged into.
func (l *Ledger) LandsAgain(e *Event) bool {
	switch item := e.By.Item; {
	case e.Kind != Brings:
		return false
	case item != e.Change && item.IsPullRequest():
		return item.Pull.BaseBranch == e.Change.Pull.BaseBranch
	}
	return slices.ContainsFunc(e.Change.Occurrences, func(o *Occurrence) bool { return o.Via == Merged && l.Descends(e.At, o.At) })
}

func (l *Ledger) follows(later, earlier *Event) bool {
	return earlier.By == nil || l.Descends(later.At, earlier.At)
}

func (l *Ledger) followsUndoSince(e *Event, from Ref) bool {
	return slices.ContainsFunc(e.Change.events, func(undo *Event) bool {
		return undo.Kind == Undoes && undo.IsSure && !from.Has(undo.At) && l.Descends(e.At, undo.At)
	})
}

// wasTold is false if a ref has a change that has a note only by copies that kept the note out.
func (l *Ledger) wasTold(change *Item, ref Ref) bool {
	if change.presumed != nil || !l.notes.Note(change).GivesEntry {
		return true
	}
	return slices.ContainsFunc(change.events, func(e *Event) bool {
		if e.Kind == Undoes || !ref.Has(e.At) {
			return false
		}
		return e.Kind == Restores || e.By.Item == change || l.LandsAgain(e) || !l.notes.Withholds(e.By.Item)
	})
}

// Keeps reports whether a ref still has a change as surely as another had it. A title is enough to go by here.
func (l *Ledger) Keeps(change *Item, had Status, to Ref) bool {
	state := l.State(change, to)
	return state.Status >= had || (state.Has() && state.IsByTitle)
}

// Targets lists the changes that an item, or what it is a copy of, surely reverts. It is empty if any of its reverts is
// in doubt, or undid nothing that its branch was known to have: its own note is then all that tells of it.
func (l *Ledger) Targets(item *Item) []*Item {
	var targets []*Item
	for _, member := range lineage(item) {
		for _, edge := range member.Change.Reverts {
			if !edge.IsSure() {
				return nil
			}
			if !edge.IsImplied && !edge.inBranch {
				targets = append(targets, l.Changes(edge.To)...)
			}
		}
	}
	undidNothing := func(e *Event) bool {
		return e.Kind == Undoes && slices.Contains(targets, e.Change) && e.Change.presumed == nil && !l.followsABringing(e)
	}
	if slices.ContainsFunc(item.Occurrences, func(o *Occurrence) bool { return slices.ContainsFunc(o.Events, undidNothing) }) {
		return nil
	}
	return targets
}

// AllAre reports whether each of some changes has that status at a ref. It is false of none.
func (l *Ledger) AllAre(changes []*Item, status Status, ref Ref) bool {
	differs := func(change *Item) bool { return l.statedState(change, ref).Status != status }
	return len(changes) > 0 && !slices.ContainsFunc(changes, differs)
}

// Touched lists the changes whose state may differ between two refs.
func (l *Ledger) Touched(a, b Ref) []*Item {
	var changes []*Item
	isListed := map[*Item]bool{}
	for _, at := range slices.Concat(a.Without(b), b.Without(a)) {
		for _, o := range l.Completed(at) {
			for _, e := range o.Events {
				if !isListed[e.Change] {
					isListed[e.Change] = true
					changes = append(changes, e.Change)
				}
			}
		}
	}
	return changes
}

// Regained lists the events that brought changes which two refs once shared, and only the first has since undone, or a part of.
// No commit between the two tells of those.
func (l *Ledger) Regained(from, to Ref) []*Event {
	var events []*Event
	for _, change := range l.Touched(from, to) {
		now := l.statedState(change, to)
		isNews := func(e *Event) bool { return !from.Has(e.At) && l.Delivers(e, to) }
		if now.Status > l.statedState(change, from).Status && !slices.ContainsFunc(change.events, isNews) {
			events = append(events, now.Event)
		}
	}
	return events
}

// Deciding lists the commits that the state of a change can depend on.
func (l *Ledger) Deciding(change *Item) []history.Position {
	var commits []history.Position
	for _, item := range append([]*Item{change}, l.namesakesOf(change)...) {
		for _, e := range item.events {
			commits = append(commits, e.At)
			if e.IsSure {
				continue
			}
			for _, cause := range l.Changes(e.By.Item) {
				for _, ofCause := range cause.events {
					commits = append(commits, ofCause.At)
				}
			}
		}
	}
	return commits
}

// MayBeAmbiguous reports whether a change was reverted by its title alone, or reverted or picked by a commit. Another
// with that title, or more of its commits, may then lie before the history's first commit, so the answer is certain
// only if the history reaches back to a release.
func (l *Ledger) MayBeAmbiguous(change *Item) bool {
	return slices.ContainsFunc(change.events, func(e *Event) bool {
		isPick := len(e.By.Claims) > 0
		return isPick || (e.Revert != nil && (e.Revert.isByTitle || e.Revert.Commit != ""))
	})
}
