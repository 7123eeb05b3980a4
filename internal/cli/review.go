package cli

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/app/review"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/web"
	"github.com/relnotes/relnotes/templates"
)

type reviewOptions struct {
	app.ReviewOptions
	status, check, noBrowser bool
	accept                   []string
	format                   string
	port                     int
}

func (o reviewOptions) wantsPage() bool { return !o.status && !o.check && len(o.accept) == 0 }

func (c *cli) reviewCommand() *cobra.Command {
	var o reviewOptions
	cmd := &cobra.Command{
		Use:   "review [FROM..TO] --maps DIR",
		Short: "Copy-edit a release's notes in the browser",
		Long: `Read, correct and accept each note on a page that only this machine can reach. Corrections are saved as maps in DIR,
and what was accepted in DIR/reviewed, so a note comes back only when it has changed.`,
		Example: `  relnotes review --demo
  relnotes review v1.0.0..main --maps maps
  relnotes review v1.0.0..main --maps maps --status`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkReviewFlags(cmd, &o); err != nil {
				return err
			}
			if o.Demo && !cmd.Flags().Changed("maps") { // the configured folder is for the project's own notes
				scratch, err := os.MkdirTemp("", "relnotes-demo-")
				if err != nil {
					return err
				}
				defer os.RemoveAll(scratch)
				o.Maps = []string{scratch}
			}
			return c.review(cmd.Context(), o)
		},
	}
	c.takeArguments(cmd, &o.Source)
	flags := cmd.Flags()
	addLayoutFlags(flags, &o.DocumentOptions, templates.Default)
	flags.Lookup("maps").Usage = "the `folder` of maps and records; if repeated, new ones go in the last"
	flags.BoolVar(&o.TOC, "toc", false, "put a contents list on top of the document")
	flags.BoolVar(&o.status, "status", false, "print the progress and what is left, with no browser")
	flags.BoolVar(&o.check, "check", false, "like --status, and exit 1 unless all is done")
	flags.StringSliceVar(&o.accept, "accept", nil, "accept these pull requests as they are: `N,M` or all")
	flags.StringVar(&o.format, "format", textFormat, "print the status as text or json")
	flags.IntVar(&o.port, "port", 0, "listen on this `port` of 127.0.0.1 (default: a free one)")
	flags.BoolVar(&o.noBrowser, "no-browser", false, "only print the page's address")
	return cmd
}

func checkReviewFlags(cmd *cobra.Command, o *reviewOptions) error {
	badFormat := checkFormat(&o.format, textFormat, app.JSON)
	switch {
	case cmd.Flags().Changed("accept") && len(o.accept) == 0:
		return failure.Input("--accept needs numbers, or all")
	case !cmd.Flags().Changed("format"): // RELNOTES_FORMAT may be meant for generate
	case badFormat != nil:
		return badFormat
	case o.wantsPage():
		return failure.Input("--format needs --status, --check or --accept")
	}
	return nil
}

func (c *cli) review(ctx context.Context, o reviewOptions) error {
	var numbers []pullref.Number
	isAll := func(word string) bool { return strings.EqualFold(word, "all") }
	for _, word := range slices.DeleteFunc(slices.Clone(o.accept), isAll) {
		number, err := pullref.Parse(strings.TrimSpace(word))
		if err != nil {
			return err
		}
		numbers = append(numbers, number)
	}
	o.OnlyReads = !o.wantsPage() && len(o.accept) == 0
	session, err := c.app.Review(ctx, o.ReviewOptions)
	if err != nil {
		return err
	}
	if len(o.accept) > 0 {
		count, err := session.Accept(ctx, numbers, slices.ContainsFunc(o.accept, isAll))
		if err != nil {
			return err
		}
		c.console.Info("accepted " + console.Count(count, "pull request"))
	}
	status, err := session.Status()
	if err != nil {
		return err
	}
	for _, warning := range status.Warnings {
		c.console.Warn(warning)
	}
	if o.wantsPage() {
		c.console.Info(progressLine(status))
		return c.serveReview(ctx, o, session)
	}
	return c.printStatus(status, o)
}

func (c *cli) serveReview(ctx context.Context, o reviewOptions, session *review.Session) error {
	server, err := web.Listen(o.port, session.Folder())
	if err != nil {
		return err
	}
	if err := c.PrintRaw([]byte(server.URL() + "\n")); err != nil {
		return err
	}
	c.console.Infof("your work is saved in %s as you go; Ctrl-C stops the server", session.Folder())
	if !o.noBrowser {
		go func() { // some openers return only when the browser does
			browser.Stdout = io.Discard
			browser.Stderr = io.Discard
			if err := browser.OpenURL(server.OneTimeURL()); err != nil {
				c.console.Info("no browser could be started; open the address yourself")
			}
		}()
	}
	return server.Serve(ctx, session)
}
