package app

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/lint"
)

// CheckOptions name one thing to check beside the maps: pull requests, a description, or else the range.
type CheckOptions struct {
	ReleaseOptions
	Pulls []pullref.Number
	// Comment keeps the result in a comment on each of the Pulls.
	Comment bool
	// Description is nil unless one is to be checked. Labels go with it.
	Description *string
	Labels      []string
	OnlyMaps    bool
}

// Check reads notes as Generate does, and reports what is wrong or doubtful in them.
func (a *App) Check(ctx context.Context, o CheckOptions) (*lint.Report, error) {
	report := lint.NewReport(a.Config.Rules(), a.Config.Check.Disable)
	var folders [][]mapfile.Map
	for _, dir := range mapFolders(o.Maps) {
		if _, err := os.ReadDir(dir); err != nil {
			return nil, textfile.Unreadable("the maps folder "+dir, err)
		}
		maps, problems := mapfile.Load(os.DirFS(dir), dir)
		report.AddMapProblems(problems)
		folders = append(folders, maps)
	}
	switch {
	case report.Count(lint.Error) > 0: // notes cannot be judged without their maps
	case o.Description != nil:
		return report, report.AddDescription(*o.Description, o.Labels)
	case len(o.Pulls) > 0:
		return report, a.checkPulls(ctx, o, folders, report)
	case o.OnlyMaps:
		report.AddMaps(folders, nil)
	default:
		snap, release, err := a.Release(ctx, o.ReleaseOptions)
		if err != nil {
			return nil, err
		}
		report.AddMaps(folders, snap.PullRequests)
		report.AddRange(snap, release)
		report.Release = release
	}
	return report, nil
}

func (a *App) checkPulls(ctx context.Context, o CheckOptions, folders [][]mapfile.Map, report *lint.Report) error {
	opts, err := a.NoteOptions(o.ReleaseOptions)
	if err != nil {
		return err
	}
	o.Also = opts.Maps.References()
	snap, err := a.PullRequests(ctx, o.Source, o.Pulls...)
	if err != nil {
		return err
	}
	// A pull request's check does not fail over the maps of others.
	for i, maps := range folders {
		folders[i] = slices.DeleteFunc(maps, func(m mapfile.Map) bool { return !slices.Contains(o.Pulls, m.PR) })
	}
	report.AddMaps(folders, snap.PullRequests)
	for _, number := range o.Pulls {
		if err := report.AddPullRequest(snap, number, opts); err != nil {
			return err
		}
		if !o.Comment {
			continue
		}
		repo, err := a.writable(ctx, o.Source, snap)
		var twins []string
		if err == nil {
			twins, err = repo.Comment(ctx, int(number), report.About(number).Markdown())
		}
		for _, url := range twins {
			a.Listener.Warn(fmt.Sprintf("%s has a second comment by relnotes, which someone has edited and which is no longer updated: %s", number, url))
		}
		if err != nil {
			return fmt.Errorf("commenting on %s: %w", number, err)
		}
	}
	return nil
}
