package notes

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// Filters leave pull requests out of the notes, but never out of the account. Labels and logins match in any letter case.
type Filters struct {
	// IncludeLabels keeps only the pull requests that have one of them, or whose original has.
	IncludeLabels  []string
	ExcludeLabels  []string
	ExcludeAuthors []string
	// Paths keeps only the pull requests that change a file at or under one of these globs. The snapshot must have files.
	Paths []string
	// SkipShipped leaves out pull requests whose backport FROM already has. The snapshot must have Shipped.
	SkipShipped bool
}

// Check finds the faults that need no snapshot to be seen.
func (f Filters) Check() error {
	for _, glob := range f.Paths {
		if !doublestar.ValidatePattern(glob) {
			return failure.Input("the path filter %q is not a valid glob", glob)
		}
	}
	return nil
}

func (f Filters) checkAgainst(snap *snapshot.Snapshot) error {
	switch {
	case len(f.Paths) > 0 && !snap.HasFiles:
		return failure.WithHint(failure.Input("the snapshot does not list changed files"), "fetch it again with --path")
	case f.SkipShipped && snap.Shipped == nil:
		return failure.WithHint(failure.Input("the snapshot does not say what has shipped"), "fetch it again with --skip-shipped")
	}
	return f.Check()
}

// filter returns the verdict on a change that is left out.
func (b *builder) filter(c *change) (v verdict, leftOut bool) {
	f := b.opts.Filters
	if label := firstAmong(c.Labels, f.ExcludeLabels); label != "" {
		return without(Filtered, "has the excluded label %s", label), true
	}
	author := b.author(c.Author).Login
	if firstAmong([]string{author, "@" + author, c.Author.Login, "app/" + c.Author.Login}, f.ExcludeAuthors) != "" {
		return without(Filtered, "is by the excluded author %s", author), true
	}
	included := func(c *change) bool { return firstAmong(c.Labels, f.IncludeLabels) != "" }
	if len(f.IncludeLabels) > 0 && !slices.ContainsFunc(b.find(b.lineage(c)), included) {
		return without(Filtered, "has none of the labels %s", strings.Join(f.IncludeLabels, ", ")), true
	}
	if len(f.Paths) > 0 && !slices.ContainsFunc(c.Files, f.coversFile) {
		if !c.MoreFiles {
			return without(Filtered, "changes no file in %s", strings.Join(f.Paths, ", ")), true
		}
		c.warn(warning.UnlistedFiles, "it changes more files than GitHub lists, so the path filter keeps it")
	}
	if c.shippedThrough != "" {
		return without(Shipped, "already shipped in %s, through %s", b.snap.From.Ref, c.shippedThrough), true
	}
	return verdict{}, false
}

func (f Filters) coversFile(file string) bool {
	return slices.ContainsFunc(f.Paths, func(glob string) bool {
		glob = path.Clean("./" + glob)
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(path.Join(glob, "**"), file)
	})
}

// markShipped finds the changes with a backport or a copy that FROM has, and has not reverted.
func (b *builder) markShipped(earlier *timeline) {
	for _, c := range append(b.find(pullref.Convert[pullref.Number](b.snap.Shipped.PullRequests)), earlier.arrived...) {
		p := earlier.of(c)
		if p.isReverted() {
			continue
		}
		if p.arrival != nil {
			c.shippedThrough = "commit " + history.Short(earlier.graph.Commits[p.landed].SHA)
		}
		for _, original := range b.find(b.lineage(c)[1:]) {
			original.shippedThrough = "its backport " + c.number.String()
		}
	}
}
