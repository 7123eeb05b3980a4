package app

import (
	"context"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

// OpenMap opens a pull request's map, or drafts one.
func (a *App) OpenMap(ctx context.Context, o ReleaseOptions, number pullref.Number) (*mapfile.Edit, *snapshot.PullRequest, error) {
	if len(o.Maps) == 0 {
		return nil, nil, failure.WithHint(failure.Input("--maps is missing"), "name the folder to save the map in")
	}
	snap, err := a.PullRequests(ctx, o.Source, number)
	if err != nil {
		return nil, nil, err
	}
	before, err := a.currentNote(snap, int(number))
	if err != nil {
		return nil, nil, err
	}
	pr := snap.PullRequest(int(number))
	edit, err := mapfile.Store(o.Maps).Open(number, pr.Body, before)
	return edit, pr, err
}

// currentNote is what the pull request gives with no map.
func (a *App) currentNote(snap *snapshot.Snapshot, number int) (mapfile.Note, error) {
	opts := notes.Options{Rules: a.Config.Rules()}
	release, err := notes.Preview(snap, number, opts)
	if err != nil {
		return mapfile.Note{}, err
	}
	var texts []string
	urgent := false
	for _, note := range release.Notes {
		texts = append(texts, note.Text)
		urgent = urgent || note.Urgent
	}
	if len(release.Notes) == 0 {
		// A stand-in note shows the kinds and SIGs that a text would get.
		pr := *snap.PullRequest(number)
		pr.Body = "```release-note\nText\n```"
		opts.Rules.BlockNames, opts.Rules.NoneLabels = nil, nil
		if release, err = notes.Preview(&snapshot.Snapshot{Repository: snap.Repository, PullRequests: []snapshot.PullRequest{pr}}, number, opts); err != nil {
			return mapfile.Note{}, err
		}
		texts, urgent = []string{"NONE"}, release.Notes[0].Urgent
	}
	note := release.Notes[0]
	return mapfile.Note{
		Text: new(strings.Join(texts, "\n\n")), Author: &note.Author.Login,
		Kinds: (*mapfile.Names)(&note.Kinds), SIGs: (*mapfile.Names)(&note.SIGs), Areas: (*mapfile.Names)(&note.Areas),
		ActionRequired: &urgent, DoNotPublish: new(false),
	}, nil
}
