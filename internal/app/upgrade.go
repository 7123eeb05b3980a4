package app

import (
	"cmp"
	"context"
	"slices"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/notes"
)

// Upgrade writes the document for someone who runs FROM and is going to TO.
func (a *App) Upgrade(ctx context.Context, o GenerateOptions) (Result, error) {
	if o.From == "" {
		return Result{}, failure.WithHint(failure.Input("an upgrade needs the release that it starts from"), "write FROM..TO")
	}
	return a.generate(ctx, o, a.upgradeRelease)
}

func (a *App) upgradeRelease(ctx context.Context, o ReleaseOptions) (*snapshot.Snapshot, *notes.Release, error) {
	defer a.Listener.EndProgress()
	j, err := a.newHistoryJob(ctx, o, false)
	if err != nil {
		return nil, nil, err
	}
	from, err := j.resolve(ctx, o.From)
	if err != nil {
		return nil, nil, err
	}
	to, err := j.resolve(ctx, cmp.Or(o.To, "refs/heads/"+j.refs.Default.Ref))
	if err != nil {
		return nil, nil, err
	}
	path, starts := j.pathBetween(from, to)
	ends := []snapshot.End{from, to}
	later := slices.Clone(path.Later)
	slices.Reverse(later)
	q := fetch.Question{From: from, To: to, Since: []string{from.SHA, to.SHA}, Cuts: ends, Tips: slices.Concat(ends, later, starts)}
	h, ranges, err := j.read(ctx, q, nil)
	if err != nil {
		return nil, nil, err
	}
	return ranges[0], h.Upgrade(ranges[0], path).Release, nil
}

// pathBetween finds the final releases on the way and after it. An end that is no release has all those on its side.
// Of those on the way, only the first of each line needs reading: a later one has nothing of TO's unless TO contains it.
func (j *historyJob) pathBetween(from, to snapshot.End) (path notes.Path, starts []snapshot.End) {
	lineOfTo, isReleaseBranch := versions.LineOf(to.Ref)
	isPast := false
	for _, line := range j.lines {
		for _, release := range line.Releases {
			switch {
			case release.Ref == from.Ref && !isPast:
				path.Between, starts = nil, nil
			case release.Ref == to.Ref:
				isPast = true
			case release.IsPrerelease:
			case isPast:
				path.Later = append(path.Later, release.End)
			default:
				path.Between = append(path.Between, release.End)
				if release.End == line.Start() {
					starts = append(starts, release.End)
				}
			}
		}
		if isPast || (isReleaseBranch && slices.Contains(lineOfTo.Spellings(), line.Name)) {
			break
		}
	}
	return path, starts
}
