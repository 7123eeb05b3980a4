package app

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/lines"
)

// Which says where in each line some changes are. They are named by numbers, commits or CVE ids.
func (a *App) Which(ctx context.Context, o ReleaseOptions, names []string) ([]lines.Row, error) {
	for _, name := range names {
		if _, err := pullref.Parse(name); err != nil && !isCommit(name) && !cveID.MatchString(name) {
			return nil, failure.Input("%q is not a pull request's number, a commit's SHA or a CVE id", name)
		}
	}
	defer a.Listener.EndProgress()
	s, err := a.newSurvey(ctx, o)
	if err != nil {
		return nil, err
	}
	asked, err := s.identify(ctx, names)
	if err != nil {
		return nil, err
	}
	model, changes, err := s.follow(ctx, asked)
	if err != nil {
		return nil, err
	}
	return s.rows(model, changes), nil
}

func (s *survey) rows(model *lines.Model, changes []*lines.Change) []lines.Row {
	var rows []lines.Row
	for _, c := range changes {
		rows = append(rows, model.Row(c, s.lines))
	}
	return rows
}

var (
	cveID = regexp.MustCompile(`(?i)^CVE-\d{4}-\d+$`)
	// Seven digits are more likely to be a SHA than a number.
	commitName = regexp.MustCompile(`(?i)^(?:https?://\S+/commit/)?([\da-f]{7,64})$`)
)

func isCommit(name string) bool { return commitName.MatchString(name) }

// A subject is what was asked about, with the place and time at which to start looking.
type subject struct {
	lines.ID
	commit string
	date   time.Time
}

func (s *survey) identify(ctx context.Context, names []string) ([]subject, error) {
	var asked []subject
	for _, name := range names {
		var numbers []int
		switch number, _ := pullref.Parse(name); {
		case isCommit(name):
			found, err := s.identifyCommit(ctx, strings.ToLower(commitName.FindStringSubmatch(name)[1]))
			if err != nil {
				return nil, err
			}
			asked = append(asked, found)
		case number != 0:
			numbers = []int{int(number)}
		default:
			if numbers = s.opts.Maps.Fixes(name); len(numbers) == 0 {
				return nil, failure.WithHint(failure.Input("no map has a notice for %s", name), "give the folder that has it with --maps")
			}
		}
		for _, number := range numbers {
			asked = append(asked, subject{ID: lines.ID{Number: number}})
		}
	}
	return asked, nil
}

// identifyCommit finds the pull request that merged it first, if one did.
func (s *survey) identifyCommit(ctx context.Context, name string) (subject, error) {
	end, err := s.Resolve(ctx, name)
	if err != nil {
		return subject{}, err
	}
	snap, err := s.Changes(ctx, nil, []string{end.SHA})
	if err != nil {
		return subject{}, err
	}
	at := slices.IndexFunc(snap.NamedCommits, func(c snapshot.NamedCommit) bool { return c.SHA == end.SHA && len(c.PullRequests) > 0 })
	if at < 0 {
		return subject{lines.ID{Commit: end.SHA}, end.SHA, end.Date}, nil
	}
	first := slices.MinFunc(snap.NamedCommits[at].PullRequests, func(a, b int) int {
		return snap.PullRequest(a).MergedAt.Compare(snap.PullRequest(b).MergedAt)
	})
	return subject{ID: lines.ID{Number: first}}, nil
}

// follow reads back to the originals of the subjects. A backport's commits may name an older one, so it may read again.
func (s *survey) follow(ctx context.Context, asked []subject, moreTips ...snapshot.End) (*lines.Model, []*lines.Change, error) {
	var numbers []int
	var starts []subject
	for _, one := range asked {
		if one.Number != 0 {
			numbers = append(numbers, one.Number)
		} else {
			starts = append(starts, one)
		}
	}
	none := refs.NewPast("")
	described, err := s.parts(ctx, none, nil, numbers)
	if err != nil {
		return nil, nil, err
	}
	model := lines.New(none.Pool, s.Refs(), described...)
	for read := -1; ; {
		var changes []*lines.Change
		for _, one := range asked {
			found := model.Changes(one.ID)
			if len(found) == 0 && (one.Number != 0 || read >= 0) {
				return nil, nil, s.notFound(one)
			}
			changes = append(changes, slices.DeleteFunc(found, func(c *lines.Change) bool { return slices.Contains(changes, c) })...)
		}
		if starts = withStarts(starts, changes); len(starts) == read {
			return model, changes, nil
		}
		read = len(starts)
		if model, err = s.modelSince(ctx, starts, numbers, moreTips); err != nil {
			return nil, nil, err
		}
	}
}

func (s *survey) notFound(one subject) error {
	if one.Number == 0 {
		return failure.WithHint(failure.Input("commit %s is no change of its own on the default branch, a release branch or a release", one.ID),
			"if a pull request brought it, ask for that one's number")
	}
	return failure.Input("pull request %s of %s was not found", one.ID, s.Refs().Repository.Name)
}

// withStarts adds the changes that are new among the starts, and sorts those by date.
func withStarts(starts []subject, changes []*lines.Change) []subject {
	for _, c := range changes {
		if c.Number != 0 && !slices.ContainsFunc(starts, func(start subject) bool { return start.ID == c.ID }) {
			starts = append(starts, subject{c.ID, c.Original.MergeCommit, c.Original.Date})
		}
	}
	slices.SortStableFunc(starts, func(a, b subject) int { return a.date.Compare(b.date) })
	return starts
}

func (s *survey) modelSince(ctx context.Context, starts []subject, also []int, moreTips []snapshot.End) (*lines.Model, error) {
	var since []string
	first := len(s.lines) - 1 // the newest line is always read
	for _, start := range starts {
		commit := start.commit
		if commit == "" { // it is open, or was closed and perhaps landed
			commit = s.lastTipBefore(start.date)
		}
		since = append(since, commit)
		if at := slices.IndexFunc(s.lines, start.mayBeIn); at >= 0 {
			first = min(first, at)
		}
	}
	if slices.Contains(since, "") {
		since = nil
	}
	tips := slices.Concat(tipsOf(s.lines[max(first, 0):]), []snapshot.End{s.Refs().Default}, moreTips)
	return s.model(ctx, since, tips, s.lines, also)
}

// margin is how long before its original a backport may have been merged.
const margin = 30 * 24 * time.Hour

// mayBeIn is false of a line that had come to rest before the subject. Dates only spare the reading of such lines.
func (one subject) mayBeIn(line refs.Line) bool {
	isRecent := func(tip snapshot.End) bool { return !one.date.IsZero() && tip.Date.After(one.date.Add(-margin)) }
	isLater := func(number pullref.Number) bool { return one.Number != 0 && int(number) >= one.Number }
	return slices.ContainsFunc(line.Tips(), isRecent) || slices.ContainsFunc(claims.SubjectNumbers(line.Branch.Subject), isLater)
}

// lastTipBefore is the first release of the last line that started well before the time. A zero time is now.
func (s *survey) lastTipBefore(date time.Time) string {
	for _, line := range slices.Backward(s.lines) {
		if len(line.Releases) > 0 && (date.IsZero() || line.Releases[0].Date.Before(date.Add(-margin))) {
			return line.Releases[0].SHA
		}
	}
	return ""
}
