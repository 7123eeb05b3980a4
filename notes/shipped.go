package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// markShipped finds the changes that FROM has, and has not reverted: themselves, or as a backport or a copy.
func (b *builder) markShipped(earlier *timeline) {
	for _, c := range append(b.find(pullref.Convert[pullref.Number](b.snap.Shipped.PullRequests)), earlier.arrived...) {
		p := earlier.of(c)
		if p.isReverted() {
			continue
		}
		c.shippedAs = c
		if p.arrival != nil {
			c.shippedThrough = "commit " + history.Short(earlier.graph.Commits[p.landed].SHA)
		}
		for _, original := range b.find(b.lineage(c)[1:]) {
			original.shippedThrough = "its backport " + c.number.String()
			original.shippedAs = c
		}
	}
	for _, c := range b.inRange {
		if carrier := b.shippedCopy(c); carrier != nil && c.shippedThrough == "" && carrier != c {
			c.shippedThrough = "another backport, " + carrier.number.String()
			if slices.Contains(b.lineage(c), carrier.number) {
				c.shippedThrough = "its original " + carrier.number.String()
			}
		}
	}
}

// shippedCopy names a pull request by which FROM has the change. It is nil if FROM lacks any of its first originals.
func (b *builder) shippedCopy(c *change) (carrier *change) {
	for _, number := range b.lineage(c) {
		member := b.changes[number]
		switch {
		case member == nil, len(member.originals) == 0 && member.shippedAs == nil:
			return nil
		case len(member.originals) == 0:
			carrier = member.shippedAs
		}
	}
	return carrier
}

// withoutShipped also takes from a backport of several changes the notes of those that have shipped.
func (b *builder) withoutShipped(c *change, v verdict) verdict {
	if c.shippedThrough != "" {
		return without(Shipped, "already shipped in %s, through %s", b.snap.From.Ref, c.shippedThrough)
	}
	if !b.opts.Filters.SkipShipped || len(v.notes) == 0 {
		return v
	}
	hasShipped := func(note Note) bool {
		return note.Number != c.Number && b.shippedCopy(b.changes[pullref.Number(note.Number)]) != nil
	}
	kept := slices.DeleteFunc(slices.Clone(v.notes), hasShipped)
	if len(kept) == 0 {
		return without(Shipped, "has only the notes of changes that already shipped in %s", b.snap.From.Ref)
	}
	if len(kept) < len(v.notes) {
		v.reason += "; some of those already shipped in " + b.snap.From.Ref
		v.notes = kept
	}
	return v
}
