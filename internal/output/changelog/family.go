package changelog

import (
	"path"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/relnotes/relnotes/internal/git/versions"
)

// A family is the releases of one package. In most files that is all of them.
type family struct {
	// releases are in the file's order, and highestFirst in version order.
	releases, highestFirst []release
	// shared are those whose section is for several versions.
	shared []release
	// drafts are those with a version such as 1.4.0-dev.
	drafts []release
	// newestFirst are the releases that a new one is placed among, from the file's newest end.
	newestFirst []release
	// isInOrder is set if their versions only fall. If their dates explain the order better, dates has those.
	isInOrder bool
	dates     []time.Time
}

// A familyKey is all that decides which family a section belongs to.
type familyKey struct{ prefix, repository, folder string }

// findFamily sets the family that the section is placed in, and the drafts that are left out of it.
func (u *update) findFamily() {
	key := familyKey{u.name.version.Prefix, u.Repository.Name, u.Folder}
	if u.families[key] == nil {
		releases := u.releasesOfPackage()
		if packageName(key.prefix) == "" {
			releases = u.releasesOfProject()
		}
		u.families[key] = u.newFamily(releases)
	}
	u.family = u.families[key]
	if u.drafts = filter(u.family.drafts, u.isOwnDraft); len(u.drafts) > 0 {
		u.family = u.newFamily(u.withoutDrafts(u.family.releases))
	}
	if len(u.family.shared) > 0 && u.name.isVersion() {
		series := *u.family
		series.setOrder(inSeriesOf(u.name.version, series.newestFirst))
		u.family = &series
	}
}

func (u *update) withoutDrafts(releases []release) []release {
	if len(u.drafts) == 0 {
		return releases
	}
	return filter(releases, func(r release) bool { return !hasBlock(u.drafts, r.block) })
}

func (u *update) newFamily(releases []release) *family {
	f := &family{releases: releases}
	f.highestFirst = slices.SortedStableFunc(slices.Values(releases), byFallingVersion)
	f.shared = filter(releases, func(r release) bool { return r.listed() != nil })
	f.drafts = filter(releases, func(r release) bool { return draftVersion.MatchString(r.version.Bare()) })
	newestFirst := slices.Clone(releases)
	if len(releases) == 0 && isOnePackage(u.versions) {
		newestFirst = slices.Clone(u.withoutDrafts(u.versions))
	}
	if u.isOldestFirst {
		slices.Reverse(newestFirst)
	}
	f.setOrder(newestFirst)
	return f
}

func (f *family) setOrder(newestFirst []release) {
	f.newestFirst = newestFirst
	f.isInOrder = slices.IsSortedFunc(newestFirst, byFallingVersion)
	f.dates = orderingDates(newestFirst)
}

func byFallingVersion(a, b release) int { return versions.Compare(b.version, a.version) }

// releasesOfProject finds the releases that belong with a tag that names no package, such as v1.2.0.
func (u *update) releasesOfProject() []release {
	unprefixed := filter(u.versions, func(r release) bool { return packageName(r.version.Prefix) == "" })
	if len(unprefixed) == 0 && isOnePackage(u.versions) && !slices.ContainsFunc(u.versions, u.isSurelyOtherPackage) {
		return u.versions
	}
	// Where headings name packages in words, the one that is called like the repository is meant.
	isCalledLikeProject := func(r release) bool { return !r.isPlain && u.isThisProject(r.lead) }
	if slices.ContainsFunc(unprefixed, isCalledLikeProject) {
		return filter(unprefixed, func(r release) bool { return r.isPlain || isCalledLikeProject(r) })
	}
	return unprefixed
}

// isThisProject is true of words that have the repository's name.
func (u *update) isThisProject(words string) bool {
	return strings.Contains(packageName(words), packageName(path.Base(u.Repository.Name)))
}

// isSurelyOtherPackage is true of api/v1.2.0 and api@1.2.0. A prefix such as "gears-" may be just the project's name.
func (u *update) isSurelyOtherPackage(r release) bool {
	wasWrittenForPackage := r.marker.version().Prefix != ""
	prefix := r.version.Prefix
	return wasWrittenForPackage || (strings.ContainsAny(prefix, "/@") && !u.isThisProject(prefix) && !u.isFolderOf(prefix))
}

// isFolderOf is true if the file's folder is named after the package.
func (u *update) isFolderOf(prefix string) bool {
	return u.Folder != "" && strings.HasSuffix(" "+packageName(prefix), " "+packageName(u.Folder))
}

// releasesOfPackage finds the releases that belong with a tag such as api/v1.2.0.
// A version with no prefix could be the repository's own, so something else must say that it is the package's.
func (u *update) releasesOfPackage() []release {
	prefix := u.name.version.Prefix
	own := packageName(prefix)
	linksToPackage := func(r release) bool { return strings.Contains(r.first(linkToken), "/"+prefix) }
	isPackagesFile := u.isFolderOf(prefix) || slices.ContainsFunc(u.versions, linksToPackage)
	return filter(u.versions, func(r release) bool {
		name := packageName(r.version.Prefix)
		return name == own || (name == "" && (isPackagesFile || packageName(r.lead) == own))
	})
}

func isOnePackage(releases []release) bool {
	return !slices.ContainsFunc(releases, func(r release) bool { return r.version.Prefix != releases[0].version.Prefix })
}

func (f *family) has(r release) bool { return hasBlock(f.releases, r.block) }

func (f *family) withVersion(v versions.Version) []release {
	all := f.highestFirst
	first := sort.Search(len(all), func(i int) bool { return versions.Compare(all[i].version, v) <= 0 })
	end := sort.Search(len(all), func(i int) bool { return versions.Compare(all[i].version, v) < 0 })
	return all[first:end]
}

// hasBlock is true if one of the releases, which are in the file's order, starts at the block.
func hasBlock(releases []release, block int) bool {
	_, found := slices.BinarySearchFunc(releases, block, compareBlock)
	return found
}

func compareBlock(r release, block int) int { return r.block - block }
