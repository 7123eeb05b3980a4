package cli

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/cache"
	"github.com/relnotes/relnotes/internal/checkout"
	"github.com/relnotes/relnotes/internal/demo"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/history"
	"github.com/relnotes/relnotes/notes"
)

// sourceFlags say where the snapshot comes from.
type sourceFlags struct {
	connectionFlags
	from, to           string
	version, tagPrefix string
	// endAtVersion makes the version's tag, if it exists, the default TO.
	endAtVersion        bool
	fromStart, thorough bool
	clone, cacheDir     string
	noClone, noCache    bool
	snapshot            string
	demo                bool
	dependencies        bool
	modules             []string
	// filters are here because two of them need more to be fetched.
	filters notes.Filters
	// also names pull requests that a command needs even if they are outside the range.
	also []int
}

func (s *sourceFlags) register(flags *pflag.FlagSet) {
	s.connectionFlags.register(flags)
	flags.StringVar(&s.from, "from", "", "the `ref` that the range starts after (default: the previous release)")
	flags.StringVar(&s.to, "to", "", "the `ref` that the range ends at (default: the default branch)")
	flags.StringVar(&s.version, "version", "", "the release's `name`, when TO is not its tag (default: suggested by the notes)")
	flags.StringVar(&s.tagPrefix, "tag-prefix", "", "the `text` before the version in release tags, such as api/")
	flags.BoolVar(&s.fromStart, "from-start", false, "start the range at the first commit")
	flags.BoolVar(&s.thorough, "thorough", false, "look up every commit, even those that a merge from a fork explains")
	flags.StringVar(&s.clone, "clone", "", "read commits from the checkout in this `folder` (default: the current one, if it holds the range)")
	flags.BoolVar(&s.noClone, "no-clone", false, "read commits from GitHub even in a checkout")
	flags.StringVar(&s.cacheDir, "cache-dir", "", "keep the cache in this `folder` (default: relnotes in your cache folder)")
	flags.BoolVar(&s.noCache, "no-cache", false, "neither read nor write the cache")
	s.registerOffline(flags)
	flags.StringArrayVar(&s.filters.Paths, "path", nil, "keep only pull requests that change a file at or under this `glob`; repeatable")
	flags.BoolVar(&s.filters.SkipShipped, "skip-shipped", false, "leave out pull requests whose backport FROM already has")
	flags.BoolVar(&s.dependencies, "dependencies", true, "compare go.mod at both ends")
	flags.StringArrayVar(&s.modules, "go-mod", nil, "the `path` of a go.mod file in the repository; repeatable (default: go.mod)")
}

func (s *sourceFlags) registerOffline(flags *pflag.FlagSet) {
	flags.StringVar(&s.snapshot, "snapshot", "", "work offline from a `file` that \"relnotes fetch\" saved")
	flags.BoolVar(&s.demo, "demo", false, "work offline from an invented sample release")
}

// setRange takes the optional FROM..TO argument.
func (s *sourceFlags) setRange(args []string) error {
	if len(args) > 0 {
		from, to, ok := strings.Cut(args[0], "..")
		switch {
		case !ok:
			return failure.WithHint(failure.Input("%q is not a range", args[0]), "write FROM..TO, or --to %s to start at the previous release", args[0])
		case strings.HasPrefix(to, "."):
			return failure.WithHint(failure.Input("%q has three dots", args[0]), "write %s..%s", from, to[1:])
		case from != "" && s.from != "" && from != s.from, to != "" && s.to != "" && to != s.to:
			return failure.Input("the range is given twice: as %s and by --from or --to", args[0])
		}
		s.from, s.to = cmp.Or(from, s.from), cmp.Or(to, s.to)
	}
	if s.demo { // it has no files or backports for a project's lasting filters to work on
		s.filters.Paths, s.filters.SkipShipped, s.modules = nil, false, nil
	}
	switch {
	case s.fromStart && s.from != "":
		return failure.Input("--from-start and a FROM cannot be used together")
	case s.demo && s.snapshot != "":
		return failure.Input("--demo and --snapshot cannot be used together")
	}
	return nil
}

func (s *sourceFlags) namesRange(args []string) bool {
	return len(args) > 0 || s.from != "" || s.to != "" || s.fromStart
}

func (s *sourceFlags) offline() bool { return s.demo || s.snapshot != "" }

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
	if s.endAtVersion && opts.To == "" && s.version != "" {
		tagged := opts
		tagged.To = "refs/tags/" + s.version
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
	if !names(s.from, snap.From) || !names(s.to, snap.To) {
		return nil, failure.WithHint(failure.Input("the snapshot holds %s..%s, not the range that was asked for", snap.From.Ref, snap.To.Ref),
			"leave the range out, or fetch a new snapshot")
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

// modulePaths also takes a module's folder for its go.mod file.
func (s *sourceFlags) modulePaths() []string {
	if !s.dependencies {
		return nil
	}
	var paths []string
	for _, given := range s.modules {
		file := strings.TrimPrefix(path.Clean("/"+filepath.ToSlash(given)), "/")
		if path.Ext(file) != ".mod" {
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

// names is also true of a ref that was not given.
func names(ref string, end snapshot.End) bool {
	return ref == "" || ref == end.Ref || ref == "refs/tags/"+end.Ref || ref == "refs/heads/"+end.Ref || (len(ref) >= 7 && strings.HasPrefix(end.SHA, ref))
}

func (a *app) fetchOptions(ctx context.Context, s *sourceFlags) (fetch.Options, error) {
	clone := ""
	if !s.noClone {
		clone = cmp.Or(s.clone, ".")
		if err := checkout.Dir(clone).Check(ctx); err != nil && s.clone != "" {
			return fetch.Options{}, failure.WithHint(failure.Input("--clone %s is not a checkout: %w", clone, err), "relnotes needs none: leave the flag out")
		} else if err != nil {
			clone = ""
		}
	}
	conn, err := a.connect(ctx, &s.connectionFlags, s.clone)
	if err != nil {
		return fetch.Options{}, err
	}
	opts := conn.Options
	opts.From, opts.FromStart, opts.Thorough = s.from, s.fromStart, s.thorough
	opts.To, opts.Version, opts.TagPrefix = cmp.Or(s.to, a.runner().PushedTag(conn.repo.String())), s.version, s.tagPrefix
	opts.Clone, opts.Modules, opts.Also = clone, s.modulePaths(), s.also
	opts.Files, opts.Shipped = len(s.filters.Paths) > 0, s.filters.SkipShipped
	if !s.noCache {
		opts.CacheDir = cmp.Or(s.cacheDir, cache.DefaultDir())
	}
	// On GitHub, HEAD is the default branch. In a checkout of the repository, people mean their own.
	for _, ref := range []*string{&opts.From, &opts.To} {
		if written := *ref; conn.repo.InCheckout && fromHead.MatchString(written) {
			if *ref, err = checkout.Dir(cmp.Or(s.clone, ".")).Resolve(ctx, written); err != nil {
				return opts, failure.Input("cannot find %s in the checkout: %w", written, err)
			}
			a.console.Infof("%s is %s in the checkout", written, history.Short(*ref))
		}
	}
	return opts, nil
}

var fromHead = regexp.MustCompile(`^(?:HEAD|@)(?:[~^]\d*)*$`)
