package fetch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
)

// previousRelease chooses the tag that the range starts after, and says why. It is empty for a first release.
func (f *fetcher) previousRelease(ctx context.Context) (string, error) {
	to := f.snap.To
	target, isVersion := versions.Parse(to.Ref)
	if !to.IsTag || !isVersion {
		target, isVersion = versions.Parse(f.opts.Version)
	}
	tags := tagFinder{f: f, prefix: cmp.Or(f.opts.TagPrefix, target.Prefix)}
	var tag, reason string
	var err error
	if isVersion {
		tag, reason, err = tags.below(ctx, target)
	} else {
		tag, reason, err = tags.grownFrom(ctx)
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("finding the previous release: %w", err)
	case tag == "":
		f.log("starting at the first commit: no release tag such as %s1.0.0 comes before %s", cmp.Or(tags.prefix, "v"), to.Ref)
	default:
		f.log("starting after %s: %s", tag, reason)
	}
	return tag, nil
}

type tagFinder struct {
	f      *fetcher
	prefix string
}

type tagName struct{ Name string }

func (t tagFinder) pages(containing string) *pager[tagName] {
	return &pager[tagName]{f: t.f, what: "tags", choose: func(q *query) func() *page[tagName] {
		filter := ""
		if containing != "" {
			filter = ",query:" + q.variable(containing)
		}
		s := add[page[tagName]](q, `refs(refPrefix:"refs/tags/"%s,first:$first,after:$after)`, filter)
		return func() *page[tagName] { return s.value }
	}}
}

// releases picks out the versions with the prefix, the highest first.
func (t tagFinder) releases(tags []tagName) []versions.Version {
	var found []versions.Version
	for _, tag := range tags {
		rest, hasPrefix := strings.CutPrefix(tag.Name, t.prefix)
		if bare, ok := versions.Parse(rest); ok && hasPrefix && bare.Prefix == "" {
			bare.Tag = tag.Name
			found = append(found, bare)
		}
	}
	slices.SortFunc(found, func(a, b versions.Version) int { return cmp.Or(versions.Compare(b, a), strings.Compare(b.Tag, a.Tag)) })
	return found
}

// below finds the release before a version. Among many tags, it first asks for just the nearest lines.
func (t tagFinder) below(ctx context.Context, target versions.Version) (tag, reason string, err error) {
	all := t.pages(t.prefix)
	first, err := all.next(ctx)
	if err != nil {
		return "", "", err
	}
	for minor := target.Minor; !all.done && minor >= max(0, target.Minor-1); minor-- {
		near, err := t.pages(fmt.Sprintf("%d.%d.", target.Major, minor)).rest(ctx)
		if err != nil {
			return "", "", err
		}
		line := slices.DeleteFunc(t.releases(near), func(v versions.Version) bool { return v.Major != target.Major || v.Minor != minor })
		if tag, reason, err = t.highestBelow(ctx, target, line); tag != "" || err != nil {
			return tag, reason, err
		}
	}
	rest, err := all.rest(ctx)
	if err != nil {
		return "", "", err
	}
	return t.highestBelow(ctx, target, t.releases(append(first, rest...)))
}

func (t tagFinder) highestBelow(ctx context.Context, target versions.Version, releases []versions.Version) (tag, reason string, err error) {
	releases = slices.DeleteFunc(releases, func(v versions.Version) bool {
		return versions.Compare(v, target) >= 0 || (v.IsPrerelease() && !target.IsPrerelease())
	})
	reason = "it is the highest release below " + target.Tag
	for v, err := range t.relate(ctx, releases, func(v versions.Version) bool { return target.Patch == 0 && v.Patch > 0 }) {
		if err != nil {
			return "", "", err
		}
		if !v.compared || v.isAncestor() {
			return v.Tag, reason, nil
		}
		reason = "it is the highest release below " + target.Tag + ", but for patch releases made on another branch"
	}
	return "", "", nil
}

// grownFrom finds the latest final release that a branch or commit grew from.
// An X.Y.0 tagged on a branch of its own counts for the line that it was cut from.
func (t tagFinder) grownFrom(ctx context.Context) (tag, reason string, err error) {
	tags, err := t.pages(t.prefix).rest(ctx)
	if err != nil {
		return "", "", err
	}
	to, defaultBranch := t.f.snap.To, t.f.snap.Repository.DefaultBranch
	line, isReleaseBranch := versions.LineOf(to.Ref)
	releases := t.releases(tags)
	if len(releases) > 0 {
		t.f.snap.HighestTag = releases[0].Tag
	} else if len(tags) > 0 {
		t.f.log("no tag is a version, and the last is %q; --tag-prefix or --from can say where to start", tags[len(tags)-1].Name)
	}
	releases = slices.DeleteFunc(releases, func(v versions.Version) bool {
		return v.IsPrerelease() || (isReleaseBranch && versions.CompareLines(v, line) > 0)
	})
	onTrunk := isReleaseBranch || to.Ref == defaultBranch
	if !onTrunk && len(releases) > 0 {
		trunk, err := t.compare(ctx, to.SHA, "refs/heads/"+defaultBranch)
		if err != nil {
			return "", "", err
		}
		onTrunk = trunk[0] != nil && trunk[0].AheadBy == 0
	}
	nearest, nearestReason := relative{}, "it is the release that "+to.Ref+" is nearest to"
	for v, err := range t.relate(ctx, releases, func(versions.Version) bool { return true }) {
		switch cutFromHere := v.comparison != nil && v.Patch == 0 && (v.AheadBy > 0 || to.Ref == defaultBranch); {
		case err != nil:
			return "", "", err
		case v.isAncestor():
			if cut, err := t.wasCutBefore(ctx, nearest, v); cut || err != nil {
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
func (t tagFinder) wasCutBefore(ctx context.Context, release, ancestor relative) (bool, error) {
	if release.comparison == nil || release.AheadBy >= ancestor.AheadBy {
		return false, nil
	}
	trunk, err := t.compare(ctx, t.f.snap.Repository.DefaultBranch, "refs/tags/"+release.Tag)
	return err == nil && trunk[0] != nil && trunk[0].BehindBy > 0 && trunk[0].AheadBy > 0, err
}
