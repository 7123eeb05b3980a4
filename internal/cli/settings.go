package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/templates"
)

// applySettings fills the flags that were not given: from RELNOTES_* variables, then from the configuration file.
func (c *cli) applySettings(cmd *cobra.Command, args []string) (err error) {
	flags := cmd.Flags()
	if err := c.applyVariables(flags, args); err != nil {
		return err
	}
	if readsRepository := flags.Lookup("repo") != nil; !readsRepository {
		return nil
	}
	if err := c.app.OpenProject(cmd.Context(), c.projectOptions(cmd, args)); err != nil {
		return err
	}
	path := c.app.ConfigFile
	if path == "" && c.app.Config.Preset == "" {
		return nil
	}
	c.console.Debug("using " + cmp.Or(path, "the preset "+c.app.Config.Preset))
	if name := c.app.Config.Package; name != "" {
		c.console.Debug("the package is " + name)
	}
	for name, values := range configuredFlags(c.app.Config, cmd.Name()) {
		flag := flags.Lookup(name)
		if flag == nil || c.origin(flag) > fromFile || (name == "repo" && c.Getenv("GH_REPO") != "") {
			continue
		}
		if err := set(flag, values); err != nil {
			return failure.Input("%s: %s: %w", path, name, err)
		}
	}
	return nil
}

// An origin ranks where a flag's value came from.
type origin int

const (
	fromFile origin = iota // or from nowhere
	fromVariable
	fromCommandLine
)

func (c *cli) origin(flag *pflag.Flag) origin {
	switch {
	case flag.Changed:
		return fromCommandLine
	case c.Getenv(variableOf(flag)) != "":
		return fromVariable
	}
	return fromFile
}

func variableOf(flag *pflag.Flag) string {
	return "RELNOTES_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
}

func (c *cli) applyVariables(flags *pflag.FlagSet, args []string) (err error) {
	hasRange := slices.ContainsFunc(args, isRange)
	flags.VisitAll(func(flag *pflag.Flag) {
		if c.origin(flag) != fromVariable || (hasRange && slices.Contains([]string{"from", "to", "from-start"}, flag.Name)) {
			return
		}
		value := c.Getenv(variableOf(flag))
		if flag.Name == "version" { // people also set this one to pin the tool
			c.console.Warn(fmt.Sprintf("the release is named %q by RELNOTES_VERSION; "+
				"if that is meant as the version of relnotes, give the variable another name", value))
		}
		values := []string{value}
		if _, repeats := flag.Value.(pflag.SliceValue); repeats {
			values = regexp.MustCompile(`\s*[,\n]\s*`).Split(strings.TrimSpace(value), -1)
		}
		if setErr := set(flag, values); setErr != nil {
			err = failure.Input("%s: invalid value %q: %w", variableOf(flag), value, setErr)
		}
	})
	return err
}

func set(flag *pflag.Flag, values []string) error {
	if list, repeats := flag.Value.(pflag.SliceValue); repeats {
		return list.Replace(values)
	}
	if len(values) == 0 || values[0] == "" {
		return nil
	}
	return flag.Value.Set(values[0])
}

// configuredFlags gives the values that the configuration holds for a command's flags, as a command line would write them.
func configuredFlags(c *config.Config, command string) map[string][]string {
	paths := c.Paths
	values := map[string][]string{
		"repo": {c.Repo}, "tag-prefix": {c.TagPrefix}, "download-url": {c.DownloadURL}, "go-mod": c.GoMod,
		"tag-pattern": {c.TagPattern}, "manifest": c.Manifest, "no-indirect": ifSet(c.NoIndirect),
		"new-contributors": ifSet(c.NewContributors), "var": c.Var,
		"include-label": c.IncludeLabel, "exclude-label": c.ExcludeLabel, "exclude-author": c.ExcludeAuthor, "path": c.Path,
		"maps": paths(c.Maps...), "section": paths(c.SectionFiles...), "artifacts": paths(c.Artifacts), "cache-dir": paths(c.CacheDir),
		"links": ifSet(c.Links), "dependencies": ifSet(c.Dependencies), "skip-shipped": ifSet(c.SkipShipped),
		"thorough": ifSet(c.Thorough), "strict": ifSet(c.Strict), "no-clone": ifSet(c.NoClone), "no-cache": ifSet(c.NoCache),
		"request-timeout": ifSet(c.RequestTimeout), "max-wait": ifSet(c.MaxWait),
		"retries": ifSet(c.Retries), "concurrency": ifSet(c.Concurrency),
	}
	// These mean something else to each command.
	var template string
	switch command {
	case "generate":
		template = c.Template
		values["format"] = []string{c.Format}
		values["toc"] = ifSet(c.TOC)
	case "review":
		template = c.Template
		values["toc"] = ifSet(c.TOC)
	case "changelog":
		template = c.Changelog.Template
		values["toc"] = ifSet(c.Changelog.TOC)
	case "publish":
		template = c.Publish.Template
		values["draft"] = ifSet(c.Publish.Draft)
		values["upload"] = ifSet(c.Publish.Upload)
	}
	values["template"] = paths(template)
	if slices.Contains(templates.Names(), strings.ToLower(template)) {
		values["template"] = []string{template}
	}
	return values
}

func ifSet[T any](value *T) []string {
	if value == nil {
		return nil
	}
	return []string{fmt.Sprint(*value)}
}
