package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/warning"
)

const unreleased = "unreleased"

var (
	saysUnreleased = regexp.MustCompile(`(?i)^(?:\PL|<[^<>]*>)*unreleased\b`)
	// otherName matches the whole of a title that may stand for Unreleased.
	otherName = regexp.MustCompile(`(?i)^\PL*(?:` +
		`head|latest changes|in development|not yet released|(?:next|upcoming) (?:release|version)|` +
		`(?:head|main|master)\PL+unreleased|(?:\S+ \PL*)?development version` +
		`)\PL*$`)
	// draftVersion matches a version that is being worked on. With a serial number, as in -dev.3, it was released.
	draftVersion = regexp.MustCompile(`(?i)^(\d+(?:\.\d+)+)[.-]?(?:dev0?|wip|snapshot|pre-?release)$`)
)

func (t title) mayMeanUnreleased() bool {
	return !t.namesVersion() && (saysUnreleased.MatchString(t.Line) || t.hasOtherName())
}

// hasOtherName is true of a title such as "HEAD", which means Unreleased if it stands where that would.
func (t title) hasOtherName() bool {
	if t.namesVersion() || len(t.Line) > longestTitle {
		return false
	}
	return otherName.MatchString(linkForm.ReplaceAllString(tagForm.ReplaceAllString(t.Line, ""), ""))
}

// withoutNamesakes leaves out the titles that have another name of Unreleased, but head the file or a part of a release.
func (d *Document) withoutNamesakes(all []release) []release {
	released := filter(all, release.isVersion)
	if len(released) == 0 {
		return all
	}
	first, last := released[0], released[len(released)-1]
	return filter(all, func(r release) bool {
		switch {
		case r.key != unreleased || r.isMarked() || !r.hasOtherName():
			return true
		case r.block < first.block:
			isFileTitle := r.block == d.titles[0].block && r.Level == 1 && first.Level > 1
			return !isFileTitle
		}
		return r.block > last.block && r.Level <= last.Level && mostlyRises(released)
	})
}

// isOwnDraft is true of a hand-written section such as 1.4.0-dev, which is Unreleased to 1.4.0 and its pre-releases.
func (u *update) isOwnDraft(r release) bool {
	own := u.name.version
	if r.isMarked() || !u.name.isVersion() || r.version.Major != own.Major || r.version.Minor != own.Minor {
		return false
	}
	isItself := versions.Compare(r.version, own) == 0 && draftVersion.MatchString(own.Bare())
	return r.version.Patch == own.Patch && draftVersion.MatchString(r.version.Bare()) && !isItself
}

// hasWaitingEntries is true if a person has written entries under a title that is no part of a release.
func (d *Document) hasWaitingEntries(t title) bool {
	waiting := release{title: t, limit: len(d.blocks)}
	if next := slices.IndexFunc(d.releases, func(r release) bool { return r.block > t.block }); next >= 0 {
		waiting.limit = d.releases[next].block
	}
	holdsIt := func(r release) bool {
		return r.Start <= t.Start && t.Start < r.end && (r.isMarked() || (r.isVersion() && r.block != t.block))
	}
	end := d.endOf(waiting, true)
	isWaiting := func(b outline.Block) bool { return b.Start < end && isEntry(b) }
	return slices.ContainsFunc(d.blocks[t.block+1:waiting.limit], isWaiting) && !slices.ContainsFunc(d.releases, holdsIt)
}

var mentionsUnreleased = regexp.MustCompile(`(?i)\bunreleased\b`)

// warnOfUnreleased points to hand-written entries that a new release has left waiting, though they are likely in it.
func (u *update) warnOfUnreleased(updated *Document) {
	isLatest := u.isLatest()
	if u.Untagged || (!isLatest && len(u.drafts) == 0) {
		return
	}
	for _, t := range updated.titles {
		isDraft := slices.ContainsFunc(u.drafts, func(r release) bool { return r.Line == t.Line })
		isUnreleased := hasBlock(updated.byKey[unreleased], t.block) ||
			(!t.namesVersion() && mentionsUnreleased.MatchString(t.Line))
		if (isDraft || (isLatest && isUnreleased)) && updated.hasWaitingEntries(t) {
			u.warn(warning.LeftBehind,
				"%q still has entries; move those that are in %s into its section, or delete them",
				strings.Trim(t.Line, "# "), u.name.key)
			return
		}
	}
}
