package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/markdown"
)

func (c *cli) runner() actions.Runner { return c.Getenv }

// finish prints a job's result and puts its files in place, both or no file at all, and closes with the account.
func (c *cli) finish(ctx context.Context, result app.Result, err error) error {
	if err != nil {
		return err
	}
	defer result.Files.Discard()
	c.app.Close() // what it has to say comes before the account
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := c.Print(result.Format, result.Print); err != nil {
		return err
	}
	if err := result.Files.Commit(); err != nil {
		return err
	}
	c.tellRunner(result)
	account := result.Release.Account
	missing, warnings := len(app.WithoutNote(account)), len(account.Warnings)
	if !c.strict || !failsStrict(account) {
		c.summarise(result)
		return nil
	}
	c.console.Quiet = false // a failure must say why
	c.summarise(result)
	return failure.WithHint(
		problemsError(fmt.Sprintf("--strict: %s without a note, %s", console.Count(missing, "pull request"), console.Count(warnings, "warning"))),
		`edit the descriptions on GitHub or correct them with maps, then run again; "relnotes explain N" has the details`)
}

func (c *cli) summarise(result app.Result) {
	if result.Releases == nil || *result.Releases > 0 {
		c.console.Summary(result.Release)
	}
	if result.Releases != nil && *result.Releases > 0 {
		c.console.Info("that is the account of " + console.Count(*result.Releases, "release"))
	}
}

func (c *cli) tellRunner(res app.Result) {
	r := res.Release
	var summary strings.Builder
	summary.WriteString(markdown.Literal(console.Tally(r)) + "\n\n")
	missing := app.WithoutNote(r.Account)
	for _, d := range missing {
		fmt.Fprintf(&summary, "- **No note:** [#%d](%s) %s\n", d.Number, markdown.Destination(d.URL), markdown.Literal(d.Title))
	}
	for _, warning := range r.Account.Warnings {
		summary.WriteString("- **Warning:** " + markdown.Literal(warning) + "\n")
	}
	c.writeToRunner(summary.String()+"\n---\n\n"+res.Markdown, []actions.Output{
		{Name: "path", Value: res.Path}, {Name: "url", Value: res.URL}, {Name: "version", Value: r.Name},
		{Name: "from", Value: r.From.Ref}, {Name: "to", Value: r.To.Ref}, {Name: "range", Value: r.From.Ref + ".." + r.To.Ref},
		{Name: "from-sha", Value: r.From.SHA}, {Name: "to-sha", Value: r.To.SHA},
		{Name: "notes", Value: strconv.Itoa(len(r.Notes))}, {Name: "urgent", Value: strconv.Itoa(len(r.Urgent))},
		{Name: "pull-requests", Value: strconv.Itoa(len(r.Account.PullRequests))}, {Name: "missing", Value: strconv.Itoa(len(missing))},
		{Name: "warnings", Value: strconv.Itoa(len(r.Account.Warnings))}, {Name: "changed", Value: strconv.FormatBool(res.Changed)},
	})
}

// writeToRunner only warns of a failure, since the command's own work is done by then.
func (c *cli) writeToRunner(summary string, outputs []actions.Output) {
	if err := errors.Join(c.runner().AddSummary(summary), c.runner().SetOutputs(outputs)); err != nil {
		c.console.Warn("the step's summary or outputs were not written: " + err.Error())
	}
}
