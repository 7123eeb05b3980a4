package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/lines"
)

// Backports sets the default branch's fixes against some release branches, by default the newest three.
func (a *App) Backports(ctx context.Context, o ReleaseOptions, names []string) (lines.Table, error) {
	defer a.Listener.EndProgress()
	j, err := a.newHistoryJob(ctx, o, true)
	if err != nil {
		return lines.Table{}, err
	}
	chosen, err := j.chooseBranches(names)
	if err != nil {
		return lines.Table{}, err
	}
	table, err := j.backports(ctx, chosen, len(o.Filters.IncludeLabels) > 0)
	if err != nil {
		return lines.Table{}, err
	}
	for _, id := range table.OffDefault {
		a.Listener.Warn(fmt.Sprintf("the fix %s has no row, since the default branch has never had it; an upgrade may lose it", id))
	}
	if table.WithoutKind > 0 {
		a.Listener.Warn(fmt.Sprintf("the table leaves out changes that have no kind, of which there are %d; "+
			"a label, a map or a preset gives them one, and --include-label chooses other rows", table.WithoutKind))
	}
	return table, nil
}

// backports reads back to the oldest cut, and then to any earlier fix that has come back since.
func (j *historyJob) backports(ctx context.Context, chosen []refs.Line, wantsAll bool) (lines.Table, error) {
	q := fetch.Question{Since: []string{chosen[0].Start().SHA, chosen[0].Branch.SHA}}
	for {
		view, err := j.view(ctx, q, chosen, chosen, nil)
		if err != nil {
			return lines.Table{}, err
		}
		table := view.Backports(chosen, wantsAll)
		var earlier []string
		for _, row := range table.Rows {
			fix := view.Ledger().Item(row.ID)
			merge := fix.Pull.MergeCommit
			if fix.IsMerged() && fix.Date().Before(chosen[0].Start().Date) && !fix.IsPlaced() && merge != "" && !slices.Contains(q.Since, merge) {
				earlier = append(earlier, merge)
			}
		}
		if len(earlier) == 0 {
			return table, nil
		}
		slices.Reverse(earlier) // rows have the newest first
		q.Since = append(earlier, q.Since...)
	}
}

// chooseBranches also takes the name of a line for its branch.
func (j *historyJob) chooseBranches(names []string) ([]refs.Line, error) {
	const newest = 3
	all := slices.DeleteFunc(slices.Clone(j.lines), func(line refs.Line) bool {
		return line.Branch.Ref == "" || line.Branch.Ref == j.refs.Default.Ref
	})
	const hint = "a release branch has a name such as release-1.2, release/v1.2 or 1.2.x"
	if len(all) == 0 {
		return nil, failure.WithHint(failure.Input("%s has no release branches", j.refs.Repository.Name), hint)
	}
	if len(names) == 0 {
		return all[max(0, len(all)-newest):], nil
	}
	for _, name := range names {
		if !slices.ContainsFunc(all, func(line refs.Line) bool { return name == line.Branch.Ref || name == line.Name }) {
			return nil, failure.WithHint(failure.Input("%q is not a release branch; the newest is %s", name, all[len(all)-1].Branch.Ref), hint)
		}
	}
	return slices.DeleteFunc(all, func(line refs.Line) bool {
		return !slices.Contains(names, line.Branch.Ref) && !slices.Contains(names, line.Name)
	}), nil
}
