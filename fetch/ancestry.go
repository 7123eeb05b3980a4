package fetch

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github"
)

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
			comparisons, err := t.compare(ctx, t.f.snap.To.SHA, refs...)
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

func (t tagFinder) compare(ctx context.Context, head string, refs ...string) ([]*comparison, error) {
	var mu sync.Mutex
	comparisons := make([]*comparison, len(refs))
	err := github.Each(ctx, t.f.client, refs, comparisonsPerQuery, func(ctx context.Context, batch []string) error {
		var q query
		answers := make([]func() *comparison, len(batch))
		for i, ref := range batch {
			answers[i] = selectComparison(&q, ref, head)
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

type comparison struct{ AheadBy, BehindBy int }

// selectComparison compares a ref with head, which must be the same throughout the query.
// The answer is nil if the ref does not exist or shares no history with head.
func selectComparison(q *query, ref, head string) func() *comparison {
	q.bindText("head", head)
	s := add[struct {
		Compare *comparison `graphql:"compare(headRef:$head)"`
	}](q, "ref(qualifiedName:%s)", q.variable(ref))
	return func() *comparison {
		if s.value == nil {
			return nil
		}
		return s.value.Compare
	}
}
