package app

import (
	"context"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/ledger"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/notes"
)

// An Explanation says why a pull request is in or out of a release.
type Explanation struct {
	Release   *notes.Release
	Sentences []string
	// Notes are its entries in the release.
	Notes []notes.Note
	// Elsewhere says where one is that is merged, but not in the range.
	Elsewhere []lines.Row
}

// Explain looks beyond the range unless it has only a snapshot. The repository is empty for our own.
func (a *App) Explain(ctx context.Context, o ReleaseOptions, repository string, number pullref.Number) (Explanation, error) {
	if repository == "" || a.project.repository == "" || strings.EqualFold(repository, a.project.repository) {
		o.Also = []int{int(number)}
	}
	snap, decided, err := a.decide(ctx, o)
	if err != nil {
		return Explanation{}, err
	}
	release := decided.Release
	if repository != "" && !strings.EqualFold(repository, release.Repository.Name) {
		return a.explainUpstream(snap, release, repository, number)
	}
	e := Explanation{Release: release, Sentences: decided.Explain(int(number))}
	e.Notes = broughtBy(release, release, number)
	for _, upstream := range a.upstreams[snap] {
		e.Notes = slices.DeleteFunc(e.Notes, func(note notes.Note) bool { return hasNote(upstream.Release, note) })
	}
	pull := snap.PullRequest(int(number))
	isInRange := slices.ContainsFunc(release.Account.PullRequests, func(d notes.Disposition) bool { return d.Number == int(number) })
	if isInRange || pull == nil || pull.MergeCommit == "" || o.SnapshotFile != "" {
		return e, nil
	}
	defer a.Listener.EndProgress()
	j, err := a.newHistoryJob(ctx, o, true)
	if err != nil {
		return e, err
	}
	ends := slices.DeleteFunc([]snapshot.End{snap.From, snap.To}, func(end snapshot.End) bool { return end.SHA == "" })
	view, rows, err := j.follow(ctx, []ledger.ID{{Number: pull.Number}}, ends...)
	if err != nil {
		return e, err
	}
	answer := snap.To.Ref + " does not contain "
	if view.Ledger().Contains(snap.From.SHA, pull.MergeCommit) {
		answer = snap.From.Ref + " already contained "
	}
	e.Sentences = append(e.Sentences, answer+history.Short(pull.MergeCommit)+".")
	e.Elsewhere = rows
	return e, nil
}
