package fetch

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github"
)

// walk lists the range from the histories of both ends, for when a comparison cannot.
// Dates only choose which side to read next. The count, or else the end of both histories, says when to stop.
func (f *fetcher) walk(ctx context.Context, from, to snapshot.End, count int) ([]snapshot.Commit, error) {
	tip, base := f.historyOf(to.SHA), f.historyOf(from.SHA)
	if count == unknownCount {
		var err error
		if count, err = f.countRange(ctx, from, to); err != nil {
			return nil, err
		}
	}
	if err := checkCommitLimit(count, from, to); err != nil {
		return nil, err
	}
	w := walker{candidates: map[string]snapshot.Commit{}, wanted: map[string]bool{to.SHA: true}, excluded: map[string]bool{}}
	w.exclude(from.SHA)
	for len(w.wanted) > 0 || (len(w.candidates) != count && !base.done) {
		f.progress(listingCommits, min(len(w.candidates), max(count, 0)), max(count, 0))
		side := tip
		if !base.done && (len(w.wanted) == 0 || tip.done || (len(w.candidates) >= count && base.newerThan(tip))) {
			side = base
		}
		if side.done {
			break
		}
		commits, err := side.nextCommits(ctx)
		if err != nil {
			return nil, err
		}
		for _, commit := range commits {
			w.add(commit, side == base)
		}
		if base.done {
			if err := checkCommitLimit(len(w.candidates), from, to); err != nil {
				return nil, err
			}
		}
	}
	commits := slices.Collect(maps.Values(w.candidates))
	if len(w.wanted) > 0 || (count != unknownCount && !isWhole(commits, to.SHA, count)) {
		return nil, failure.WithHint(fmt.Errorf("GitHub lists %d commits in %s, which is not all of them", len(commits), describe(from, to)),
			"read the commits from a full checkout with --clone DIR")
	}
	f.progress(listingCommits, len(commits), len(commits))
	return history.New(commits, to.SHA).Commits, nil
}

// A walker subtracts the base's ancestors from the tip's as both arrive.
type walker struct {
	candidates map[string]snapshot.Commit
	wanted     map[string]bool // parents of candidates that have not arrived
	excluded   map[string]bool
}

func (w *walker) add(commit snapshot.Commit, fromBase bool) {
	if _, seen := w.candidates[commit.SHA]; seen && !fromBase {
		return
	}
	if fromBase || w.excluded[commit.SHA] {
		w.exclude(commit.SHA)
		w.exclude(commit.Parents...)
		return
	}
	w.candidates[commit.SHA] = commit
	delete(w.wanted, commit.SHA)
	for _, parent := range commit.Parents {
		if _, seen := w.candidates[parent]; !seen && !w.excluded[parent] {
			w.wanted[parent] = true
		}
	}
}

func (w *walker) exclude(shas ...string) {
	for pending := append([]string{}, shas...); len(pending) > 0; pending = pending[1:] {
		sha := pending[0]
		pending = append(pending, w.candidates[sha].Parents...)
		w.excluded[sha] = true
		delete(w.candidates, sha)
		delete(w.wanted, sha)
	}
}

type historyCommit struct {
	OID, Message  string
	CommittedDate time.Time
	Parents       *page[oid] `graphql:"parents(first:100)"`
}

type historyPager struct {
	pager[historyCommit]
	reached time.Time
}

func (f *fetcher) historyOf(sha string) *historyPager {
	return &historyPager{pager: pager[historyCommit]{f: f, what: "commits", done: sha == "", choose: func(q *query) func() *page[historyCommit] {
		return selectOfCommit[page[historyCommit]](q, sha, "history(first:$first,after:$after)")
	}}}
}

func (h *historyPager) newerThan(other *historyPager) bool {
	return h.reached.IsZero() || h.reached.After(other.reached)
}

func (h *historyPager) nextCommits(ctx context.Context) ([]snapshot.Commit, error) {
	nodes, err := h.next(ctx)
	commits := make([]snapshot.Commit, len(nodes))
	for i, node := range nodes {
		parents, _, err := node.Parents.read("parents")
		if err != nil {
			return nil, err
		}
		commits[i], h.reached = snapshot.Commit{SHA: node.OID, Message: node.Message}, node.CommittedDate
		for _, parent := range parents {
			commits[i].Parents = append(commits[i].Parents, parent.OID)
		}
	}
	return commits, err
}

// countRange asks GraphQL for the size of the range. It can say only when FROM is a tag, a branch or absent.
func (f *fetcher) countRange(ctx context.Context, from, to snapshot.End) (count int, err error) {
	err = f.client.Do(ctx, func(ctx context.Context) error {
		var q query
		if from.SHA == "" {
			answer := selectOfCommit[struct{ TotalCount int }](&q, to.SHA, "history(first:1)")
			if err := f.send(ctx, &q); err != nil {
				return err
			}
			if all := answer(); all != nil {
				count = all.TotalCount
				return nil
			}
			return github.Incomplete("no history for %s", to.Ref)
		}
		name := "refs/heads/" + from.Ref
		if from.IsTag {
			name = "refs/tags/" + from.Ref
		}
		ref := selectComparison(&q, name, to.SHA)
		err := f.send(ctx, &q)
		count = cmp.Or(ref(), &comparison{AheadBy: unknownCount}).AheadBy
		if count == compareCeiling {
			count = unknownCount
		}
		return err
	})
	return count, err
}
