package changelog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/notes"
)

// Has is true if the file has a finished section for the tag. One that relnotes wrote before the tag existed is not
// finished, and nor is an empty one, or one that may be another package's.
func (d *Document) Has(tag string, repository notes.Repository, folder string) bool {
	section := Section{Text: "# " + tag + "\n", Repository: repository}
	u := &update{Document: d, Section: section, Options: Options{Folder: folder}}
	if u.readSection() != nil {
		return false
	}
	u.findFamily()
	own, found, err := u.findOwn()
	switch {
	case err != nil: // it has more than one, or one that several releases share
		return true
	case !found:
		return false
	case own.isMarked():
		return own.marker.firstCommit == "" && !own.marker.awaitsTag
	}
	return !d.isEmpty(own) && !u.mayBeOtherPackage(own)
}

// isEmpty is true of a section with only subheadings, comments and words such as "Nothing yet".
func (d *Document) isEmpty(r release) bool {
	end := d.endOf(r, true)
	return !slices.ContainsFunc(d.blocks[r.block+1:r.limit], func(b outline.Block) bool {
		isSubheading := b.Kind == outline.Title && b.Level != outline.BoldLevel
		return b.Start < end && !isSubheading && b.Kind != outline.Comment && !noEntry.MatchString(b.Line)
	})
}

// mayBeOtherPackage is true of "Gadget 1.1.0" among headings that have only a version.
func (u *update) mayBeOtherPackage(r release) bool {
	if r.isPlain || u.name.version.Prefix != "" || u.isThisProject(r.lead) {
		return false
	}
	near := u.neighbours(r.Start)
	return 2*count(near, func(other release) bool { return other.isPlain }) >= len(near)
}

// twoNames is found in the heading of one release with two versions, such as v1.3.0/v0.23.0.
var twoNames = regexp.MustCompile(`\.\d+ ?/ ?v?\d+\.`)

// findOwn finds the section that has the release's name.
func (u *update) findOwn() (own release, found bool, err error) {
	named := filter(u.byKey[u.name.key], func(r release) bool { return r.isMarked() || !r.isVersion() })
	if len(named) == 0 {
		named = filter(u.byKey[u.name.key], u.family.has)
	}
	if len(named) == 0 && u.name.isVersion() {
		named = u.family.withVersion(u.name.version)
	}
	if marked := filter(named, release.isMarked); len(marked) > 0 {
		return marked[0], true, nil
	}
	for _, marker := range u.orphans {
		if marker.release == u.name.key {
			return own, false, fmt.Errorf(
				"the section that ends on line %d has lost its heading; put one back, or delete the section",
				u.lineNumber(marker.start))
		}
	}
	for _, r := range u.family.shared {
		isOwn := len(named) == 1 && named[0].block == r.block
		isOneRelease := twoNames.MatchString(r.Line)
		if u.sharesSection(r) && (len(named) == 0 || (isOwn && u.Discard && !isOneRelease)) {
			return own, false, fmt.Errorf("line %d starts one section for %s and other releases; give it a heading of its own",
				u.lineNumber(r.Start), u.name.key)
		}
	}
	switch len(named) {
	case 0:
		return own, false, nil
	case 1:
		return named[0], true, nil
	}
	return own, false, fmt.Errorf("lines %d and %d both start a section for %s; join them, or reword one",
		u.lineNumber(named[0].Start), u.lineNumber(named[1].Start), u.name.key)
}

func (u *update) sharesSection(r release) bool {
	return u.name.isVersion() && slices.ContainsFunc(r.listed(), func(v versions.Version) bool {
		return versions.Compare(v, u.name.version) == 0 && (v.Prefix == "" || v.Prefix == r.version.Prefix)
	})
}

// isStale is true of a section for untagged work that this release takes the place of. A force-push changes the first
// commit, but not where the range starts.
func (u *update) isStale(r release) bool {
	old := r.marker.work
	isOtherPackage := r.isVersion() && u.name.isVersion() && !strings.EqualFold(r.marker.version().Prefix, u.name.version.Prefix)
	if isOtherPackage || u.otherRepository(r, u.text[r.Start:r.end]) != "" {
		return false
	}
	if old.firstCommit == u.FirstCommit {
		return true
	}
	sameStart := old.from == u.From
	if r.marker.format == 1 {
		namesStart := func(t title) bool { return strings.HasSuffix(t.Line, " since "+u.From) }
		sameStart = slices.ContainsFunc(u.titlesIn(r), namesStart)
	}
	if old.branch != "" && u.Branch != "" {
		return sameStart && old.branch == u.Branch
	}
	// A patch may come from a release branch, while the work on the main one goes on.
	return sameStart && (!u.name.version.IsPatch() || r.version.IsPatch())
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}

func count[T any](all []T, matches func(T) bool) int { return len(filter(all, matches)) }
