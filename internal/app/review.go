package app

import (
	"context"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/review"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// ReviewOptions describe the document that is reviewed.
type ReviewOptions struct {
	DocumentOptions
	TOC bool
}

// Review opens a release for review.
func (a *App) Review(ctx context.Context, o ReviewOptions) (*review.Session, error) {
	opts := review.Options{Store: mapFolders(o.Maps), Disabled: a.Config.Check.Disable}
	if len(opts.Store) == 0 {
		return nil, failure.WithHint(failure.Input("--maps is missing"), "name the folder to keep corrections and records in")
	}
	layout, err := readLayout(o.DocumentOptions)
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
	o.Maps = nil // the session keeps them current
	opts.Notes, err = a.NoteOptions(o.ReleaseOptions)
	if err != nil {
		return nil, err
	}
	opts.Fetch = func(ctx context.Context, also []int) (*snapshot.Snapshot, error) {
		defer a.Close() // a session with GitHub remembers where the refs were
		o.Also = also
		return a.Snapshot(ctx, o.Source)
	}
	return review.Open(ctx, opts)
}
