// Package fetch collects the pull requests merged between two refs into a snapshot.
// It returns a complete snapshot or an error, never a part of one.
//
// A pull request is in a range when it is merged, belongs to the repository, and its merge commit is among the
// range's commits. Numbers in commit messages are only the cheap way to find it. The steps, in order:
//
//  1. One query resolves both refs, and reads their go.mod files and the latest merges (ends.go).
//     With no FROM, the previous release is chosen from the tags (previous.go). Only SHAs are used from here on.
//  2. The commits come from the checkout, else the cache, else REST's comparison, else a walk of both histories
//     (commits.go). The list must hang together and match GitHub's count.
//  3. The latest merges show what has been edited since it was cached (recent.go).
//  4. Numbers in commit messages are read as pull requests, and the commits that those leave unexplained are looked
//     up (collect.go). A merge that GitHub has not linked to its commits yet is found among the latest (lag.go).
//  5. Where a pull request's branch was squashed or rebased, those that had been merged into it are collected too
//     (branches.go).
//  6. Whatever the pull requests and commits claim to revert, backport or land is read (references.go).
//  7. If the range has backports, so is as much of FROM as could have had them already (range.go, earlier.go).
//
// A history with many tips takes the same steps for all its parts at once, so that they share their requests (history.go).
//
// A null in a response is a failure unless GitHub says that the thing does not exist.
package fetch

import (
	"context"
	"errors"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// Options say what to fetch, and how. Repo and Token are required.
type Options struct {
	// Repo is [HOST/]OWNER/NAME or a URL.
	Repo  string
	Token string
	// APIURL and GraphQLURL replace the host's usual endpoints.
	APIURL, GraphQLURL string

	// From and To are tags, branches or SHAs, as GitHub has them. To defaults to the default branch,
	// and From to the previous release.
	From, To string
	// TagPrefix and Version guide the search for the previous release. Version is To's, if To is not its tag.
	TagPrefix, Version string
	// TagPattern is a regular expression for release tags that are not versions. The previous release is then the nearest.
	TagPattern string
	// FromStart begins the range at the first commit. From is then ignored.
	FromStart bool
	// Period makes the range that of a digest: what To gained in that time. From and FromStart must not be set.
	Period *snapshot.Period
	// Thorough looks up every commit, even those that a merge explains.
	Thorough bool
	// Modules are the paths of the manifests to read at both ends.
	Modules []string
	// Files also lists the files that each pull request changed, which path filters need.
	Files bool
	// Details also reads the milestone of each pull request, or the issues that it closes.
	Details snapshot.Details
	// NoteFiles also reads the pull requests' files .changelog/N.txt.
	NoteFiles bool
	// OnlyRange reads nothing of FROM, so that no change is known to have shipped there as a backport.
	OnlyRange bool
	// Losses reads enough to tell what To lacks of From. To may then be the older of the two.
	Losses bool
	// Shipped starts a line's first release at the last patch release of the line before, if there is no From.
	Shipped bool
	// FirstTimers also finds the authors whose first merged pull request is in the range.
	FirstTimers bool
	// Also names pull requests to fetch even if they are outside the range.
	Also []int
	// Originals gives, for some pull requests, those that they are backports of although they do not say so.
	Originals map[int][]int

	// Clone is a checkout to read commits from. It is passed over if it lacks any.
	Clone string
	// CacheDir keeps responses between runs. Empty means no cache.
	CacheDir string

	// RequestTimeout defaults to 30 seconds.
	RequestTimeout time.Duration
	// Retries defaults to 6. A negative number means none.
	Retries int
	// MaxWait bounds the total wait for rate limits. It defaults to 15 minutes; a negative one means never wait.
	MaxWait time.Duration
	// Concurrency bounds the requests in flight. It defaults to 8.
	Concurrency int

	// Log, Debug and Progress may be nil, and may be called from several goroutines.
	// Log is told what a person waiting should know, and Debug the rest.
	Log, Debug func(message string)
	Progress   func(stage string, done, total int)
}

// ErrUnknownRef is in the error for a From or To that the repository does not have.
var ErrUnknownRef = errors.New("unknown ref")

// Range fetches the range that opts describe, in a session of its own.
func Range(ctx context.Context, opts Options) (*snapshot.Snapshot, error) {
	s, err := Open(opts)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.Range(ctx, opts)
}

// PullRequests is Session.PullRequests in a session of its own.
func PullRequests(ctx context.Context, opts Options, numbers ...int) (*snapshot.Snapshot, error) {
	s, err := Open(opts)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.PullRequests(ctx, numbers...)
}
