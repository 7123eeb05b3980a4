package notes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/ledger"
	"github.com/relnotes/relnotes/internal/warning"
)

// warningsAbout gathers what a person should look at in one pull request or commit of the range.
func (r *Range) warningsAbout(d *decision) []Warning {
	var all remarks
	if d.undoneBy != nil {
		r.warnOfRevertElsewhere(&all, d)
	}
	if !d.final.leavesChangeOut() { // otherwise nothing in its description can matter
		all.warnings = slices.Concat(ownWarnings(d.reading), d.own.warnings)
		r.relayFromOriginals(&all, d)
		r.warnOfUnplaced(&all, d)
		r.warnOfUnlistedFiles(&all, d)
	}
	if o := d.occurrence(); o.Via == ledger.Merged && d.Pull.MergeCommit == "" && !r.history.ledger.Commit(o.At).IsVirtual {
		all.warn(warning.NoMergeCommit, "GitHub records no merge commit for it; it counts because one of its commits is in the range")
	}
	switch d.final.outcome {
	case Published:
		r.warnOfDoubts(&all, d)
	case None, NoNote:
		r.warnOfSilentRevert(&all, d)
	}
	if d.urgentLabel != "" && d.final.outcome == None {
		all.warn(warning.LabelConflict, "it has the label %s, but gives no note", d.urgentLabel)
	}
	for i := range all.warnings {
		all.warnings[i] = about(d.Item, all.warnings[i])
	}
	return all.warnings
}

// about ties a warning to a pull request, or names the commit in it.
func about(item *ledger.Item, w Warning) Warning {
	w.PullRequest = item.Number
	if !item.IsPullRequest() {
		w.Message = item.InSentence() + ": " + w.Message
		w.Fix = fmt.Sprintf("give it a map with commit: %s, and text, reverts or ignore_warnings", item.ID)
		w.commit = item.Commit
	}
	return w
}

// ownWarnings are those that a pull request has in any range.
func ownWarnings(r *reading) []Warning {
	warnings := slices.Clone(r.warnings)
	for _, w := range r.Warnings {
		warnings = append(warnings, Warning{Code: w.Code, Message: w.Message})
	}
	return warnings
}

// relayFromOriginals passes on the first few warnings about originals outside the range, on which nobody else reports.
func (r *Range) relayFromOriginals(all *remarks, d *decision) {
	const mostShown = 5
	if d.alone.outcome != NoNote {
		return
	}
	shown := 0
	for _, item := range r.history.ledger.Lineage(d.Item)[1:] {
		original := r.history.of(item)
		isSource := slices.ContainsFunc(d.resolved.notes, func(note Note) bool { return note.source == original })
		if r.byItem[item] != nil || (original.alone.outcome == Published && !isSource) {
			continue
		}
		for _, w := range ownWarnings(original) {
			if shown < mostShown {
				w.Message = "its original " + item.String() + ": " + w.Message
				all.addWarning(w)
				shown++
			}
		}
	}
}

// warnOfDoubts covers a published note whose change TO may not have, or not all of.
func (r *Range) warnOfDoubts(all *remarks, d *decision) {
	l := r.history.ledger
	for _, e := range slices.Concat(eventsOf(d.occurrences, ledger.Brings), eventsOf(d.occurrences, ledger.Restores)) {
		isTold := slices.ContainsFunc(d.final.notes, func(note Note) bool { return slices.Contains(l.Changes(note.source.Item), e.Change) })
		state := l.State(e.Change, r.to)
		switch {
		case !isTold || state.Status == ledger.Present:
		case state.Status == ledger.Absent:
			all.warn(warning.RevertedOriginal, "its original %s is reverted in the range; its note stays", e.Change)
		case len(state.Doubts) > 0:
			for _, doubt := range state.Doubts {
				all.addWarning(doubtWarning(doubt, "its note stays"))
			}
		case e.By.IsPartial:
			all.warn(warning.PartialPick, "only %d of its commits were cherry-picked; its note is published", len(e.By.Claims))
		case e.Kind == ledger.Restores:
			all.warn(warning.UnclearRevert, "it may bring back %s, since its %s; that note is published", e.Change, e.Revert.Evidence())
		case d.lacksNote && slices.ContainsFunc(d.Originals, func(edge ledger.Edge) bool { return edge.Certainty == claims.Partial }):
			all.warn(warning.PartialPick, "it backports only a part of %s; that note is published", e.Change)
		}
	}
}

// doubtWarning words a partial or doubtful revert, and ends with what was done about it.
func doubtWarning(doubt *ledger.Event, course string) Warning {
	by, revert := doubt.Item().InSentence(), doubt.Revert
	w := Warning{Code: warning.PartialRevert}
	switch {
	case revert.IsSomeCommits:
		w.Message = fmt.Sprintf("some of its commits were reverted by %s; %s", by, course)
	case revert.Certainty == claims.Partial:
		w.Message = fmt.Sprintf("it was partly reverted by %s, whose %s; %s", by, revert.Evidence(), course)
	default:
		w.Code = warning.UnclearRevert
		w.Message = fmt.Sprintf("it may have been reverted by %s, whose %s; %s", by, revert.Evidence(), course)
	}
	return w
}

