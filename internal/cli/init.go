package cli

import (
	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/output/scaffold"
)

func (c *cli) initCommand() *cobra.Command {
	var action string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a configuration, a pull request template and workflows",
		Long: `Write a commented configuration, a pull request template and four workflows at the top of the checkout.
A file that exists is left as it is. Delete the workflows that you do not want.`,
		Example: "  relnotes init --action acme/relnotes@main",
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := scaffold.Write(cmd.Context(), checkout.Dir(".").Top(cmd.Context()), action, c.console.Infof)
			if err == nil && action == scaffold.DefaultAction {
				c.console.Infof("the workflows use the action %s; if you keep relnotes elsewhere, change their uses: lines", action)
			}
			return err
		},
	}
	c.takeArguments(cmd, nil)
	cmd.Flags().StringVar(&action, "action", scaffold.DefaultAction, "where the workflows find relnotes, as `OWNER/NAME@REF`")
	return cmd
}
