package previous

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
)

// Ancestry measures history.
type Ancestry interface {
	// Compare measures a head, which is a SHA or the default branch's name, against refs such as refs/tags/v1.0.0
	// and refs/heads/main. It gives nil for a ref that shares no history with the head.
	Compare(ctx context.Context, head string, refs ...string) (map[string]*Distance, error)
}

// A Distance counts the commits that a head has and a ref lacks, and the reverse.
type Distance struct{ Ahead, Behind int }

// RefsAtOnce is the most refs that one call of Compare is given. The first few usually decide.
const RefsAtOnce = 20

// A candidate is a release with its distance from To. The lower Ahead is, the more history they share.
type candidate struct {
	versions.Release
	Distance
	// index is its place in the walk.
	index  int
	reason string
}

func (c *candidate) isHeld() bool { return c.Behind == 0 }

// because passes nil on.
func (c *candidate) because(format string, ref string) *candidate {
	if c != nil {
		c.reason = fmt.Sprintf(format, ref)
	}
	return c
}

// beats compares a candidate with one that came earlier in the walk. Of those that share as much history,
// one that To holds wins, and else the first release of the line: its patches added nothing that To has.
func (c *candidate) beats(best *candidate) bool {
	switch {
	case c.Ahead != best.Ahead:
		return c.Ahead < best.Ahead
	case best.isHeld():
		return false
	}
	return c.isHeld() || c.Line() == best.Line()
}

// nearest walks the releases until isDone, and returns the best of those that count, or nil.
func (s *search) nearest(
	ctx context.Context, releases versions.Set, isDone func(best, last *candidate) bool,
) (*candidate, error) {
	w := walk{search: s, releases: releases, distances: map[measurement]*Distance{}}
	var best *candidate
	for index := range releases {
		c, err := w.candidateAt(ctx, index)
		if err != nil {
			return nil, err
		}
		if c == nil {
			continue
		}
		if best == nil || c.beats(best) {
			best = c
		}
		if isDone(best, c) {
			break
		}
	}
	return best, nil
}

// A walk remembers what it has measured.
type walk struct {
	*search
	releases  versions.Set
	distances map[measurement]*Distance
}

type measurement struct{ head, ref string }

// candidateAt is nil for a release that does not count.
func (w *walk) candidateAt(ctx context.Context, index int) (*candidate, error) {
	distance, err := w.distanceAt(ctx, w.To.SHA, index)
	if distance == nil || err != nil {
		return nil, err
	}
	c := &candidate{Release: w.releases[index], Distance: *distance, index: index}
	if c.isHeld() {
		return c, nil
	}
	isBeside, err := w.isBeside(ctx, c)
	if !isBeside {
		return nil, err
	}
	return c, nil
}

// isBeside tells a release that was cut from To's past from one that came after To, or after To left the default branch.
func (w *walk) isBeside(ctx context.Context, c *candidate) (bool, error) {
	holdsTo := c.Ahead == 0
	switch {
	case w.To.IsTag && (holdsTo || c.Date.After(w.To.Date)):
		return false, nil
	case w.toIsReleasedFrom(), w.hasVersion && !holdsTo:
		return true, nil
	}
	trunk, err := w.measure(ctx, w.To.SHA, "refs/heads/"+w.DefaultBranch)
	if trunk == nil || err != nil {
		return !holdsTo && err == nil, err
	}
	switch {
	case trunk.Behind == 0: // To has all of the default branch
		return true, nil
	case holdsTo && !w.toIsBranch():
		return false, nil
	case trunk.Ahead == 0 && !holdsTo: // To is an earlier commit of the default branch
		return true, nil
	}
	// The default branch has gained at least as much since the release was cut as since To left it.
	sinceRelease, err := w.distanceAt(ctx, w.DefaultBranch, c.index)
	return sinceRelease != nil && sinceRelease.Ahead >= trunk.Behind, err
}

// toIsReleasedFrom is true of the default branch, a release branch and git-flow's develop.
func (s *search) toIsReleasedFrom() bool {
	_, isReleaseBranch := s.branchLine()
	return isReleaseBranch || slices.Contains([]string{s.DefaultBranch, "develop", "development", "dev"}, s.To.Ref)
}

func (s *search) toIsBranch() bool {
	isCommit := strings.HasPrefix(s.To.SHA, strings.ToLower(s.To.Ref)) || strings.ContainsAny(s.To.Ref, "~^")
	return !s.To.IsTag && !isCommit
}

func (w *walk) distanceAt(ctx context.Context, head string, index int) (*Distance, error) {
	var refs []string
	for _, r := range w.releases[index:min(index+RefsAtOnce, len(w.releases))] {
		refs = append(refs, "refs/tags/"+r.Tag)
	}
	return w.measure(ctx, head, refs...)
}

// measure gives the distance of the first ref. If it has to ask, it asks about the others too.
func (w *walk) measure(ctx context.Context, head string, refs ...string) (*Distance, error) {
	wanted := measurement{head, refs[0]}
	if distance, isKnown := w.distances[wanted]; isKnown {
		return distance, nil
	}
	distances, err := w.ancestry.Compare(ctx, head, refs...)
	if err != nil {
		return nil, err
	}
	for _, ref := range refs {
		w.distances[measurement{head, ref}] = distances[ref]
	}
	return w.distances[wanted], nil
}
