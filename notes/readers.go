package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/input/description"
)

// A Reader names a place that notes come from. Blocks are always read, and outrank a title.
type Reader string

// The readers.
const (
	Blocks             Reader = "blocks"              // a fenced block is a note
	TaggedLines        Reader = "tagged-lines"        // so is each of its lines that starts with [KIND]
	AudienceBlocks     Reader = "audience-blocks"     // its fence says KIND AUDIENCE
	ChangelogFiles     Reader = "changelog-files"     // so is a block in the file .changelog/N.txt
	Titles             Reader = "titles"              // a title is the note of a pull request that has none
	ConventionalTitles Reader = "conventional-titles" // and says its kind, as in "fix(api): text"
)

// Reads reports whether the project's notes come from that place.
func (r *Rules) Reads(name Reader) bool {
	isImplied := name == Blocks || (name == Titles && slices.Contains(r.Readers, ConventionalTitles))
	return isImplied || slices.Contains(r.Readers, name)
}

// A reader looks for notes in one place of a pull request, and adds to what the readers before it have found.
type reader interface {
	read(pull *reading, found *findings)
}

// findings are the blocks that will become a pull request's notes, and what else its description has.
type findings struct {
	description.Description
	// whyNoNote is the reason to give if no block turns out to be a note, where a reader knows better than the usual one.
	whyNoNote string
	// hasClosedTypes is set if a type that no section takes is a mistake.
	hasClosedTypes bool
}

// readers lists the project's, in the order in which they run.
func (r *Rules) readers() []reader {
	var chosen []reader
	for _, each := range []struct {
		name Reader
		reader
	}{
		{Titles, titleReader{}},
		{Blocks, blockReader{}},
		{AudienceBlocks, audienceReader{}},
		{Blocks, templateTextRemover{}},
		{ChangelogFiles, noteFileReader{}},
		{TaggedLines, taggedLineReader{}},
	} {
		if r.Reads(each.name) {
			chosen = append(chosen, each.reader)
		}
	}
	return chosen
}

// A blockReader finds the fenced blocks of the description, and its links to documentation.
type blockReader struct{}

func (blockReader) read(pull *reading, found *findings) {
	found.Description = description.Scan(pull.Pull.Body, pull.rules.blockNamesIn(pull.Pull.Body)...)
	for _, link := range found.Links {
		pull.base.Documentation = append(pull.base.Documentation, Link{link.Description, link.URL, linkType(link.URL)})
	}
}
