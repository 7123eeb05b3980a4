package templates

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/notes"
)

// A format writes entries.
type format struct {
	links   bool
	sigName string
	// displayName spells a label as the project does.
	displayName func(string) string
}

func newFormat(release *notes.Release, opts Options) format {
	return format{links: !opts.NoLinks, sigName: release.SIGName, displayName: release.DisplayName}
}

// entry is a note's list item without the bullet.
func (f format) entry(note notes.Note) string { return item(note.Text, f.citation(note)) }

func item(text, citation string) string { return markdown.Item(text, citation, markdown.ItemColumn) }

func (f format) citation(note notes.Note) string {
	return strings.TrimSuffix(f.reference(note)+" "+f.sigs(note), " ")
}

// reference is "(#123, @login)", with or without links.
func (f format) reference(note notes.Note) string {
	number := f.link(fmt.Sprintf("#%d", note.Number), note.URL)
	return "(" + number + ", " + f.link(mention(note.Author), note.Author.URL) + ")"
}

func (f format) link(text, url string) string {
	if !f.links || url == "" {
		return text
	}
	return "[" + text + "](" + markdown.Destination(url) + ")"
}

var login = regexp.MustCompile(`^[A-Za-z0-9][\w.-]*(\[bot\])?$`)

func mention(author notes.Author) string {
	if login.MatchString(author.Login) {
		return "@" + author.Login
	}
	return "@" + escape(author.Login)
}

// sigs is "[SIG Apps, CLI and Node]", or nothing.
func (f format) sigs(note notes.Note) string {
	if len(note.SIGNames) == 0 {
		return ""
	}
	return "[" + escape(f.sigName+" "+andList(note.SIGNames)) + "]"
}

func andList(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// sorted orders a copy of the notes by the bytes of their entries.
func (f format) sorted(unsorted []notes.Note) []notes.Note {
	entries := make([]string, len(unsorted))
	order := make([]int, len(unsorted))
	for i, note := range unsorted {
		entries[i] = f.entry(note)
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(entries[a], entries[b]) })
	result := make([]notes.Note, len(unsorted))
	for i, from := range order {
		result[i] = unsorted[from]
	}
	return result
}

// Entry is a note's list item as the default template writes it, without the bullet.
func Entry(release *notes.Release, note notes.Note, opts Options) string {
	return newFormat(release, opts).entry(note)
}
