package versions

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
)

// A Scheme says which tags are releases. In the zero value, they are the versions with no prefix.
type Scheme struct {
	Prefix string
	// Pattern, unless it is nil, names the releases among the tags with the prefix, be they versions or not.
	Pattern *regexp.Regexp
}

// NewScheme takes an empty pattern for none.
func NewScheme(prefix, pattern string) (Scheme, error) {
	if pattern == "" {
		return Scheme{Prefix: prefix}, nil
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return Scheme{}, failure.WithHint(failure.Input("the tag pattern is not a regular expression: %w", err),
			`write one such as '^build-\d+$'`)
	}
	return Scheme{prefix, compiled}, nil
}

// Parse is the package's Parse, but where the tag has the scheme's prefix, the version starts after it.
func (s Scheme) Parse(tag string) (Version, bool) {
	if v, ok := parseAfter(s.Prefix, tag); ok {
		return v, true
	}
	return Parse(tag)
}

// Matches is true if there is a pattern, and it names the tag.
func (s Scheme) Matches(tag string) bool {
	return s.Pattern != nil && strings.HasPrefix(tag, s.Prefix) && s.Pattern.MatchString(tag)
}

// Releases picks the releases out of a repository's tags. Those of a pattern are ordered by date, then by name.
func (s Scheme) Releases(tags []Tag) Set {
	if s.Pattern == nil {
		return newSet(tags, s.Prefix)
	}
	var releases Set
	for _, tag := range tags {
		if s.Matches(tag.Name) {
			v, _ := s.Parse(tag.Name)
			v.Tag = tag.Name
			releases = append(releases, Release{v, tag.Commit, tag.Date})
		}
	}
	slices.SortFunc(releases, func(a, b Release) int {
		return cmp.Or(b.Date.Compare(a.Date), CompareNames(b.Tag, a.Tag), strings.Compare(b.Tag, a.Tag))
	})
	return releases
}

// IsPrerelease takes a pattern's word for it that 7.1.1-15 or v1.2.3-ee is a release, but not that 1.2.0-rc1 is.
// A nightly, canary, snapshot or dev tag is a pre-release in every scheme, with or without a version.
func (s Scheme) IsPrerelease(tag string) bool {
	if s.Series(tag) != "" {
		return true
	}
	v, _ := s.Parse(tag)
	if s.Matches(tag) {
		return saysPrerelease(tag) || prereleaseWord.MatchString(strings.Join(v.words, "."))
	}
	return v.IsPrerelease()
}

// IsHighest is true of a final release that no final release of its component is above. It need not be among the tags.
func (s Scheme) IsHighest(tag string, tags []string) bool {
	if s.IsPrerelease(tag) {
		return false
	}
	if s.Matches(tag) {
		return !slices.ContainsFunc(tags, func(other string) bool {
			return s.Matches(other) && !s.IsPrerelease(other) && CompareNames(other, tag) > 0
		})
	}
	v, isVersion := s.Parse(tag)
	finals := newSet(Named(tags), v.Prefix).Finals()
	if !isVersion || finals.IsAlias(Release{Version: v}) {
		return false
	}
	return len(finals) == 0 || Compare(finals[0].Version, v) <= 0
}

var (
	numberedTag = regexp.MustCompile(`^((?:.*[/@])?[^\d/@]*)(\d[^/@]*)$`)
	// notARelease matches what follows the prefix in a floating tag such as 1.2.x, and a commit's SHA.
	notARelease = regexp.MustCompile(`(?i)[._-](?:x|latest)$|^\d+[a-f][\da-f]{5,}$|^[\da-f]{5,}[a-f]\d*$`)
)

// Stem is the prefix of a tag in any scheme: "build-" for build-42. It is not ok for a tag that does not look like
// a release: one with no number, a pre-release, or one such as 1.2.x.
func Stem(tag string) (stem string, ok bool) {
	if v, isVersion := Parse(tag); isVersion {
		return v.Prefix, !v.IsPrerelease()
	}
	m := numberedTag.FindStringSubmatch(tag)
	if m == nil {
		return "", false
	}
	return withoutV(m[1]), !saysPrerelease(m[2]) && !notARelease.MatchString(m[2])
}
