package fetch

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// PreviousRelease returns the tag that Range would start after if opts had no From. It is empty for a first release.
func (s *Session) PreviousRelease(ctx context.Context, opts Options) (string, error) {
	to := &endQuery{ref: cmp.Or(opts.To, "HEAD")}
	if err := s.resolve(ctx, []*endQuery{to}, false); err != nil {
		return "", err
	}
	previous, err := s.previousRelease(ctx, to.end, opts)
	return previous.tag, err
}

type choice struct{ tag, explanation, highestTag string }

func (s *Session) previousRelease(ctx context.Context, to snapshot.End, opts Options) (choice, error) {
	target, isVersion := versions.Parse(to.Ref)
	if !to.IsTag || !isVersion {
		target, isVersion = versions.Parse(opts.Version)
	}
	finder := &releaseFinder{Session: s, to: to, prefix: cmp.Or(opts.TagPrefix, target.Prefix)}
	var tag, reason string
	var err error
	if isVersion {
		tag, reason, err = finder.below(ctx, target)
	} else {
		tag, reason, err = finder.grownFrom(ctx)
	}
	if err != nil {
		return choice{}, fmt.Errorf("finding the previous release: %w", err)
	}
	explanation := fmt.Sprintf("starting after %s: %s", tag, reason)
	if tag == "" {
		explanation = fmt.Sprintf("starting at the first commit: no release tag such as %s1.0.0 comes before %s", cmp.Or(finder.prefix, "v"), to.Ref)
	}
	return choice{tag, explanation, finder.highestTag}, nil
}

type releaseFinder struct {
	*Session
	to                 snapshot.End
	prefix, highestTag string
}

// releases picks out the versions with the prefix, the highest first.
func (f *releaseFinder) releases(tags []string) []versions.Version {
	var found []versions.Version
	for _, tag := range tags {
		rest, hasPrefix := strings.CutPrefix(tag, f.prefix)
		if bare, ok := versions.Parse(rest); ok && hasPrefix && bare.Prefix == "" {
			bare.Tag = tag
			found = append(found, bare)
		}
	}
	slices.SortFunc(found, func(a, b versions.Version) int { return cmp.Or(versions.Compare(b, a), strings.Compare(b.Tag, a.Tag)) })
	return found
}

// below finds the release before a version. Among many tags, it first asks for just the nearest lines.
func (f *releaseFinder) below(ctx context.Context, target versions.Version) (tag, reason string, err error) {
	if f.tags != nil {
		return f.highestBelow(ctx, target, f.releases(f.tags))
	}
	all := f.refPages("tags", "")
	first, err := all.Next(ctx)
	if err != nil {
		return "", "", err
	}
	for minor := target.Minor; !all.Done && minor >= max(0, target.Minor-1); minor-- {
		near, err := f.refPages("tags", fmt.Sprintf("%d.%d.", target.Major, minor)).Rest(ctx)
		if err != nil {
			return "", "", err
		}
		line := slices.DeleteFunc(f.releases(names(near)), func(v versions.Version) bool { return v.Major != target.Major || v.Minor != minor })
		if tag, reason, err = f.highestBelow(ctx, target, line); tag != "" || err != nil {
			return tag, reason, err
		}
	}
	rest, err := all.Rest(ctx)
	if err != nil {
		return "", "", err
	}
	f.tags = names(append(first, rest...))
	return f.highestBelow(ctx, target, f.releases(f.tags))
}

func (f *releaseFinder) highestBelow(ctx context.Context, target versions.Version, releases []versions.Version) (tag, reason string, err error) {
	releases = slices.DeleteFunc(releases, func(v versions.Version) bool {
		return versions.Compare(v, target) >= 0 || (v.IsPrerelease() && !target.IsPrerelease())
	})
	reason = "it is the highest release below " + target.Tag
	// Before X.Y.0, a patch release counts only if it is an ancestor.
	certain := slices.IndexFunc(releases, func(v versions.Version) bool { return target.Patch > 0 || v.Patch == 0 })
	patches := releases
	if certain >= 0 {
		tag, patches = releases[certain].Tag, releases[:certain]
	}
	for v, err := range f.compared(ctx, patches) {
		if err != nil || v.isAncestor() {
			return v.Tag, reason, err
		}
		reason = "it is the highest release below " + target.Tag + ", but for patch releases made on another branch"
	}
	return tag, reason, nil
}

