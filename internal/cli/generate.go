package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/templates"
)

type generateOptions struct {
	release        releaseFlags
	document       documentFlags
	account        accountFlags
	output, format string
	toc            bool
}

func (a *app) generateCommand() *cobra.Command {
	var o generateOptions
	cmd := &cobra.Command{
		Use:   "generate [FROM..TO]",
		Short: "Print a release's notes",
		Long: `Print the notes of the pull requests merged in FROM..TO: the commits that TO has and FROM lacks.
The document goes to stdout, and the account of every change to stderr.`,
		Example: `  relnotes generate --demo
  relnotes generate v1.0.0..v1.1.0 --repo acme/widget
  relnotes generate v1.0.0..v1.1.0 --output notes.md --report report.json --strict
  relnotes generate --demo --output notes.html`,
		Args: arguments(true),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.chooseFormat(a.origin(cmd.Flag("format")), a.origin(cmd.Flag("template"))); err != nil {
				return err
			}
			return a.generate(cmd.Context(), &o, args)
		},
	}
	o.release.register(cmd.Flags())
	o.document.register(cmd.Flags(), templates.Default)
	o.account.register(cmd.Flags())
	cmd.Flags().StringVar(&o.format, "format", "", "markdown, json or html (default: by the output's extension, else markdown)")
	cmd.Flags().BoolVar(&o.toc, "toc", false, "put a contents list on top")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write the document to this `file`, whole or not at all (default: stdout)")
	return cmd
}

// chooseFormat ranks what was asked for: --format or --template, then the output's extension, then the configuration.
func (o *generateOptions) chooseFormat(format, template origin) error {
	formats := []string{"markdown", "json", "html"}
	extension := strings.TrimPrefix(strings.ToLower(filepath.Ext(o.output)), ".")
	byExtension := map[string]string{"md": "markdown", "markdown": "markdown", "json": "json", "html": "html", "htm": "html"}[extension]
	switch o.format = strings.ToLower(o.format); {
	case template > format:
		o.format = "markdown"
	case format == fromFile:
		o.format = cmp.Or(byExtension, o.format, "markdown")
	case !slices.Contains(formats, o.format):
		return failure.Input("--format takes markdown, json or html, not %q%s", o.format, suggest.DidYouMean(o.format, formats))
	case o.format != "markdown" && template == format:
		return failure.WithHint(failure.Input("--format %s takes no --template", o.format), "a template of your own can write any format: leave --format out")
	}
	return nil
}

func (a *app) generate(ctx context.Context, o *generateOptions, args []string) error {
	if err := o.account.check(o.release.snapshot, o.output); err != nil {
		return err
	}
	d, err := a.draft(ctx, &o.release, &o.document, args)
	if err != nil {
		return err
	}
	var document []byte
	res := result{changed: len(d.release.Notes) > 0}
	switch d.options.TOC = o.toc; o.format {
	case "json":
		document, err = templates.JSON(d.release, d.options)
		res.syntax = actions.JSON
	case "html":
		document, err = templates.HTML(ctx, d.release, d.options)
		res.syntax = actions.HTML
	default:
		document, err = d.template.Render(ctx, d.release, d.options)
		res.markdown = string(document)
	}
	if err != nil {
		return err
	}
	if !usage.IsStdout(o.output) {
		res.path, res.changed = o.output, !holds(o.output, document)
	}
	return a.finish(ctx, &o.account, d.release, res, document)
}
