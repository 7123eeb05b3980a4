package notes

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
)

// nextVersion suggests a name for work that has no tag yet. It is empty if the range does not start at a version.
func (b *builder) nextVersion(notes []Note) string {
	next, suggested := versions.Parse(b.bump(notes))
	highest, known := versions.Parse(b.snap.HighestTag)
	final, _ := versions.Parse(highest.With(highest.Major, highest.Minor, highest.Patch))
	switch {
	case !suggested || !known || b.snap.To.Ref != b.snap.Repository.DefaultBranch || versions.Compare(next, final) > 0:
		return next.Tag
	case highest.IsPrerelease() && highest.Patch == 0:
		return final.Tag
	}
	return highest.With(highest.Major, highest.Minor+1, 0) // that line's patches come from a branch of their own
}

func (b *builder) bump(notes []Note) string {
	from, to := b.snap.From, b.snap.To
	if to.IsTag || to.SHA == "" {
		return ""
	}
	previous, isVersion := versions.Parse(from.Ref)
	if from.SHA == "" {
		previous, isVersion = versions.Parse(strings.TrimSuffix(b.opts.TagPrefix, "v") + "v0.0.0")
	}
	line, isReleaseBranch := versions.LineOf(to.Ref)
	major, minor, patch := previous.Major, previous.Minor, previous.Patch
	switch {
	case !isVersion:
		return ""
	case isReleaseBranch && versions.CompareLines(line, previous) > 0:
		return previous.With(line.Major, line.Minor, 0)
	case previous.IsPrerelease():
		return previous.With(major, minor, patch)
	case isReleaseBranch: // it makes only patch releases, whatever its notes say
	case callFor(notes, b.rules.MajorBump) && major > 0:
		return previous.With(major+1, 0, 0)
	case callFor(notes, b.rules.MajorBump), callFor(notes, b.rules.MinorBump), from.SHA == "":
		return previous.With(major, minor+1, 0)
	}
	return previous.With(major, minor, patch+1)
}

func callFor(notes []Note, reasons []string) bool {
	return slices.ContainsFunc(notes, func(note Note) bool {
		has := slices.Concat(note.Kinds, note.Labels)
		if note.Urgent {
			has = append(has, "urgent")
		}
		return firstAmong(reasons, has) != ""
	})
}