// grownFrom finds the latest final release that a branch or commit grew from.
// An X.Y.0 tagged on a branch of its own counts for the line that it was cut from.
func (f *releaseFinder) grownFrom(ctx context.Context) (tag, reason string, err error) {
	tags, err := f.Tags(ctx)
	if err != nil {
		return "", "", err
	}
	to, defaultBranch := f.to, f.repository.DefaultBranch
	line, isReleaseBranch := versions.LineOf(to.Ref)
	releases := f.releases(tags)
	if len(releases) > 0 {
		f.highestTag = releases[0].Tag
	} else if len(tags) > 0 {
		f.log("no tag is a version, and the last is %q; --tag-prefix or --from can say where to start", tags[len(tags)-1])
	}
	releases = slices.DeleteFunc(releases, func(v versions.Version) bool {
		return v.IsPrerelease() || (isReleaseBranch && versions.CompareLines(v, line) > 0)
	})
	onTrunk := isReleaseBranch || to.Ref == defaultBranch
	if !onTrunk && len(releases) > 0 {
		trunk, err := f.compareRef(ctx, to.SHA, "refs/heads/"+defaultBranch)
		if err != nil {
			return "", "", err
		}
		onTrunk = trunk != nil && trunk.AheadBy == 0
	}
	nearest, nearestReason := comparedRelease{}, "it is the release that "+to.Ref+" is nearest to"
	for v, err := range f.compared(ctx, releases) {
		cutFromHere := v.comparison != nil && v.Patch == 0 && (v.AheadBy > 0 || to.Ref == defaultBranch)
		switch {
		case err != nil:
			return "", "", err
		case v.isAncestor():
			if cut, err := f.wasCutBefore(ctx, nearest, v); cut || err != nil {
				return nearest.Tag, nearestReason, err
			}
			return v.Tag, "it is the latest release that " + to.Ref + " holds", nil
		case cutFromHere && onTrunk:
			return v.Tag, "it is the latest release that was cut from " + to.Ref, nil
		case cutFromHere && (nearest.comparison == nil || v.AheadBy < nearest.AheadBy):
			nearest = v
		}
	}
	return nearest.Tag, nearestReason, nil
}

// wasCutBefore tells a release on a branch of its own, which a topic branch can have grown from, from one
// that the default branch has made since the topic left it.
func (f *releaseFinder) wasCutBefore(ctx context.Context, release, ancestor comparedRelease) (bool, error) {
	if release.comparison == nil || release.AheadBy >= ancestor.AheadBy {
		return false, nil
	}
	trunk, err := f.compareRef(ctx, f.repository.DefaultBranch, "refs/tags/"+release.Tag)
	return trunk != nil && trunk.BehindBy > 0 && trunk.AheadBy > 0, err
}

func (f *releaseFinder) compareRef(ctx context.Context, head, ref string) (*comparison, error) {
	comparisons, err := f.compareRefs(ctx, head, ref)
	return comparisons[ref], err
}

// A comparedRelease has no comparison if it shares no history with TO.
type comparedRelease struct {
	versions.Version
	*comparison
}

func (r comparedRelease) isAncestor() bool { return r.comparison != nil && r.BehindBy == 0 }

// compared yields the releases in order. It compares a few at a time, since the first usually decides.
func (f *releaseFinder) compared(ctx context.Context, releases []versions.Version) iter.Seq2[comparedRelease, error] {
	return func(yield func(comparedRelease, error) bool) {
		for batch := range slices.Chunk(releases, comparisonsPerQuery) {
			refs := make([]string, len(batch))
			for i, v := range batch {
				refs[i] = "refs/tags/" + v.Tag
			}
			comparisons, err := f.compareRefs(ctx, f.to.SHA, refs...)
			for i, v := range batch {
				if !yield(comparedRelease{v, comparisons[refs[i]]}, err) {
					return
				}
			}
		}
	}
}
