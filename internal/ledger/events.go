package ledger

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
)

// An Event is what one occurrence does to one change.
type Event struct {
	Change *Item
	Kind   Kind
	// By is nil for the event that brought a change before the history's first commit.
	By *Occurrence
	At history.Position
	// IsSure is false if it is partial, or in doubt.
	IsSure bool
	// Revert is the edge by which it undoes or restores the change. It is nil if it brings it.
	Revert *Edge
}

// A Kind is what an event does.
type Kind int

// The kinds of event.
const (
	Brings   Kind = iota + 1 // the change itself or a copy comes in
	Undoes                   // it is reverted
	Restores                 // its revert is undone
)

// Item is the one that caused the event. For a change from before the history, that is its original.
func (e *Event) Item() *Item {
	if e.By == nil {
		return e.Change
	}
	return e.By.Item
}

func (l *Ledger) addEvents() {
	for _, item := range l.items {
		for _, o := range item.Occurrences {
			l.addEventsOf(o)
		}
	}
	for _, change := range l.items {
		slices.SortStableFunc(change.events, func(a, b *Event) int { return cmp.Compare(a.At, b.At) })
		if l.predatesHistory(change) {
			change.presumed = &Event{Change: change, Kind: Brings, IsSure: true}
		}
	}
}

// predatesHistory reports whether a change must have been there before the first commit, since that is all that
// explains a revert of it.
func (l *Ledger) predatesHistory(change *Item) bool {
	if change.IsPlaced() || (change.IsPullRequest() && change.Date().IsZero()) {
		return false
	}
	return slices.ContainsFunc(change.events, func(e *Event) bool {
		undoneAt := e.Item().Date()
		onlyMentions := !e.IsSure && !undoneAt.IsZero() && change.Date().After(undoneAt) // it was not merged yet
		return e.Kind == Undoes && !onlyMentions && !l.followsABringing(e)
	})
}

func (l *Ledger) followsABringing(undo *Event) bool {
	return slices.ContainsFunc(undo.Change.events, func(e *Event) bool { return e.Kind != Undoes && l.Descends(undo.At, e.At) })
}

func (l *Ledger) addEventsOf(o *Occurrence) {
	item := o.Item
	for i, edge := range item.Reverts {
		if edge.inBranch && l.commits[edge.at].Owner == o {
			(&effects{Ledger: l, by: o, at: edge.at}).follow(&item.Reverts[i], Brings, true)
		}
	}
	e := &effects{Ledger: l, by: o, at: o.At}
	if len(item.Reverts) > 0 && claims.OpensAsRevert(item.Pull.Title) { // it may quote the words of the backport that it undoes
		e.followReverts(item, Brings, !o.IsPartial)
	}
	e.apply(item, Brings, nil, !o.IsPartial)
}

// effects records what one occurrence does. A change gets one event from it: the first that it is given.
type effects struct {
	*Ledger
	by *Occurrence
	at history.Position
	// isFollowed keeps a chain of reverts from being followed twice. It is made when the first revert is met.
	isFollowed map[*Item]bool
}

// apply brings, undoes or restores an item: each change that it is a copy of, and so also whatever those revert.
func (e *effects) apply(item *Item, kind Kind, cause *Edge, isSure bool) {
	for _, copied := range e.Copies(item) {
		e.record(&Event{Change: copied.Change, Kind: kind, Revert: cause, IsSure: isSure && (copied.IsSure || kind == Undoes)})
	}
	for _, member := range lineage(item) {
		e.followReverts(member.Change, kind, isSure && (member.IsSure || kind == Undoes))
	}
}

// followReverts passes on to an item's targets what has happened to the item.
// Where those revert each other, the one whose word is last must come first.
func (e *effects) followReverts(item *Item, kind Kind, isSure bool) {
	if len(item.Reverts) == 0 || e.isFollowed[item] {
		return
	}
	if e.isFollowed == nil {
		e.isFollowed = map[*Item]bool{}
	}
	e.isFollowed[item] = true
	edges := slices.All(item.Reverts)
	if kind == Undoes {
		edges = slices.Backward(item.Reverts)
	}
	for i, edge := range edges {
		isRecordedAtItsCommit := edge.inBranch && item == e.by.Item
		if !isRecordedAtItsCommit {
			e.follow(&item.Reverts[i], kind, isSure)
		}
	}
}

// follow passes on along one edge what has happened to the item that it starts from.
func (e *effects) follow(edge *Edge, kind Kind, isSure bool) {
	switch takesAway := (kind != Undoes) != edge.restores; {
	case kind == Undoes && !edge.IsSure(): // a doubt lapses with its cause, and brings nothing back
	case takesAway:
		e.apply(edge.To, Undoes, edge, isSure && edge.IsSure())
	default:
		e.apply(edge.To, Restores, edge, isSure)
	}
}

func (e *effects) record(event *Event) {
	change := event.Change
	if last := len(change.events) - 1; last >= 0 && change.events[last].By == e.by && change.events[last].At == e.at {
		return
	}
	event.By = e.by
	event.At = e.at
	change.events = append(change.events, event)
	e.by.Events = append(e.by.Events, event)
}
