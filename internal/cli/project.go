package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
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
	o := app.ProjectOptions{ConfigFile: text("config"), Preset: text("preset"), SnapshotFile: text("snapshot")}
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
