package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/warning"
)

// nextVersion suggests a name for work that has no tag yet. It is empty if the range does not start at a version,
// or if no free version plainly follows that.
func (b *builder) nextVersion(notes []Note) string {
	scheme, err := versions.NewScheme(b.opts.TagPrefix, b.opts.TagPattern)
	if err != nil || b.snap.To.IsTag || b.snap.To.SHA == "" || b.snap.Period != nil {
		return ""
	}
	previous, isVersion := b.previousVersion(scheme)
	if !isVersion {
		return ""
	}
	next, isVersion := scheme.Parse(b.bump(previous, notes))
	if !isVersion {
		return ""
	}
	tag := b.pastReleaseBranches(scheme, b.firstFree(scheme, next))
	if scheme.Pattern != nil && !scheme.Matches(tag) {
		return ""
	}
	return tag
}

func (b *builder) previousVersion(scheme versions.Scheme) (versions.Version, bool) {
	from := b.snap.From
	if from.SHA == "" {
		return scheme.Parse(strings.TrimSuffix(scheme.Prefix, "v") + "v0.0.0")
	}
	previous, isVersion := scheme.Parse(from.Ref)
	return previous, isVersion && (from.IsTag || previous.Numbers() > 2) // release-1.2 is a branch
}

func (b *builder) bump(previous versions.Version, notes []Note) string {
	from, to := b.snap.From, b.snap.To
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
	case b.callFor(notes, b.rules.MajorBump) && previous.Major > 0:
		return previous.NextMajor()
	case b.callFor(notes, b.rules.MajorBump), b.callFor(notes, b.rules.MinorBump):
		return previous.NextMinor()
	case from.SHA == "", previous.Numbers() == 2, b.startsAtAnotherBranchsPatch(previous):
		return previous.NextMinor()
	}
	return previous.NextPatch()
}

// startsAtAnotherBranchsPatch is true if FROM was chosen only to skip what its pull requests have shipped.
func (b *builder) startsAtAnotherBranchsPatch(previous versions.Version) bool {
	wasChosen := b.snap.HighestTag != ""
	return wasChosen && previous.IsPatch() && b.snap.Shipped != nil && len(b.snap.Shipped.PullRequests) > 0
}

// firstFree moves a suggestion past the releases that other branches have made.
func (b *builder) firstFree(scheme versions.Scheme, next versions.Version) string {
	later := versions.Scheme{Prefix: next.Prefix}.Releases(versions.Named(b.snap.LaterTags))
	ownLine := later.Line(next.Line())
	isTaken := len(ownLine) > 0 && versions.Compare(ownLine[0].Version, next) >= 0
	highest, knowsHighest := scheme.Parse(b.snap.HighestTag)
	onDefaultBranch := b.snap.To.Ref == b.snap.Repository.DefaultBranch
	_, isReleaseBranch := versions.LineOf(b.snap.To.Ref)
	switch {
	case onDefaultBranch && knowsHighest && !next.IsBeyond(highest):
		return b.lineAfter(highest)
	case !isReleaseBranch && leadsToNewLine(highest) && !next.IsBeyond(highest):
		return highest.Final()
	case !isTaken:
		return next.Tag
	case onDefaultBranch && next.IsPatch() && len(ownLine) == len(later):
		return b.lineAfter(ownLine[0].Version)
	case !onDefaultBranch && (isReleaseBranch || next.IsPatch()):
		return ownLine[0].NextPatch()
	}
	return "" // the range spans a release, so its notes do not say what comes next
}

// lineAfter is for the default branch, when the highest version's patches come from a branch of their own.
func (b *builder) lineAfter(highest versions.Version) string {
	switch {
	case leadsToNewLine(highest):
		return highest.Final()
	case highest.IsCalendar(b.snap.From.Date):
		return ""
	}
	return highest.NextMinor()
}

func leadsToNewLine(v versions.Version) bool { return v.IsPrerelease() && !v.IsPatch() }

// pastReleaseBranches moves the default branch's suggestion past the lines that have been cut from it.
// Only a line that could come next counts, since a branch may be named after another product's version.
func (b *builder) pastReleaseBranches(scheme versions.Scheme, tag string) string {
	next, isVersion := scheme.Parse(tag)
	isComponent := strings.ContainsAny(next.Prefix, "/@")
	if !isVersion || isComponent {
		return tag
	}
	var lines []versions.Line
	for _, branch := range b.snap.ReleaseBranches {
		if line, isReleaseBranch := versions.LineOf(branch); isReleaseBranch {
			lines = append(lines, line)
		}
	}
	if next.IsCalendar(b.snap.From.Date) {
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

func (b *builder) callFor(notes []Note, reasons []string) bool {
	return slices.ContainsFunc(notes, func(note Note) bool {
		has := slices.Concat(note.Kinds, b.rules.labelsOf(note))
		if note.Urgent {
			has = append(has, "urgent")
		}
		return firstAmong(reasons, has) != ""
	})
}

// releasesInRange warns that a FROM which was chosen may be too early.
func (b *builder) releasesInRange() []Warning {
	const mostNamed = 3
	tags := b.snap.ReleasesInRange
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
	start := "after " + b.snap.From.Ref
	if b.snap.From.SHA == "" {
		start = "at the first commit"
	}
	return []Warning{{
		Code:    warning.ReleaseInRange,
		Message: fmt.Sprintf("%s inside the range; it still starts %s, so notes may be repeated", seen, start),
		Fix:     fmt.Sprintf("give the start, such as --from %s, or say which tags are releases with --tag-pattern", tags[0]),
	}}
}
