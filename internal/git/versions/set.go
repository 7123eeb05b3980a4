package versions

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// A Tag has the SHA and the date of its commit. Both are zero where only the name is known.
type Tag struct {
	Name, Commit string
	Date         time.Time
}

// Named makes tags of names alone.
func Named(names []string) []Tag {
	tags := make([]Tag, len(names))
	for i, name := range names {
		tags[i].Name = name
	}
	return tags
}

// A Release is a tag that names one. Under a pattern it may be no version, and its Version then has only the Tag.
type Release struct {
	Version
	Commit string
	Date   time.Time
}

// A Set is the releases of one component, each once, the highest first. Its methods never change it.
type Set []Release

// newSet leaves out floating aliases. Of two spellings of a version, the one with a "v" stays.
func newSet(tags []Tag, prefix string) Set {
	all := make(Set, 0, len(tags))
	for _, tag := range tags {
		if v, ok := parseAfter(prefix, tag.Name); ok {
			all = append(all, Release{v, tag.Commit, tag.Date})
		}
	}
	slices.SortFunc(all, func(a, b Release) int {
		return cmp.Or(Compare(b.Version, a.Version), strings.Compare(b.Tag, a.Tag))
	})
	byLine := map[Line]Set{}
	for _, r := range all {
		byLine[r.Line()] = append(byLine[r.Line()], r)
	}
	releases := all.Where(func(r Release) bool { return !byLine[r.Line()].IsAlias(r) })
	return slices.CompactFunc(releases, func(a, b Release) bool { return Compare(a.Version, b.Version) == 0 })
}

// IsAlias is true of an X.Y that floats: X.Y.0 exists too, or it is on the commit of a patch release of its line.
func (s Set) IsAlias(r Release) bool {
	if r.Numbers() != 2 || r.stage != final || r.build != "" {
		return false
	}
	return slices.ContainsFunc(s, func(other Release) bool {
		if other.Line() != r.Line() || other.Numbers() == 2 || other.IsPrerelease() {
			return false
		}
		return !other.IsPatch() || (r.Commit != "" && r.Commit == other.Commit)
	})
}

// Where keeps the releases that pass the test.
func (s Set) Where(keep func(Release) bool) Set {
	return slices.DeleteFunc(slices.Clone(s), func(r Release) bool { return !keep(r) })
}

// Finals leaves out pre-releases.
func (s Set) Finals() Set {
	return s.Where(func(r Release) bool { return !r.IsPrerelease() })
}

// Below keeps the releases that are lower than the version.
func (s Set) Below(v Version) Set {
	return s.Where(func(r Release) bool { return Compare(r.Version, v) < 0 })
}

// Before keeps the releases that were made before the version, the latest first. Those are the lower ones, except that
// a vendor finishes one revision before it starts the next: -rc1+acme2 comes after +acme1.
func (s Set) Before(v Version) Set {
	if v.vendor == "" {
		return s.Below(v)
	}
	revision := func(other Version) int {
		if other.vendor != v.vendor {
			return 1
		}
		return other.revision
	}
	inTurn := func(a, b Version) int {
		return cmp.Or(compareNumbers(a, b), cmp.Compare(revision(a), revision(b)), Compare(a, b))
	}
	earlier := s.Where(func(r Release) bool { return inTurn(r.Version, v) < 0 })
	slices.SortStableFunc(earlier, func(a, b Release) int { return inTurn(b.Version, a.Version) })
	return earlier
}

// Line keeps the releases of one line.
func (s Set) Line(line Line) Set {
	return s.Where(func(r Release) bool { return r.Line() == line })
}
