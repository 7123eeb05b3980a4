package notes

import (
	"fmt"
	"slices"
	"strings"
)

// offer works out the notes that a change has to give, in the range or not, following chains of backports.
func (b *builder) offer(c *change) verdict {
	if c.offered != nil {
		return *c.offered
	}
	c.resolving = true
	v := c.own
	v.notes = slices.Clone(v.notes)
	switch {
	case len(c.refs.Originals) == 0:
	case v.outcome == Published:
		b.completeFromOriginals(c, v.notes)
	case v.outcome == NoNote:
		v = b.inherit(c)
	}
	if title := strings.Join(strings.Fields(c.blank.Title), " "); v.outcome == NoNote && b.rules.TitleFallback && title != "" {
		c.explain("Text: from the title of #%d, since it has no note.", c.Number)
		v = verdict{Published, "has no note, so its title is used", []Note{c.blank.withText(title)}}
		b.completeFromOriginals(c, v.notes)
	}
	for i := range v.notes {
		b.applyMapFields(c, &v.notes[i])
	}
	c.resolving, c.offered = false, &v
	return v
}

// originals resolves the pull requests that c is a backport of, and warns of those that cannot be followed.
func (b *builder) originals(c *change) []*change {
	var found []*change
	for _, number := range c.refs.Originals {
		switch original := b.changes[number]; {
		case original == nil:
			c.warn("it is a backport of #%d, which was not found", number)
		case original.resolving:
			c.warn("it and #%d are backports of each other", number)
		default:
			b.offer(original)
			found = append(found, original)
			// Nobody else reports on a pull request outside the range.
			if !original.inRange && c.own.outcome == NoNote {
				for _, warning := range original.warnings[:min(len(original.warnings), 5)] {
					c.warn("its original #%d: %s", number, warning)
				}
			}
		}
	}
	return found
}

// completeFromOriginals gives a backport's own notes the kinds, SIGs and author that they lack.
func (b *builder) completeFromOriginals(c *change, notes []Note) {
	originals := b.originals(c)
	var kinds, sigs []string
	var authors []Author
	for _, original := range originals {
		sources := original.offered.notes
		if len(sources) == 0 {
			sources = []Note{original.blank}
		}
		for _, source := range sources {
			kinds, sigs, authors = append(kinds, source.Kinds...), append(sigs, source.SIGs...), append(authors, source.Author)
		}
	}
	kinds, sigs = nameSet(kinds), nameSet(sigs)
	for i := range notes {
		note := &notes[i]
		if len(note.Kinds) == 0 && len(kinds) > 0 {
			note.Kinds = kinds
			c.explain("Kinds: it has none, so it takes those of %s.", numbers(originals))
		}
		if len(note.SIGs) == 0 && len(sigs) > 0 {
			note.SIGs = sigs
			c.explain("%ss: it has none, so it takes those of %s.", b.rules.SIGName, numbers(originals))
		}
		if b.rules.isBot(note.Author.Login) && len(authors) > 0 {
			c.explain("Author: %s is a bot, so the author of #%d is credited.", note.Author.Login, originals[0].Number)
			note.Author = authors[0]
		}
	}
}

// inherit gives a backport with no note those of its originals.
func (b *builder) inherit(c *change) verdict {
	originals := b.originals(c)
	var notes []Note
	seen := map[entryKey]bool{}
	outcomes := map[Outcome]int{}
	for _, original := range originals {
		outcomes[original.offered.outcome]++
		for _, note := range original.offered.notes {
			if key := (entryKey{note.Number, note.Text}); !seen[key] {
				note.Urgent = note.Urgent || c.urgentLabel != ""
				seen[key], notes = true, append(notes, note)
			}
		}
	}
	named := numbers(originals)
	switch {
	case len(notes) > 0:
		originals = slices.DeleteFunc(originals, func(original *change) bool {
			if original.offered.outcome == NoNote {
				c.warn("its original #%d has no note", original.Number)
			}
			return original.offered.outcome != Published
		})
		return verdict{Published, "inherits the note of " + numbers(originals), notes}
	case len(originals) < len(c.refs.Originals):
		return without(NoNote, "is a backport with no note, and its original cannot be followed")
	case outcomes[NoNote] > 0:
		return without(NoNote, "is a backport of %s, and neither has a note", named)
	case outcomes[Hidden] > 0:
		return without(Hidden, "is a backport of %s, which a map hides", named)
	}
	return without(None, "is a backport of %s, which needs no note", named)
}

// An entryKey identifies an entry however many backports carry it.
type entryKey struct {
	origin int
	text   string
}

// deduplicate drops from a backport's verdict the entries that the range already has.
func (b *builder) deduplicate(c *change, v verdict) verdict {
	var inRange, published []*change
	for _, number := range c.refs.Originals {
		if original := b.changes[number]; original != nil && original.inRange && !original.deciding {
			inRange = append(inRange, original)
			if outcome := b.decide(original).outcome; outcome == Published || outcome == Duplicate {
				published = append(published, original)
			}
		}
	}
	if len(published) > 0 && len(inRange) == len(c.refs.Originals) {
		if slices.ContainsFunc(v.notes, isUrgent) && !slices.ContainsFunc(published, func(o *change) bool { return slices.ContainsFunc(o.offered.notes, isUrgent) }) {
			c.warn("it is urgent, but the entry comes from its original %s, which is not", numbers(published))
		}
		return without(Duplicate, "is a backport of %s, which is in the range", numbers(published))
	}
	var dropped verdict
	v.notes = slices.DeleteFunc(slices.Clone(v.notes), func(note Note) bool {
		if source := b.changes[note.Number]; source.inRange && !source.deciding {
			if final := b.decide(source); final.outcome == Filtered || final.outcome == Shipped {
				dropped = without(final.outcome, "is a backport of #%d, which %s", source.Number, final.reason)
				return true
			}
		}
		for _, key := range b.keys(note) {
			if giver, given := b.given[key]; given {
				dropped = without(Duplicate, "is a backport whose entry #%d already gave", giver)
				return true
			}
		}
		return false
	})
	if len(v.notes) == 0 {
		return dropped
	}
	return v
}

func isUrgent(note Note) bool { return note.Urgent }

// keys names the note by each pull request that it descends from.
func (b *builder) keys(note Note) []entryKey {
	var keys []entryKey
	for _, origin := range b.lineage(b.changes[note.Number]) {
		keys = append(keys, entryKey{origin, note.Text})
	}
	return keys
}

// lineage lists c and the pull requests that it is a backport of, the nearest first.
func (b *builder) lineage(c *change) []int {
	const enough = 128 // keeps the work linear when descriptions name each other in long chains
	found := []int{c.Number}
	for i := 0; i < len(found); i++ {
		if next := b.changes[found[i]]; next != nil {
			for _, number := range next.refs.Originals[:min(len(next.refs.Originals), enough)] {
				if len(found) < enough && !slices.Contains(found, number) {
					found = append(found, number)
				}
			}
		}
	}
	return found
}

func numbers(changes []*change) string {
	names := make([]string, len(changes))
	for i, c := range changes {
		names[i] = fmt.Sprintf("#%d", c.Number)
	}
	return strings.Join(names, ", ")
}
