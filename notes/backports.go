package notes

import (
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// resolve works out the notes that a change has to give, in the range or not, following chains of backports.
func (b *builder) resolve(c *change) verdict {
	if c.resolved != nil {
		return *c.resolved
	}
	c.resolving = true
	v := c.alone
	v.notes = slices.Clone(v.notes)
	switch {
	case v.outcome == NoNote && len(c.originals) > 0:
		v = b.inherit(c)
	case v.outcome == NoNote && c.saysBackport:
		v.reason = "calls itself a backport, but names no original that can be found, and " + v.reason
	case v.outcome == Published:
		if slices.ContainsFunc(c.maps, b.givesWords) {
			v = publish(v.reason, b.reworded(c)...)
		}
		b.completeFromOriginals(c, v.notes)
	}
	if v.outcome == NoNote && c.title.silence != "" {
		v = without(None, "%s", c.title.silence)
	}
	if titled := c.titleNotes(); v.outcome == NoNote && len(titled) > 0 {
		c.explain("Text: from the title of %s, since it has no note.", c.number)
		v = publish("has no note, so its title is used", titled...)
		v.fromTitle = true
		b.completeFromOriginals(c, v.notes)
	}
	for i := range v.notes {
		b.applyMapFields(c, &v.notes[i])
	}
	c.resolving = false
	c.resolved = &v
	return v
}

// resolveOriginals resolves the pull requests that c is a backport of, and warns of those that cannot be followed.
func (b *builder) resolveOriginals(c *change) []*change {
	var found []*change
	for _, number := range c.originals {
		switch original := b.changes[number]; {
		case original == nil:
			c.warn(warning.LostOriginal, "it is a backport of %s, which was not found", number)
		case original.resolving:
			c.warn(warning.LostOriginal, "it and %s are backports of each other", number)
		default:
			b.resolve(original)
			found = append(found, original)
			if !original.inRange && c.alone.outcome == NoNote {
				c.relayWarnings(original)
			}
		}
	}
	return found
}

// relayWarnings takes the first few of an original outside the range, on which nobody else reports.
func (c *change) relayWarnings(original *change) {
	const mostShown = 5
	for _, w := range original.warnings[:min(len(original.warnings), mostShown)] {
		if !slices.Contains(original.relayed, w) {
			w.Message = "its original " + original.number.String() + ": " + w.Message
		}
		c.relayed = append(c.relayed, *c.addWarning(w))
	}
}

// completeFromOriginals gives a backport's own notes the kinds, SIGs and author that they lack.
func (b *builder) completeFromOriginals(c *change, notes []Note) {
	originals := b.resolveOriginals(c)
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
			c.explain("Kinds: it has none, so it takes those of %s.", list(originals))
		}
		if len(note.SIGs) == 0 && len(sigs) > 0 {
			note.SIGs = nameSet(sigs)
			c.explain("%ss: it has none, so it takes those of %s.", b.rules.SIGName, list(originals))
		}
		if len(sources) > 0 && b.rules.IsBot(note.Author.Login) {
			c.explain("Author: %s is a bot, so the author of %s is credited.", note.Author.Login, originals[0].number)
			note.Author = sources[0].Author
		}
	}
}

// inherit gives a backport with no note those of its originals.
func (b *builder) inherit(c *change) verdict {
	originals := b.resolveOriginals(c)
	var notes []Note
	seen := map[entryKey]bool{}
	byOutcome := map[Outcome][]*change{}
	for _, original := range originals {
		byOutcome[original.resolved.outcome] = append(byOutcome[original.resolved.outcome], original)
		for _, note := range original.resolved.notes {
			if key := (entryKey{pullref.Number(note.Number), note.Text}); !seen[key] {
				seen[key] = true
				note.Urgent = note.Urgent || c.urgentLabel != ""
				notes = append(notes, note)
			}
		}
	}
	switch {
	case len(notes) > 0:
		for _, original := range byOutcome[NoNote] {
			c.warn(warning.LostOriginal, "its original %s has no note", original.number)
		}
		return verdict{outcome: Published, reason: "inherits the note of " + list(byOutcome[Published]), notes: notes}
	case len(originals) < len(c.originals):
		return without(NoNote, "is a backport with no note, and its original cannot be followed")
	case len(byOutcome[NoNote]) > 0:
		return without(NoNote, "is a backport of %s, and neither has a note", list(originals))
	case len(byOutcome[Hidden]) > 0:
		return without(Hidden, "is a backport of %s, which a map hides", list(originals))
	}
	return without(None, "is a backport of %s, which needs no note", list(originals))
}

// An entryKey identifies an entry however many backports carry it.
type entryKey struct {
	origin pullref.Number
	text   string
}

// maxLineage keeps the work linear when descriptions name each other in long chains.
const maxLineage = 1000

// lineage lists c and the pull requests that it is a backport of, the nearest first.
func (b *builder) lineage(c *change) []pullref.Number {
	found := []pullref.Number{c.number}
	seen := map[pullref.Number]bool{c.number: true}
	for i := 0; i < len(found); i++ {
		next := b.changes[found[i]]
		if next == nil {
			continue
		}
		for _, number := range next.originals {
			if seen[number] {
				continue
			}
			if len(found) > maxLineage {
				b.warnOfLongChain(c)
				return found
			}
			seen[number] = true
			found = append(found, number)
		}
	}
	return found
}

// warnOfLongChain warns once for the release, since the change itself may be outside the range.
func (b *builder) warnOfLongChain(c *change) {
	if b.hasLongChain {
		return
	}
	b.hasLongChain = true
	b.warnings = append(b.warnings, Warning{Code: warning.LongChain, Message: fmt.Sprintf(
		"%s has more than %d originals, counting theirs; notes are inherited from all, but only the nearest %[2]d "+
			"count for duplicates, reverts, filters and security notices", c.number, maxLineage)})
}

func numbers(changes []*change) []pullref.Number {
	all := make([]pullref.Number, len(changes))
	for i, c := range changes {
		all[i] = c.number
	}
	return all
}

func list(changes []*change) string { return pullref.List(numbers(changes)) }
