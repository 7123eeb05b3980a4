// Package previous chooses the release that a range starts after. It is pure: the same tags and history give the same
// choice, whether GitHub or a graph in memory answers for the Ancestry.
//
// The method is to put the candidates in order and walk down them, measuring each against TO. A release counts if TO
// holds it, or if it was tagged beside TO's branch (nearest.go). The one that shares the most history with TO wins.
//
// The decisions, in order:
//
//  1. With a pattern, the candidates are the tags that it names, from TO's date back.
//  2. If TO has a version, by its tag or by name, the highest release below it in its own line is taken as it is.
//     A final version passes over pre-releases, and a pre-release over those of another series, such as nightlies.
//     The first of a line walks the nearest earlier line, down to its X.Y.0.
//  3. Anything else, a floating alias too, walks the final releases from the highest down, to the first that it holds.
//     A release branch leaves out later lines.
//  4. With SkipShipped, work that will start a line moves on to the last patch release of the line that was chosen.
//
// inside.go is the safety net: it finds the releases that the choice has left inside the range.
package previous

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// A Query asks for the release before To.
type Query struct {
	To            snapshot.End
	DefaultBranch string
	// Version is To's, if To is not its tag.
	Version string
	// Scheme's prefix gives way to one that To or Version has.
	Scheme      versions.Scheme
	SkipShipped bool
}

// A Choice is where the range starts.
type Choice struct {
	// Release is zero if the range starts at the first commit.
	versions.Release
	// Explanation is a sentence for people.
	Explanation string
	// Highest is the highest version's tag, with the pre-releases that To holds. It is set only if To has no version.
	Highest string
}

// Choose needs all of the repository's tags, or some for which IsSettledBy is true.
func (q Query) Choose(ctx context.Context, tags []versions.Tag, ancestry Ancestry) (Choice, error) {
	s := q.newSearch(tags)
	s.ancestry = ancestry
	var choice Choice
	var start *candidate
	var err error
	switch {
	case s.Scheme.Pattern != nil:
		start, err = s.byPattern(ctx)
	case s.hasVersion:
		start, err = s.byVersion(ctx)
	default:
		start, err = s.byHistory(ctx)
		if err == nil {
			choice.Highest, err = s.highest(ctx)
		}
	}
	if err != nil {
		return Choice{}, err
	}
	if start == nil {
		choice.Explanation = fmt.Sprintf("starting at the first commit: %s comes before %s", s.nothing(), q.To.Ref)
		return choice, nil
	}
	if q.SkipShipped && s.startsALineAfter(start.Line()) {
		start = cmp.Or(s.lastPatchAfter(start.Release), start)
	}
	choice.Release = start.Release
	choice.Explanation = fmt.Sprintf("starting after %s: %s", start.Tag, start.reason)
	return choice, nil
}

// NearLines are the lines whose tags usually settle the choice: To's and the one before. It is empty if none do.
func (q Query) NearLines() []versions.Line {
	target, hasVersion := q.target()
	switch {
	case !hasVersion || q.Scheme.Pattern != nil:
		return nil
	case target.Minor == 0:
		return []versions.Line{target.Line()}
	}
	return []versions.Line{target.Line(), {Major: target.Major, Minor: target.Minor - 1}}
}

// IsSettledBy takes tags that include all those of NearLines, and is true if no other tag can change the choice.
func (q Query) IsSettledBy(tags []versions.Tag) bool {
	s := q.newSearch(tags)
	if !s.hasVersion {
		return false
	}
	lower := s.lowerReleases()
	return len(lower) > 0 && slices.Contains(q.NearLines(), lower[0].Line())
}

func (q Query) target() (versions.Version, bool) {
	if v, ok := q.Scheme.Parse(q.To.Ref); ok && q.To.IsTag {
		return v, true
	}
	return q.Scheme.Parse(q.Version)
}

// A search is a query whose scheme has its prefix, with the releases to choose from.
type search struct {
	Query
	ancestry   Ancestry
	releases   versions.Set
	version    versions.Version
	hasVersion bool
}

