package notes

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/internal/ledger"
)

// decide settles the outcome of a pull request or commit in the range.
func (r *Range) decide(d *decision) verdict {
	if d.final != nil {
		return *d.final
	}
	d.isDeciding = true
	var v verdict
	if d.undoneBy = r.undoneBy(eventsOf(d.occurrences, ledger.Brings)); d.undoneBy != nil {
		v = without(Reverted, "undone by %s", d.undoneBy.Item().InSentence())
	} else {
		own := r.history.ownVerdict(d.reading, d.occurrences, r.isUpgrade)
		v = r.onlyNews(d, own)
		if v.outcome == Published {
			v = r.deduplicate(d, v)
		}
		v = r.withRestored(v, r.history.restorations(d.reading, own, d.occurrences))
	}
	r.given.add(r.history, d, v.notes)
	d.isDeciding = false
	d.final = &v
	return v
}

// undoneBy returns the revert that took back the last of some events, if TO has none of them any more.
func (r *Range) undoneBy(bringings []*ledger.Event) *ledger.Event {
	if len(bringings) == 0 || r.history.isDelivered(offer{events: bringings}, r.to) {
		return nil
	}
	last := bringings[len(bringings)-1]
	return cmp.Or(r.history.ledger.UndoneBy(last, r.to), r.history.ledger.State(last.Change, r.to).Event)
}

// onlyNews takes from a verdict the notes that tell the reader nothing, and replaces it if that is all of them.
func (r *Range) onlyNews(d *decision, v verdict) verdict {
	if v.outcome == Filtered {
		return v
	}
	if whole := (offer{events: eventsOf(d.occurrences, ledger.Brings)}); r.hasShipped(whole) {
		return r.shipped(whole)
	}
	var kept []Note
	var lastDropped verdict
	for _, o := range r.history.offersOf(d.reading, v, d.occurrences) {
		if why, isDropped := r.objection(o); isDropped {
			lastDropped = why
		} else {
			kept = append(kept, o.notes...)
		}
	}
	switch {
	case len(kept) == len(v.notes):
	case len(kept) == 0:
		return lastDropped
	case lastDropped.outcome == Shipped:
		v.reason += "; some of those already shipped in " + r.ends.From.Ref
	default:
		v.reason += "; some of those are reverted, or only undo what no release has had"
	}
	v.notes = kept
	return v
}

// objection says why the reader does not get an offer's notes, if they do not.
func (r *Range) objection(o offer) (why verdict, isDropped bool) {
	switch undo := r.undoneBy(o.events); {
	case undo != nil:
		return without(None, "has only the notes of changes that %s undid", undo.Item().InSentence()), true
	case r.hasShipped(o):
		return r.shipped(o), true
	case r.history.neverHad(o, r.from):
		return without(None, "is a revert of work that no release has had"), true
	case r.history.stillHas(o, r.to):
		return without(None, "is a revert of work that has come back"), true
	}
	return verdict{}, false
}

// hasShipped reports whether FROM has all of an offer's changes that TO has by way of it.
func (r *Range) hasShipped(o offer) bool {
	if r.history.opts.ListsEveryMerge {
		return len(o.events) > 0 && o.events[0].By.SquashedIn != 0
	}
	o.events = slices.DeleteFunc(slices.Clone(o.events), func(e *ledger.Event) bool { return !r.history.ledger.Delivers(e, r.to) })
	return r.history.isKnown(o, r.from)
}

func (r *Range) shipped(o offer) verdict {
	return without(Shipped, "already shipped in %s, through %s", r.ends.From.Ref, r.shippedThrough(o.events[0]))
}

// shippedThrough names what FROM has a change by.
func (r *Range) shippedThrough(e *ledger.Event) string {
	l := r.history.ledger
	earlier := l.State(e.Change, r.from).Event
	switch {
	case e.By.SquashedIn != 0 || earlier == nil:
		return "the squash of its branch in " + l.PullID(e.By.SquashedIn).String()
	case earlier.By != nil && len(earlier.By.Claims) > 0:
		return l.CommitID(l.Commit(earlier.At).SHA).InSentence()
	case earlier.By != nil && earlier.By.Via == ledger.InBranch:
		return "the squash of its branch in " + earlier.By.Outer.String()
	case earlier.Kind == ledger.Restores:
		return earlier.Item().InSentence() + ", which brought it back"
	case earlier.Item() == e.By.Item:
		return "its own merge"
	case earlier.Item() == e.Change:
		return "its original " + e.Change.InSentence()
	case e.By.Item == e.Change:
		return "its backport " + earlier.Item().InSentence()
	}
	return "another backport, " + earlier.Item().InSentence()
}

// withRestored adds the notes of the changes that come back, unless the range has them anyway.
func (r *Range) withRestored(v verdict, restorations []offer) verdict {
	var notes []Note
	var restored []*reading
	for _, o := range restorations {
		change := o.events[0].Change
		if _, isDropped := r.objection(o); !isDropped && !r.bringsAnyway(change) && r.given.byOrigin[change] == nil {
			notes = append(notes, o.notes...)
			restored = append(restored, r.history.of(change))
		}
	}
	switch {
	case len(notes) == 0:
		return v
	case v.outcome == Published:
		return verdict{outcome: Published, reason: v.reason + ", and brings back " + list(restored), notes: slices.Concat(v.notes, notes)}
	}
	return verdict{outcome: Published, reason: "brings back " + list(restored), notes: notes}
}

// bringsAnyway reports whether the range has a change, or a copy of it, that is not undone.
func (r *Range) bringsAnyway(change *ledger.Item) bool {
	l := r.history.ledger
	return slices.ContainsFunc(l.Events(change), func(e *ledger.Event) bool {
		return e.Kind == ledger.Brings && !r.from.Has(e.At) && l.Delivers(e, r.to)
	})
}
