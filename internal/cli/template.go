package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/templates"
)

func (c *cli) templateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "template",
		Short: "List the built-in templates, or print one to copy",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	list := &cobra.Command{
		Use:   "list",
		Short: "List the built-in templates",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return c.print(strings.Join(templates.Names(), "\n") + "\n")
		},
	}
	show := &cobra.Command{
		Use:   "show NAME",
		Short: "Print a built-in template and the parts that it uses",
		Example: `  relnotes template show notes > own.tmpl
  relnotes generate --demo --template own.tmpl`,
		ValidArgs: templates.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			source, err := templates.Source(strings.ToLower(args[0]))
			if err != nil {
				return err
			}
			return c.print(source)
		},
	}
	c.takeArguments(show, nil, "NAME")
	cmd.AddCommand(list, show)
	return cmd
}
