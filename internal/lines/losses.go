package lines

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

func (m *Model) addLoss(release *notes.Release, c *Change, u Upgrade) {
	if had := m.stateAt(c, u.From.SHA, true); had.has && had.event.isGuess && m.has(c, u.To.SHA) {
		message := fmt.Sprintf("by its title it is probably a backport of %s, which %s has; it is not listed as lost", c.ID, u.To.Ref)
		release.Warn(notes.Warning{Code: warning.UnclearBackport, PullRequest: had.event.by.Number, Message: message})
	}
	for _, note := range m.lostNotes(c, u.From.SHA, u.To.SHA) {
		if at := slices.IndexFunc(u.Later, func(later snapshot.End) bool { return m.has(c, later.SHA) }); at >= 0 {
			note.Release = u.Later[at].Ref
		}
		isSame := func(other notes.Note) bool { return IDOf(other) == IDOf(note) && other.Text == note.Text }
		if !slices.ContainsFunc(release.Lost, isSame) {
			release.Lost = append(release.Lost, note)
		}
	}
}

// lostNotes is empty unless one tip has the change and the other lacks it. A change with no note is named by its title.
func (m *Model) lostNotes(c *Change, from, to string) []notes.Note {
	had := m.stateAt(c, from, true)
	if !had.has || m.has(c, to) || had.event.by.IsFiltered {
		return nil
	}
	comesBack := func(undone *Change) bool { return m.has(undone, to) && !m.has(undone, from) }
	if len(c.undoes) > 0 && !slices.ContainsFunc(c.undoes, comesBack) {
		return nil // neither has what it reverts
	}
	source := had.event.by
	if origins, _ := m.originsOf(source); len(origins) != 1 || origins[0] != c {
		source = c.Original // the backport has other changes' notes too
	}
	switch {
	case len(source.Notes) > 0:
		return source.Notes
	case len(c.cves) > 0:
		named := c.Original.Details
		named.Text += " (the fix for " + strings.Join(slices.Compact(slices.Sorted(slices.Values(c.cves))), ", ") + ")"
		return []notes.Note{named}
	case source.LacksNote:
		return []notes.Note{source.Details}
	}
	return nil
}
