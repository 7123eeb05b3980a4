package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/ledger"
	"github.com/relnotes/relnotes/internal/warning"
)

// A Path has the releases around an upgrade, each list with the lowest first.
type Path struct {
	// Between are those on the way, and Later those of TO's line that follow it.
	Between, Later []snapshot.End
}

// Upgrade is Range for a reader who runs FROM and has seen no notes since. It says which release brought each note, and what is lost.
func (h *History) Upgrade(ends *snapshot.Snapshot, path Path) *Range {
	r := h.newRange(ends, true)
	release := r.Release
	release.isUpgrade = true
	release.Name = cmp.Or(h.opts.Name, ends.To.Ref)
	at := 0
	for _, d := range slices.Backward(r.decisions) {
		for range d.final.notes {
			release.Notes[at].Release = r.broughtBy(d, path)
			at++
		}
	}
	for ; at < len(release.Notes); at++ {
		release.Notes[at].Release = cmp.Or(release.upstreamVersion(release.Notes[at]), ends.To.Ref)
	}
	release.arrange()
	release.Lost = append([]Note{}, release.Lost...) // those of upstreams are there already
	to := h.newEnd(ends)
	changes := h.ledger.Touched(r.from, r.to)
	slices.SortStableFunc(changes, func(a, b *ledger.Item) int { return a.Date().Compare(b.Date()) })
	for _, change := range changes {
		r.addLoss(change, to, path)
	}
	r.warnOfNamesakes(changes)
	slices.SortStableFunc(release.Lost, func(a, b Note) int { return cmp.Compare(a.lossRank, b.lossRank) })
	return r
}

// broughtBy names the first release on the way that has a pull request.
func (r *Range) broughtBy(d *decision, path Path) string {
	for _, release := range path.Between {
		if r.history.ledger.Ref(release.SHA).Has(d.occurrence().At) {
			return release.Ref
		}
	}
	return r.ends.To.Ref
}

func (r *Range) addLoss(change *ledger.Item, to *end, path Path) {
	h, release := r.history, r.Release
	had := h.ledger.State(change, r.from)
	notes := h.notesToLose(change, had, r.from)
	if len(notes) == 0 || h.keeps(change, had.Status, to) {
		return
	}
	if now := h.ledger.State(change, r.to); now.Has() {
		release.Warn(about(change, lossInDoubt(now, r.ends.To.Ref)))
	}
	hasItAgain := func(later snapshot.End) bool { return h.keeps(change, had.Status, &end{Ref: h.ledger.Ref(later.SHA)}) }
	for _, note := range notes {
		if at := slices.IndexFunc(path.Later, hasItAgain); at >= 0 {
			note.Release = path.Later[at].Ref
		}
		release.Lost = append(release.Lost, note)
	}
}

// warnOfNamesakes gives one warning for all the changes that only a title keeps from being listed as lost.
func (r *Range) warnOfNamesakes(changes []*ledger.Item) {
	const course = "by its title it is probably the same change as %s, which %s has; it is not listed as lost"
	h := r.history
	var warnings []Warning
	var pairs []string
	for _, change := range changes {
		had, now := h.ledger.State(change, r.from), h.ledger.State(change, r.to)
		if !now.IsByTitle || !now.Has() || len(h.notesToLose(change, had, r.from)) == 0 {
			continue
		}
		own, namesake := had.Event.Item(), now.Event.Item()
		w := about(own, Warning{Code: warning.UnclearBackport, Message: fmt.Sprintf(course, namesake.ID, r.ends.To.Ref)})
		if !h.ignored.has(w) {
			warnings = append(warnings, w)
			pairs = append(pairs, fmt.Sprintf("%s as %s", own.ID, namesake.ID))
		}
	}
	if len(warnings) > 1 {
		warnings = []Warning{{
			Code: warning.UnclearBackport,
			Message: fmt.Sprintf("by their titles %s probably has these %d changes, so they are not listed as lost: %s",
				r.ends.To.Ref, len(pairs), strings.Join(pairs, ", ")),
			Fix: "give the first of each pair a map with backport_of: [N]",
		}}
	}
	r.Release.Warn(warnings...)
}

