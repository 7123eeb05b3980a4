package app

import (
	"context"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/review"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// ReviewOptions describe the document that is reviewed.
type ReviewOptions struct {
	DocumentOptions
	TOC bool
	// OnlyReads is set if nothing will be accepted or corrected.
	OnlyReads bool
}

// Review opens a release for review.
func (a *App) Review(ctx context.Context, o ReviewOptions) (*review.Session, error) {
	folders, err := a.writableMaps(o.Maps, "keep corrections and records")
	if o.OnlyReads && len(mapFolders(o.Maps)) > 0 {
		folders, err = mapFolders(o.Maps), nil
	}
	if err != nil {
		return nil, err
	}
	store := mapfile.Store{Folders: folders, Disk: a.Files, Repository: a.project.repository}
	opts := review.Options{Store: store, Disabled: a.Config.Check.Disable}
	layout, err := a.readLayout(o.DocumentOptions)
	if err != nil {
		return nil, err
	}
	opts.Template = layout.template
	opts.Entries.NoLinks = !o.Links
	opts.Layout = func(ctx context.Context, release *notes.Release) (templates.Options, error) {
		options, err := a.complete(ctx, layout, release)
		options.TOC = o.TOC
		return options, err
	}
	o.ReleaseOptions = layout.releaseOptions()
	o.Maps = nil // the session keeps them current
	opts.Notes, err = a.NoteOptions(o.ReleaseOptions)
	if err != nil {
		return nil, err
	}
	opts.Fetch = func(ctx context.Context, maps notes.Maps) (*snapshot.Snapshot, error) {
		defer a.Close() // a session with GitHub remembers where the refs were
		return a.Snapshot(ctx, o.withMaps(maps.For(store.Repository)))
	}
	if a.project.finder != nil {
		opts.FetchFiles = a.refetchFiles
	}
	session, err := review.Open(ctx, opts)
	return session, a.blameMaps(folders[0], err)
}
