// Package landing carries facts from notes, which reads them, to internal/lines, which follows them across releases.
// It stands below notes, so it takes the type of a note as a parameter.
package landing

import "time"

// A Landing is a pull request, or a commit without one, as it is whatever became of it in the range.
type Landing[Note any] struct {
	// Number is zero for a commit.
	Number             int
	Title, URL, Branch string
	// MergeCommit and Date are zero for one that is open.
	MergeCommit string
	Date        time.Time
	// At is the commit that brought it into the range, and Commits are its own. Both are empty outside the range.
	At      string
	Commits []string
	// Originals are what it is a copy of.
	Originals, Reverts []Target
	Notes              []Note
	// Details are what its note has or would have. Their text is the title.
	Details               Note
	LacksNote, IsFiltered bool
	// IsPartial is set if only some of its commits were picked.
	IsPartial bool
	CVEs      []string
}

// A Target is what a Landing names: by its number, one of its commits, which may be abbreviated, or its title.
type Target struct {
	Number        int
	Commit, Title string
	IsInDoubt     bool
}
