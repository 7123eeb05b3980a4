package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/ledger"
)

// An offer is some notes that a pull request can give, with what decides whether a reader gets them.
// A range and the catalogue ask the same two questions of it: does TO deliver it, and does FROM know it?
type offer struct {
	notes []Note
	// events bring or restore the changes that the notes are about.
	events []*ledger.Event
	// targets are the changes that the notes say are reverted.
	targets []*ledger.Item
}

// isDelivered reports whether a ref has one of the offer's changes by way of it.
func (h *History) isDelivered(o offer, to ledger.Ref) bool {
	return slices.ContainsFunc(o.events, func(e *ledger.Event) bool { return h.ledger.Delivers(e, to) })
}

// isKnown reports whether a reader who runs a ref has all the offer's changes.
func (h *History) isKnown(o offer, from ledger.Ref) bool {
	return len(o.events) > 0 && !slices.ContainsFunc(o.events, func(e *ledger.Event) bool { return !h.ledger.Knows(e, from) })
}

// stillHas reports whether a ref has all that a revert's note says is gone.
func (h *History) stillHas(o offer, to ledger.Ref) bool {
	return h.ledger.AllAre(o.targets, ledger.Present, to)
}

// neverHad reports whether a ref lacks all that a revert's note says is gone.
func (h *History) neverHad(o offer, from ledger.Ref) bool {
	return h.ledger.AllAre(o.targets, ledger.Absent, from)
}

func eventsOf(occurrences []*ledger.Occurrence, kind ledger.Kind) []*ledger.Event {
	var events []*ledger.Event
	for _, o := range occurrences {
		for _, e := range o.Events {
			if e.Kind == kind {
				events = append(events, e)
			}
		}
	}
	return events
}

// ownVerdict is what a pull request says for itself and its originals, before any range has its say.
// NONE on a backport keeps a note out of that release alone: not out of an upgrade, nor of the original's own branch.
func (h *History) ownVerdict(r *reading, occurrences []*ledger.Occurrence, isUpgrade bool) verdict {
	v := h.resolve(r)
	landsAgain := slices.ContainsFunc(eventsOf(occurrences, ledger.Brings), h.ledger.LandsAgain)
	if v.outcome == None && len(r.Originals) > 0 && (isUpgrade || landsAgain) && !h.opts.ListsEveryMerge {
		v = h.withNotesOfOriginals(r, v)
	}
	if v.outcome == Published && len(r.Reverts) > 0 {
		v = h.withoutEchoes(r, v, occurrences)
	}
	return h.filter(r, v)
}

func (h *History) withNotesOfOriginals(r *reading, v verdict) verdict {
	var notes []Note
	var originals []*reading
	for _, change := range h.ledger.Changes(r.Item) {
		if given := h.resolve(h.of(change)).notes; len(given) > 0 {
			notes = append(notes, given...)
			originals = append(originals, h.of(change))
		}
	}
	if len(notes) == 0 {
		return v
	}
	return verdict{outcome: Published, reason: "says NONE, but brings " + list(originals), notes: notes}
}

// withoutEchoes drops a revert's note where it only repeats the one that it undoes, and its title where it restores a note.
func (h *History) withoutEchoes(r *reading, v verdict, occurrences []*ledger.Occurrence) verdict {
	restored := eventsOf(occurrences, ledger.Restores)
	for _, e := range restored {
		if v.fromTitle && len(h.resolve(h.tellerOf(e)).notes) > 0 && !h.opts.ListsEveryMerge {
			return without(None, "only undoes the revert of %s", e.Change.InSentence())
		}
	}
	var echoed *reading
	kept := slices.DeleteFunc(slices.Clone(v.notes), func(note Note) bool {
		if slices.ContainsFunc(restored, func(e *ledger.Event) bool { return h.hasNote(h.of(e.Change), note) }) {
			return false
		}
		for _, edge := range r.Reverts {
			if edge.IsSure() && !edge.IsImplied && h.hasNote(h.of(edge.To), note) {
				echoed = h.of(edge.To)
				return true
			}
		}
		return false
	})
	if len(kept) == 0 {
		return without(None, "is a revert whose note only repeats that of %s", echoed.InSentence())
	}
	v.notes = kept
	return v
}

