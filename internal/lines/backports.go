package lines

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/ledger"
)

// A Table sets the default branch's fixes against some lines.
type Table struct {
	// Branches are those of the lines, and Rows the fixes. Both have the newest first.
	Branches []string
	Rows     []Row
	// WithoutKind counts the changes that could be fixes.
	WithoutKind int
	// OffDefault are fixes that only release branches have had, so that they have no row.
	OffDefault []ledger.ID
}

// Backports makes the table of some lines, which have the oldest first. A change has a row if the default branch has
// gained it since that one was cut, or if it has a hole. Unless all are wanted, only fixes do.
func (v *View) Backports(lines []refs.Line, wantsAll bool) Table {
	table := Table{Rows: []Row{}}
	for _, line := range slices.Backward(lines) {
		table.Branches = append(table.Branches, line.Branch.Ref)
	}
	cut, tip := v.ledger.Ref(lines[0].Start().SHA), v.ledger.Ref(v.refs.Default.SHA)
	isSinceCut := func(e *ledger.Event) bool { return e.Kind != ledger.Undoes && tip.Has(e.At) && !cut.Has(e.At) }
	for _, change := range v.ledger.Items() {
		if len(v.ledger.Events(change)) == 0 || v.ledger.LikelyOriginal(change) != nil {
			continue
		}
		described := v.history.Change(change.Number, change.Commit)
		isNew := slices.ContainsFunc(v.ledger.Events(change), isSinceCut)
		switch {
		case !described.IsListed:
		case wantsAll || described.IsFix:
			table.add(v.Row(change, lines), isNew, len(change.Reverts) > 0)
		case isNew && described.LacksKind:
			table.WithoutKind++
		}
	}
	slices.SortStableFunc(table.Rows, func(a, b Row) int { return b.Number - a.Number })
	return table
}

func (t *Table) add(row Row, isNew, isRevert bool) {
	hasHole := markHoles(row.Lines)
	switch wasOnDefault := row.Lines[0].Status != Missing; {
	case hasHole && !wasOnDefault && !isRevert:
		t.OffDefault = append(t.OffDefault, row.ID)
	case wasOnDefault && (hasHole || isNew) && slices.ContainsFunc(row.Lines, Standing.Has):
		t.Rows = append(t.Rows, row)
	}
}

// markHoles marks each line that lacks what an older one has. The newest comes first.
func markHoles(standings []Standing) (hasAny bool) {
	for i, standing := range standings {
		older := standings[i+1:]
		lacksAll := !standing.Has() && slices.ContainsFunc(older, Standing.Has)
		mayLackPart := !standing.hasAll() && slices.ContainsFunc(older, Standing.hasAll)
		standings[i].IsHole = lacksAll || mayLackPart
		hasAny = hasAny || standings[i].IsHole
	}
	return hasAny
}

// hasAll is false of a change that came only in part, or that may have been reverted.
func (s Standing) hasAll() bool { return s.Has() && !s.IsPartial && s.PerhapsRevertedBy == "" }
