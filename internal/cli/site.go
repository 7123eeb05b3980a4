package cli

import (
	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
)

func (c *cli) siteCommand() *cobra.Command {
	var o app.SiteOptions
	cmd := &cobra.Command{
		Use:   "site DIR",
		Short: "Write a static site of all releases, with search and a feed",
		Long: `Write a page for each final release, an index that searches all notes and compares any two versions, and an Atom
feed. The site works on any web host, and from disk. A second run changes only what changed, and removes nothing.`,
		Example: "  relnotes site public --demo\n  relnotes site public --since v1.3.0 --demo",
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Dir = args[0]
			result, err := c.app.Site(cmd.Context(), o)
			return c.finish(cmd.Context(), result, err)
		},
	}
	c.takeArguments(cmd, nil, "DIR")
	flags := cmd.Flags()
	addHistoryFlags(flags, &o.ReleaseOptions)
	addFilterFlags(flags, &o.ReleaseOptions)
	addPathFlag(flags, &o.Source)
	addDependencyFlags(flags, &o.Source)
	addSelectionFlags(flags, &o.Selection)
	flags.StringVar(&o.BaseURL, "base-url", "", "the `URL` that the site is served at, for the feed's links (default: they lead to GitHub)")
	c.addAccountFlags(flags, &o.Report)
	return cmd
}
