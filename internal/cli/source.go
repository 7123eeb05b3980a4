package cli

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
)

// sourceFlags say where the snapshot comes from.
type sourceFlags struct {
	connectionFlags
	from, to           string
	version, tagPrefix string
	// defaultTo is a tag that, if it exists, is the default TO.
	defaultTo           string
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
		case args[0] == "true" || args[0] == "false":
			return failure.WithHint(failure.Input("%q is not a range", args[0]), "a switch takes its value after an equals sign, as in --links=%s", args[0])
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
