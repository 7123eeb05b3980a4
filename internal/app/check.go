package app

import (
	"context"
	"fmt"
	"os"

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
	for _, dir := range o.Maps {
		if _, err := os.ReadDir(dir); err != nil {
			return nil, textfile.Unreadable("the maps folder "+dir, err)
		}
		_, problems := mapfile.Load(os.DirFS(dir), dir)
		report.AddMapProblems(problems)
	}
	switch {
	case report.Count(lint.Error) > 0: // notes cannot be judged without their maps
	case o.Description != nil:
		return report, report.AddDescription(*o.Description, o.Labels)
	case len(o.Pulls) > 0:
		return report, a.checkPulls(ctx, o, report)
	case !o.OnlyMaps:
		snap, release, err := a.Release(ctx, o.ReleaseOptions)
		if err != nil {
			return nil, err
		}
		report.AddRange(snap, release)
		report.Release = release
	}
	return report, nil
}

func (a *App) checkPulls(ctx context.Context, o CheckOptions, report *lint.Report) error {
	opts, err := a.NoteOptions(o.ReleaseOptions)
	if err != nil {
		return err
	}
	o.Also = opts.Maps.References()
	snap, err := a.PullRequests(ctx, o.Source, o.Pulls...)
	if err != nil {
		return err
	}
	for _, number := range o.Pulls {
		if err := report.AddPullRequest(snap, number, opts); err != nil {
			return err
		}
		if !o.Comment {
			continue
		}
		repo, err := a.writable(ctx, o.Source, snap)
		if err == nil {
			err = repo.Comment(ctx, int(number), report.About(number).Markdown())
		}
		if err != nil {
			return fmt.Errorf("commenting on %s: %w", number, err)
		}
	}
	return nil
}
