package previous

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// Inside names the tags that look like releases of To's component and lie in the range that starts after from,
// the nearest to To first. Each is a sign that the range starts too early.
func (q Query) Inside(from snapshot.End, tags []versions.Tag, commits *history.Graph) []string {
	s := q.newSearch(tags)
	var inside []versions.Tag
	for _, tag := range tags {
		isOwn := tag.Name == q.Version || (q.To.IsTag && tag.Commit == q.To.SHA)
		if commits.Has(tag.Commit) && !isOwn && s.looksLikeRelease(tag.Name, from) {
			inside = append(inside, tag)
		}
	}
	slices.SortFunc(inside, func(a, b versions.Tag) int {
		positionA, _ := commits.Position(a.Commit)
		positionB, _ := commits.Position(b.Commit)
		return cmp.Or(cmp.Compare(positionB, positionA), strings.Compare(a.Name, b.Name))
	})
	var names []string
	for _, tag := range inside {
		names = append(names, tag.Name)
	}
	return names
}

// looksLikeRelease is wider than the scheme, so that a release in a form that is not understood is still noticed.
func (s *search) looksLikeRelease(tag string, from snapshot.End) bool {
	if s.Scheme.Pattern != nil {
		return s.Scheme.Matches(tag) && !s.Scheme.IsPrerelease(tag)
	}
	if v, isVersion := s.Scheme.Parse(tag); isVersion && v.Prefix == s.Scheme.Prefix {
		isListed := slices.ContainsFunc(s.releases, func(r versions.Release) bool { return r.Tag == tag })
		isOwn := s.hasVersion && versions.Compare(v, s.version) == 0
		return isListed && !isOwn && !v.IsPrerelease()
	}
	stem, ok := versions.Stem(tag)
	if !ok || s.isMajorAlias(tag) {
		return false
	}
	ownStem, hasOwnStem := versions.Stem(s.To.Ref)
	switch {
	case stem == strings.TrimSuffix(s.Scheme.Prefix, "v"):
		return true
	case s.To.IsTag && hasOwnStem:
		return stem == ownStem
	}
	// With nothing to show the project's prefix, any will do but a component's.
	knowsPrefix := s.hasVersion || s.Scheme.Prefix != "" || from.SHA != ""
	return !knowsPrefix && !strings.ContainsAny(stem, "/@")
}

// isMajorAlias is true of v2 where there is a version 2.x.
func (s *search) isMajorAlias(tag string) bool {
	major, err := strconv.Atoi(strings.TrimLeft(strings.TrimPrefix(tag, s.Scheme.Prefix), "vV"))
	if err != nil {
		return false
	}
	isOwnMajor := s.hasVersion && s.version.Major == major
	return isOwnMajor || slices.ContainsFunc(s.releases, func(r versions.Release) bool { return r.Major == major })
}
