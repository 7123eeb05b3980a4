package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

// An OpenedMap is a pull request's map, with what a person needs in order to change it.
type OpenedMap struct {
	PullRequest *snapshot.PullRequest
	// Release has only this pull request.
	Release     *notes.Release
	Disposition notes.Disposition
	Wording     notes.Wording
	Document    mapfile.Document
	Draft       *mapfile.Draft

	store mapfile.Store
}

// OpenMap opens a pull request's map, or drafts one.
func (a *App) OpenMap(ctx context.Context, o ReleaseOptions, number pullref.Number) (*OpenedMap, error) {
	folders, err := a.writableMaps(o.Maps, "save the map")
	if err != nil {
		return nil, err
	}
	store := mapfile.Store{Folders: folders, Disk: a.Files, Repository: a.project.repository}
	// The map is read before the notes, so that saving notices any change that they do not show.
	document, err := store.Find(number)
	if err != nil {
		return nil, err
	}
	if _, err := os.Lstat(document.File); err == nil {
		if err := atomicfile.Check(ctx, document.File); err != nil {
			return nil, err
		}
	}
	o.Maps = slices.DeleteFunc(slices.Clone(folders), a.isMissing)
	opts, err := a.NoteOptions(o)
	if err != nil {
		a.warnOfProject(err.Error()) // the broken map may be the one to mend
	}
	o.Also = opts.Maps.References()
	snap, err := a.PullRequests(ctx, o.Source, number)
	if err != nil {
		return nil, err
	}
	decided, err := notes.DecideAlone(snap, int(number), opts)
	if err != nil {
		return nil, err
	}
	release := decided.Release
	opened := &OpenedMap{
		PullRequest: snap.PullRequest(int(number)), Disposition: release.Account.PullRequests[0],
		Wording: decided.Wording(int(number)), Release: release, Document: document, store: store,
	}
	opened.Draft = mapfile.NewDraft(document, opened.current())
	return opened, nil
}

// Save takes a text that has passed the draft's Check. It writes nothing if nothing has changed.
func (m *OpenedMap) Save(ctx context.Context, edited string) (saved bool, err error) {
	text, isChanged := m.Draft.Result(edited)
	if !isChanged {
		return false, nil
	}
	err = m.store.Replace(ctx, m.Document, text, m.PullRequest.Body)
	return err == nil, err
}

func (m *OpenedMap) current() mapfile.Current {
	current := mapfile.Current{
		Reworded: asItem(m.Wording.Reworded), IsStale: m.Wording.IsStale,
		IsHidden: m.Disposition.Outcome == notes.Hidden, SaysNone: m.Disposition.Outcome == notes.None,
	}
	for _, note := range m.Wording.Published {
		current.Notes = append(current.Notes, asItem(note))
	}
	return current
}

func asItem(note notes.Note) mapfile.Item {
	return mapfile.Item{
		Text: note.Text, Author: &note.Author.Login, ActionRequired: &note.Urgent,
		Kinds: new(mapfile.Names(note.Kinds)), SIGs: new(mapfile.Names(note.SIGs)), Areas: new(mapfile.Names(note.Areas)),
	}
}

// mapFolders drops the empty name by which --maps= clears the configured ones.
func mapFolders(given []string) []string {
	return slices.DeleteFunc(slices.Clone(given), func(dir string) bool { return dir == "" })
}

func (a *App) isMissing(dir string) bool {
	_, err := fs.Stat(a.Files.Folder(dir), ".")
	return errors.Is(err, fs.ErrNotExist)
}
