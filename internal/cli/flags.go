package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/failure"
)

func addConnectionFlags(flags *pflag.FlagSet, c *app.Connection) {
	*c = app.DefaultConnection()
	flags.StringVarP(&c.Repo, "repo", "R", "", "the repository, as `[HOST/]OWNER/NAME` or a URL (default: from GH_REPO, GITHUB_REPOSITORY or the checkout)")
	flags.String("preset", "", "follow a built-in configuration; \"relnotes preset list\" has each `name`")
	flags.DurationVar(&c.Timeout, "request-timeout", c.Timeout, "give up on one request after this long")
	flags.IntVar(&c.Retries, "retries", c.Retries, "how often to retry a failed request")
	flags.DurationVar(&c.MaxWait, "max-wait", c.MaxWait, "the longest to wait for rate limits, in all")
	flags.IntVar(&c.Concurrency, "concurrency", c.Concurrency, "the most requests in flight")
}

func addCheckoutFlags(flags *pflag.FlagSet, c *app.Connection) {
	flags.StringVar(&c.Clone, "clone", "", "read commits from the checkout in this `folder` (default: the current one, if it has the range)")
	flags.BoolVar(&c.NoClone, "no-clone", false, "read commits from GitHub even in a checkout")
}

func addCacheFlags(flags *pflag.FlagSet, c *app.Connection) {
	flags.StringVar(&c.CacheDir, "cache-dir", "", "keep the cache in this `folder` (default: relnotes in your cache folder)")
	flags.BoolVar(&c.NoCache, "no-cache", false, "neither read nor write the cache")
}

func addOfflineFlags(flags *pflag.FlagSet, s *app.Source) {
	flags.StringVar(&s.SnapshotFile, "snapshot", "", "work offline from a `file` that \"relnotes fetch\" saved")
	flags.BoolVar(&s.Demo, "demo", false, "work offline from an invented sample release")
}

func addPackageFlag(flags *pflag.FlagSet) {
	flags.String("package", "", "follow the configuration's package of this `name` (default: the one that TO's tag belongs to)")
}

// addTagFlags are those of every command that reads commits and releases.
func addTagFlags(flags *pflag.FlagSet, s *app.Source) {
	addConnectionFlags(flags, &s.Connection)
	addCheckoutFlags(flags, &s.Connection)
	addCacheFlags(flags, &s.Connection)
	addPackageFlag(flags)
	flags.StringVar(&s.TagPrefix, "tag-prefix", "", "the `text` before the version in release tags, such as api/")
	flags.StringVar(&s.TagPattern, "tag-pattern", "", "a `regexp` for release tags that are not versions, such as '^build-\\d+$'")
	flags.BoolVar(&s.Thorough, "thorough", false, "look up every commit, even those that a merge from a fork explains")
}

func addSourceFlags(flags *pflag.FlagSet, s *app.Source) {
	addTagFlags(flags, s)
	addOfflineFlags(flags, s)
	addPathFlag(flags, s)
	addDependencyFlags(flags, s)
	flags.StringVar(&s.From, "from", "", "the `ref` that the range starts after (default: the previous release)")
	flags.StringVar(&s.To, "to", "", "the `ref` that the range ends at (default: the default branch)")
	flags.StringVar(&s.Version, "version", "", "the release's `name`, when TO is not its tag (default: suggested by the notes)")
	flags.BoolVar(&s.FromStart, "from-start", false, "start the range at the first commit")
	flags.BoolVar(&s.Filters.SkipShipped, "skip-shipped", false, "without --from, start a new minor release after the last patch of the line before it")
	flags.BoolVar(&s.NewContributors, "new-contributors", false, "find the people whose first merged pull request is in the range")
}

// periodFlags make a command's range that of a digest.
type periodFlags struct{ since, until string }

func (p *periodFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&p.since, "since", "", "report on a period of TO that starts at this `time`: a date, an RFC 3339 time, or a length such as 7d")
	flags.StringVar(&p.until, "until", "", "end the period just before this `time`: a date or an RFC 3339 time (default: now)")
}

func (p *periodFlags) applyTo(s *app.Source) (err error) {
	s.Period, err = app.ParsePeriod(p.since, p.until, time.Now())
	return err
}

func addDetailsFlag(flags *pflag.FlagSet, s *app.Source) {
	flags.BoolVar(&s.AllDetails, "details", false, "include each pull request's body, milestone and closed issues, even if no template names them")
}

func addPathFlag(flags *pflag.FlagSet, s *app.Source) {
	flags.StringArrayVar(&s.Filters.Paths, "path", nil, "keep only changes to a file at or under this `glob`; !glob excludes; repeatable")
}

func addDependencyFlags(flags *pflag.FlagSet, s *app.Source) {
	flags.StringArrayVar(&s.Upstreams, "upstream", nil, "add the notes of this `repository`, which the project ships; repeatable")
	flags.BoolVar(&s.Dependencies, "dependencies", true, "compare go.mod, or the manifests, at both ends")
	flags.StringArrayVar(&s.Manifests, "manifest", nil,
		"compare the direct dependencies of the package.json, Cargo.toml, pyproject.toml or go.mod at this `path`; repeatable")
	flags.BoolVar(&s.NoIndirect, "no-indirect", false, "leave out indirect Go modules")
	flags.StringArrayVar(&s.Modules, "go-mod", nil, "the `path` of a go.mod file in the repository; repeatable (default: go.mod)")
}

func addReleaseFlags(flags *pflag.FlagSet, o *app.ReleaseOptions) {
	addSourceFlags(flags, &o.Source)
	addMapsFlag(flags, o)
	addFilterFlags(flags, o)
}

