package fetch

import (
	"context"
	"errors"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// Probe sends each kind of query that a range may need, about the default branch and the latest merge, and reports
// how each went. A kind that the repository has nothing for is reported with errors.ErrUnsupported.
// Use a new session without a cache, which would answer in GitHub's place.
func (s *Session) Probe(ctx context.Context, report func(kind string, err error)) {
	tip := &endQuery{ref: "HEAD", paths: []string{"README.md", "README", "LICENSE", "go.mod"}, withDepth: true}
	err := s.resolve(ctx, []*endQuery{tip}, true)
	report("refs and recent merges", err)
	if err != nil {
		return
	}
	for _, p := range slices.Concat(s.commitProbes(ctx, tip), s.pullProbes(ctx)) {
		if p.isPossible {
			report(p.kind, p.send())
		} else {
			report(p.kind, errors.ErrUnsupported)
		}
	}
}

type probe struct {
	kind       string
	isPossible bool
	send       func() error
}

func (s *Session) commitProbes(ctx context.Context, tip *endQuery) []probe {
	sha := tip.end.SHA
	file := slices.IndexFunc(tip.files, func(b *blob) bool { return b != nil })
	return []probe{
		{"tags", true, func() error { return errorOf(s.tagPages("", "").Next(ctx)) }},
		{"tags by name", true, func() error { return errorOf(s.tagPages("1.0.0", "").Next(ctx)) }},
		{"ancestry", true, func() error { return errorOf(remoteAncestry{s}.Compare(ctx, sha, "refs/heads/"+tip.end.Ref)) }},
		{"history", true, func() error { return errorOf(s.historyOf(sha).nextCommits(ctx)) }},
		{"comparison", true, func() error { return errorOf(pagedComparison{s, sha, sha}.begin(ctx, 0)) }},
		{"commit links", true, func() error { return s.loadLinks(ctx, []string{sha}, nil) }},
		{"large files", file >= 0, func() error { return errorOf(s.wholeText(ctx, &blob{OID: tip.files[file].OID})) }},
	}
}

func (s *Session) pullProbes(ctx context.Context) []probe {
	// A whole batch shows whether its size is too much for GitHub's time limit.
	var batch []pullref.Number
	for _, merge := range s.recent.merges[:min(len(s.recent.merges), pullsPerQuery)] {
		batch = append(batch, pullref.Number(merge.Number))
	}
	hasPulls := len(batch) > 0
	return []probe{
		{"pull requests", hasPulls, func() error { return s.loadPulls(ctx, batch, false) }},
		{"changed files", hasPulls, func() error { return s.newFollower(Options{}).addFiles(ctx, batch) }},
		{"commits of a pull request", hasPulls, func() error { return s.newFollower(Options{}).addCommitSubjects(ctx, batch[:1]) }},
		{"stacked pull requests", hasPulls, func() error { return s.loadInnerPulls(ctx, batch) }},
		{"open pull requests", true, func() error { return errorOf(s.openPages(s.repository.DefaultBranch).Next(ctx)) }},
		{"release branches", true, func() error { return errorOf(s.Refs(ctx, true)) }},
		{"search", hasPulls, func() error { return s.probeSearch(ctx, batch) }},
		{"pull requests of a branch", true, func() error {
			return errorOf(s.squashPages("baseRefName", s.repository.DefaultBranch).Next(ctx))
		}},
	}
}

// probeSearch looks for merges that are known to exist, since a search that cannot see them gives no error.
// It tries every author, so that one private profile does not fail it.
func (s *Session) probeSearch(ctx context.Context, merged []pullref.Number) error {
	var known snapshot.Snapshot
	for _, number := range merged {
		known.Range.PullRequests = append(known.Range.PullRequests, int(number))
	}
	debuts := s.possibleDebuts(&known)
	if len(debuts) == 0 {
		return errors.ErrUnsupported
	}
	if err := s.searchDebuts(ctx, debuts, nil); err != nil {
		return err
	}
	for _, debut := range debuts {
		if _, wasFound := s.cache.IsDebut(debut); wasFound {
			return nil
		}
	}
	return errors.New("it finds none of the latest merges, so first-time contributors cannot be named; " +
		"their authors' profiles may be private")
}

func errorOf[T any](_ T, err error) error { return err }
