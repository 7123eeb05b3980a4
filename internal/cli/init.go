package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/output/scaffold"
)

func (c *cli) initCommand() *cobra.Command {
	var o app.InitOptions
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write the configuration and workflows that fit the project",
		Long: `Look at the latest merged pull requests, the tags, the CHANGELOG and the manifests, and write the configuration
that fits, four workflows and, for a style with blocks, a pull request template. Say why, and print the start of
the first draft. With no token, go by the checkout alone.
A file that exists is left as it is. Delete the workflows that you do not want.`,
		Example: "  relnotes init\n  relnotes init --preset conventional --action acme/relnotes@main",
		RunE: func(cmd *cobra.Command, _ []string) error {
			draft, err := c.app.Init(cmd.Context(), o)
			if err == nil && !c.console.Quiet {
				err = c.print(firstLines(draft))
			}
			if err == nil && o.Action == scaffold.DefaultAction {
				c.console.Infof("the workflows use the action %s; if you keep relnotes elsewhere, change their uses: lines", o.Action)
			}
			return err
		},
	}
	c.takeArguments(cmd, nil)
	addConnectionFlags(cmd.Flags(), &o.Connection)
	addCacheFlags(cmd.Flags(), &o.Connection)
	cmd.Flags().StringVar(&o.Action, "action", scaffold.DefaultAction, "where the workflows find relnotes, as `OWNER/NAME@REF`")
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