// warnOfRevertElsewhere covers a revert on another branch, since what a merge of the two keeps is not known.
func (r *Range) warnOfRevertElsewhere(all *remarks, d *decision) {
	undo := d.undoneBy
	if undo.By != nil && !r.history.ledger.Descends(undo.At, d.occurrence().At) && r.history.resolve(d.reading).outcome == Published {
		all.warn(warning.UnclearRevert, "%s reverted it on another branch, which was then merged; its note is left out", undo.Item().InSentence())
	}
}

// warnOfSilentRevert covers a revert that gives no note, of work that FROM told its readers of. An upgrade lists that as lost.
func (r *Range) warnOfSilentRevert(all *remarks, d *decision) {
	h := r.history
	for _, e := range eventsOf(d.occurrences, ledger.Undoes) {
		before, after := h.ledger.State(e.Change, r.from), h.ledger.State(e.Change, r.to)
		isGone := before.Has() && !before.IsByTitle && after.Status != ledger.Present
		if r.isUpgrade || !isGone || len(h.ledger.Targets(e.Change)) > 0 || !h.hadNote(before.Event) || r.bringsAnyway(e.Change) {
			continue
		}
		verb := map[claims.Certainty]string{claims.Sure: "reverts", claims.Partial: "partly reverts", claims.Unclear: "may revert"}
		all.warn(warning.SilentRevert, "it %s %s, which had a note before this range, but has none itself; readers are not told",
			verb[e.Revert.Certainty], e.Change.InSentence())
	}
}

func (h *History) hadNote(e *ledger.Event) bool {
	return h.resolve(h.of(e.Change)).outcome == Published || h.resolve(h.of(e.Item())).outcome == Published
}

// warnOfUnplaced covers work that was merged into a pull request's branch, and lost when that was rewritten or copied in part.
func (r *Range) warnOfUnplaced(all *remarks, d *decision) {
	h := r.history
	for _, number := range d.occurrence().Unplaced {
		if inner := h.ledger.Pull(number); inner != nil && r.byItem[inner] == nil && h.resolve(h.of(inner)).outcome == Published {
			all.warn(warning.RewrittenBranch, "%s, which has a note, was merged into its branch but is not among its commits; that note is left out", inner.ID)
		}
	}
	for _, inner := range d.occurrence().PerhapsInner {
		isNews := r.byItem[inner] == nil && !h.ledger.State(inner, r.to).Has()
		if isNews && h.resolve(h.of(inner)).outcome == Published {
			all.warn(warning.PartialPick, "it brings a part of a branch, and so perhaps %s, which has a note; that note is left out", inner.ID)
		}
	}
}

func (r *Range) warnOfUnlistedFiles(all *remarks, d *decision) {
	if filters := r.history.opts.Filters; len(filters.Paths) > 0 && d.Pull.MoreFiles && !slices.ContainsFunc(d.Pull.Files, filters.coversFile) {
		all.warn(warning.UnlistedFiles, "GitHub does not list all of its files, so the path filter keeps it")
	}
}

// warningsAboutRange are those that no pull request of the range is the subject of.
func (r *Range) warningsAboutRange() []Warning {
	var warnings, mentions []Warning
	var tooLong *decision
	var notesWithoutFiles int
	isRead := r.history.rules.DirectCommits
	for _, d := range r.decisions {
		isTypedCommit := !d.IsPullRequest() && d.title.text != ""
		saysSomething := isTypedCommit || (d.IsPullRequest() && d.final.outcome != NoNote)
		onlyReleases := d.final.outcome != Published && d.titleSilence() == onlyMakesRelease
		isRead = isRead || (saysSomething && !onlyReleases)
		if len(r.history.ledger.Lineage(d.Item)) > ledger.MaxLineage+1 {
			tooLong = cmp.Or(tooLong, d)
		}
		if d.IsPullRequest() {
			continue
		}
		if _, areKnown := d.changedFiles(); len(d.final.notes) > 0 && !areKnown {
			notesWithoutFiles++
		}
		warnings = append(warnings, r.warningsAbout(d)...)
		mentions = r.addMentions(mentions, d)
	}
	all := remarks{warnings: append(warnings, mentions...)}
	if tooLong != nil {
		all.warn(warning.LongChain, "%s has more than %d originals, counting theirs; notes are inherited from all, but only the "+
			"nearest %[2]d count for duplicates, reverts, filters and security notices", tooLong.ID, ledger.MaxLineage)
	}
	if notesWithoutFiles > 0 && len(r.history.opts.Filters.Paths) > 0 {
		all.warn(warning.UnlistedFiles, "the files of commits without a pull request are not known, so the path filter keeps all %d", notesWithoutFiles)
	}
	if r.commitCount() > 0 && !isRead {
		all.warn(warning.NothingRead, "the range has commits, but no note and no NONE was found; the document lists no changes")
	}
	return all.warnings
}

// addMentions warns, once for each, of the pull requests that a commit may have landed.
func (r *Range) addMentions(warnings []Warning, commit *decision) []Warning {
	for _, m := range r.history.ledger.Mentions(commit.Item) {
		isWarned := slices.ContainsFunc(warnings, func(w Warning) bool { return w.PullRequest == m.Target.Number })
		if r.byItem[m.Target] == nil && !isWarned && commit.undoneBy == nil {
			message := fmt.Sprintf("it has a note, and may have been pushed as %s, whose %s; the note is left out",
				history.Short(commit.Commit), m.Evidence())
			warnings = append(warnings, Warning{Code: warning.UnclearLanding, PullRequest: m.Target.Number, Message: message})
		}
	}
	return warnings
}
