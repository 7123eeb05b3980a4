package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/templates"
)

func (c *cli) generateCommand() *cobra.Command {
	var o app.GenerateOptions
	var period periodFlags
	cmd := &cobra.Command{
		Use:   "generate [FROM..TO]",
		Short: "Print a release's notes",
		Long: `Print the notes of the pull requests merged in FROM..TO: the commits that TO has and FROM lacks.
The document goes to stdout, and the account of every change to stderr.`,
		Example: `  relnotes generate --demo
  relnotes generate v1.0.0..v1.1.0 --repo acme/widget
  relnotes generate v1.0.0..v1.1.0 --output notes.md --report report.json --strict
  relnotes generate --demo --output notes.html`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := period.applyTo(&o.Source); err != nil {
				return err
			}
			return c.writeDocument(cmd, o, c.app.Generate)
		},
	}
	c.takeArguments(cmd, &o.Source)
	c.addGenerateFlags(cmd.Flags(), &o, templates.Default)
	period.add(cmd.Flags())
	return cmd
}

func (c *cli) upgradeCommand() *cobra.Command {
	var o app.GenerateOptions
	cmd := &cobra.Command{
		Use:   "upgrade FROM..TO",
		Short: "Print what a move from one release to another brings and loses",
		Long: `Print one document for someone who runs FROM and is going to TO, over any number of releases and lines: what they
would lose, security notices, urgent notes and deprecations release by release, and the other changes by kind.
A change that both have, as original or as backport, is left out.`,
		Example: "  relnotes upgrade v1.2.3..v1.4.0 --demo",
		RunE:    func(cmd *cobra.Command, _ []string) error { return c.writeDocument(cmd, o, c.app.Upgrade) },
	}
	c.takeArguments(cmd, &o.Source)
	var ofGenerate pflag.FlagSet
	c.addGenerateFlags(&ofGenerate, &o, "upgrade")
	ofGenerate.VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"snapshot", "from-start", "skip-shipped"}, flag.Name) {
			cmd.Flags().AddFlag(flag)
		}
	})
	return cmd
}

// A documentJob is App.Generate or App.Upgrade.
type documentJob func(context.Context, app.GenerateOptions) (app.Result, error)

func (c *cli) writeDocument(cmd *cobra.Command, o app.GenerateOptions, job documentJob) error {
	if err := chooseFormat(&o, c.origin(cmd.Flag("format")), c.origin(cmd.Flag("template"))); err != nil {
		return err
	}
	result, err := job(cmd.Context(), o)
	return c.finish(cmd.Context(), result, err)
}

func (c *cli) addGenerateFlags(flags *pflag.FlagSet, o *app.GenerateOptions, template string) {
	c.addDocumentFlags(flags, &o.DocumentOptions, template)
	flags.StringVar(&o.Format, "format", "", "markdown, json or html (default: by the output's extension, else markdown)")
	flags.BoolVar(&o.TOC, "toc", false, "put a contents list on top")
	flags.StringVarP(&o.Output, "output", "o", "", "write the document to this `file`, whole or not at all (default: stdout)")
}

// chooseFormat ranks what was asked for: --format or --template, then the output's extension, then the configuration.
func chooseFormat(o *app.GenerateOptions, format, template origin) error {
	extension := strings.TrimPrefix(strings.ToLower(filepath.Ext(o.Output)), ".")
	byExtension := map[string]string{"md": "markdown", "markdown": "markdown", "json": "json", "html": "html", "htm": "html"}[extension]
	formatErr := checkFormat(&o.Format, app.Markdown, app.JSON, app.HTML)
	switch {
	case template > format:
		o.Format = app.Markdown
	case format == fromFile:
		o.Format = cmp.Or(byExtension, o.Format, app.Markdown)
	case formatErr != nil:
		return formatErr
	case o.Format != app.Markdown && template == format:
		return failure.WithHint(failure.Input("--format %s takes no --template", o.Format), "a template of your own can write any format: leave --format out")
	}
	return nil
}
