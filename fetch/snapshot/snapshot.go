// Package snapshot holds all that GitHub said about a range, before any note is parsed.
package snapshot

import (
	"slices"
	"strings"
	"time"
)

// Version is the format that this package writes. It reads every format up to this one.
const Version = 3

// A Snapshot is the raw material of one release.
type Snapshot struct {
	Version    int        `json:"version"`
	Repository Repository `json:"repository"`
	// From is zero when the range starts at the first commit.
	From End `json:"from"`
	To   End `json:"to"`
	// Period is nil unless the range is a digest's.
	Period *Period `json:"period,omitempty"`
	// HighestTag is the highest version, with the pre-releases that TO holds. It is known only if FROM was found for a branch.
	HighestTag string `json:"highest_tag,omitempty"`
	// LaterTags are final versions above FROM, with its prefix, the highest first. They are known only if TO is no tag.
	LaterTags []string `json:"later_tags,omitempty"`
	// ReleaseBranches are those of FROM's line and later ones. They are known only if TO is the default branch.
	ReleaseBranches []string `json:"release_branches,omitempty"`
	// ReleasesInRange are the tags inside the range that look like releases, the nearest to TO first.
	// They are known only if FROM was not given.
	ReleasesInRange []string `json:"releases_in_range,omitempty"`
	// Range is FROM..TO.
	Range Span `json:"range"`
	// Shipped is as much of FROM's history as tells which of the range's changes FROM has. It is nil if none is needed.
	Shipped *Span `json:"shipped,omitempty"`
	// PullRequests holds those of both spans and those that they refer to, by number.
	PullRequests []PullRequest `json:"pull_requests"`
	// HasFiles says whether the changed files of the range's pull requests were fetched.
	HasFiles bool     `json:"has_files,omitempty"`
	Modules  []Module `json:"modules,omitempty"`
	// Details is zero unless some were asked for.
	Details Details `json:"details,omitzero"`
	// NamedCommits are those outside their own span that a description or message says it reverts or copies.
	NamedCommits []NamedCommit `json:"named_commits,omitempty"`
	// PullRequestTemplates are the texts of TO's, and of those that GitHub offers today.
	PullRequestTemplates []string `json:"pull_request_templates,omitempty"`
	// NoteFolders is nil unless the files of .changelog were looked for. A range has one, which is TO's.
	NoteFolders []NoteFolder `json:"note_folders,omitempty"`
	// FirstTimers are the logins whose first merged pull request is in the range. It is nil unless they were looked for.
	FirstTimers *[]string `json:"first_timers,omitempty"`
	// Project is nil unless the project's files came from GitHub.
	Project *Project `json:"project,omitempty"`
	// Upstreams are the other repositories that were asked for.
	Upstreams []Upstream `json:"upstreams,omitempty"`
	// Warnings are about the range as a whole.
	Warnings []string `json:"warnings,omitempty"`
}

// PullRequest finds one by its number, or returns nil.
func (s *Snapshot) PullRequest(number int) *PullRequest {
	if at := slices.IndexFunc(s.PullRequests, func(pr PullRequest) bool { return pr.Number == number }); at >= 0 {
		return &s.PullRequests[at]
	}
	return nil
}

// An Upstream is another repository that the range ships.
type Upstream struct {
	// Repo is OWNER/NAME, as it was asked for.
	Repo string `json:"repo"`
	// Snapshot lies between its two versions. It is nil if the range did not move it.
	Snapshot *Snapshot `json:"snapshot,omitempty"`
}

// A Repository is named as GitHub names it today.
type Repository struct {
	// Name is OWNER/NAME.
	Name string `json:"name"`
	// FormerName is the name that was asked for, if the repository has been renamed.
	FormerName    string `json:"former_name,omitempty"`
	URL           string `json:"url"`
	DefaultBranch string `json:"default_branch"`
}

// IsNamed takes the repository's present or former OWNER/NAME, in any letter case.
func (r Repository) IsNamed(name string) bool {
	return strings.EqualFold(name, r.Name) || (r.FormerName != "" && strings.EqualFold(name, r.FormerName))
}

