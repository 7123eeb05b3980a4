package lines

import (
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/notes"
)

// An Upgrade is a move from one release to another.
type Upgrade struct {
	From, To snapshot.End
	// Between are the final releases on the way, and Later those of To's line after it. Both have the lowest first.
	Between, Later []snapshot.End
	// IsForward is true if both are releases, and To is the higher.
	IsForward bool
}

// NewUpgrade takes lines with the oldest first. An end that is no release has all the releases on its side.
func NewUpgrade(from, to snapshot.End, lines []refs.Line) Upgrade {
	u := Upgrade{From: from, To: to}
	hasStarted, isPast := false, false
	for _, line := range lines {
		for _, release := range line.Releases {
			switch {
			case release.Ref == from.Ref && !isPast:
				u.Between = nil
				hasStarted = true
			case release.Ref == to.Ref:
				isPast = true
				u.IsForward = hasStarted
			case release.IsPrerelease:
			case isPast:
				u.Later = append(u.Later, release.End)
			default:
				u.Between = append(u.Between, release.End)
			}
		}
		if isPast || line.Branch.Ref == to.Ref {
			break
		}
	}
	return u
}

// Complete gives the release of an upgrade what it would lose, and each note the release that brought it.
func (m *Model) Complete(release *notes.Release, u Upgrade) {
	all := slices.Concat(release.Notes, m.restoredNotes(release, u))
	for i, note := range all {
		all[i].Release = m.broughtBy(note, u)
	}
	release.SetNotes(all)
	release.Lost = []notes.Note{}
	isListed := map[string]bool{}
	for _, c := range m.all() {
		for _, note := range m.lostNotes(c, u.From.SHA, u.To.SHA) {
			if at := slices.IndexFunc(u.Later, func(later snapshot.End) bool { return m.has(c, later.SHA) }); at >= 0 {
				note.Release = u.Later[at].Ref
			}
			if key := IDOf(note).String() + note.Text; !isListed[key] {
				isListed[key] = true
				release.Lost = append(release.Lost, note)
			}
		}
	}
}

// restoredNotes are of the changes that both ends once had, and only From has reverted. No commit of the range brings them.
func (m *Model) restoredNotes(release *notes.Release, u Upgrade) []notes.Note {
	isTold := map[*Change]bool{}
	for _, note := range release.Notes {
		for _, c := range m.Changes(IDOf(note)) {
			isTold[c] = true
		}
	}
	var restored []notes.Note
	for _, c := range m.all() {
		before, after := m.stateAt(c, u.From.SHA, true), m.stateAt(c, u.To.SHA, true)
		wasShared := after.has && (after.event.by.At == "" || m.pool.Holds(u.From.SHA, after.event.by.At))
		if wasShared && !before.has && !isTold[c] && len(c.undoes) == 0 && !c.Original.IsFiltered {
			restored = append(restored, c.Original.Notes...)
		}
	}
	return restored
}

func (m *Model) broughtBy(note notes.Note, u Upgrade) string {
	note.Number = note.MergedIn
	for _, landing := range m.copies[IDOf(note)] {
		holdsIt := func(release snapshot.End) bool { return m.pool.Holds(release.SHA, landing.At) }
		if at := slices.IndexFunc(u.Between, holdsIt); at >= 0 && holdsIt(u.To) && !holdsIt(u.From) {
			return u.Between[at].Ref
		}
	}
	return u.To.Ref
}

// lostNotes is empty unless one tip has the change and the other lacks it. A change with no note is named by its title.
// A revert is never lost itself: what it undoes comes back.
func (m *Model) lostNotes(c *Change, from, to string) []notes.Note {
	had := m.stateAt(c, from, true)
	if !had.has || m.has(c, to) || had.event.by.IsFiltered || len(c.undoes) > 0 {
		return nil
	}
	source := had.event.by
	if origins, _ := m.originsOf(source); len(origins) != 1 || origins[0] != c {
		source = c.Original // the backport has other changes' notes too
	}
	if len(source.Notes) == 0 && (source.LacksNote || len(c.Original.CVEs) > 0) {
		return []notes.Note{source.Details}
	}
	return source.Notes
}
