package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// published is what the range has given so far.
type published struct {
	// byOrigin and byEntry name the change that gave an entry for a pull request or any backport of it.
	byOrigin map[pullref.Number]*change
	byEntry  map[entryKey]*change
	byBranch map[branchKey]*change
}

type branchKey struct{ head, text string }

func (b *builder) recordEntries(c *change, notes []Note) {
	for _, note := range notes {
		for _, origin := range b.lineage(b.changes[pullref.Number(note.Number)]) {
			b.published.byOrigin[origin] = c
			b.published.byEntry[entryKey{origin, note.Text}] = c
		}
		if c.HeadInRepository {
			b.published.byBranch[branchKey{c.HeadBranch, note.Text}] = c
		}
	}
}

// deduplicate drops from a verdict the entries that the range already has.
func (b *builder) deduplicate(c *change, v verdict) verdict {
	inRange := slices.DeleteFunc(b.find(c.originals), func(o *change) bool { return !o.inRange || o.deciding })
	givers := slices.DeleteFunc(slices.Clone(inRange), func(o *change) bool {
		outcome := b.decide(o).outcome
		return outcome != Published && outcome != Duplicate
	})
	if len(givers) > 0 && len(inRange) == len(c.originals) {
		return c.duplicate(v.isUrgent(), "is a backport of %s, which is in the range", givers...)
	}
	var kept []Note
	var lastDropped verdict
	for _, note := range v.notes {
		if why, dropped := b.alreadySettled(c, note); dropped {
			lastDropped = why
		} else {
			kept = append(kept, note)
		}
	}
	if len(kept) == 0 {
		return lastDropped
	}
	v.notes = kept
	return v
}

func (c *change) duplicate(isUrgent bool, format string, givers ...*change) verdict {
	if isUrgent && !slices.ContainsFunc(givers, func(giver *change) bool { return giver.resolved.isUrgent() }) {
		c.warn(warning.UrgentBackport, "it is urgent, but its entry comes from %s, which is not", list(givers))
	}
	v := without(Duplicate, format, list(givers))
	v.duplicateOf = numbers(givers)
	return v
}

// alreadySettled is true of a note that another change of the range has published or left out.
func (b *builder) alreadySettled(c *change, note Note) (verdict, bool) {
	if twin := b.published.byBranch[branchKey{c.HeadBranch, note.Text}]; twin != nil && c.HeadInRepository && twin.BaseBranch != c.BaseBranch {
		return c.duplicate(note.Urgent, "merges the same branch as %s, with the same note", twin), true
	}
	if len(c.originals) == 0 {
		return verdict{}, false
	}
	source := b.changes[pullref.Number(note.Number)]
	if source.inRange && !source.deciding {
		if final := b.decide(source); final.outcome == Filtered || final.outcome == Shipped {
			return without(final.outcome, "is a backport of %s, which %s", source.number, final.reason), true
		}
	}
	if giver := b.giverOf(source, note.Text); giver != nil {
		return c.duplicate(note.Urgent, "is a backport whose entry %s already gave", giver), true
	}
	return verdict{}, false
}

// giverOf finds the change that has given the same words for an original, or any words for each of the first originals.
func (b *builder) giverOf(source *change, text string) *change {
	var giver *change
	allGiven := true
	for _, origin := range b.lineage(source) {
		if same := b.published.byEntry[entryKey{origin, text}]; same != nil {
			return same
		}
		if original := b.changes[origin]; original == nil || len(original.originals) == 0 {
			giver = b.published.byOrigin[origin]
			allGiven = allGiven && giver != nil
		}
	}
	if !allGiven {
		return nil
	}
	return giver
}
