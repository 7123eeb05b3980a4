package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/warning"
)

// versioning names the work between a snapshot's two ends.
type versioning struct {
	snap *snapshot.Snapshot
	opts Options
}

// nextVersion suggests a name for work that has no tag yet. It is empty if the range does not start at a version,
// or if no free version plainly follows that.
func (v versioning) nextVersion(notes []Note) string {
	scheme, err := versions.NewScheme(v.opts.TagPrefix, v.opts.TagPattern)
	if err != nil || v.snap.To.IsTag || v.snap.To.SHA == "" || v.snap.Period != nil {
		return ""
	}
	previous, isVersion := v.previousVersion(scheme)
	if !isVersion {
		return ""
	}
	next, isVersion := scheme.Parse(v.bump(previous, notes))
	if !isVersion {
		return ""
	}
	tag := v.pastReleaseBranches(scheme, v.firstFree(scheme, next))
	if scheme.Pattern != nil && !scheme.Matches(tag) {
		return ""
	}
	return tag
}

func (v versioning) previousVersion(scheme versions.Scheme) (versions.Version, bool) {
	from := v.snap.From
	if from.SHA == "" {
		return scheme.Parse(strings.TrimSuffix(scheme.Prefix, "v") + "v0.0.0")
	}
	previous, isVersion := scheme.Parse(from.Ref)
	return previous, isVersion && (from.IsTag || previous.Numbers() > 2) // release-1.2 is a branch
}

func (v versioning) bump(previous versions.Version, notes []Note) string {
	from, to := v.snap.From, v.snap.To
	line, isReleaseBranch := versions.LineOf(to.Ref)
	switch {
	case isReleaseBranch && line.Compare(previous.Line()) > 0:
		return previous.Start(line)
	case previous.IsPrerelease():
		return previous.Final()
	case isReleaseBranch: // it makes only patch releases, whatever its notes say
		return previous.NextPatch()
	case previous.IsCalendar(from.Date):
		return previous.NextByDate(from.Date, to.Date)
	case v.callFor(notes, v.opts.Rules.MajorBump) && previous.Major > 0:
		return previous.NextMajor()
	case v.callFor(notes, v.opts.Rules.MajorBump), v.callFor(notes, v.opts.Rules.MinorBump):
		return previous.NextMinor()
	case from.SHA == "", previous.Numbers() == 2, v.startsAtAnotherBranchsPatch(previous):
		return previous.NextMinor()
	}
	return previous.NextPatch()
}

// startsAtAnotherBranchsPatch is true if FROM was chosen only to skip what its pull requests have shipped.
func (v versioning) startsAtAnotherBranchsPatch(previous versions.Version) bool {
	wasChosen := v.snap.HighestTag != ""
	followsFrom := func(commit snapshot.Commit) bool { return slices.Contains(commit.Parents, v.snap.From.SHA) }
	isBeside := v.snap.Shipped != nil && len(v.snap.Shipped.PullRequests) > 0 && !slices.ContainsFunc(v.snap.Range.Commits, followsFrom)
	return wasChosen && previous.IsPatch() && isBeside
}

// firstFree moves a suggestion past the releases that other branches have made.
func (v versioning) firstFree(scheme versions.Scheme, next versions.Version) string {
	later := versions.Scheme{Prefix: next.Prefix}.Releases(versions.Named(v.snap.LaterTags))
	ownLine := later.Line(next.Line())
	isTaken := len(ownLine) > 0 && versions.Compare(ownLine[0].Version, next) >= 0
	highest, knowsHighest := scheme.Parse(v.snap.HighestTag)
	onDefaultBranch := v.snap.To.Ref == v.snap.Repository.DefaultBranch
	_, isReleaseBranch := versions.LineOf(v.snap.To.Ref)
	switch {
	case onDefaultBranch && knowsHighest && !next.IsBeyond(highest):
		return v.lineAfter(highest)
	case !isReleaseBranch && leadsToNewLine(highest) && !next.IsBeyond(highest):
		return highest.Final()
	case !isTaken:
		return next.Tag
	case onDefaultBranch && next.IsPatch() && len(ownLine) == len(later):
		return v.lineAfter(ownLine[0].Version)
	case !onDefaultBranch && (isReleaseBranch || next.IsPatch()):
		return ownLine[0].NextPatch()
	}
	return "" // the range spans a release, so its notes do not say what comes next
}

// lineAfter is for the default branch, when the highest version's patches come from a branch of their own.
func (v versioning) lineAfter(highest versions.Version) string {
	switch {
	case leadsToNewLine(highest):
		return highest.Final()
	case highest.IsCalendar(v.snap.From.Date):
		return ""
	}
	return highest.NextMinor()
}

func leadsToNewLine(version versions.Version) bool {
	return version.IsPrerelease() && !version.IsPatch()
}

// pastReleaseBranches moves the default branch's suggestion past the lines that have been cut from it.
// Only a line that could come next counts, since a branch may be named after another product's version.
func (v versioning) pastReleaseBranches(scheme versions.Scheme, tag string) string {
	next, isVersion := scheme.Parse(tag)
	isComponent := strings.ContainsAny(next.Prefix, "/@")
	if !isVersion || isComponent {
		return tag
	}
	lines := versions.LinesOf(v.snap.ReleaseBranches)
	if next.IsCalendar(v.snap.From.Date) {
		if slices.Contains(lines, next.Line()) {
			return "" // the date names the next line, and it has not come yet
		}
		return tag
	}
	slices.SortFunc(lines, versions.Line.Compare)
	reached := next.Line()
	for _, line := range lines {
		if line == reached || line.Follows(reached) {
			reached = line
			tag = next.Start(versions.Line{Major: line.Major, Minor: line.Minor + 1})
		}
	}
	return tag
}

func (v versioning) callFor(notes []Note, reasons []string) bool {
	return slices.ContainsFunc(notes, func(note Note) bool {
		has := slices.Concat(note.Kinds, v.opts.Rules.labelsOf(note))
		if note.Urgent {
			has = append(has, "urgent")
		}
		return firstAmong(reasons, has) != ""
	})
}

// releasesInRange warns that a FROM which was chosen may be too early.
func (v versioning) releasesInRange() []Warning {
	const mostNamed = 3
	tags := v.snap.ReleasesInRange
	if len(tags) == 0 {
		return nil
	}
	seen := "the tag " + tags[0] + " looks like a release and lies"
	if len(tags) > 1 {
		named := strings.Join(tags[:min(len(tags), mostNamed)], ", ")
		if len(tags) > mostNamed {
			named += fmt.Sprintf(" and %d more", len(tags)-mostNamed)
		}
		seen = "the tags " + named + " look like releases and lie"
	}
	start := "after " + v.snap.From.Ref
	if v.snap.From.SHA == "" {
		start = "at the first commit"
	}
	return []Warning{{
		Code:    warning.ReleaseInRange,
		Message: fmt.Sprintf("%s inside the range; it still starts %s, so notes may be repeated", seen, start),
		Fix:     fmt.Sprintf("give the start, such as --from %s, or say which tags are releases with --tag-pattern", tags[0]),
	}}
}
