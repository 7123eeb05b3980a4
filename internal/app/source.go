package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/input/deps"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

// A Source says where the snapshot comes from, and what it must hold.
type Source struct {
	Connection
	From, To            string
	Version, TagPrefix  string
	TagPattern          string
	FromStart, Thorough bool
	// Period is nil except for a digest.
	Period *snapshot.Period
	// CloneIsOptional passes over a Clone that is no checkout.
	CloneIsOptional bool
	// PushedTag is the default TO, if the run is for that tag of the repository PushedTo.
	PushedTag, PushedTo string
	// SnapshotFile and Demo stand in for GitHub.
	SnapshotFile string
	Demo         bool
	Dependencies bool
	// Modules are go.mod files or their folders. Manifests are files of any format.
	Modules, Manifests          []string
	NoIndirect, NewContributors bool
	// Filters are here because two of them need more to be fetched.
	Filters notes.Filters
	// Also names pull requests that a job needs even if they are outside the range.
	Also []int

	// Upstreams name repositories to read besides the configured ones.
	Upstreams []string
	// OnlyRange reads nothing of FROM.
	OnlyRange bool
	// AllDetails gives notes their body, milestone and issues, whether or not a template names them.
	AllDetails bool

	maps         notes.Maps
	namedDetails notes.Details
	// skipsUpstreams is set for a job that concerns only our own notes.
	skipsUpstreams bool
	// preferredTo is a tag that, if it exists, is the default TO.
	preferredTo string
}

// Offline is true if GitHub is not asked.
func (s Source) Offline() bool { return s.Demo || s.SnapshotFile != "" }

// NamesRange is true if the range is not left to the defaults.
func (s Source) NamesRange() bool { return s.From != "" || s.To != "" || s.FromStart }

// check finds the faults that need no request to be seen.
func (s Source) check(ctx context.Context) error {
	if s.FromStart && s.From != "" {
		return failure.Input("--from-start and a FROM cannot be used together")
	}
	if err := s.checkPeriod(); err != nil {
		return err
	}
	if _, err := versions.NewScheme(s.TagPrefix, s.TagPattern); err != nil {
		return err
	}
	for _, file := range s.Manifests {
		if !deps.IsManifest(filepath.ToSlash(file)) {
			return failure.Input("--manifest %s is none of %s", file, strings.Join(deps.Names(), ", "))
		}
	}
	if s.Offline() || s.Clone == "" || s.NoClone || s.CloneIsOptional {
		return nil
	}
	err := s.checkout().Check(ctx)
	if errors.Is(err, checkout.ErrDistrusted) {
		return fmt.Errorf("--clone %s: %w", s.Clone, err)
	}
	if err != nil {
		return failure.WithHint(failure.Input("--clone %s is not a checkout: %w", s.Clone, err), "relnotes needs none: leave the flag out")
	}
	return nil
}

// withMaps adds what maps say of other pull requests to what is fetched.
func (s Source) withMaps(maps notes.Maps) Source {
	s.Also = append(maps.References(), s.Also...)
	s.maps = maps
	return s
}

func (s Source) fetchOptions() fetch.Options {
	return fetch.Options{
		From: s.From, FromStart: s.FromStart, Version: s.Version, TagPrefix: s.TagPrefix, TagPattern: s.TagPattern, Thorough: s.Thorough,
		Modules: s.modulePaths(), Also: s.Also, Files: len(s.Filters.Paths) > 0, Shipped: s.Filters.SkipShipped,
		FirstTimers: s.NewContributors, Period: s.Period, OnlyRange: s.OnlyRange, Originals: s.maps.Originals(),
		Details: s.details().Fetched(),
	}
}

func (a *App) readsNoteFiles() bool { return a.Config.Rules().Reads(notes.ChangelogFiles) }

// Snapshot fetches the range, or reads it from a file.
func (a *App) Snapshot(ctx context.Context, s Source) (*snapshot.Snapshot, error) {
	if err := s.check(ctx); err != nil {
		return nil, err
	}
	upstreams, err := a.upstreamsOf(s)
	if err != nil {
		return nil, err
	}
	if s.Offline() {
		snap, err := a.readSnapshot(s)
		if err != nil {
			return nil, err
		}
		return snap, a.readSavedUpstreams(ctx, s, upstreams, snap)
	}
	snap, err := a.fetchRange(ctx, s, upstreams)
	if err != nil {
		return nil, err
	}
	return snap, a.fetchUpstreams(ctx, s, upstreams, snap)
}

func (a *App) fetchRange(ctx context.Context, s Source, upstreams []config.Upstream) (*snapshot.Snapshot, error) {
	session, err := a.Connect(ctx, s.Connection)
	if err != nil {
		return nil, err
	}
	defer a.Listener.EndProgress()
	opts := s.fetchOptions()
	opts.NoteFiles = a.readsNoteFiles()
	opts.Modules = s.withVersionFiles(upstreams)
	if strings.EqualFold(s.PushedTo, a.repo.String()) {
		s.To = cmp.Or(s.To, s.PushedTag)
	}
	if opts.From, err = a.resolveHead(ctx, s, s.From); err != nil {
		return nil, err
	}
	if opts.To, err = a.resolveHead(ctx, s, s.To); err != nil {
		return nil, err
	}
	if opts.To == "" && s.preferredTo != "" {
		tagged := opts
		tagged.To = "refs/tags/" + s.preferredTo
		if snap, err := session.Range(ctx, tagged); !errors.Is(err, fetch.ErrUnknownRef) {
			return snap, err
		}
	}
	return session.Range(ctx, opts)
}

