package fetch

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/versions"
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
	releases := slices.DeleteFunc(t.releases(tags), func(v versions.Version) bool {
		return v.IsPrerelease() || (isReleaseBranch && versions.CompareLines(v, line) > 0)
	})
	onTrunk := isReleaseBranch || to.Ref == defaultBranch
	if !onTrunk && len(releases) > 0 {
		trunk, err := t.compare(ctx, []string{"refs/heads/" + defaultBranch})
		if err != nil {
			return "", "", err
		}
		onTrunk = trunk[0] != nil && trunk[0].AheadBy == 0
	}
	nearest := relative{}
	for v, err := range t.relate(ctx, releases, func(versions.Version) bool { return true }) {
		switch cutFromHere := v.comparison != nil && v.Patch == 0 && (v.AheadBy > 0 || to.Ref == defaultBranch); {
		case err != nil:
			return "", "", err
		case v.isAncestor():
			return v.Tag, "it is the latest release that " + to.Ref + " holds", nil
		case cutFromHere && onTrunk:
			return v.Tag, "it is the latest release that was cut from " + to.Ref, nil
		case cutFromHere && (nearest.comparison == nil || v.AheadBy < nearest.AheadBy):
			nearest = v
		}
	}
	return nearest.Tag, "it is the release that " + to.Ref + " is nearest to", nil
}

// A relative is a release and how TO stands to it. The comparison is nil if they share no history.
type relative struct {
	versions.Version
	*comparison
	compared bool
}

func (r relative) isAncestor() bool { return r.comparison != nil && r.BehindBy == 0 }

// relate yields the releases in order. It compares those that need it a few at a time, since the first usually decides.
func (t tagFinder) relate(ctx context.Context, releases []versions.Version, needs func(versions.Version) bool) iter.Seq2[relative, error] {
	return func(yield func(relative, error) bool) {
		for len(releases) > 0 {
			var refs []string
			for _, v := range releases[:min(len(releases), comparisonsPerQuery)] {
				if !needs(v) {
					break
				}
				refs = append(refs, "refs/tags/"+v.Tag)
			}
			comparisons, err := t.compare(ctx, refs)
			if len(refs) == 0 || err != nil {
				yield(relative{Version: releases[0]}, err) // what needs no comparison ends the search
				return
			}
			for i, c := range comparisons {
				if !yield(relative{releases[i], c, true}, nil) {
					return
				}
			}
			releases = releases[len(refs):]
		}
	}
}

const comparisonsPerQuery = 20

func (t tagFinder) compare(ctx context.Context, refs []string) ([]*comparison, error) {
	var mu sync.Mutex
	comparisons := make([]*comparison, len(refs))
	err := github.Each(ctx, t.f.client, refs, comparisonsPerQuery, func(ctx context.Context, batch []string) error {
		var q query
		answers := make([]func() *comparison, len(batch))
		for i, ref := range batch {
			answers[i] = selectComparison(&q, ref, t.f.snap.To.SHA)
		}
		if err := t.f.send(ctx, &q); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for i, ref := range batch {
			if answers[i]() == nil && t.f.doubt("comparisons") {
				return github.Incomplete("no comparison with %s", ref)
			}
			comparisons[slices.Index(refs, ref)] = answers[i]()
		}
		return nil
	})
	return comparisons, err
}
