package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/templates"
)

func (c *cli) presetCommand() *cobra.Command {
	return c.catalogue(catalogue{
		name: "preset", names: config.Presets(), text: config.PresetText,
		show:    "Print a preset as a configuration file",
		example: "  relnotes preset show conventional\n  relnotes generate --demo --preset conventional",
	})
}

// A catalogue is some built-in texts that people can copy.
type catalogue struct {
	name, show, example string
	names               []string
	text                func(name string) (string, error)
}

func (c *cli) catalogue(of catalogue) *cobra.Command {
	cmd := &cobra.Command{
		Use:   of.name,
		Short: "List the built-in " + of.name + "s, or print one to copy",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	list := &cobra.Command{
		Use:   "list",
		Short: "List the built-in " + of.name + "s",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return c.print(strings.Join(of.names, "\n") + "\n") },
	}
	show := &cobra.Command{
		Use: "show NAME", Short: of.show, Example: of.example, ValidArgs: of.names,
		RunE: func(_ *cobra.Command, args []string) error {
			text, err := of.text(strings.ToLower(args[0]))
			if err != nil {
				return err
			}
			return c.print(text)
		},
	}
	c.takeArguments(show, nil, "NAME")
	cmd.AddCommand(list, show)
	return cmd
}

func (c *cli) templateCommand() *cobra.Command {
	return c.catalogue(catalogue{
		name: "template", names: templates.Names(), text: templates.Source,
		show:    "Print a built-in template and the parts that it uses",
		example: "  relnotes template show notes > own.tmpl\n  relnotes generate --demo --template own.tmpl",
	})
}
