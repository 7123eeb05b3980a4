package app

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/notes"
)

// A Selection chooses among all releases.
type Selection struct {
	// Since is the lowest one wanted.
	Since       string
	PreReleases bool
}

// selected has the lowest first.
func (s *survey) selected(o Selection) ([]snapshot.End, error) {
	var chosen []snapshot.End
	hasStarted := o.Since == ""
	for _, line := range s.lines {
		for _, release := range line.Releases {
			hasStarted = hasStarted || release.Ref == o.Since
			if hasStarted && (o.PreReleases || !release.IsPrerelease) {
				chosen = append(chosen, release.End)
			}
		}
	}
	const hint = "--tag-prefix and --tag-pattern say which tags are releases, and --pre-releases adds those"
	if !hasStarted {
		return nil, failure.WithHint(failure.Input("--since %s is not a release of %s", o.Since, s.Refs().Repository.Name), hint)
	}
	if len(chosen) == 0 {
		return nil, failure.WithHint(failure.Input("no release of %s was found", s.Refs().Repository.Name), hint)
	}
	return chosen, nil
}

// pastOf lists the commits of the releases' ranges, and of the tags that compete to start them.
func (s *survey) pastOf(ctx context.Context, releases []snapshot.End, withPreReleases bool) (*refs.Past, error) {
	start, err := s.Chooser(history.NewPool("none"), s.scheme).Before(ctx, releases[0], false)
	if err != nil {
		return nil, err
	}
	lineOf := func(end snapshot.End) int {
		return slices.IndexFunc(s.lines, func(line refs.Line) bool { return slices.Contains(line.Tips(), end) })
	}
	spanned := []int{lineOf(start), lineOf(releases[0]), lineOf(releases[len(releases)-1])} // a pattern can put the start on a higher line
	var tips []snapshot.End
	for _, line := range s.lines[max(0, slices.Min(spanned)) : slices.Max(spanned)+1] {
		for _, release := range slices.Backward(line.Releases) {
			if withPreReleases || !release.IsPrerelease {
				tips = append(tips, release.End)
			}
		}
	}
	if start.SHA == "" {
		return s.Past(ctx, nil, tips)
	}
	return s.Past(ctx, []string{start.SHA}, tips)
}

// releases builds each as --to would.
func (s *survey) releases(ctx context.Context, past *refs.Past, tags []snapshot.End) ([]*snapshot.Snapshot, []*notes.Release, error) {
	wanted := s.wants()
	chooser := s.Chooser(past.Pool, s.scheme)
	var cuts []refs.Cut
	for _, tag := range tags {
		from, err := chooser.Before(ctx, tag, wanted.Shipped)
		if err != nil {
			return nil, nil, err
		}
		cuts = append(cuts, refs.Cut{From: from, To: tag})
	}
	snaps, err := s.Snapshots(ctx, past.Pool, cuts, wanted)
	if err != nil {
		return nil, nil, err
	}
	for _, snap := range snaps {
		snap.ReleasesInRange = chooser.Inside(snap)
	}
	releases, err := s.build(ctx, snaps, s.opts)
	return snaps, releases, err
}

// combined has the notes and the accounts of several releases, for the summary of a run that wrote them all.
func combined(releases []*notes.Release) *notes.Release {
	all := &notes.Release{Account: notes.Account{
		PullRequests: []notes.Disposition{}, CommitsWithoutPullRequest: []notes.Commit{}, Warnings: []string{}, WarningDetails: []notes.Warning{},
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