func (q Query) newSearch(tags []versions.Tag) *search {
	s := &search{Query: q}
	s.version, s.hasVersion = q.target()
	if q.Scheme.Pattern == nil {
		s.Scheme.Prefix = s.ownPrefix(tags)
	}
	// A tag can also name a tree or a file.
	s.releases = s.Scheme.Releases(tags).Where(func(r versions.Release) bool { return r.Commit != "" })
	if q.To.IsTag && s.version.Tag == q.To.Ref && s.releases.IsAlias(versions.Release{Version: s.version, Commit: q.To.SHA}) {
		s.hasVersion = false
	}
	return s
}

// ownPrefix is the one that To's releases have, so that versions of different packages are never compared.
// To's tag outranks the configured prefix. A tag such as api/v2 is no version, but implies api/ if versions have that.
// A name for untagged work may leave the prefix out.
func (s *search) ownPrefix(tags []versions.Tag) string {
	isTagged := s.To.IsTag && s.version.Tag == s.To.Ref
	if isTagged || s.version.Prefix != "" {
		return s.version.Prefix
	}
	stem, _ := versions.Stem(s.To.Ref)
	if !s.hasVersion && s.To.IsTag && stem != "" && len(versions.Scheme{Prefix: stem}.Releases(tags)) > 0 {
		return stem
	}
	return s.Scheme.Prefix
}

func (s *search) nothing() string {
	if s.Scheme.Pattern != nil {
		return "no tag that matches " + s.Scheme.Pattern.String()
	}
	return "no release tag such as " + cmp.Or(s.Scheme.Prefix, "v") + "1.0.0"
}

// isOwnTag is true of a tag To and of its other names, which are on its commit. Two releases of a pattern
// may share a commit too, and the lower then comes first.
func (s *search) isOwnTag(r versions.Release) bool {
	comesFirst := s.Scheme.Matches(s.To.Ref) && versions.CompareNames(r.Tag, s.To.Ref) < 0
	return s.To.IsTag && r.Commit == s.To.SHA && !comesFirst
}

func (s *search) byPattern(ctx context.Context) (*candidate, error) {
	// Dates only say roughly where to look, so the walk reaches this many releases further at both ends.
	const margin = 10
	releases := s.releases.Where(func(r versions.Release) bool { return !s.isOwnTag(r) && r.Tag != s.Version })
	if own := cmp.Or(s.Version, s.To.Ref); s.Scheme.Matches(own) && s.Scheme.Series(own) == "" {
		releases = releases.Where(func(r versions.Release) bool { return s.Scheme.Series(r.Tag) == "" })
	}
	newer := releases.Where(func(r versions.Release) bool { return r.Date.After(s.To.Date) })
	releases = releases[max(0, len(newer)-margin):]
	start, err := s.nearest(ctx, releases, func(best, last *candidate) bool { return last.index >= best.index+margin })
	return start.because("it is the nearest release to %s that matches the pattern", s.To.Ref), err
}

func (s *search) lowerReleases() versions.Set {
	lower := s.releases.Before(s.version).Where(func(r versions.Release) bool { return !s.To.IsTag || r.Tag != s.To.Ref })
	if !s.version.IsPrerelease() {
		return lower.Finals()
	}
	series := s.Scheme.Series(s.version.Tag)
	return lower.Where(func(r versions.Release) bool { return !r.IsPrerelease() || s.Scheme.Series(r.Tag) == series })
}

// highest finds the tag that the next version must pass: the highest final release, or a pre-release above it that
// To holds. Those of other branches say nothing about To.
func (s *search) highest(ctx context.Context) (string, error) {
	w := walk{search: s, releases: s.releases, distances: map[measurement]*Distance{}}
	for index, release := range s.releases {
		if s.isStray(release) {
			continue
		}
		if !release.IsPrerelease() || release.Commit == s.To.SHA {
			return release.Tag, nil
		}
		distance, err := w.distanceAt(ctx, s.To.SHA, index)
		if err != nil {
			return "", err
		}
		if distance != nil && distance.Behind == 0 {
			return release.Tag, nil
		}
	}
	return "", nil
}

