package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/warning"
)

// resolve works out the notes that a pull request has to give, in whatever range, following chains of backports.
func (all *readings) resolve(r *reading) verdict {
	if r.resolved != nil {
		return *r.resolved
	}
	r.isResolving = true
	v := r.alone
	if len(r.maps) > 0 || len(r.Originals) > 0 { // only these change a note
		v.notes = slices.Clone(v.notes)
	}
	switch {
	case v.outcome == NoNote && len(r.backportEdges()) > 0:
		v = all.inherit(r)
	case v.outcome == NoNote && r.CallsItselfBackport:
		v.reason = "calls itself a backport, but names no original that can be found, and " + v.reason
	case v.outcome == Published:
		if slices.ContainsFunc(r.maps, r.givesWords) {
			v = publish(v.reason, r.reworded(all.beforeRewording(r))...)
		}
		all.completeFromOriginals(r, v.notes)
	}
	if silence := r.titleSilence(); v.outcome == NoNote && silence != "" {
		v = without(None, "%s", silence)
	}
	if titled := r.titleNotes(); v.outcome == NoNote && len(titled) > 0 {
		v = r.publishTitle(titled)
		all.completeFromOriginals(r, v.notes)
	}
	if v.outcome == NoNote && r.needsNoNoteFile() {
		v = without(None, "has no file in .changelog")
	}
	for i := range v.notes {
		r.applyMapFields(&v.notes[i])
	}
	r.isResolving = false
	r.resolved = &v
	return v
}

// resolveOriginals resolves the pull requests that one is a backport of, and warns of those that cannot be followed.
func (all *readings) resolveOriginals(r *reading) []*reading {
	var found []*reading
	for _, edge := range r.backportEdges() {
		if edge.To == nil {
			r.warn(warning.LostOriginal, "it is a backport of %s, which was not found", edge.Pull)
			continue
		}
		if original := all.asIn(r.noteFolder, edge.To); original.isResolving {
			r.warn(warning.LostOriginal, "it and %s are backports of each other", edge.Pull)
		} else {
			all.resolve(original)
			found = append(found, original)
		}
	}
	return found
}

// completeFromOriginals gives a backport's own notes the kinds, SIGs, issues and author that they lack.
func (all *readings) completeFromOriginals(r *reading, notes []Note) {
	originals := all.resolveOriginals(r)
	var sources []Note
	for _, original := range originals {
		sources = append(sources, original.resolved.notes...)
		if len(original.resolved.notes) == 0 {
			sources = append(sources, original.base)
		}
	}
	var kinds, sigs []string
	for _, source := range sources {
		kinds = append(kinds, source.Kinds...)
		sigs = append(sigs, source.SIGs...)
	}
	for i := range notes {
		note := &notes[i]
		if len(note.Kinds) == 0 && len(kinds) > 0 {
			note.Kinds = nameSet(kinds)
			r.explain("Kinds: it has none, so it takes those of %s.", list(originals))
		}
		if len(note.SIGs) == 0 && len(sigs) > 0 {
			note.SIGs = nameSet(sigs)
			r.explain("%ss: it has none, so it takes those of %s.", r.rules.SIGName, list(originals))
		}
		// GitHub closes issues only for pull requests into the default branch.
		if issues := issuesOf(sources); len(note.Issues) == 0 && len(issues) > 0 {
			note.Issues = issues
		}
		if len(sources) > 0 && r.rules.IsBot(note.Author.Login) {
			r.explain("Author: %s is a bot, so the author of %s is credited.", note.Author.Login, originals[0].ID)
			note.Author = sources[0].Author
		}
	}
}

// An entryKey identifies an entry however many backports carry it.
type entryKey struct {
	origin *reading
	text   string
}

// inherit gives a backport with no note those of its originals.
func (all *readings) inherit(r *reading) verdict {
	originals := all.resolveOriginals(r)
	var notes []Note
	seen := map[entryKey]bool{}
	byOutcome := map[Outcome][]*reading{}
	for _, original := range originals {
		byOutcome[original.resolved.outcome] = append(byOutcome[original.resolved.outcome], original)
		for _, note := range original.resolved.notes {
			if key := (entryKey{note.source, note.Text}); !seen[key] {
				seen[key] = true
				note.Urgent = note.Urgent || r.makesUrgent(note.source)
				notes = append(notes, note)
			}
		}
	}
	kept := slices.DeleteFunc(slices.Clone(notes), r.skips)
	switch {
	case len(notes) > 0 && len(kept) == 0:
		return without(None, "is skipped by %s", r.title.ruling.skip)
	case len(notes) > 0:
		for _, original := range byOutcome[NoNote] {
			r.warn(warning.LostOriginal, "its original %s has no note", original.ID)
		}
		return verdict{outcome: Published, reason: "inherits the note of " + list(byOutcome[Published]), notes: kept}
	case len(originals) < len(r.backportEdges()):
		return without(NoNote, "is a backport with no note, and its original cannot be followed")
	case len(byOutcome[NoNote]) > 0:
		return without(NoNote, "is a backport of %s, and neither has a note", list(originals))
	case len(byOutcome[Hidden]) > 0:
		return without(Hidden, "is a backport of %s, which a map hides", list(originals))
	}
	return without(None, "is a backport of %s, which needs no note", list(originals))
}

// makesUrgent reports whether a backport says more than its original. A mark or a rule that both have was settled there.
func (r *reading) makesUrgent(original *reading) bool {
	isOverruled := original.title.ruling.urgent != nil && r.title.ruling.urgent == nil
	return r.urgentLabel != "" || (r.title.breach != "" && original.title.breach == "" && !isOverruled)
}

// skips reports whether a rule that is for a backport, and not for its original, leaves out an inherited title.
func (r *reading) skips(note Note) bool {
	rule, original := r.title.ruling.skip, note.source
	if rule == nil || !*rule.Skip || note.Urgent || !original.resolved.fromTitle {
		return false
	}
	return !rule.applies(original.base, original.title.ruling.title)
}

// beforeRewording gives the notes that a pull request's first map replaces.
func (all *readings) beforeRewording(r *reading) []Note {
	if !r.lacksNote {
		return r.written
	}
	var notes []Note
	for _, original := range all.resolveOriginals(r) {
		notes = append(notes, original.resolved.notes...)
	}
	if len(notes) == 0 {
		return r.titleNotes()
	}
	return notes
}