// addHistoryFlags are those of the commands that span releases.
func addHistoryFlags(flags *pflag.FlagSet, o *app.ReleaseOptions) {
	addTagFlags(flags, &o.Source)
	addMapsFlag(flags, o)
	flags.BoolVar(&o.Demo, "demo", false, "work offline from an invented project")
}

func addMapsFlag(flags *pflag.FlagSet, o *app.ReleaseOptions) {
	flags.StringArrayVar(&o.Maps, "maps", nil, "correct notes with the maps in this `folder`; repeatable")
}

func addFilterFlags(flags *pflag.FlagSet, o *app.ReleaseOptions) {
	flags.StringSliceVar(&o.Filters.IncludeLabels, "include-label", nil, "keep only pull requests with this `label`; repeatable")
	flags.StringSliceVar(&o.Filters.ExcludeLabels, "exclude-label", nil, "leave out pull requests with this `label`; repeatable")
	flags.StringSliceVar(&o.Filters.ExcludeAuthors, "exclude-author", nil, "leave out pull requests by this `login`; repeatable")
}

func addSelectionFlags(flags *pflag.FlagSet, s *app.Selection) {
	flags.StringVar(&s.Since, "since", "", "of all releases, start at the one with this `tag`")
	flags.BoolVar(&s.PreReleases, "pre-releases", false, "of all releases, take the pre-releases too")
}

func (c *cli) addDocumentFlags(flags *pflag.FlagSet, o *app.DocumentOptions, template string) {
	addLayoutFlags(flags, o, template)
	c.addAccountFlags(flags, &o.Report)
}

func (c *cli) addAccountFlags(flags *pflag.FlagSet, report *string) {
	flags.StringVar(report, "report", "", "write the account of every change to this `file`, as JSON")
	flags.BoolVar(&c.strict, "strict", false, "exit 1 on any warning or missing note, after writing the output")
}

func addLayoutFlags(flags *pflag.FlagSet, o *app.DocumentOptions, template string) {
	addReleaseFlags(flags, &o.ReleaseOptions)
	addDetailsFlag(flags, &o.Source)
	o.DefaultTemplate = template
	flags.StringVarP(&o.Template, "template", "t", template, "a built-in template's `name`, or a file")
	flags.BoolVar(&o.Links, "links", true, "link numbers and logins; --links=false gives (#123, @login)")
	flags.StringVar(&o.Artifacts, "artifacts", "", "list the files in this `folder` as downloads, with their hashes")
	flags.StringVar(&o.DownloadURL, "download-url", "", "link downloads as `URL`/VERSION/FILE (default: the GitHub release's assets)")
	flags.StringArrayVar(&o.Vars, "var", nil, "give templates `KEY=VALUE` as .Vars.KEY; repeatable")
	flags.StringArrayVar(&o.Sections, "section", nil, "add a hand-written section from this markdown `file`; repeatable")
}

// takeArguments makes the command accept the named arguments and then, if it has a source, an optional FROM..TO.
func (c *cli) takeArguments(cmd *cobra.Command, source *app.Source, required ...string) {
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) < len(required) {
			return fmt.Errorf("%s is missing", required[len(args)])
		}
		switch extra := args[len(required):]; {
		case source != nil && len(extra) == 2 && !strings.Contains(extra[0]+extra[1], ".."):
			return fmt.Errorf("write the range as one argument: %s..%s", extra[0], extra[1])
		case len(extra) > 1, source == nil && len(extra) > 0:
			return fmt.Errorf("unexpected argument %q", extra[len(extra)-1])
		}
		return nil
	}
	if source != nil {
		cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
			c.warnOfOnlineFlags(cmd, *source)
			source.PushedTag, source.PushedTo = c.runner().PushedTag()
			if len(args) == len(required) {
				return nil
			}
			return setRange(source, args[len(required)])
		}
	}
}

// warnOfOnlineFlags names the flags on the command line that an offline run cannot honour.
func (c *cli) warnOfOnlineFlags(cmd *cobra.Command, s app.Source) {
	offline, names := "--snapshot", []string{"thorough"}
	if cmd.Name() != "publish" {
		names = append(names, "clone", "cache-dir")
	}
	if s.Demo {
		offline, names = "--demo", append(names, "repo", "from-start", "go-mod", "manifest", "path", "skip-shipped")
	}
	for _, name := range names {
		if s.Offline() && cmd.Flags().Changed(name) {
			c.console.Warn(fmt.Sprintf("--%s has no effect with %s", name, offline))
		}
	}
}

// isRange tells FROM..TO from a path such as ../CHANGELOG.md.
func isRange(argument string) bool {
	return strings.Contains(argument, "..") && !strings.Contains(filepath.ToSlash(argument), "../")
}

// rangeAmong gives the ends of the FROM..TO that ends a command's arguments, if one does.
func rangeAmong(args []string) (from, to string) {
	if len(args) > 0 && isRange(args[len(args)-1]) {
		from, to, _ = strings.Cut(args[len(args)-1], "..")
	}
	return from, to
}

func setRange(s *app.Source, argument string) error {
	from, to, ok := strings.Cut(argument, "..")
	notARange := failure.Input("%q is not a range", argument)
	switch {
	case argument == "true" || argument == "false":
		return failure.WithHint(notARange, "a switch takes its value after an equals sign, as in --links=%s", argument)
	case !ok:
		return failure.WithHint(notARange, "write FROM..TO, or --to %s to start at the previous release", argument)
	case strings.HasPrefix(to, "."):
		return failure.WithHint(failure.Input("%q has three dots", argument), "write %s..%s", from, to[1:])
	case from != "" && s.From != "" && from != s.From, to != "" && s.To != "" && to != s.To:
		return failure.Input("the range is given twice: as %s and by --from or --to", argument)
	}
	s.From, s.To = cmp.Or(from, s.From), cmp.Or(to, s.To)
	return nil
}
