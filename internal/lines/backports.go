package lines

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/notes"
)

// A Table sets the default branch's fixes against some lines.
type Table struct {
	// Rows has the newest first.
	Rows []Row
	// WithoutKind counts the changes that could be fixes.
	WithoutKind int
	// OffDefault are fixes that only release branches have had, so that they have no row.
	OffDefault []ID
}

// Backports takes lines with the oldest first. A change has a row if the default branch has gained it since that one
// was cut, or if it has a hole. Unless all are wanted, only fixes do.
func (m *Model) Backports(lines []refs.Line, wantsAll bool) Table {
	table := Table{Rows: []Row{}}
	start := lines[0].Start().SHA
	for _, c := range m.all() {
		original := c.Original
		if original.IsFiltered || (original.Number == 0 && len(original.Notes) == 0) {
			continue
		}
		isNew := slices.ContainsFunc(c.events, func(e event) bool {
			return !e.undoes && m.pool.Holds(m.refs.Default.SHA, e.by.At) && !m.pool.Holds(start, e.by.At)
		})
		if !wantsAll && !isFix(c) {
			if isNew && lacksKind(original) {
				table.WithoutKind++
			}
			continue
		}
		row := m.Row(c, lines)
		hasHole := markHoles(row.Lines)
		switch wasOnDefault := row.Lines[0].Status != Missing; {
		case hasHole && !wasOnDefault && len(c.undoes) == 0:
			table.OffDefault = append(table.OffDefault, c.ID)
		case wasOnDefault && (hasHole || isNew) && slices.ContainsFunc(row.Lines, Standing.Has):
			table.Rows = append(table.Rows, row)
		}
	}
	slices.SortStableFunc(table.Rows, func(a, b Row) int { return b.Number - a.Number })
	return table
}

// markHoles takes lines with the newest first.
func markHoles(standings []Standing) (hasAny bool) {
	for i, standing := range standings {
		standings[i].IsHole = !standing.Has() && slices.ContainsFunc(standings[i+1:], Standing.Has)
		hasAny = hasAny || standings[i].IsHole
	}
	return hasAny
}

func lacksKind(l *Landing) bool {
	hasNone := func(note notes.Note) bool { return len(note.Kinds) == 0 }
	return (l.LacksNote && hasNone(l.Details)) || slices.ContainsFunc(l.Notes, hasNone)
}

func isFix(c *Change) bool {
	original := c.Original
	described := original.Notes
	if len(described) == 0 && len(c.undoes) == 0 { // a revert with no note takes back what nobody has had
		described = []notes.Note{original.Details}
	}
	isFixKind := func(kind string) bool {
		return slices.Contains([]string{"bug", "bugfix", "fix", "regression", "security"}, kind)
	}
	return len(c.cves) > 0 || slices.ContainsFunc(described, func(note notes.Note) bool { return slices.ContainsFunc(note.Kinds, isFixKind) })
}
