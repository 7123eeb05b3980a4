// Package refs arranges a repository's tags and branches in lines.
package refs

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// Next names the line of the default branch.
const Next = "next"

// Refs are a repository's tips at one moment.
type Refs struct {
	Repository snapshot.Repository
	Default    snapshot.End
	Tags       []versions.Tag
	// Branches include all release branches.
	Branches []Branch
}

// A Branch has the subject of its latest commit.
type Branch struct {
	snapshot.End
	Subject string
}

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
	Branch   Branch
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

// Start is its first final release, or else its branch. Unlike a branch that is merged back, that shows where it was cut.
func (l Line) Start() snapshot.End {
	if at := slices.IndexFunc(l.Releases, func(r Release) bool { return !r.IsPrerelease }); at >= 0 {
		return l.Releases[at].End
	}
	return l.Branch.End
}

// Lines has the oldest first. Releases that are not versions share one.
func (r Refs) Lines(scheme versions.Scheme) []Line {
	byNumber := map[versions.Line]Line{}
	hasCommit := func(release versions.Release) bool { return release.Commit != "" }
	releases := scheme.Releases(r.Tags).Where(hasCommit)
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
	for _, branch := range r.Branches {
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
		line := byNumber[number]
		if line.Branch.Ref == "" && isLastOfMajor(number, byNumber) {
			line.Branch = r.branchOfMajor(number.Major)
		}
		lines = append(lines, line)
	}
	return lines
}

var majorBranch = regexp.MustCompile(`^(?:(?i:releases?|stable|maint|maintenance|support)[-/_])?v?(\d{1,9})\.x$`)

// IsReleaseBranch is true of such names as release-1.2 and 1.x.
func IsReleaseBranch(name string) bool {
	_, namesLine := versions.LineOf(name)
	return namesLine || majorBranch.MatchString(name)
}

// branchOfMajor finds one such as 1.x. It may be zero.
func (r Refs) branchOfMajor(major int) Branch {
	for _, branch := range r.Branches {
		if m := majorBranch.FindStringSubmatch(branch.Ref); m != nil && m[1] == strconv.Itoa(major) && branch.Ref != r.Default.Ref {
			return branch
		}
	}
	return Branch{}
}

func isLastOfMajor(line versions.Line, all map[versions.Line]Line) bool {
	for other := range all {
		if other.Major == line.Major && other.Minor > line.Minor {
			return false
		}
	}
	return true
}

// NextLine is the default branch.
func (r Refs) NextLine() Line { return Line{Name: Next, Branch: Branch{End: r.Default}} }

// Tag is zero if there is none of that name.
func (r Refs) Tag(name string) snapshot.End {
	for _, tag := range r.Tags {
		if tag.Name == name && tag.Commit != "" {
			return snapshot.End{Ref: name, SHA: tag.Commit, IsTag: true, Date: tag.Date.UTC()}
		}
	}
	return snapshot.End{}
}

// A Cut is a range to make a snapshot of.
type Cut struct {
	From, To snapshot.End
	// Commits replace those of the range, unless they are nil.
	Commits *history.Graph
}

// A Past is the commits that a question needs.
type Past struct {
	*history.Pool
	// Parts hold each commit of the pool once.
	Parts []Cut
	// base is the last tip that brought commits and descends from the floor. The next is listed from it.
	base, floor snapshot.End
}

// NewPast takes an empty floor for a whole history.
func NewPast(floor string) *Past {
	end := snapshot.End{Ref: history.Short(floor), SHA: floor}
	return &Past{Pool: history.NewPool(floor), base: end, floor: end}
}

// Extend adds the tips, which should come line by line so that little is listed twice.
func (p *Past) Extend(tips []snapshot.End, list func(base, tip snapshot.End) (*history.Graph, error)) error {
	for _, tip := range tips {
		if p.Has(tip.SHA) || tip.SHA == p.floor.SHA {
			continue
		}
		listed, err := list(p.base, tip)
		if err != nil {
			return err
		}
		if added := p.Add(listed); len(added.Commits) > 0 {
			p.Parts = append(p.Parts, Cut{From: p.base, To: tip, Commits: added})
		}
		if p.Covers(tip.SHA) {
			p.base = tip
		}
	}
	return nil
}
