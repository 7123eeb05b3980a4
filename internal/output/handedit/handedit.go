// Package handedit brings generated markdown up to date and keeps what people did to it. CHANGELOG sections and
// release bodies share it. It is pure.
//
// A caller gives Merge the text between its markers, the memory that its marker holds, and the text as the template
// renders it today. It stores the Result's Text and Memory, shows the Notices and adds the Warnings to the account.
// A new text is merged into an empty Old, to get its first memory.
//
// Each text is cut into passages: headings, list items and paragraphs (passage.go). The memory has a record of each
// passage that was last written (memory.go). Comparing the records with the stored text shows what a person did, and
// comparing them with the fresh text shows what the project did (match.go). merge.go decides what becomes of each
// passage, and layout.go where the new ones go. A text from before there was a memory gets one in migrate.go.
package handedit

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/notes"
)

// Old is what a file or a release holds.
type Old struct {
	// Text is what stands between the markers, with any line ends.
	Text string
	// Memory is that of the last Result. Markers of formats 1 and 2 have none.
	Memory string
	// Edited matters only without a Memory. It says that Text may not be as relnotes wrote it.
	Edited bool
}

// A Run is what a fresh text was made from.
type Run struct {
	// Release is the whole release, even if the text leaves out some of its notes.
	Release *notes.Release
	// Handwritten has the texts of the --section files.
	Handwritten []string
	// These say whether the run names any maps folder, any --section, and --artifacts.
	NamesMaps, NamesSections, NamesArtifacts bool
	// Force discards the old text, with its edits and parts.
	Force bool
}

// A Result is the text to store, and what to tell people about it.
type Result struct {
	// Text has LF line ends, and no blank lines around it.
	Text string
	// Memory is one word that needs no escaping in an HTML comment. It takes about 14 bytes for each entry.
	Memory string
	// Words are the passages of Text that people added or reworded.
	Words string
	// Notices are sentences for stderr. Unlike Warnings, they do not fail --strict.
	Notices  []string
	Warnings []notes.Warning
}

// Merge gives the fresh text with the edits of the old one. Merging the same text into its Result changes nothing.
// It refuses, as bad input, a damaged memory, and a run without maps over a text that was written with them.
func Merge(old Old, fresh string, run Run) (Result, error) {
	if run.Force {
		old = Old{}
	}
	remembered, err := parseMemory(old.Memory)
	if err != nil {
		return Result{}, err
	}
	if remembered.usedMaps && !run.NamesMaps {
		return Result{}, failure.WithHint(
			failure.Input("the notes were written with maps, and this run names no maps folder"),
			"pass the same --maps, or --force to write the notes without them")
	}
	m := &merge{Run: run, facts: factsOf(run.Release), records: remembered.records}
	old.Text = outline.Closed(trimmed(old.Text))
	fresh = trimmed(fresh)
	m.stored = passages(old.Text)
	m.fresh = passages(fresh)
	m.facts.attribute(m.fresh, run.Handwritten)
	if old.Memory == "" {
		m.migrate(old.Edited)
	}
	m.matchStored()
	m.matchFresh()
	page := m.page()
	result := Result{Text: page.text(), Notices: m.notices(page), Warnings: m.warnings}
	result.Words = slices.DeleteFunc(slices.Clone(page), func(r *record) bool { return !r.hasOwnWords() }).text()
	result.Memory = memory{usedMaps: run.NamesMaps && m.facts.usedMaps, records: m.toRemember(page)}.String()
	return result, nil
}

func trimmed(text string) string {
	return strings.TrimRight(strings.TrimLeft(textfile.NormalizeLines(text), "\n"), " \t\n")
}
