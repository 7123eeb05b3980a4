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
}

// NewUpgrade takes lines with the oldest first. An end that is no release has all the releases on its side.
func NewUpgrade(from, to snapshot.End, lines []refs.Line) Upgrade {
	u := Upgrade{From: from, To: to}
	isPast := false
	for _, line := range lines {
		for _, release := range line.Releases {
			switch {
			case release.Ref == from.Ref && !isPast:
				u.Between = nil
			case release.Ref == to.Ref:
				isPast = true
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
	lists := [][]notes.Note{release.Notes, release.Urgent}
	for _, section := range release.Sections {
		lists = append(lists, section.Notes)
	}
	for _, list := range lists {
		for i, note := range list {
			list[i].Release = m.broughtBy(note, u)
		}
	}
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

func (m *Model) broughtBy(note notes.Note, u Upgrade) string {
	note.Number = note.MergedIn
	for _, landing := range m.copies[IDOf(note)] {
		holdsIt := func(release snapshot.End) bool { return m.pool.Holds(release.SHA, landing.At) }
		if at := slices.IndexFunc(u.Between, holdsIt); at >= 0 && holdsIt(u.To) {
			return u.Between[at].Ref
		}
	}
	return u.To.Ref
}

// lostNotes is empty unless one tip has the change and the other lacks it. A change with no note is named by its title.
func (m *Model) lostNotes(c *Change, from, to string) []notes.Note {
	had := m.stateAt(c, from, true)
	if !had.has || m.has(c, to) || had.event.by.IsFiltered {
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
