package fetch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
)

const commitLimit = 200_000

func checkCommitLimit(count int, from, to snapshot.End) error {
	if count <= commitLimit {
		return nil
	}
	return failure.WithHint(failure.Input("%s has %d commits, more than the limit of 200,000", describe(from, to), count),
		"choose a later start")
}

// checkRange objects to a range that cannot be what was meant.
func checkRange(snap *snapshot.Snapshot, graph *history.Graph, fromWasChosen bool) error {
	from, to := snap.From, snap.To
	leavesRange := func(c snapshot.Commit) bool {
		return slices.ContainsFunc(c.Parents, func(p string) bool { return !graph.Has(p) })
	}
	switch {
	case from.SHA == "", from.SHA == to.SHA:
	case len(graph.Commits) == 0 && fromWasChosen: // the release was tagged just ahead of the branch
	case len(graph.Commits) == 0:
		return failure.WithHint(failure.Input("the range is reversed: %s is an ancestor of %s", to.Ref, from.Ref),
			"swap the refs: %s", describe(to, from))
	case !slices.ContainsFunc(graph.Commits, leavesRange):
		snap.Warnings = append(snap.Warnings,
			fmt.Sprintf("%s and %s have unrelated histories, so the range includes all of %[2]s", from.Ref, to.Ref))
	}
	return nil
}

func (s *Session) listCommits(ctx context.Context, from, to snapshot.End) (*history.Graph, error) {
	if from.SHA == to.SHA || to.SHA == "" {
		return history.New(nil, to.SHA), nil
	}
	commits, ok, err := s.fromCheckout(ctx, from, to)
	if err == nil && !ok {
		commits, err = s.fromAPI(ctx, from, to)
	}
	if err != nil {
		return nil, err
	}
	graph := history.New(commits, to.SHA)
	for i := range graph.Commits {
		// git and the APIs differ in these details.
		c := &graph.Commits[i]
		c.Message = strings.ToValidUTF8(strings.TrimSpace(c.Message), "\ufffd")
		c.Parents = append([]string{}, c.Parents...)
	}
	return graph, nil
}

// fromCheckout is not ok whenever the checkout cannot give the whole range; GitHub then does.
func (s *Session) fromCheckout(ctx context.Context, from, to snapshot.End) (commits []snapshot.Commit, ok bool, err error) {
	if s.opts.Clone == "" {
		return nil, false, nil
	}
	dir, count := checkout.Dir(s.opts.Clone), 0
	err = dir.Holds(ctx, from, to)
	if err == nil {
		count, err = dir.Count(ctx, from.SHA, to.SHA)
	}
	if err := checkCommitLimit(count, from, to); err != nil {
		return nil, false, err
	}
	if err == nil {
		commits, err = dir.Log(ctx, from.SHA, to.SHA)
	}
	if err == nil && !isWhole(commits, to.SHA, count) {
		err = fmt.Errorf("git counts %d commits but lists others", count)
	}
	if err != nil && ctx.Err() == nil && !s.hasLeftCheckout {
		s.hasLeftCheckout = true
		s.log("reading commits from GitHub, not from the checkout: %v", err)
	}
	return commits, err == nil, ctx.Err()
}

func (s *Session) fromAPI(ctx context.Context, from, to snapshot.End) ([]snapshot.Commit, error) {
	commits, ok := s.cache.Commits(from.SHA, to.SHA)
	if ok {
		return commits, nil
	}
	var err error
	count := unknownCount
	if from.SHA != "" {
		if commits, count, err = s.compare(ctx, from, to); err != nil {
			return nil, err
		}
	}
	if !isWhole(commits, to.SHA, count) {
		if commits, err = s.walk(ctx, from, to, count); err != nil {
			return nil, err
		}
	}
	s.cache.SetCommits(from.SHA, to.SHA, commits)
	s.cache.Checkpoint()
	return commits, nil
}

// isWhole reports whether the commits hang together from the tip, and are as many as they should be.
func isWhole(commits []snapshot.Commit, tip string, count int) bool {
	return len(history.New(commits, tip).Commits) == count
}