var fromHead = regexp.MustCompile(`^(?:HEAD|@)(?:[~^]\d*)*$`)

// resolveHead replaces a ref that starts from HEAD with the checkout's commit. On GitHub, HEAD is the default branch.
func (a *App) resolveHead(ctx context.Context, s Source, ref string) (string, error) {
	if !a.repo.InCheckout || !fromHead.MatchString(ref) {
		return ref, nil
	}
	sha, err := s.checkout().Resolve(ctx, ref)
	if err != nil {
		return "", failure.Input("cannot find %s in the checkout: %w", ref, err)
	}
	a.infof("%s is %s in the checkout", ref, history.Short(sha))
	return sha, nil
}

// PullRequests returns a snapshot that holds the pull requests, whether or not they are merged.
func (a *App) PullRequests(ctx context.Context, s Source, numbers ...pullref.Number) (*snapshot.Snapshot, error) {
	snap, err := a.snapshotWith(ctx, s, numbers)
	if err != nil {
		return nil, err
	}
	for _, number := range numbers {
		if snap.PullRequest(int(number)) == nil {
			return nil, failure.Input("pull request %s of %s was not found", number, snap.Repository.Name)
		}
	}
	return snap, nil
}

func (a *App) snapshotWith(ctx context.Context, s Source, numbers []pullref.Number) (*snapshot.Snapshot, error) {
	if s.Offline() {
		return a.readSnapshot(s)
	}
	session, err := a.Connect(ctx, s.Connection)
	if err != nil {
		return nil, err
	}
	defer a.Listener.EndProgress()
	snap, err := session.PullRequests(ctx, append(pullref.Convert[int](numbers), s.Also...)...)
	if err != nil || !a.readsNoteFiles() {
		return snap, err
	}
	return snap, session.AddNoteFiles(ctx, snap)
}

func (a *App) readSnapshot(s Source) (snap *snapshot.Snapshot, err error) {
	switch {
	case s.Demo && s.SnapshotFile != "":
		err = failure.Input("--demo and --snapshot cannot be used together")
	case s.Demo:
		s.Modules = nil // the project's own are not the demo's
		s.Manifests = nil
		snap, err = demo.InStyle(a.Config.Preset, s.Also...)
	case a.loaded != nil:
		snap, a.loaded = a.loaded, nil
	default:
		snap, err = snapshot.ReadFile(s.SnapshotFile)
	}
	if err != nil {
		return nil, err
	}
	if err := s.checkPeriodOf(snap); err != nil {
		return nil, err
	}
	if err := s.details().CheckAgainst(snap.Details); err != nil {
		return nil, err
	}
	if !isNamed(snap.From, s.From) || !isNamed(snap.To, s.To) {
		return nil, failure.WithHint(failure.Input("the snapshot is of %s..%s, not of the range that was asked for", snap.From.Ref, snap.To.Ref),
			"leave the range out, or save a new snapshot")
	}
	if !s.Demo {
		a.warnOfOtherSource(s, snap)
	} else if len(s.Upstreams) > 0 {
		snap.Upstreams = []snapshot.Upstream{demo.Upstream()}
	}
	if s.Dependencies && len(s.Modules)+len(s.Manifests) == 0 {
		return snap, nil
	}
	saved := snap.Modules
	snap.Modules = nil
	for _, path := range s.modulePaths() {
		at := slices.IndexFunc(saved, func(m snapshot.Module) bool { return m.Path == path })
		if at < 0 {
			return nil, failure.WithHint(failure.Input("the snapshot does not have %s", path), "fetch it again with --manifest %s", path)
		}
		snap.Modules = append(snap.Modules, saved[at])
	}
	return snap, nil
}

// warnOfOtherSource says what was asked for that the snapshot is not.
func (a *App) warnOfOtherSource(s Source, snap *snapshot.Snapshot) {
	if repo, err := github.ParseRepo(s.Repo); err == nil && !snap.Repository.IsNamed(repo.String()) {
		a.Listener.Warn(fmt.Sprintf("--repo %s has no effect: the snapshot is of %s", s.Repo, snap.Repository.Name))
	}
	if s.NewContributors && snap.FirstTimers == nil {
		a.Listener.Warn("the snapshot does not say who is new; fetch it again with --new-contributors")
	}
	if a.readsNoteFiles() && snap.NoteFolders == nil {
		a.Listener.Warn("the snapshot does not have the files of .changelog; if the project has any, fetch it again with this preset")
	}
	if s.FromStart && snap.From.SHA != "" {
		a.Listener.Warn("--from-start has no effect: the snapshot starts after " + snap.From.Ref)
	}
}

// isNamed is true of an empty ref too.
func isNamed(end snapshot.End, ref string) bool {
	return slices.Contains([]string{"", end.Ref, "refs/tags/" + end.Ref, "refs/heads/" + end.Ref}, ref) ||
		(len(ref) >= 7 && strings.HasPrefix(end.SHA, ref))
}

// modulePaths also takes a module's folder for its go.mod file.
func (s Source) modulePaths() []string {
	if !s.Dependencies {
		return nil
	}
	var paths []string
	for _, given := range slices.Concat(s.Modules, s.Manifests) {
		file := fromRoot(filepath.ToSlash(given))
		if !deps.IsManifest(file) {
			file = path.Join(file, "go.mod")
		}
		if !slices.Contains(paths, file) {
			paths = append(paths, file)
		}
	}
	if paths == nil {
		return []string{"go.mod"}
	}
	return paths
}
