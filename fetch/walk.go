package fetch

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// walk lists the range from the histories of both ends, for when a comparison cannot.
// Dates only choose which side to read next. The count, or else the end of both histories, says when to stop.
func (s *Session) walk(ctx context.Context, from, to snapshot.End, count int) ([]snapshot.Commit, error) {
	tip, base := s.historyOf(to.SHA), s.historyOf(from.SHA)
	if count == unknownCount {
		var err error
		if count, err = s.countRange(ctx, from, to); err != nil {
			return nil, err
		}
	}
	if err := checkCommitLimit(count, from, to); err != nil {
		return nil, err
	}
	w := walker{candidates: map[string]snapshot.Commit{}, wanted: map[string]bool{to.SHA: true}, excluded: map[string]bool{}}
	w.exclude(from.SHA)
	for len(w.wanted) > 0 || (len(w.candidates) != count && !base.Done) {
		s.progress(listingCommits, min(len(w.candidates), max(count, 0)), max(count, 0))
		side := tip
		if !base.Done && (len(w.wanted) == 0 || tip.Done || (len(w.candidates) >= count && base.newerThan(tip))) {
			side = base
		}
		if side.Done {
			break
		}
		commits, err := side.nextCommits(ctx)
		if err != nil {
			return nil, err
		}
		for _, commit := range commits {
			w.add(commit, side == base)
		}
		if base.Done {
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
	s.progress(listingCommits, len(commits), len(commits))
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
	Parents       *graphql.Page[graphql.Object] `graphql:"parents(first:100)"`
}

type historyPager struct {
	graphql.Pager[historyCommit]
	reached time.Time
}

func (s *Session) historyOf(sha string) *historyPager {
	choose := func(q *graphql.Query) graphql.Field[graphql.Page[historyCommit]] {
		page, _ := graphql.SelectOfCommit[graphql.Page[historyCommit]](q, q.Commit(sha), "history(first:$first,after:$after)")
		return page
	}
	return &historyPager{Pager: graphql.Pager[historyCommit]{Repository: s.remote, What: "commits", Select: choose, Done: sha == ""}}
}

func (h *historyPager) newerThan(other *historyPager) bool {
	return h.reached.IsZero() || h.reached.After(other.reached)
}

func (h *historyPager) nextCommits(ctx context.Context) ([]snapshot.Commit, error) {
	nodes, err := h.Next(ctx)
	commits := make([]snapshot.Commit, len(nodes))
	for i, node := range nodes {
		parents, _, err := node.Parents.Read("parents")
		if err != nil {
			return nil, err
		}
		h.reached = node.CommittedDate
		commits[i] = snapshot.Commit{SHA: node.OID, Message: node.Message}
		for _, parent := range parents {
			commits[i].Parents = append(commits[i].Parents, parent.OID)
		}
	}
	return commits, err
}

type counted struct{ TotalCount int }

// countRange asks GraphQL for the size of the range. It can say only when FROM is a tag, a branch or absent.
func (s *Session) countRange(ctx context.Context, from, to snapshot.End) (int, error) {
	if from.SHA == "" {
		all, err := graphql.Require(ctx, s.remote, "history for "+to.Ref, func(q *graphql.Query) graphql.Field[counted] {
			field, _ := graphql.SelectOfCommit[counted](q, q.Commit(to.SHA), "history(first:1)")
			return field
		})
		return all.TotalCount, err
	}
	name := "refs/heads/" + from.Ref
	if from.IsTag {
		name = "refs/tags/" + from.Ref
	}
	var q graphql.Query
	compared := selectComparison(&q, name, to.SHA)
	err := s.remote.Client.Do(ctx, func(ctx context.Context) error { return s.remote.Send(ctx, &q) })
	if compared.Get() == nil || compared.Get().AheadBy == compareCeiling {
		return unknownCount, err
	}
	return compared.Get().AheadBy, err
}
