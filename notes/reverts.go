package notes

import (
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// withoutRepeats drops a revert's note where it only repeats the one that it undoes, or one that it restores.
func (b *builder) withoutRepeats(c *change, v verdict) verdict {
	reverts := b.sureReverts(c)
	isOutside := func(r revert) bool { return r.commit == nowhere && !b.timeline.of(r.pull).placed }
	titleReverts := slices.ContainsFunc(c.claims, func(claim claims.Claim) bool { return claim.Verb == claims.Reverts && claim.Source == claims.Title })
	onlyUndoes := v.fromTitle || (b.opts.IsUpgrade && titleReverts && !v.isUrgent())
	if onlyUndoes && len(reverts) > 0 && !slices.ContainsFunc(reverts, isOutside) {
		return without(None, "is a revert of work that no release has had")
	}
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
	var targets []*change
	for _, r := range b.sureReverts(c) {
		if r.pull != nil && !slices.Contains(targets, r.pull) {
			targets = append(targets, r.pull)
		}
	}
	return targets
}

func (b *builder) sureReverts(c *change) []revert {
	return slices.DeleteFunc(b.timeline.revertsOf(c), func(r revert) bool { return !r.found || r.Certainty != claims.Sure || r.pull == c })
}

func (b *builder) hasNote(c *change, note Note) bool {
	return slices.ContainsFunc(slices.Concat(c.written, b.resolve(c).notes), func(own Note) bool { return own.Text == note.Text })
}

// warnOfDoubtfulReverts takes a change whose note is published.
func (b *builder) warnOfDoubtfulReverts(c *change) {
	p := b.timeline.of(c)
	if len(p.partlyRevertedBy) > 0 {
		c.warn(warning.PartialRevert, "some of its commits were reverted by %s; its note stays", p.partlyRevertedBy)
	}
	warned := slices.Clone(p.partlyRevertedBy)
	for _, by := range p.perhapsRevertedBy {
		switch {
		case slices.ContainsFunc(warned, by.equals):
		case by.claim.Certainty == claims.Partial:
			c.warn(warning.PartialRevert, "it was partly reverted by %s, whose %s; its note stays", by, by.claim.Evidence())
		default:
			c.warn(warning.UnclearRevert, "it may have been reverted by %s, whose %s; its note stays", by, by.claim.Evidence())
		}
		warned = append(warned, by)
	}
	// A commit can have no map.
	if !slices.ContainsFunc(warned, func(by reverter) bool { return by.pull != 0 }) {
		for i, w := range c.warnings {
			if w.Code == warning.PartialRevert || w.Code == warning.UnclearRevert {
				c.warnings[i].Fix = warning.Fix(warning.RevertedOriginal)
			}
		}
	}
}

// warnOfSilentReland takes a change that says NONE.
func (b *builder) warnOfSilentReland(c *change) {
	for _, original := range b.find(c.originals) {
		if b.timeline.of(original).isReverted() && original.BaseBranch == c.BaseBranch && b.resolve(original).outcome == Published {
			c.warn(warning.UnclearBackport, "it lands the reverted %s again, but says NONE; that note is left out", original.number).
				Fix = "give it a map with text, or with backport_of: []"
		}
	}
}

// warnOfRevertsOutside covers the reverts that stand, and that undo nothing in the range.
func (b *builder) warnOfRevertsOutside() {
	backportsOf := map[pullref.Number][]*change{}
	for _, c := range b.inRange {
		for _, original := range b.lineage(c)[1:] {
			backportsOf[original] = append(backportsOf[original], c)
		}
	}
	for _, c := range b.inRange {
		if c.final.outcome == Reverted {
			continue
		}
		// On a release branch, a revert may name the original rather than the backport, or be a revert's backport.
		for _, source := range b.find(b.lineage(c)) {
			for _, target := range b.revertTargets(source) {
				b.warnOfRevertedOriginal(target, backportsOf[target.number], b.timeline.of(c).landed)
				b.warnOfCopiedRevert(c, source, target)
			}
		}
		if c.final.leavesChangeOut() {
			continue
		}
		reverts := b.timeline.revertsOf(c)
		// A number that is not found is none of the range's, so a note of its own is all that readers need.
		isTold := c.hasOwnNote() && slices.ContainsFunc(reverts, func(r revert) bool { return r.Pull != 0 && r.Certainty == claims.Sure })
		if len(c.originals) == 0 && !b.timeline.of(c).tookBack && !isTold {
			for _, w := range lostRevert(reverts, claims.Title) {
				c.addWarning(w)
			}
		}
		if c.final.outcome != None && c.final.outcome != NoNote {
			continue
		}
		for _, w := range b.silentReverts(reverts, backportsOf) {
			c.addWarning(w)
		}
	}
	for at, state := range b.timeline.commits {
		if !state.hasNoPull() || len(state.undoneBy) > 0 {
			continue
		}
		for _, r := range state.reverts {
			if r.pull != nil && r.Certainty == claims.Sure {
				b.warnOfRevertedOriginal(r.pull, backportsOf[r.pull.number], history.Position(at))
			}
		}
		for _, w := range append(lostRevert(state.reverts, claims.Message), b.silentReverts(state.reverts, backportsOf)...) {
			w.Message = "commit " + history.Short(b.timeline.graph.Commits[at].SHA) + ": " + w.Message
			w.Fix = "say so in a --section file, or add the code to ignore-warnings"
			b.warnings = append(b.warnings, w)
		}
	}
}

func (b *builder) warnOfRevertedOriginal(original *change, backports []*change, at history.Position) {
	for _, backport := range backports {
		// A backport that follows the revert on the same branch lands the change again.
		landsAgain := backport.BaseBranch == original.BaseBranch || !original.inRange
		if backport.final.outcome == Published && (b.timeline.of(backport).landed < at || !landsAgain) {
			backport.warn(warning.RevertedOriginal, "its original %s is reverted in the range; its note stays", original.number)
		}
	}
}

// warnOfCopiedRevert covers a backport that does not itself say what its original reverts.
func (b *builder) warnOfCopiedRevert(backport, original, target *change) {
	isEarlier := target.inRange && b.timeline.of(target).landed < b.timeline.of(backport).landed
	if isEarlier && !original.inRange && target.final.outcome == Published {
		target.warn(warning.UnclearRevert, "it may have been reverted by %s, a backport of its revert %s; its note stays", backport.number, original.number)
	}
}

// lostRevert takes all the reverts of one pull request or commit, and the source that stands for the whole of it.
func lostRevert(reverts []revert, headline claims.Source) []Warning {
	lost := slices.IndexFunc(reverts, func(r revert) bool {
		namesOne := r.Source != claims.Message && r.Certainty == claims.Sure && r.Title == ""
		return (r.Source == headline || namesOne) && r.Needs&claims.Found == 0
	})
	if lost < 0 || slices.ContainsFunc(reverts, func(r revert) bool { return r.found }) {
		return nil
	}
	message := fmt.Sprintf("its %s, but what it reverts was not found; no note is dropped", reverts[lost].Evidence())
	return []Warning{{Code: warning.LostRevert, Message: message}}
}

// silentReverts takes those of a pull request or commit that gives no note.
func (b *builder) silentReverts(reverts []revert, backportsOf map[pullref.Number][]*change) (warnings []Warning) {
	for _, r := range reverts {
		shipped := r.pull != nil && r.pull.isMerged() && !r.pull.inRange && len(backportsOf[r.pull.number]) == 0
		if shipped && b.resolve(r.pull).outcome == Published {
			verb := map[claims.Certainty]string{claims.Sure: "reverts", claims.Partial: "partly reverts", claims.Unclear: "may revert"}[r.Certainty]
			message := fmt.Sprintf("it %s %s, which had a note before this range, but has none itself; readers are not told", verb, r.pull.number)
			warnings = append(warnings, Warning{Code: warning.SilentRevert, Message: message})
		} else if shipped {
			warnings = append(warnings, b.silentRestorations(r.pull)...)
		}
	}
	return warnings
}

// silentRestorations takes a revert from before the range that has no note, and that the range undoes without one.
func (b *builder) silentRestorations(undone *change) (warnings []Warning) {
	for _, restored := range b.revertTargets(undone) {
		if !restored.inRange && b.resolve(restored).outcome == Published {
			message := fmt.Sprintf("by reverting %s it brings back %s, which has a note, but has none itself; readers are not told",
				undone.number, restored.number)
			warnings = append(warnings, Warning{Code: warning.SilentRevert, Message: message})
		}
	}
	return warnings
}
