package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
)

// withoutEchoes drops a revert's note where it only repeats the one that it undoes, or one that it restores.
func (b *builder) withoutEchoes(c *change, v verdict) verdict {
	echoed := 0
	v.notes = slices.DeleteFunc(slices.Clone(v.notes), func(note Note) bool {
		for _, target := range b.reverts(c) {
			earlier := slices.DeleteFunc(b.reverts(target), func(e *change) bool { return !b.says(e, note) })
			switch {
			case len(earlier) == 0 && b.says(target, note):
				echoed = target.Number
			case len(earlier) > 0 && earlier[0].inRange && b.timeline.reverted[earlier[0].Number] == "":
				echoed = earlier[0].Number
			default:
				continue // this includes bringing back what an earlier release took out
			}
			return true
		}
		return false
	})
	if len(v.notes) == 0 {
		return without(None, "is a revert whose note only repeats that of #%d", echoed)
	}
	return v
}

func (b *builder) reverts(c *change) []*change {
	var targets []*change
	for _, number := range slices.Concat(c.refs.Reverts, b.timeline.targets[c.Number]) {
		if target := b.changes[number]; target != nil {
			targets = append(targets, target)
		}
	}
	return targets
}

func (b *builder) says(c *change, note Note) bool {
	return slices.ContainsFunc(slices.Concat(c.written, b.offer(c).notes), func(own Note) bool { return own.Text == note.Text })
}

// warnOfRevertedOriginals covers a release branch, where a revert may name the original rather than the backport.
func (b *builder) warnOfRevertedOriginals(inRange []*change) {
	revertedAt := map[int]int{}
	for _, c := range inRange {
		for _, number := range b.lineage(c) {
			if source := b.changes[number]; source != nil && c.final.outcome != Reverted {
				for _, target := range source.refs.Reverts {
					revertedAt[target] = b.timeline.landed[c.Number]
				}
			}
		}
	}
	for _, c := range inRange {
		for _, number := range c.refs.Originals {
			original := b.changes[number]
			if original == nil || c.final.outcome != Published {
				continue
			}
			latest := max(revertedAt[number], b.timeline.namedCommits[history.Short(original.MergeCommit)])
			if latest > b.timeline.landed[c.Number] || b.timeline.reverted[number] != "" {
				c.warn("its original #%d is reverted in the range; check that its note still holds", number)
			}
		}
	}
}
