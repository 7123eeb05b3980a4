package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// withoutRepeats drops a revert's note where it only repeats the one that it undoes, or one that it restores.
func (b *builder) withoutRepeats(c *change, v verdict) verdict {
	var kept []Note
	var repeated *change
	for _, note := range v.notes {
		if source := b.repeatedFrom(c, note); source != nil {
			repeated = source
		} else {
			kept = append(kept, note)
		}
	}
	if len(kept) == 0 {
		return without(None, "is a revert whose note only repeats that of %s", repeated.number)
	}
	v.notes = kept
	return v
}

// repeatedFrom is nil for a note that brings back what an earlier release took out.
func (b *builder) repeatedFrom(revert *change, note Note) *change {
	for _, target := range b.revertTargets(revert) {
		restored := slices.DeleteFunc(b.revertTargets(target), func(c *change) bool { return !b.hasNote(c, note) })
		switch {
		case len(restored) == 0 && b.hasNote(target, note):
			return target
		case len(restored) > 0 && restored[0].inRange && !b.timeline.of(restored[0]).isReverted():
			return restored[0]
		}
	}
	return nil
}

func (b *builder) revertTargets(c *change) []*change {
	return append(b.find(c.refs.Reverts), b.timeline.of(c).targets...)
}

func (b *builder) hasNote(c *change, note Note) bool {
	return slices.ContainsFunc(slices.Concat(c.written, b.resolve(c).notes), func(own Note) bool { return own.Text == note.Text })
}

// warnOfRevertedOriginals covers a release branch, where a revert may name the original rather than the backport.
func (b *builder) warnOfRevertedOriginals() {
	revertedAt := map[pullref.Number]history.Position{}
	for _, c := range b.inRange {
		for _, source := range b.find(b.lineage(c)) {
			for _, target := range source.refs.Reverts {
				if c.final.outcome != Reverted {
					revertedAt[target] = b.timeline.of(c).landed
				}
			}
		}
	}
	for _, c := range b.inRange {
		for _, original := range b.find(c.refs.Originals) {
			latest := max(revertedAt[original.number], b.timeline.lastRevertOf[history.Short(original.MergeCommit)])
			if c.final.outcome == Published && (latest > b.timeline.of(c).landed || b.timeline.of(original).isReverted()) {
				c.warn(warning.RevertedOriginal, "its original %s is reverted in the range; check that its note still holds", original.number)
			}
		}
	}
}