// An End is one end of the range.
type End struct {
	Ref   string    `json:"ref"`
	SHA   string    `json:"sha"`
	IsTag bool      `json:"is_tag,omitempty"`
	Date  time.Time `json:"date,omitzero"`
}

// A Period is the time that a digest reports on. It includes Since, and ends just before Until.
type Period struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
}

// A Span is a set of commits and the pull requests that they merged.
type Span struct {
	// Commits lists parents before their children, so the tip is last.
	Commits []Commit `json:"commits"`
	// PullRequests has those of Branches too.
	PullRequests []int `json:"pull_requests"`
	// Branches lists outer branches before those inside them.
	Branches []Branch `json:"branches,omitempty"`
	// Repeats are among PullRequests.
	Repeats []Repeat `json:"repeats,omitempty"`
}

// A Repeat is a pull request that a merge of its branch brought, although a squash before the span already had.
type Repeat struct {
	PullRequest int `json:"pull_request"`
	Squash      int `json:"squash"`
}

// A Branch is the head of a pull request that was squashed or rebased, and that others had been merged into.
type Branch struct {
	PullRequest int `json:"pull_request"`
	// Into is the commit that it became.
	Into string `json:"into"`
	// Commits are those that nothing else has brought, parents first.
	Commits []Commit `json:"commits,omitempty"`
	// Unplaced were merged into the branch in time, but are not among its commits.
	Unplaced []int `json:"unplaced,omitempty"`
}

// A NamedCommit exists in the repository.
type NamedCommit struct {
	// SHA is as it was written, so it may be abbreviated.
	SHA string `json:"sha"`
	// PullRequests are the merged ones that GitHub associates with it.
	PullRequests []int `json:"pull_requests,omitempty"`
	// Message is empty before format 3.
	Message string `json:"message,omitempty"`
}

// A Commit is one commit of a span.
type Commit struct {
	SHA     string   `json:"sha"`
	Parents []string `json:"parents"`
	Message string   `json:"message"`
	// PullRequests are those of the span that are known to hold this commit.
	PullRequests []int `json:"pull_requests,omitempty"`
	// Files are those that it changed. They are fetched with those of pull requests, for a commit that has none and is no merge.
	Files []string `json:"files,omitempty"`
	// HasFiles tells a commit that changed nothing from one whose files are not known, as before format 3.
	HasFiles bool `json:"has_files,omitempty"`
}

// A PullRequest is as its author and reviewers left it.
type PullRequest struct {
	Number     int      `json:"number"`
	Title      string   `json:"title"`
	Body       string   `json:"body"`
	URL        string   `json:"url"`
	Author     Author   `json:"author"`
	Labels     []string `json:"labels,omitempty"`
	BaseBranch string   `json:"base_branch"`
	HeadBranch string   `json:"head_branch"`
	// HeadInRepository is false for a fork's branch, and in format 1.
	HeadInRepository bool `json:"head_in_repository,omitempty"`
	// ClosedAt is zero unless it was closed without merging.
	ClosedAt time.Time `json:"closed_at,omitzero"`
	// MergedAt is zero for a pull request that is open, or was closed without merging.
	MergedAt time.Time `json:"merged_at,omitzero"`
	// MergeCommit is empty in the rare case that GitHub records none.
	MergeCommit string `json:"merge_commit,omitempty"`
	// Inner were merged into its branch, to any depth. They are fetched only if it was landed, picked or backported.
	Inner []int `json:"inner,omitempty"`
	// CommitSubjects are those of its own commits. They are fetched only if one is picked or reverted from outside the snapshot.
	CommitSubjects []string `json:"commit_subjects,omitempty"`
	Files          []string `json:"files,omitempty"`
	// MoreFiles is set when GitHub does not list all the files that the pull request changed.
	MoreFiles bool `json:"more_files,omitempty"`
	// Milestone is a title, and Issues are those that it closes. The snapshot's Details say whether they were fetched.
	Milestone string  `json:"milestone,omitempty"`
	Issues    []Issue `json:"issues,omitempty"`
}

// An Author is zero for a deleted account. An app's login has no "[bot]" suffix.
type Author struct {
	Login string `json:"login"`
	URL   string `json:"url"`
	IsApp bool   `json:"is_app,omitempty"`
}
