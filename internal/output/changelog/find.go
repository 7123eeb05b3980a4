package changelog

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
)

// findFamily lists the versions of the section's package. In most files that is all of them.
func (u *update) findFamily() []release {
	all := filter(u.releases, release.isVersion)
	own := packageName(u.name.version.Prefix)
	same := filter(all, func(r release) bool { return packageName(r.version.Prefix) == own })
	if own == "" {
		wasWrittenForPackage := func(r release) bool { return r.marker.version().Prefix != "" }
		if len(same) == 0 && isOnePackage(all) && !slices.ContainsFunc(all, wasWrittenForPackage) {
			return all
		}
		// Where headings name packages in words, the one that is called like the repository is meant.
		name := packageName(path.Base(u.Repository.Name))
		isOther := func(r release) bool { return !r.isPlain && !strings.Contains(packageName(r.lead), name) }
		if slices.ContainsFunc(same, func(r release) bool { return !r.isPlain && !isOther(r) }) {
			return filter(same, func(r release) bool { return !isOther(r) })
		}
		return same
	}
	// A version with no prefix is the package's if something else says so. It could be the repository's own.
	isOwnFolder := u.Folder != "" && strings.HasSuffix(" "+own, " "+packageName(u.Folder))
	isLinked := slices.ContainsFunc(all, func(r release) bool {
		return strings.Contains(r.first(linkToken), "/"+u.name.version.Prefix)
	})
	return filter(all, func(r release) bool {
		name := packageName(r.version.Prefix)
		return name == own || (name == "" && (isOwnFolder || isLinked || packageName(r.lead) == own))
	})
}

func isOnePackage(releases []release) bool {
	return !slices.ContainsFunc(releases, func(r release) bool { return r.version.Prefix != releases[0].version.Prefix })
}

// findOwn finds the section that has the release's name.
func (u *update) findOwn() (own release, found bool, err error) {
	hasKey := func(r release) bool { return r.key == u.name.key }
	named := filter(u.releases, func(r release) bool { return hasKey(r) && (r.isMarked() || !r.isVersion()) })
	if len(named) == 0 {
		named = filter(u.family, hasKey)
	}
	if len(named) == 0 && u.name.isVersion() {
		named = filter(u.family, func(r release) bool { return versions.Compare(r.version, u.name.version) == 0 })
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
	for _, r := range u.family {
		isOwn := len(named) == 1 && named[0].block == r.block
		if u.sharesSection(r) && (len(named) == 0 || (isOwn && u.Discard)) {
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
	if old.firstCommit == "" {
		return false
	}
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

// filter copies nothing if it keeps all, as it mostly does. So its result must not be changed.
func filter[T any](all []T, keep func(T) bool) []T {
	first := slices.IndexFunc(all, func(item T) bool { return !keep(item) })
	if first < 0 {
		return slices.Clip(all)
	}
	kept := slices.Clip(all[:first])
	for _, item := range all[first+1:] {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
