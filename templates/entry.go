package templates

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize/english"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/notes"
)

// A format writes entries.
type format struct {
	links, showsAreas bool
	sigName           string
	// displayName spells a label as the project does.
	displayName func(string) string
	headings    func() []string
	// otherRepository is empty for the release's own notes.
	otherRepository func(notes.Note) string
}

func newFormat(release *notes.Release, opts Options) format {
	return format{
		links: !opts.NoLinks, showsAreas: release.ShowAreas, sigName: release.SIGName,
		displayName: release.DisplayName, headings: sync.OnceValue(release.Headings),
		otherRepository: release.OtherRepository,
	}
}

// entry is a note's list item without the bullet.
func (f format) entry(note notes.Note) string { return item(note.Text, f.citation(note)) }

func item(text, citation string) string { return markdown.Item(text, citation, markdown.ItemColumn) }

func (f format) citation(note notes.Note) string {
	citation := strings.TrimSuffix(f.reference(note)+" "+f.sigs(note), " ")
	if f.showsAreas && len(note.Areas) > 0 {
		citation += " [" + escape(strings.Join(note.Areas, ", ")) + "]"
	}
	return citation
}

// bareCitation is for GitHub's own pages, which link numbers, logins and commits.
func (f format) bareCitation(note notes.Note) string {
	f.links = false
	return f.citation(note)
}

// reference is "(#123, @login)", with or without links. A commit's is "(1a2b3c4)".
func (f format) reference(note notes.Note) string {
	var parts []string
	repository := escape(f.otherRepository(note))
	for _, earlier := range note.Folded {
		parts = append(parts, f.link(fmt.Sprintf("%s#%d", repository, earlier.Number), earlier.URL))
	}
	parts = append(parts, f.link(source(repository, note), note.URL))
	if !isOfCommit(note) {
		parts = append(parts, f.link(mention(note.Author), note.Author.URL))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func isOfCommit(note notes.Note) bool { return note.Number == 0 && note.Commit != "" }

// source names the pull request or commit that a note cites. The repository is empty for our own.
func source(repository string, note notes.Note) string {
	switch {
	case !isOfCommit(note):
		return fmt.Sprintf("%s#%d", repository, note.Number)
	case repository == "":
		return history.Short(note.Commit)
	}
	return repository + "@" + history.Short(note.Commit)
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
	return "[" + escape(strings.TrimSpace(f.sigName+" "+andList(note.SIGNames))) + "]"
}

func andList(words []string) string { return english.WordSeries(words, "and") }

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