func lossInDoubt(state ledger.State, to string) Warning {
	course := "it is listed as lost in " + to
	switch {
	case len(state.Doubts) > 0:
		return doubtWarning(state.Doubts[0], course)
	case state.Event.By.IsPartial:
		return Warning{Code: warning.PartialPick, Message: "only some of its commits were cherry-picked; " + course}
	}
	return Warning{Code: warning.UnclearBackport, Message: state.Event.Item().InSentence() + " may not have brought all of it; " + course}
}

// keeps reports whether a move to an end loses nothing of a change that the reader had with that status.
func (h *History) keeps(change *ledger.Item, had ledger.Status, to *end) bool {
	isRevertOfWhatIsGone := h.ledger.AllAre(h.ledger.Targets(change), ledger.Absent, to.Ref)
	return h.ledger.Keeps(change, had, to.Ref) || isRevertOfWhatIsGone || h.isOvertaken(change, to)
}

// The order of losses.
const (
	lostSecurityFix = iota
	lostFix
	lostOther
)

// mayLose reports whether a ref has something of a change to lose. A copy that is known only by its title is a change
// of its own, and is listed as that. A revert is nothing to lose while the ref has what it undid.
func (h *History) mayLose(change *ledger.Item, had ledger.State, from ledger.Ref) bool {
	return had.Has() && !had.IsByTitle && !h.ledger.AllAre(h.ledger.Targets(change), ledger.Present, from)
}

// notesToLose name a change that a ref has, for a reader who may lose it. They are empty if it is no concern of theirs.
func (h *History) notesToLose(change *ledger.Item, had ledger.State, from ledger.Ref) []Note {
	if !h.mayLose(change, had, from) {
		return nil
	}
	source := h.of(change)
	if item := had.Event.Item(); had.Event.Kind == ledger.Brings && len(h.ledger.Copies(item)) == 1 {
		source = h.of(item)
	}
	if h.isFiltered(source) {
		return nil
	}
	cves := h.cvesOf(change)
	var notes []Note
	for _, note := range h.describeLoss(source, h.of(cmp.Or(h.ledger.LikelyOriginal(change), change)), len(cves) > 0) {
		note = h.finish(note, had.Event.By)
		note.lossRank = lostOther
		if note.isFix() {
			note.lossRank = lostFix
		}
		if len(cves) > 0 {
			note.lossRank = lostSecurityFix
			note.fixesVulnerability = true
			note.Text = withCVEs(note.Text, cves)
		}
		notes = append(notes, note)
	}
	return notes
}

// describeLoss prefers the words that the reader was given, then the original's, then a title.
func (h *History) describeLoss(source, original *reading, isSecurityFix bool) []Note {
	told, ofOriginal := h.resolve(source), h.resolve(original)
	switch {
	case told.outcome == Published && (!told.fromTitle || ofOriginal.outcome != Published):
		return told.notes
	case ofOriginal.outcome == Published && told.outcome != Hidden:
		return ofOriginal.notes
	case isSecurityFix && (told.outcome == Hidden || ofOriginal.outcome == Hidden):
		unnamed := original.base.withText("A change whose note is not published")
		unnamed.Body = "" // it has that note
		return []Note{unnamed}
	case isSecurityFix:
		return []Note{original.base.withText(original.base.Title)}
	case told.outcome == NoNote && source.IsPullRequest() && len(h.ledger.Targets(source.Item)) == 0:
		return []Note{source.base.withText(source.base.Title)}
	}
	return nil
}

// withCVEs ends a note with the vulnerabilities that it does not name itself.
func withCVEs(text string, cves []string) string {
	unnamed := slices.DeleteFunc(slices.Clone(cves), func(id string) bool { return strings.Contains(text, id) })
	if len(unnamed) == 0 {
		return text
	}
	remark := "(the fix for " + strings.Join(unnamed, ", ") + ")"
	if strings.Contains(text, "\n") {
		return text + "\n\n" + remark
	}
	return text + " " + remark
}
