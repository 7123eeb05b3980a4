// Package refs arranges a repository's tags and branches in lines.
package refs

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// Next names the line of the default branch.
const Next = "next"

// A Release is a tag of a line.
type Release struct {
	snapshot.End
	IsPrerelease bool
}

// A Line is the releases X.Y.* and their branch. It may lack either.
type Line struct {
	Name string
	// Releases has the lowest first.
	Releases []Release
	Branch   snapshot.ReleaseBranch
}

// Tips has the branch first and then the highest release, since those usually hold the rest.
func (l Line) Tips() []snapshot.End {
	var tips []snapshot.End
	if l.Branch.SHA != "" {
		tips = append(tips, l.Branch.End)
	}
	for _, release := range slices.Backward(l.Releases) {
		tips = append(tips, release.End)
	}
	return tips
}

// Finals are its releases but for the pre-releases, the lowest first.
func (l Line) Finals() []snapshot.End {
	var finals []snapshot.End
	for _, release := range l.Releases {
		if !release.IsPrerelease {
			finals = append(finals, release.End)
		}
	}
	return finals
}

// Start is its first final release, or else its branch. Unlike a branch that is merged back, that shows where it was cut.
func (l Line) Start() snapshot.End { return append(l.Finals(), l.Branch.End)[0] }

// Tags gives the tags as versions wants them.
func Tags(all snapshot.Refs) []versions.Tag {
	var tags []versions.Tag
	for _, tag := range all.Tags {
		tags = append(tags, versions.Tag{Name: tag.Ref, Commit: tag.SHA, Date: tag.Date})
	}
	return tags
}

// NextLine is the default branch.
func NextLine(all snapshot.Refs) Line {
	return Line{Name: Next, Branch: snapshot.ReleaseBranch{End: all.Default}}
}

// Lines has the oldest first. Releases that are not versions share one.
func Lines(all snapshot.Refs, scheme versions.Scheme) []Line {
	byNumber := map[versions.Line]Line{}
	releases := scheme.Releases(Tags(all))
	// A pattern orders its releases by date, which is all that those with no version have.
	slices.SortStableFunc(releases, func(a, b versions.Release) int { return versions.Compare(b.Version, a.Version) })
	for _, release := range slices.Backward(releases) {
		line := byNumber[release.Line()]
		line.Name = "releases"
		if release.Numbers() > 0 {
			line.Name = strings.TrimLeft(strings.TrimPrefix(release.UpToMinor(), release.Prefix), "vV")
		}
		end := snapshot.End{Ref: release.Tag, SHA: release.Commit, IsTag: true, Date: release.Date.UTC()}
		line.Releases = append(line.Releases, Release{end, scheme.IsPrerelease(release.Tag)})
		byNumber[release.Line()] = line
	}
	for _, branch := range all.Branches {
		number, isReleaseBranch := versions.LineOf(branch.Ref)
		line, hasReleases := byNumber[number]
		mayBeOtherComponent := !hasReleases && scheme.Prefix != "" && scheme.Prefix != "v"
		if !isReleaseBranch || mayBeOtherComponent || branch.Date.Before(line.Branch.Date) {
			continue
		}
		if !hasReleases {
			line.Name = number.Spellings()[0]
		}
		line.Branch = branch
		byNumber[number] = line
	}
	var lines []Line
	for _, number := range slices.SortedFunc(maps.Keys(byNumber), versions.Line.Compare) {
		lines = append(lines, byNumber[number])
	}
	for _, branch := range all.Branches {
		if branch.Ref != all.Default.Ref {
			giveToHighestContained(lines, branch)
		}
	}
	return lines
}

// giveToHighestContained places a branch that is named for a major version alone.
func giveToHighestContained(lines []Line, branch snapshot.ReleaseBranch) {
	isContained := func(release Release) bool { return slices.Contains(branch.Contains, release.Ref) }
	for i, line := range slices.Backward(lines) {
		if slices.ContainsFunc(line.Releases, isContained) {
			if line.Branch.Ref == "" {
				lines[i].Branch = branch
			}
			return
		}
	}
}

var majorBranch = regexp.MustCompile(`^(?:(?i:releases?|stable|maint|maintenance|support)[-/_])?(?:v?(\d{1,9})\.x|v(\d{1,9}))$`)

// MajorOf reads the name of a branch such as 7.x or v7.
func MajorOf(branch string) (major int, isOfMajor bool) {
	match := majorBranch.FindStringSubmatch(branch)
	if match == nil {
		return 0, false
	}
	major, _ = strconv.Atoi(match[1] + match[2]) // they are a few digits
	return major, true
}

// IsReleaseBranch is true of such names as release-1.2, 1.x and v1.
func IsReleaseBranch(name string) bool {
	_, namesLine := versions.LineOf(name)
	return namesLine || majorBranch.MatchString(name)
}

// FirstOfLines lists, for each major version, the tag of the first final release of each of its lines.
func FirstOfLines(tags []snapshot.End) map[int][]string {
	type series struct {
		prefix string
		line   versions.Line
	}
	first := map[series]versions.Version{}
	for _, tag := range tags {
		version, isVersion := versions.Parse(tag.Ref)
		key := series{version.Prefix, version.Line()}
		if other, isKnown := first[key]; isVersion && !version.IsPrerelease() && (!isKnown || versions.Compare(version, other) < 0) {
			first[key] = version
		}
	}
	byMajor := map[int][]string{}
	for _, version := range first {
		byMajor[version.Major] = append(byMajor[version.Major], version.Tag)
	}
	return byMajor
}

// BareMajorNames are the names without a dot that the branches of some major versions may have.
func BareMajorNames(byMajor map[int][]string) []string {
	var names []string
	for _, major := range slices.Sorted(maps.Keys(byMajor)) {
		for _, prefix := range []string{"", "release-", "release/"} {
			names = append(names, fmt.Sprintf("%sv%d", prefix, major))
		}
	}
	return names
}
