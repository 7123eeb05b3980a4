package templates

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/notes"
)

// anchors are the ids of a release's notes. They do not depend on the page's layout, so that other pages can link to them.
type anchors struct {
	release *notes.Release
	// later has the ids of the notes that are not the first to cite their pull request.
	later map[anchoredNote]string
}

type anchoredNote struct{ citation, text string }

func newAnchors(release *notes.Release) anchors {
	a := anchors{release, map[anchoredNote]string{}}
	notesOf := map[string]int{}
	for _, note := range slices.Concat(release.Notes, release.Lost) {
		citation := a.citation(note)
		notesOf[citation]++
		if notesOf[citation] > 1 {
			a.later[anchoredNote{citation, note.Text}] = fmt.Sprintf("%s-%d", citation, notesOf[citation])
		}
	}
	return a
}

// of is "pr-12" for a pull request's first note, and "pr-12-2" for its second.
func (a anchors) of(note notes.Note) string {
	citation := a.citation(note)
	return cmp.Or(a.later[anchoredNote{citation, note.Text}], citation)
}

// citation is "pr-12", or "acme/engine/pr-12" for another repository's note.
func (a anchors) citation(note notes.Note) string {
	anchor := fmt.Sprintf("pr-%d", note.Number)
	if isOfCommit(note) {
		anchor = "commit-" + history.Short(note.Commit)
	}
	return path.Join(a.release.OtherRepository(note), anchor)
}
