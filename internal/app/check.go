package app

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/lint"
)

// CheckOptions name one thing to check beside the maps: pull requests, a description, or else the range.
type CheckOptions struct {
	ReleaseOptions
	Pulls []pullref.Number
	// Description is nil unless one is to be checked. Title and Labels go with it.
	Description *string
	Title       string
	Labels      []string
	OnlyMaps    bool
}

// A CheckResult is the report, and what Comment needs to post it.
type CheckResult struct {
	Report *lint.Report
	// pulls is nil unless pull requests were checked.
	pulls *snapshot.Snapshot
}

// Check reads notes as Generate does, and reports what is wrong or doubtful in them.
func (a *App) Check(ctx context.Context, o CheckOptions) (*CheckResult, error) {
	report := lint.NewReport(a.Config.Rules(), a.Config.Check.Disable)
	report.SkipBots = a.Config.Check.SkipBots
	result := &CheckResult{Report: report}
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
		return result, report.AddDescription(o.Title, *o.Description, o.Labels)
	case len(o.Pulls) > 0:
		return result, a.checkPulls(ctx, o, folders, result)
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
	return result, nil
}

func (a *App) checkPulls(ctx context.Context, o CheckOptions, folders [][]mapfile.Map, result *CheckResult) error {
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
	result.Report.AddMaps(folders, snap.PullRequests)
	for _, number := range o.Pulls {
		if err := result.Report.AddPullRequest(snap, number, opts); err != nil {
			return err
		}
	}
	result.pulls = snap
	return nil
}

// Comment keeps the result of a check in a comment on each of its pull requests.
// A comment that GitHub refuses is no failure, since a fork's token may only read. Each gives a notice.
func (a *App) Comment(ctx context.Context, o CheckOptions, result *CheckResult) (notices []string, err error) {
	if result.pulls == nil { // a broken map ended the check
		return nil, nil
	}
	repo, err := a.writable(ctx, o.Source, result.pulls)
	if err != nil {
		return nil, err
	}
	for _, number := range o.Pulls {
		twins, err := repo.Comment(ctx, int(number), result.Report.About(number).Markdown())
		for _, url := range twins {
			a.Listener.Warn(fmt.Sprintf(
				"%s has a second comment by relnotes, which someone has edited and which is no longer updated: %s", number, url))
		}
		status := github.Status(err)
		if status == http.StatusForbidden || status == http.StatusNotFound {
			notices = append(notices, fmt.Sprintf("the comment on %s was refused, as it always is for a fork: %v", number, err))
		} else if err != nil {
			return notices, fmt.Errorf("commenting on %s: %w", number, err)
		}
	}
	return notices, nil
}
