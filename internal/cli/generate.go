package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/templates"
)

type generateOptions struct {
	release  releaseFlags
	document documentFlags
	account  accountFlags
	output   string
	toc      bool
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
  relnotes generate v1.0.0..v1.1.0 --output notes.md --report report.json --strict`,
		Args: arguments(true),
		RunE: func(cmd *cobra.Command, args []string) error { return a.generate(cmd.Context(), &o, args) },
	}
	o.release.register(cmd.Flags())
	o.document.register(cmd.Flags(), templates.Default)
	o.account.register(cmd.Flags())
	cmd.Flags().BoolVar(&o.toc, "toc", false, "put a contents list on top")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write the document to this `file`, whole or not at all (default: stdout)")
	return cmd
}

func (a *app) generate(ctx context.Context, o *generateOptions, args []string) error {
	if err := checkOutputs(o.release.snapshot, o.output, o.account.report); err != nil {
		return err
	}
	w, err := newWriter(&o.document)
	if err != nil {
		return err
	}
	_, release, err := a.buildRelease(ctx, &o.release, args)
	if err != nil {
		return err
	}
	opts, err := a.documentOptions(ctx, w, release)
	if err != nil {
		return err
	}
	opts.TOC = o.toc
	document, err := w.template.Render(ctx, release, opts)
	if err != nil {
		return err
	}
	if err := a.deliver(ctx, o.output, document, &o.account, release); err != nil {
		return err
	}
	return a.conclude(&o.account, release)
}
