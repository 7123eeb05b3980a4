package handedit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// A merge is one call of Merge.
type merge struct {
	Run
	facts         facts
	records       []*record
	stored, fresh []*passage
	warnings      []notes.Warning
	// removals tell of the people's words that went with their change.
	removals []string
	// justWithdrawn has the sources that were reverted or hidden since the last run.
	justWithdrawn map[string]bool
}

// page decides which passages the result has, and in which order.
func (m *merge) page() page {
	mustStay := func(r *record) bool { return r.isEdited() || m.lacksPartOf(r) }
	if !slices.ContainsFunc(m.records, mustStay) {
		var all page
		for _, p := range m.fresh {
			all = append(all, p.record)
		}
		return all
	}
	m.noteWithdrawals()
	m.raiseSections()
	var kept page
	for _, p := range m.stored {
		if m.staysInPlace(p.record) {
			kept = append(kept, p.record)
		}
	}
	l := newLayout(kept)
	for _, p := range m.fresh {
		l.add(p)
	}
	isWanted := func(r *record) bool { return r.fresh != nil || r.hasOwnWords() || m.lacksPartOf(r) }
	return l.withoutEmptyHeadings(isWanted)
}

// lacksPartOf is true if the run was not given the --artifacts or the --section that a passage comes from.
func (m *merge) lacksPartOf(r *record) bool {
	switch {
	case r.part == "" || r.stored == nil:
		return false
	case r.part == artifactsPart:
		return !m.NamesArtifacts
	case len(m.Handwritten) == 0: // any files that it names are empty
		return !m.NamesSections
	}
	top := r.stored
	for top.heading != nil && top.heading.record.part == sectionPart {
		top = top.heading
	}
	return top.isHeading() && !isAnyFresh(top)
}

// isAnyFresh is true if the template still gives a stored passage, or any under it.
func isAnyFresh(p *passage) bool {
	return p.record.fresh != nil || slices.ContainsFunc(p.children, isAnyFresh)
}

// staysInPlace is false for a stored passage that goes, or that belongs under another heading.
func (m *merge) staysInPlace(r *record) bool {
	if source := m.withdrawnSource(r); source != "" {
		m.tellOfRemoval(r, source)
		m.restoreJoined(r)
		return false
	}
	if m.dropsCopy(r) {
		return r.fresh != nil && headingRecord(r.stored) == headingRecord(r.fresh)
	}
	m.warnIfNoteChanged(r)
	if r.fresh == nil {
		return r.hasOwnWords() || r.isHeading() || m.lacksPartOf(r)
	}
	return r.isMoved || r.isHeading() || headingRecord(r.stored) == headingRecord(r.fresh)
}

func (m *merge) warnIfNoteChanged(r *record) {
	statesFacts := r.source != "" || r.part != "" || r.kind == item // such as a dependency's version
	if r.rewording == "" || !statesFacts {
		return
	}
	var change string
	switch {
	case r.fresh != nil && r.fresh.sum != r.sum && r.fresh.sum != r.rewording:
		change = fmt.Sprintf("has since changed to %.200q", r.fresh.text)
	case r.fresh == nil && r.source != "" && m.facts.texts[r.source] == nil && r.sum != shortSum(""):
		change = "has since left the release"
		r.sum = shortSum("") // the template gives nothing for it, and that has been said
	default:
		return
	}
	m.warn(r.source, "the text %.60q was reworded by hand and stays, but its original %s", r.stored.text, change)
}

func (m *merge) warn(source, format string, args ...any) {
	number, _ := strconv.Atoi(source) // zero for any other source
	m.warnings = append(m.warnings, notes.Warning{
		Code: warning.HandEdit, PullRequest: number, Message: fmt.Sprintf(format, args...),
	})
}

// toRemember lists the records of the page, and those of what people deleted.
func (m *merge) toRemember(p page) []*record {
	all := slices.Clone(p)
	for _, r := range m.records {
		if r.isDeleted {
			all = append(all, r)
		}
	}
	for _, r := range all {
		if r.fresh != nil {
			r.identity = r.fresh.identity
			r.rewording = onlyIf(r.rewording, r.rewording != r.sum)
		}
		if !r.isDeleted {
			r.kind = r.shown().kind
		}
	}
	return all
}

func (m *merge) notices(p page) []string {
	var reworded, added, moved, deleted int
	var lacking []string
	for _, r := range p {
		switch {
		case r.isOwn:
			added++
		case r.rewording != "":
			reworded++
		case r.isMoved:
			moved++
		}
		if r.fresh == nil && m.lacksPartOf(r) {
			lacking = append(lacking, flagOfPart[r.part])
		}
	}
	for _, r := range m.records {
		if r.isDeleted && r.fresh != nil {
			deleted++
		}
	}
	notices := m.removals
	if total := reworded + added + moved + deleted; total > 0 {
		notices = append(notices, fmt.Sprintf(
			"kept %d %s by hand (%d reworded, %d deleted, %d moved, %d added); a map would carry a change to the other outputs too",
			total, english.PluralWord(total, "edit", ""), reworded, deleted, moved, added))
	}
	if len(lacking) > 0 {
		slices.Sort(lacking)
		notices = append(notices,
			fmt.Sprintf("kept what an earlier run wrote with %s; --force drops it", strings.Join(slices.Compact(lacking), " and ")))
	}
	return notices
}
