package app

import (
	"context"
	"slices"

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
	// Elsewhere says where one is that is merged, but not in the range.
	Elsewhere []lines.Row
}

// Explain looks beyond the range unless it has only a snapshot.
func (a *App) Explain(ctx context.Context, o ReleaseOptions, number pullref.Number) (Explanation, error) {
	o.Also = []int{int(number)}
	snap, decided, err := a.decide(ctx, o)
	if err != nil {
		return Explanation{}, err
	}
	release := decided.Release
	e := Explanation{Release: release, Sentences: decided.Explain(int(number))}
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
	answer := snap.To.Ref + " does not hold "
	if view.Ledger().Contains(snap.From.SHA, pull.MergeCommit) {
		answer = snap.From.Ref + " already held "
	}
	e.Sentences = append(e.Sentences, answer+history.Short(pull.MergeCommit)+".")
	e.Elsewhere = rows
	return e, nil
}
