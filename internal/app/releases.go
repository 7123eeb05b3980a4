package app

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
)

// A Selection chooses among all releases.
type Selection struct {
	// Since is the lowest one wanted.
	Since       string
	PreReleases bool
}

// selected has the lowest first.
func (j *historyJob) selected(o Selection) ([]snapshot.End, error) {
	var chosen []snapshot.End
	hasStarted := o.Since == ""
	for _, line := range j.lines {
		for _, release := range line.Releases {
			hasStarted = hasStarted || release.Ref == o.Since
			if hasStarted && (o.PreReleases || !release.IsPrerelease) {
				chosen = append(chosen, release.End)
			}
		}
	}
	const hint = "--tag-prefix and --tag-pattern say which tags are releases, and --pre-releases adds those"
	if !hasStarted {
		return nil, failure.WithHint(failure.Input("--since %s is not a release of %s", o.Since, j.refs.Repository.Name), hint)
	}
	if len(chosen) == 0 {
		return nil, failure.WithHint(failure.Input("no release of %s was found", j.refs.Repository.Name), hint)
	}
	return chosen, nil
}

// readReleases fetches the history of some releases, which have the lowest first, and a snapshot of each as --to would give it.
// It lists every line from that of the first one's start, whose tags compete to start the others.
func (j *historyJob) readReleases(ctx context.Context, tags []snapshot.End) (*notes.History, []*snapshot.Snapshot, error) {
	first, last := j.lineOf(tags[0]), j.lineOf(tags[len(tags)-1])
	if start := j.lines[first].Start(); start == tags[0] || !slices.Contains(j.lines[first].Finals(), tags[0]) {
		first = max(0, first-1)
	}
	q := fetch.Question{Releases: tags}
	for _, line := range j.lines[first : last+1] {
		q.Cuts = append(q.Cuts, line.Finals()...)
		for _, release := range slices.Backward(line.Releases) {
			if !release.IsPrerelease || slices.Contains(tags, release.End) {
				q.Tips = append(q.Tips, release.End)
			}
		}
	}
	return j.read(ctx, q, nil)
}

// combined has the notes and the accounts of several releases, for the summary of a run that wrote them all.
func combined(releases []*notes.Release) *notes.Release {
	noteCount, pullCount := 0, 0
	for _, release := range releases {
		noteCount += len(release.Notes)
		pullCount += len(release.Account.PullRequests)
	}
	all := &notes.Release{Notes: make([]notes.Note, 0, noteCount), Account: notes.Account{
		PullRequests: make([]notes.Disposition, 0, pullCount), CommitsWithoutPullRequest: []notes.Commit{},
		Warnings: []string{}, WarningDetails: []notes.Warning{},
	}}
	for i, release := range releases {
		if i == 0 {
			all.From = release.From
		}
		all.Name, all.To = release.Name, release.To
		all.Notes = append(all.Notes, release.Notes...)
		all.Urgent = append(all.Urgent, release.Urgent...)
		all.Account.Commits += release.Account.Commits
		all.Account.PullRequests = append(all.Account.PullRequests, release.Account.PullRequests...)
		all.Account.CommitsWithoutPullRequest = append(all.Account.CommitsWithoutPullRequest, release.Account.CommitsWithoutPullRequest...)
		for _, w := range release.Account.WarningDetails {
			w.Message = "in " + release.Name + ", " + w.Message
			all.Warn(w)
		}
	}
	return all
}
