package fetch

import (
	"context"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// Release branches keep the default branch from suggesting a version that has been cut. The first query brings them.

// inEveryReleaseBranch is the dot of X.Y, which leaves most other branches out of the list.
const inEveryReleaseBranch = "."

// A branchPage is the start of the list of branches. The cursor is empty if that is all of it.
type branchPage struct {
	names  []string
	cursor string
}

// mayBeDefaultBranch is all that can be told of a ref before GitHub has named the default branch.
func mayBeDefaultBranch(ref string) bool {
	v, _ := versions.Parse(ref)
	return v.Numbers() < 3 && !strings.HasPrefix(ref, "refs/tags/") && !graphql.IsSHA(ref)
}

func selectBranchNames(q *graphql.Query, e *endQuery) (read func() error) {
	page := selectBranches[named](q, inEveryReleaseBranch, "first:100")
	return func() error {
		branches, cursor, err := page.Get().Read("heads")
		e.branches = branchPage{names(branches), cursor}
		return err
	}
}

// addReleaseBranches records those from FROM's line on, if TO is the default branch.
func (s *Session) addReleaseBranches(ctx context.Context, snap *snapshot.Snapshot, first branchPage) error {
	if snap.To.IsTag || snap.To.Ref != snap.Repository.DefaultBranch {
		return nil
	}
	pages := branchPages[named](s, inEveryReleaseBranch)
	pages.Cursor = first.cursor
	pages.Done = first.cursor == ""
	rest, err := pages.Rest(ctx)
	if err != nil {
		return err
	}
	from, _ := versions.Parse(snap.From.Ref)
	for _, name := range slices.Concat(first.names, names(rest)) {
		line, isReleaseBranch := versions.LineOf(name)
		if isReleaseBranch && name != snap.To.Ref && line.Compare(from.Line()) >= 0 {
			snap.ReleaseBranches = append(snap.ReleaseBranches, name)
		}
	}
	slices.Sort(snap.ReleaseBranches)
	return nil
}
