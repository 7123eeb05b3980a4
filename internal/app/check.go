package app

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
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
	if len(o.Pulls) > 0 {
		return result, a.checkPulls(ctx, o, result)
	}
	folders, problems, err := a.mapsToCheck(o.Maps)
	if err != nil {
		return nil, err
	}
	report.AddMapProblems(problems)
	folders = a.ownMaps(folders)
	switch {
	case report.Count(lint.Error) > 0: // notes cannot be judged without their maps
	case o.Description != nil:
		return result, report.AddDescription(o.Title, *o.Description, o.Labels)
	case o.OnlyMaps:
		report.AddMaps(folders, nil)
	default:
		o.skipsUpstreams = true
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

// mapsToCheck reads the folders as the working tree has them, since that is where they would be mended.
func (a *App) mapsToCheck(given []string) (folders [][]mapfile.Map, problems yamlfile.Problems, err error) {
	for _, dir := range mapFolders(given) {
		fsys := os.DirFS(dir)
		if _, err := os.Stat(dir); err != nil {
			fsys = a.Files.Folder(dir)
		}
		if _, err := fs.ReadDir(fsys, "."); err != nil {
			return nil, nil, a.blameMaps(dir, textfile.Unreadable("the maps folder "+dir, err))
		}
		maps, found := mapfile.Load(fsys, dir)
		folders = append(folders, maps)
		problems = append(problems, found...)
	}
	return folders, problems, nil
}

// ownMaps leaves out those that correct an upstream's notes.
func (a *App) ownMaps(folders [][]mapfile.Map) [][]mapfile.Map {
	own := make([][]mapfile.Map, len(folders))
	for i, maps := range folders {
		own[i] = slices.DeleteFunc(slices.Clone(maps), func(m mapfile.Map) bool { return !m.IsFor(a.project.repository) })
	}
	return own
}

// checkPulls does not fail a pull request over the maps of others, even broken ones.
func (a *App) checkPulls(ctx context.Context, o CheckOptions, result *CheckResult) error {
	folders, problems, err := a.mapsToCheck(o.Maps)
	if err != nil {
		return err
	}
	opts, _ := a.NoteOptions(o.ReleaseOptions) // the maps that load are enough
	if err := o.Filters.Check(); err != nil {
		return err
	}
	o.Also = opts.Maps.References()
	snap, err := a.PullRequests(ctx, o.Source, o.Pulls...)
	if err != nil {
		return err
	}
	concerning, others := splitProblems(problems, slices.Concat(folders...), snap.Repository.Name, o.concerned(snap))
	for _, problem := range others {
		if !problem.IsWarning {
			a.Listener.Warn("a map that concerns another pull request is broken: " + problem.String())
		}
	}
	result.Report.AddMapProblems(concerning)
	if result.Report.Count(lint.Error) > 0 {
		return nil
	}
	for i, maps := range a.ownMaps(folders) {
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

// concerned lists the pull requests whose maps can change the checked notes: those themselves, and the ones that they name.
func (o CheckOptions) concerned(snap *snapshot.Snapshot) []pullref.Number {
	var numbers []pullref.Number
	for _, pull := range snap.PullRequests {
		number := pullref.Number(pull.Number)
		isOnlyNamedByMaps := o.Offline() || slices.Contains(o.Also, pull.Number)
		if slices.Contains(o.Pulls, number) || !isOnlyNamedByMaps {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

var digits = regexp.MustCompile(`\d+`)

// splitProblems goes by the pull request of the map that a fault is in or, where no map could be read, by the file's name.
func splitProblems(
	problems yamlfile.Problems, maps []mapfile.Map, repository string, numbers []pullref.Number,
) (concerning, others yamlfile.Problems) {
	for _, problem := range problems {
		var owners []string
		isUpstreams := false
		for _, m := range maps {
			if m.File == problem.File && m.Line <= problem.Line && m.PR > 0 {
				owners = []string{strconv.Itoa(int(m.PR))}
				isUpstreams = !m.IsFor(repository)
			}
		}
		owners = append(owners, digits.FindAllString(filepath.Base(problem.File), -1)...)
		isOwner := func(number pullref.Number) bool { return slices.Contains(owners, strconv.Itoa(int(number))) }
		if !isUpstreams && slices.ContainsFunc(numbers, isOwner) {
			concerning = append(concerning, problem)
		} else {
			others = append(others, problem)
		}
	}
	return concerning, others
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