// isStray is true of a pre-release that skips versions, unless it is an alpha, beta or candidate made since the highest release.
func (s *search) isStray(release versions.Release) bool {
	final := slices.IndexFunc(s.releases, func(r versions.Release) bool { return !r.IsPrerelease() })
	if final < 0 || !release.IsPrerelease() {
		return false
	}
	reached := s.releases[final].Line()
	for _, between := range slices.Backward(s.releases[:final]) {
		if between.Line().Follows(reached) {
			reached = between.Line()
		}
	}
	skips := release.Line().Compare(reached) > 0
	return skips && (s.Scheme.Series(release.Tag) != "" || release.Date.Before(s.releases[final].Date))
}

func (s *search) byVersion(ctx context.Context) (*candidate, error) {
	const highestBelow = "it is the highest release below %s"
	lower := s.lowerReleases()
	if len(lower) == 0 {
		return nil, nil
	}
	line := lower.Line(lower[0].Line())
	if first := slices.IndexFunc(line, func(r versions.Release) bool { return !r.IsPatch() }); first >= 0 {
		line = line[:first+1]
	}
	if len(line) == 1 || line[0].Line() == s.version.Line() {
		return (&candidate{Release: line[0]}).because(highestBelow, s.version.Tag), nil
	}
	start, err := s.nearest(ctx, line, func(_, last *candidate) bool { return last.isHeld() })
	start = cmp.Or(start, &candidate{Release: line[len(line)-1]})
	if start.Tag == line[0].Tag {
		return start.because(highestBelow, s.version.Tag), err
	}
	return start.because(highestBelow+", but for patch releases made on another branch", s.version.Tag), err
}

func (s *search) byHistory(ctx context.Context) (*candidate, error) {
	ownLine, isReleaseBranch := s.branchLine()
	releases := s.releases.Finals().Where(func(r versions.Release) bool {
		isLater := isReleaseBranch && r.Line().Compare(ownLine) > 0
		return !isLater && !s.isOwnTag(r)
	})
	// Where every release is tagged beside the branch, none is held, and the first earlier line to share less ends the walk.
	start, err := s.nearest(ctx, releases, func(best, last *candidate) bool {
		return last.isHeld() || (last.Line() != best.Line() && last.Ahead > best.Ahead)
	})
	if start != nil && start.isHeld() {
		return start.because("it is the latest release that %s contains", s.To.Ref), err
	}
	return start.because("it is the latest release that was cut from %s", s.To.Ref), err
}

func (s *search) branchLine() (line versions.Line, isReleaseBranch bool) {
	line, isReleaseBranch = versions.LineOf(s.To.Ref)
	return line, isReleaseBranch && !s.To.IsTag
}

// startsALineAfter is true if To is, or will be released as, the first of a later line.
func (s *search) startsALineAfter(line versions.Line) bool {
	ownLine, isReleaseBranch := s.branchLine()
	switch {
	case s.Scheme.Pattern != nil:
		return false
	case s.hasVersion:
		return s.version.Line() != line
	case isReleaseBranch:
		return ownLine != line
	}
	return s.To.Ref == s.DefaultBranch
}

// lastPatchAfter is nil if there is none. A branch is yet to be released, so every patch release is older than it.
func (s *search) lastPatchAfter(start versions.Release) *candidate {
	for _, r := range s.releases.Finals().Line(start.Line()) {
		isOlder := s.toIsBranch() || !r.Date.After(s.To.Date)
		if isOlder && versions.Compare(r.Version, start.Version) > 0 {
			patch := &candidate{Release: r}
			return patch.because("it is the last patch release before %s, so its fixes have shipped", s.To.Ref)
		}
	}
	return nil
}
