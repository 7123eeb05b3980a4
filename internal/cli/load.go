package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github/cache"
)

func (a *app) loadSnapshot(ctx context.Context, s *sourceFlags, rangeArgs []string) (*snapshot.Snapshot, error) {
	if err := s.setRange(rangeArgs); err != nil {
		return nil, err
	}
	if s.offline() {
		return s.readSnapshot()
	}
	opts, err := a.fetchOptions(ctx, s)
	if err != nil {
		return nil, err
	}
	defer a.console.EndProgress()
	if opts.To == "" && s.defaultTo != "" {
		tagged := opts
		tagged.To = "refs/tags/" + s.defaultTo
		if snap, err := fetch.Range(ctx, tagged); !errors.Is(err, fetch.ErrUnknownRef) {
			return snap, err
		}
	}
	return fetch.Range(ctx, opts)
}

// loadPulls returns a snapshot that holds the pull requests, whether or not they are merged.
func (a *app) loadPulls(ctx context.Context, s *sourceFlags, numbers ...int) (snap *snapshot.Snapshot, err error) {
	defer a.console.EndProgress()
	if s.offline() {
		snap, err = s.readSnapshot()
	} else {
		var conn connection
		if conn, err = a.connect(ctx, &s.connectionFlags, s.clone); err == nil {
			snap, err = fetch.PullRequests(ctx, conn.Options, numbers...)
		}
	}
	if err != nil {
		return nil, err
	}
	for _, number := range numbers {
		if snap.PullRequest(number) == nil {
			return nil, failure.Input("pull request #%d of %s was not found", number, snap.Repository.Name)
		}
	}
	return snap, nil
}

func (s *sourceFlags) readSnapshot() (snap *snapshot.Snapshot, err error) {
	if s.demo {
		snap, err = demo.Snapshot()
	} else {
		snap, err = snapshot.ReadFile(s.snapshot)
	}
	if err != nil {
		return nil, err
	}
	if err := usage.CheckRange(snap, s.from, s.to); err != nil {
		return nil, err
	}
	if s.dependencies && len(s.modules) == 0 {
		return snap, nil
	}
	saved := snap.Modules
	snap.Modules = nil
	for _, path := range s.modulePaths() {
		at := slices.IndexFunc(saved, func(m snapshot.Module) bool { return m.Path == path })
		if at < 0 {
			return nil, failure.WithHint(failure.Input("the snapshot does not hold %s", path), "fetch it again with --go-mod %s", path)
		}
		snap.Modules = append(snap.Modules, saved[at])
	}
	return snap, nil
}

func (a *app) fetchOptions(ctx context.Context, s *sourceFlags) (fetch.Options, error) {
	if s.clone != "" && !s.noClone {
		if err := checkout.Dir(s.clone).Check(ctx); err != nil {
			return fetch.Options{}, failure.WithHint(failure.Input("--clone %s is not a checkout: %w", s.clone, err), "relnotes needs none: leave the flag out")
		}
	}
	conn, err := a.connect(ctx, &s.connectionFlags, s.clone)
	if err != nil {
		return fetch.Options{}, err
	}
	opts := conn.Options
	opts.From, opts.FromStart, opts.Thorough = s.from, s.fromStart, s.thorough
	opts.To, opts.Version, opts.TagPrefix = cmp.Or(s.to, a.runner().PushedTag(conn.repo.String())), s.version, s.tagPrefix
	opts.Modules, opts.Also = s.modulePaths(), s.also
	if !s.noClone && (s.clone != "" || conn.repo.InCheckout) {
		opts.Clone = cmp.Or(s.clone, ".")
	}
	opts.Files, opts.Shipped = len(s.filters.Paths) > 0, s.filters.SkipShipped
	if !s.noCache {
		opts.CacheDir = cmp.Or(s.cacheDir, cache.DefaultDir())
	}
	if conn.repo.InCheckout {
		err = usage.ResolveHead(ctx, checkout.Dir(cmp.Or(s.clone, ".")), a.console.Info, &opts.From, &opts.To)
	}
	return opts, err
}