func (h *History) hasNote(r *reading, note Note) bool {
	return slices.ContainsFunc(slices.Concat(r.written, h.resolve(r).notes), func(own Note) bool { return own.Text == note.Text })
}

// offersOf groups a verdict's notes by the pull request that each is from.
func (h *History) offersOf(r *reading, v verdict, occurrences []*ledger.Occurrence) []offer {
	var offers []offer
	for _, note := range v.notes {
		if last := len(offers) - 1; last >= 0 && offers[last].notes[0].source == note.source {
			offers[last].notes = append(offers[last].notes, note)
			continue
		}
		about := r.Item
		if len(h.ledger.Copies(about)) > 1 {
			about = note.source.Item
		}
		changes := h.ledger.Changes(about)
		isOthers := func(e *ledger.Event) bool { return !slices.Contains(changes, e.Change) }
		events := slices.DeleteFunc(eventsOf(occurrences, ledger.Brings), isOthers)
		offers = append(offers, offer{notes: []Note{note}, events: events, targets: h.targetsOf(about, note, v)})
	}
	return offers
}

// targetsOf is empty where a revert's note stays whatever became of what it undoes, as when a person has worded it.
func (h *History) targetsOf(revert *ledger.Item, note Note, v verdict) []*ledger.Item {
	if note.wordedBy != nil || (h.opts.ListsEveryMerge && !v.fromTitle) {
		return nil
	}
	return h.ledger.Targets(revert)
}

// restorations offers the notes of the changes that come back because a pull request undoes their revert.
func (h *History) restorations(r *reading, own verdict, occurrences []*ledger.Occurrence) []offer {
	if h.opts.ListsEveryMerge || !h.changesWantedFile(r) {
		return nil
	}
	var offers []offer
	for _, e := range eventsOf(occurrences, ledger.Restores) {
		teller := h.tellerOf(e)
		v := h.filterByPeople(teller, h.ownVerdictOfRestored(teller))
		isRepeated := func(note Note) bool {
			return slices.ContainsFunc(own.notes, func(other Note) bool { return other.Text == note.Text })
		}
		if notes := slices.DeleteFunc(slices.Clone(v.notes), isRepeated); len(notes) > 0 {
			offers = append(offers, offer{notes: notes, events: []*ledger.Event{e}, targets: h.targetsOf(teller.Item, notes[0], v)})
		}
	}
	return offers
}

// offerOfChange has the notes of the change that an event brought: its original's or, if that has none, those of the copy.
func (h *History) offerOfChange(e *ledger.Event) offer {
	teller := h.of(e.Change)
	if outcome := h.resolve(teller).outcome; outcome != Published && outcome != Hidden {
		teller = h.of(e.Item())
	}
	v := h.filter(teller, h.ownVerdictOfRestored(teller))
	if len(v.notes) == 0 {
		return offer{}
	}
	return offer{notes: v.notes, events: []*ledger.Event{e}, targets: h.targetsOf(teller.Item, v.notes[0], v)}
}

func (h *History) ownVerdictOfRestored(r *reading) verdict {
	v := h.resolve(r)
	if v.outcome == Published && len(r.Reverts) > 0 {
		return h.withoutEchoes(r, v, r.Occurrences)
	}
	return v
}

// tellerOf finds the pull request whose notes tell of a restored change: its original or, if that has none, the copy that was reverted.
func (h *History) tellerOf(restoration *ledger.Event) *reading {
	original := h.of(restoration.Change)
	if outcome := h.resolve(original).outcome; outcome == Published || outcome == Hidden {
		return original
	}
	return h.of(restoration.Revert.To)
}
