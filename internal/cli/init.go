package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/process"
)

func (c *cli) initCommand() *cobra.Command {
	build := process.ThisBuild()
	o := app.InitOptions{Commit: build.Commit, Version: build.Version}
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write the configuration and workflows that fit the project",
		Long: `Look at the latest merged pull requests, the tags, the CHANGELOG and the manifests, and write the configuration
that fits, a folder for maps, four workflows and, for a style with blocks, a pull request template. Rehearse the
last releases against the CHANGELOG, say how near they came, and print the start of the first draft.
With no token, go by the checkout alone.
A file that exists is left as it is, except that --action updates where the workflows find relnotes.
Delete the workflows that you do not want.`,
		Example: "  relnotes init\n  relnotes init --preset conventional",
		RunE: func(cmd *cobra.Command, _ []string) error {
			draft, err := c.app.Init(cmd.Context(), o)
			if err == nil && !c.console.Quiet {
				err = c.print(firstLines(draft))
			}
			return err
		},
	}
	c.takeArguments(cmd, nil)
	addConnectionFlags(cmd.Flags(), &o.Connection)
	addCacheFlags(cmd.Flags(), &o.Connection)
	cmd.Flags().StringVar(&o.Action, "action", "",
		"where the workflows find relnotes, as `OWNER/NAME@COMMIT` (default: your owner's copy, at this program's commit)")
	return cmd
}

func firstLines(draft string) string {
	const most = 20
	lines := strings.SplitAfter(draft, "\n")
	if len(lines) > most+1 {
		lines = append(lines[:most], "... \"relnotes generate\" prints the rest.\n")
	}
	return strings.Join(lines, "")
}
