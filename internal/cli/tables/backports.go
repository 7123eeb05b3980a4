package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/internal/markdown"
)

// withoutRows says why a table is empty.
func withoutRows(table lines.Table) string {
	if table.WithoutKind > 0 {
		return "Fixes cannot be told from other changes: " + console.Count(table.WithoutKind, "change") + " without a kind.\n"
	}
	if len(table.OffDefault) > 0 {
		return "The only fixes are ones that the default branch has never had.\n"
	}
	return "No fixes since the oldest of these branches was cut.\n"
}

// Backports takes rows whose lines are the default branch, and then the branches.
func Backports(table lines.Table) string {
	branches, rows := table.Branches, table.Rows
	const widestTitle = 48
	if len(rows) == 0 {
		return withoutRows(table)
	}
	cells := [][]string{slices.Concat([]string{"fix"}, branches, []string{"title"})}
	for _, row := range rows {
		title := []rune(row.Title)
		if len(title) > widestTitle {
			title = append(title[:widestTitle-1], '…')
		}
		cells = append(cells, slices.Concat([]string{row.String()}, cellsOf(row), []string{string(title)}))
	}
	text := aligned("", cells)
	for i, hole := range Holes(rows) {
		if i == 0 {
			text += "\n"
		}
		text += "hole: " + console.Plain(hole) + "\n"
	}
	return text
}

// BackportsMarkdown is Backports for an issue or a step summary.
func BackportsMarkdown(table lines.Table) string {
	branches, rows := table.Branches, table.Rows
	if len(rows) == 0 {
		return withoutRows(table)
	}
	var out strings.Builder
	if holes := Holes(rows); len(holes) > 0 {
		for _, hole := range holes {
			out.WriteString("- **Hole:** " + inCell(hole) + "\n")
		}
		out.WriteString("\n")
	}
	writeRow := func(first string, rest []string) {
		for _, cell := range rest {
			first += " | " + inCell(cell)
		}
		out.WriteString("| " + first + " |\n")
	}
	writeRow("Fix", branches)
	out.WriteString(strings.Repeat("|---", len(branches)+1) + "|\n")
	for _, row := range rows {
		writeRow(fmt.Sprintf("[%s](%s) %s", row.ID, markdown.Destination(row.URL), inCell(row.Title)), cellsOf(row))
	}
	return out.String()
}

// inCell mentions nobody, since the table is meant for an issue.
func inCell(text string) string {
	escaped := strings.ReplaceAll(markdown.Literal(console.Plain(text)), `\|`, "|")
	return strings.NewReplacer("|", "&#124;", "@", "@&#8203;").Replace(escaped)
}

func cellsOf(row lines.Row) []string {
	var cells []string
	for _, s := range row.Lines[1:] {
		cell := string(s.Status)
		switch s.Status {
		case lines.Released:
			cell = s.Release
		case lines.Missing:
			cell = "-"
		case lines.Proposed, lines.Reverted:
			cell += " " + row.ThroughID(s).String()
		}
		if !s.IsCertain {
			cell = "probably " + cell
		}
		if s.IsHole {
			cell = strings.TrimSuffix("HOLE: "+cell, ": -")
		}
		cells = append(cells, cell)
	}
	return cells
}

// Holes has a sentence for each.
func Holes(rows []lines.Row) []string {
	var holes []string
	for _, row := range rows {
		for i, s := range row.Lines {
			if s.IsHole {
				older := row.Lines[i+1:]
				has := older[slices.IndexFunc(older, lines.Standing.Has)]
				format := "%s has %s and %s lacks it, so that upgrade would lose it"
				if s.Has() {
					format = "%s has %s and %s may not have all of it, so that upgrade may lose it"
				}
				holes = append(holes, fmt.Sprintf(format, has.Line, row.ID, s.Line))
			}
		}
	}
	return holes
}
