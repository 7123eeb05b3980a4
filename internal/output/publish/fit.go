package publish

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// A Document is a release with the means to render it.
type Document struct {
	Release  *notes.Release
	Template *templates.Template
	Options  templates.Options
	// Elsewhere ends the sentence that says where to read what was left out.
	Elsewhere string
}

// Room is the space for a document.
type Room struct {
	Bytes int
	// Needed counts the bytes that a text would take there, with all that stands around it.
	Needed func(text string) (int, error)
}

// Fit renders the document so that it fits the room. It leaves out whole entries from the end, but never an urgent
// or security note, and says how many are missing.
func (d Document) Fit(ctx context.Context, room Room) (text string, leftOut int, err error) {
	whole, err := d.Template.Render(ctx, d.Release, d.Options)
	if err != nil {
		return "", 0, err
	}
	needed, err := room.Needed(string(whole))
	if err != nil || needed <= room.Bytes {
		return string(whole), 0, err
	}
	ranks := d.dispensable()
	// Lists of dependencies and contributors go first if they would crowd out the notes.
	bare, err := d.cut(ctx, ranks, 0, true)
	if err == nil {
		needed, err = room.Needed(bare)
	}
	withLists := needed <= room.Bytes/2
	kept := sort.Search(len(ranks)+1, func(keep int) bool {
		if err == nil {
			text, err = d.cut(ctx, ranks, keep, withLists)
		}
		if err == nil {
			needed, err = room.Needed(text)
		}
		return err != nil || needed > room.Bytes
	}) - 1
	if err == nil && kept < 0 {
		err = failure.WithHint(failure.Input("the urgent and security notes, with any hand-written text, pass GitHub's limit of 125,000 characters"),
			"shorten them with maps, or publish a link to a CHANGELOG file")
	}
	if err != nil {
		return "", 0, err
	}
	text, err = d.cut(ctx, ranks, kept, withLists)
	return text, len(ranks) - kept, err
}

type noteKey struct {
	repository string
	number     int
	text       string
}

func keyOf(note notes.Note) noteKey { return noteKey{note.Repository, note.Number, note.Text} }

// dispensable numbers the notes that may be left out, in the order in which the document has them.
func (d Document) dispensable() map[noteKey]int {
	ranks := map[noteKey]int{}
	for _, section := range slices.Concat([]notes.Section{{Notes: d.Release.Lost}}, d.Release.Sections) {
		entries := map[string]notes.Note{}
		for _, note := range section.Notes {
			if !note.Urgent && !d.concernsSecurity(note) {
				entries[templates.Entry(d.Release, note, d.Options)] = note
			}
		}
		for _, entry := range slices.Sorted(maps.Keys(entries)) {
			ranks[keyOf(entries[entry])] = len(ranks)
		}
	}
	return ranks
}

func (d Document) concernsSecurity(note notes.Note) bool {
	isOurs := d.Release.OtherRepository(note) == ""
	isLinked := func(cve notes.CVE) bool {
		return slices.Contains(cve.LinkedURLs, note.URL) || (isOurs && slices.Contains(cve.LinkedPRs, note.Number))
	}
	return note.Data["cve"] != nil || slices.Contains(note.Kinds, "security") || strings.Contains(note.Text, "CVE-") ||
		slices.ContainsFunc(d.Release.CVEs, isLinked)
}

func (d Document) cut(ctx context.Context, ranks map[noteKey]int, keep int, withLists bool) (string, error) {
	kept := func(all []notes.Note) []notes.Note {
		return slices.DeleteFunc(slices.Clone(all), func(note notes.Note) bool {
			rank, dispensable := ranks[keyOf(note)]
			return dispensable && rank >= keep
		})
	}
	part, missing := *d.Release, fmt.Sprintf("%d of %d notes", len(ranks)-keep, len(d.Release.Notes)+len(d.Release.Lost))
	part.Lost = kept(part.Lost)
	part.Notes, part.Sections = kept(part.Notes), nil
	for _, section := range d.Release.Sections {
		section.Notes = kept(section.Notes)
		if len(section.Notes) > 0 {
			part.Sections = append(part.Sections, section)
		}
	}
	if !withLists {
		part.Dependencies, part.Contributors, missing = nil, nil, missing+", the dependencies and the contributors"
	}
	text, err := d.Template.Render(ctx, &part, d.Options)
	return fmt.Sprintf("%s\n\n**%s are left out** to fit GitHub's limit of 125,000 characters. To read them all, %s\n",
		strings.TrimSpace(string(text)), missing, d.Elsewhere), err
}
