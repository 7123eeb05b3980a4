package notes

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
)

// A Wording is a pull request's notes before and after maps, for someone who is about to correct them.
type Wording struct {
	// Written are as their authors wrote them: its own, even if a label or map hides them, or those that it inherits.
	Written []Note
	// Published are its entries in the release.
	Published []Note
	// Reworded has the details that its note would have if one more map gave it a text.
	Reworded Note
	// IsStale is true if its note has changed since its map was written.
	IsStale bool
}

// Wording is zero for a pull request that is not in the range.
func (r *Range) Wording(number int) Wording {
	h := r.history
	d := r.byItem[h.ledger.Pull(number)]
	if d == nil {
		return Wording{}
	}
	w := Wording{Reworded: h.finishAsWritten(h.tryRewording(d.reading), d.occurrence()), IsStale: d.hasStaleMap}
	for _, note := range h.writtenFor(d.reading, map[*reading]bool{}) {
		w.Written = append(w.Written, h.finishAsWritten(note, d.occurrence()))
	}
	for _, note := range d.final.notes {
		w.Published = append(w.Published, h.finishAsWritten(note, d.occurrence()))
	}
	return w
}

func (all *readings) writtenFor(r *reading, seen map[*reading]bool) []Note {
	seen[r] = true
	if !r.lacksNote {
		return publish("", slices.Clone(r.written)...).notes
	}
	var inherited []Note
	for _, original := range all.originalsOf(r) {
		if !seen[original] {
			inherited = append(inherited, all.writtenFor(original, seen)...)
		}
	}
	if len(inherited) == 0 {
		return publish("", r.titleNotes()...).notes
	}
	return inherited
}

// tryRewording resolves a copy of a reading that has one more map.
func (all *readings) tryRewording(r *reading) Note {
	trial := *r
	trial.maps = append(slices.Clip(r.maps), mapfile.Map{Note: mapfile.Note{Text: new("Text")}})
	trial.alone = verdict{outcome: Published}
	trial.resolved = nil
	trial.remarks = remarks{}
	note := all.resolve(&trial).notes[0]
	note.Text, note.RawText = "", ""
	return note
}

// reworded gives the notes of a pull request that maps have worded. Each map replaces the notes of the one before.
func (r *reading) reworded(notes []Note) []Note {
	for i, m := range r.maps {
		if r.givesWords(m) {
			notes = r.reword(notes, &r.maps[i])
		}
	}
	return notes
}

// reword makes a map's notes. Each keeps the urgency of what it replaces, and an item of a list also its kinds.
func (r *reading) reword(old []Note, m *mapfile.Map) []Note {
	items := m.Note.Wording()
	notes := make([]Note, len(items))
	for i, item := range items {
		notes[i] = r.base.withText(strings.TrimSpace(description.Clean(item.Text)))
		notes[i].wordedBy = m
		notes[i].item = &item
	}
	partners, unpaired := pair(notes, old)
	replacesUrgent := anyUrgent(unpaired)
	for i, partner := range partners {
		note := &notes[i]
		if !note.Urgent && ((partner == nil && replacesUrgent) || (partner != nil && partner.Urgent)) {
			note.Urgent = true
			r.explain("Urgent: %s rewords an urgent note.", m.Where())
		}
		if partner != nil && partner.isCarriedOver() {
			note.Repository, note.URL, note.Author = partner.Repository, partner.URL, partner.Author
		}
		if partner != nil && m.Note.Text == nil {
			note.Kinds = partner.Kinds
			note.hasMappedKinds = note.hasMappedKinds || partner.hasMappedKinds
		} else if len(note.Kinds) == 0 && len(r.written) > 0 {
			note.Kinds = r.written[0].Kinds // the type of its block
		}
		if partner != nil && r.rules.Reads(AudienceBlocks) && len(note.SIGs) == 0 {
			note.SIGs = partner.SIGs
		}
		r.applyDetails(note.item.Details(), note) // for a later map to keep
	}
	return slices.DeleteFunc(notes, func(note Note) bool { return r.rules.readNone(note.item.Text) == isNone })
}

// pair finds the old note that each new one stands for: one with the same text or else, if as many are left of
// each, the most alike or the next in order. It also returns the old notes that got no partner.
func pair(notes, old []Note) (partners []*Note, unpaired []Note) {
	byText := map[string]*Note{}
	for i := range old {
		byText[old[i].Text] = &old[i]
	}
	partners = make([]*Note, len(notes))
	isTaken := map[*Note]bool{}
	var open []int
	for i, note := range notes {
		partners[i] = byText[note.Text]
		isTaken[partners[i]] = true
		if partners[i] == nil {
			open = append(open, i)
		}
	}
	for i := range old {
		if !isTaken[&old[i]] {
			unpaired = append(unpaired, old[i])
		}
	}
	if len(open) != len(unpaired) {
		return partners, unpaired
	}
	order := make([]int, len(open))
	for i, at := range open {
		order[i] = mostAlike(notes[at], unpaired)
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(order)))
	isClear := len(sorted) == len(order) && !slices.Contains(order, -1)
	for i, at := range open {
		partners[at] = &unpaired[i]
		if isClear {
			partners[at] = &unpaired[order[i]]
		}
	}
	return partners, nil
}

// mostAlike is the index of the one note that shares the most words with this one, or -1.
func mostAlike(note Note, others []Note) int {
	const mostCompared = 20
	if len(others) > mostCompared {
		return -1
	}
	wordsOf := func(n Note) []string {
		return strings.FieldsFunc(strings.ToLower(n.Text), func(r rune) bool { return !isWordCharacter(r) })
	}
	has := map[string]bool{}
	for _, word := range wordsOf(note) {
		has[word] = len(word) > 3
	}
	best, most := -1, 0
	for i, other := range others {
		shared := len(slices.DeleteFunc(wordsOf(other), func(word string) bool { return !has[word] }))
		if shared > most {
			best, most = i, shared
		} else if shared == most {
			best = -1
		}
	}
	return best
}
