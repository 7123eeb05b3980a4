package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/templates"
)

func (a *app) templateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "template",
		Short: "List the built-in templates, or print one to copy",
		Args:  arguments(false),
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "list",
		Short: "List the built-in templates",
		Args:  arguments(false),
		RunE: func(*cobra.Command, []string) error {
			return a.print([]byte(strings.Join(templates.Names(), "\n") + "\n"))
		},
	}, &cobra.Command{
		Use:   "show NAME",
		Short: "Print a built-in template and the parts that it uses",
		Example: `  relnotes template show notes > own.tmpl
  relnotes generate --demo --template own.tmpl`,
		Args:      arguments(false, "NAME"),
		ValidArgs: templates.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			source, err := templates.Source(strings.ToLower(args[0]))
			if err != nil {
				return err
			}
			return a.print([]byte(source))
		},
	})
	return cmd
}
