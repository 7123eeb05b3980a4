package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/github"
)

// projectOptions reads what flags and variables say about the project's files. A flag that the command lacks counts as unset.
func (c *cli) projectOptions(cmd *cobra.Command, args []string) app.ProjectOptions {
	flags := cmd.Flags()
	text := func(name string) string {
		value, _ := flags.GetString(name)
		return value
	}
	isOn := func(name string) bool {
		value, _ := flags.GetBool(name)
		return value
	}
	o := app.ProjectOptions{ConfigFile: text("config"), SnapshotFile: text("snapshot")}
	o.Choice = config.Choice{Preset: text("preset")}
	if flags.Lookup("package") != nil {
		from, to := rangeAmong(args)
		o.Choice.Package = text("package")
		o.Choice.To = cmp.Or(to, text("to"))
		o.Choice.TagPrefix = text("tag-prefix")
		o.Choice.Tags = []string{text("version"), cmp.Or(from, text("from")), text("since")}
		o.Choice.OrMain = true
		if flags.Lookup("to") != nil {
			o.Choice.To = cmp.Or(o.Choice.To, c.pushedTagOf(text("repo")))
		}
	}
	o.Repo = text("repo")
	o.Clone = text("clone")
	o.CacheDir = text("cache-dir")
	o.NoCache = isOn("no-cache")
	o.Timeout, _ = flags.GetDuration("request-timeout")
	o.MaxWait, _ = flags.GetDuration("max-wait")
	o.Retries, _ = flags.GetInt("retries")
	o.Concurrency, _ = flags.GetInt("concurrency")
	if maps := flags.Lookup("maps"); maps != nil && c.origin(maps) > fromFile {
		given, _ := flags.GetStringArray("maps")
		o.Maps = append([]string{}, given...)
	}
	o.DiskOnly = isOn("demo")
	switch cmd.Name() {
	case "init":
		o.DiskOnly = true
	case "doctor":
		o.AskFirst = true
	case "check":
		hasText := text("body") != "" || text("title") != ""
		namesMore := len(args) > 0 || slices.ContainsFunc([]string{"pr", "comment", "from", "to", "from-start", "snapshot"}, flags.Changed)
		o.DiskOnly = o.DiskOnly || hasText || (namesMaps(cmd) && !namesMore)
	}
	return o
}

// pushedTagOf is the tag that the workflow runs for, unless the run names another repository.
func (c *cli) pushedTagOf(name string) string {
	tag, pushedTo := c.runner().PushedTag()
	if repo, err := github.ParseRepo(cmp.Or(name, c.Getenv("GH_REPO"))); err == nil && !strings.EqualFold(repo.String(), pushedTo) {
		return ""
	}
	return tag
}
