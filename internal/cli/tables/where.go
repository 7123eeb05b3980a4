// Package tables words where changes are, for a terminal and in markdown.
package tables

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/lines"
)

// Where lists a change's lines, and folds each run of those that say the same.
func Where(row lines.Row) string {
	standings := row.Lines
	// That the default branch has what the newest line was cut with goes without saying.
	if len(standings) > 1 && standings[0].Has() && standings[0].IsCertain && standings[1].Status == lines.Released &&
		hasSameWay(standings[0], standings[1]) {
		standings = standings[1:]
	}
	var cells [][]string
	for len(standings) > 0 {
		length := 1
		for length < len(standings) && continues(standings[length-1], standings[length]) {
			length++
		}
		cells = append(cells, runCells(row, standings[:length]))
		standings = standings[length:]
	}
	for _, stray := range row.Elsewhere {
		cells = append(cells, []string{stray.Branch, "merged", fmt.Sprintf("through #%d; the branch is no line", stray.Number)})
	}
	return console.Plain(row.String()+" "+row.Title) + "\n" + aligned("  ", cells)
}

func hasSameWay(a, b lines.Standing) bool {
	return a.Through == b.Through && a.ThroughCommit == b.ThroughCommit
}

// continues is true if the newer line only inherits what the older says.
func continues(newer, older lines.Standing) bool {
	isInherited := newer.Release == "" || newer.IsFromStart
	isAlike := newer.Status == older.Status && hasSameWay(newer, older) && newer.IsCertain == older.IsCertain
	return isInherited && isAlike && (newer.Release == "") == (older.Release == "") && newer.Line != refs.Next
}

func runCells(row lines.Row, run []lines.Standing) []string {
	oldest := run[len(run)-1]
	name, status := oldest.Line, statusOf(oldest)
	if len(run) > 1 {
		name += " to " + run[0].Line
	}
	if len(run) > 1 && oldest.Status == lines.Released {
		status += " and later"
	}
	remark := ""
	switch through := row.ThroughID(oldest); {
	case oldest.Status == lines.Reverted:
		remark = "by " + through.String()
	case oldest.Status != lines.Missing && through != row.ID:
		remark = "through " + through.String()
	}
	if oldest.IsPartial {
		remark += "; only some of its commits were picked"
	}
	if oldest.PerhapsRevertedBy != "" {
		remark = strings.TrimPrefix(remark+"; ", "; ") + oldest.PerhapsRevertedBy + " may have reverted some or all of it"
	}
	return []string{name, status, remark}
}

func statusOf(s lines.Standing) string {
	status := string(s.Status)
	switch {
	case s.Status == lines.Released:
		status = s.Release
	case s.Status == lines.Reverted && s.Release != "":
		status = "reverted in " + s.Release
	}
	if !s.IsCertain {
		return "probably " + status
	}
	return status
}

func aligned(indent string, rows [][]string) string {
	var padded, out strings.Builder
	table := tabwriter.NewWriter(&padded, 0, 0, 3, ' ', 0)
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = console.Plain(cell)
		}
		fmt.Fprintln(table, indent+strings.Join(cells, "\t"))
	}
	_ = table.Flush() // a builder takes all
	for line := range strings.Lines(padded.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}
