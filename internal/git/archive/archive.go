// Package archive says what the commands that span releases need of a repository. GitHub provides it, and so does the demo.
package archive

import (
	"context"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// An Archive is all of a repository's releases.
type Archive interface {
	// Refs are as they were when the archive was opened.
	Refs() refs.Refs
	// Resolve finds a tag, a branch or a commit.
	Resolve(ctx context.Context, ref string) (snapshot.End, error)
	// Changes has some pull requests, those of some commits, and all that they name. The snapshot has no range.
	Changes(ctx context.Context, numbers []int, commits []string) (*snapshot.Snapshot, error)
	// Proposals lists the open pull requests into the branches.
	Proposals(ctx context.Context, branches []string) ([]int, error)
	// Past lists the commits of the tips, back to just before each of the commits in since, or else to the first.
	// It is cheapest if the earliest of those comes first.
	Past(ctx context.Context, since []string, tips []snapshot.End) (*refs.Past, error)
	// Chooser finds previous releases, in the pool where it can.
	Chooser(pool *history.Pool, scheme versions.Scheme) *previous.Pooled
	// Snapshots gives for each range what fetching it alone would. A cut with commits of its own gets no files.
	Snapshots(ctx context.Context, pool *history.Pool, cuts []refs.Cut, wants Wants) ([]*snapshot.Snapshot, error)
}

// Wants say what snapshots must hold, as the fields of fetch.Options do.
type Wants struct {
	Modules                               []string
	Also                                  []int
	Thorough, Files, Shipped, FirstTimers bool
	// MayBeReversed is set if a person has named the ends.
	MayBeReversed bool
}
