package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dustin/go-humanize/english"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/tables"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/lines"
)

const textFormat = "text"

func (c *cli) whichCommand() *cobra.Command {
	var o app.ReleaseOptions
	var format string
	cmd := &cobra.Command{
		Use:   "which N...",
		Short: "Say which releases have a change",
		Long: `Say, for each line of releases, whether it has a change, since which release, and through which backport.
N is a pull request or one of its backports, a commit's SHA, or a CVE id from the maps.`,
		Example: "  relnotes which 430 --demo\n  relnotes which 401 406 --demo --format json",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("N, a pull request's number, is missing")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkFormat(&format, textFormat, app.JSON); err != nil {
				return err
			}
			rows, err := c.app.Which(cmd.Context(), o, args)
			if err != nil {
				return err
			}
			if format == app.JSON {
				return c.printRows(rows)
			}
			var texts []string
			for _, row := range rows {
				texts = append(texts, tables.Where(row))
			}
			return c.print(strings.Join(texts, "\n"))
		},
	}
	addHistoryFlags(cmd.Flags(), &o)
	cmd.Flags().StringVar(&format, "format", textFormat, "text or json")
	return cmd
}

func (c *cli) backportsCommand() *cobra.Command {
	var o app.ReleaseOptions
	var format string
	cmd := &cobra.Command{
		Use:   "backports [BRANCH...]",
		Short: "Show which fixes each release branch has",
		Long: `Show the default branch's bug fixes, regressions and security fixes against some release branches, by default the
newest three. --include-label chooses other rows. A hole is a fix that an older line has and a newer one lacks,
so that upgrading would lose it.`,
		Example: "  relnotes backports --demo\n  relnotes backports release-1.3 release-1.4 --demo --format markdown --strict",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkFormat(&format, textFormat, app.Markdown, app.JSON); err != nil {
				return err
			}
			table, err := c.app.Backports(cmd.Context(), o, args)
			if err != nil {
				return err
			}
			return c.printBackports(table, format)
		},
	}
	flags := cmd.Flags()
	addHistoryFlags(flags, &o)
	addFilterFlags(flags, &o)
	addPathFlag(flags, &o.Source)
	flags.StringVar(&format, "format", textFormat, "text, markdown or json")
	flags.BoolVar(&c.strict, "strict", false, "exit 1 if there is a hole, or a change without a kind")
	return cmd
}

func (c *cli) printBackports(table lines.Table, format string) (err error) {
	markdown := tables.BackportsMarkdown(table)
	switch format {
	case app.JSON:
		err = c.printRows(table.Rows)
	case app.Markdown:
		err = c.print(markdown)
	default:
		err = c.print(tables.Backports(table))
	}
	c.writeToRunner(markdown, nil)
	if holes := len(tables.Holes(table.Rows)) + len(table.OffDefault); err == nil && c.strict && holes > 0 {
		return problemsError("--strict: " + console.Count(holes, "hole"))
	}
	if err == nil && c.strict && table.WithoutKind > 0 {
		return problemsError("--strict: " + console.Count(table.WithoutKind, "change") + " without a kind could hide a hole")
	}
	return err
}

func checkFormat(format *string, choices ...string) error {
	*format = strings.ToLower(*format)
	if !slices.Contains(choices, *format) {
		return failure.Input("--format takes %s, not %q%s", english.WordSeries(choices, "or"), *format, suggest.DidYouMean(*format, choices))
	}
	return nil
}

func (c *cli) printRows(rows []lines.Row) error {
	const version = 1
	return c.printJSON(struct {
		Version      int         `json:"version"`
		PullRequests []lines.Row `json:"pull_requests"`
	}{version, rows})
}
