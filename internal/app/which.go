package app

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/ledger"
	"github.com/relnotes/relnotes/internal/lines"
)

var (
	cveID = regexp.MustCompile(`(?i)^CVE-\d{4}-\d+$`)
	// Seven digits are more likely to be a SHA than a number.
	commitName = regexp.MustCompile(`(?i)^(?:https?://\S+/commit/)?([\da-f]{7,64})$`)
)

// Which says where in each line some changes are. They are named by numbers, commits or CVE ids.
func (a *App) Which(ctx context.Context, o ReleaseOptions, names []string) ([]lines.Row, error) {
	for _, name := range names {
		if _, err := pullref.Parse(name); err != nil && !commitName.MatchString(name) && !cveID.MatchString(name) {
			return nil, failure.Input("%q is not a pull request's number, a commit's SHA or a CVE id", name)
		}
	}
	defer a.Listener.EndProgress()
	j, err := a.newHistoryJob(ctx, o, true)
	if err != nil {
		return nil, err
	}
	asked, err := j.identify(ctx, names)
	if err != nil {
		return nil, err
	}
	_, rows, err := j.follow(ctx, asked)
	return rows, err
}

func (j *historyJob) identify(ctx context.Context, names []string) ([]ledger.ID, error) {
	var asked []ledger.ID
	for _, name := range names {
		var numbers []int
		switch number, _ := pullref.Parse(name); {
		case commitName.MatchString(name):
			commit, err := j.resolve(ctx, strings.ToLower(commitName.FindStringSubmatch(name)[1]))
			if err != nil {
				return nil, err
			}
			asked = append(asked, ledger.ID{Commit: commit.SHA})
		case number != 0:
			numbers = []int{int(number)}
		default:
			if numbers = j.opts.Maps.Fixes(name); len(numbers) == 0 {
				return nil, failure.WithHint(failure.Input("no map has a notice for %s", name), "give the folder that has it with --maps")
			}
		}
		for _, number := range numbers {
			asked = append(asked, ledger.ID{Number: number})
		}
	}
	return asked, nil
}

// A start is a place and time that the history must reach back to.
type start struct {
	// commit is empty for the first of all, and number is zero unless it is a pull request's.
	commit string
	number int
	date   time.Time
}

// follow reads back to the originals of what was asked about. What it reads may point further back, so it may read again.
func (j *historyJob) follow(ctx context.Context, asked []ledger.ID, moreTips ...snapshot.End) (*lines.View, []lines.Row, error) {
	q := fetch.Question{}
	var numbers []int
	for _, id := range asked {
		if id.Commit != "" {
			q.Commits = append(q.Commits, id.Commit)
		} else {
			numbers = append(numbers, id.Number)
		}
	}
	h, _, err := j.read(ctx, q, numbers)
	if err != nil {
		return nil, nil, err
	}
	view := lines.New(h, j.refs)
	var starts []start
	for {
		changes, needed, err := j.changesOf(ctx, view, asked)
		if err != nil {
			return nil, nil, err
		}
		needed = slices.DeleteFunc(needed, func(s start) bool { return slices.Contains(starts, s) })
		if len(needed) == 0 {
			return j.rowsOf(view, changes)
		}
		starts = append(starts, needed...)
		slices.SortStableFunc(starts, func(a, b start) int { return a.date.Compare(b.date) })
		q.Since, q.Tips = nil, moreTips
		for _, s := range starts {
			q.Since = append(q.Since, s.commit)
		}
		if view, err = j.view(ctx, q, j.linesSince(starts), j.lines, numbers); err != nil {
			return nil, nil, err
		}
	}
}

// changesOf lists the changes that were asked about, and where the history must start to be sure of them.
func (j *historyJob) changesOf(ctx context.Context, view *lines.View, asked []ledger.ID) (changes []*ledger.Item, starts []start, err error) {
	for _, id := range asked {
		item := view.Ledger().Named(id.Number, id.Commit)
		if item == nil {
			return nil, nil, failure.Input("%s of %s was not found", "pull request "+id.String(), j.refs.Repository.Name)
		}
		for _, change := range view.Ledger().LikelyChanges(item) {
			if slices.Contains(changes, change) {
				continue
			}
			changes = append(changes, change)
			s, err := j.startOf(ctx, change)
			if err != nil {
				return nil, nil, err
			}
			starts = append(starts, s)
			if view.Ledger().MayBeAmbiguous(change) {
				starts = append(starts, j.releaseBefore(s.date))
			}
		}
	}
	return changes, starts, nil
}

// margin is how long before its original a backport may have been merged.
const margin = 30 * 24 * time.Hour

func (j *historyJob) startOf(ctx context.Context, change *ledger.Item) (start, error) {
	s := start{commit: change.Pull.MergeCommit, number: change.Number, date: change.Date()}
	switch {
	case !change.IsPullRequest():
		commit, err := j.resolve(ctx, change.Commit)
		return start{commit: commit.SHA, date: commit.Date}, err
	case s.commit == "" && s.date.IsZero(): // it is open
		s.commit = j.releaseBefore(j.refs.Default.Date).commit
		s.date = j.refs.Default.Date
	case s.commit == "": // it was closed, and perhaps landed
		s.commit = j.releaseBefore(s.date.Add(-margin)).commit
	}
	return s, nil
}

// releaseBefore is the first release of the last line that started before a time, or else the first commit.
func (j *historyJob) releaseBefore(date time.Time) start {
	for _, line := range slices.Backward(j.lines) {
		if first := line.Start(); first.IsTag && first.Date.Before(date) {
			return start{commit: first.SHA, date: first.Date}
		}
	}
	return start{}
}

// linesSince leaves out the oldest lines, if nothing has been merged into them that could be a copy of what starts there.
func (j *historyJob) linesSince(starts []start) []refs.Line {
	mayHaveCopy := func(line refs.Line) bool {
		return slices.ContainsFunc(starts, func(s start) bool {
			isRecent := func(tip snapshot.End) bool { return tip.Date.After(s.date.Add(-margin)) }
			return slices.ContainsFunc(line.Tips(), isRecent) || (s.number != 0 && line.Branch.LatestMerge >= s.number)
		})
	}
	if first := slices.IndexFunc(j.lines, mayHaveCopy); first >= 0 {
		return j.lines[first:]
	}
	return j.lines[max(0, len(j.lines)-1):]
}

func (j *historyJob) rowsOf(view *lines.View, changes []*ledger.Item) (*lines.View, []lines.Row, error) {
	var rows []lines.Row
	for _, change := range changes {
		if !change.IsPullRequest() && len(view.Ledger().Events(change)) == 0 {
			err := failure.Input("commit %s is no change of its own on the default branch, a release branch or a release", change.ID)
			return nil, nil, failure.WithHint(err, "if a pull request brought it, ask for that one's number")
		}
		rows = append(rows, view.Row(change, j.lines))
	}
	return view, rows, nil
}
