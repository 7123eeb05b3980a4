package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/notes"
)

func (a *app) runner() actions.Runner { return a.Getenv }

// A result is what a command made of a release, for the steps that follow it in a workflow.
type result struct {
	// path is the file to write, or empty for stdout.
	path, url string
	changed   bool
	// markdown is empty if the document has another format.
	markdown string
	// syntax is that of what is printed, if it is not markdown.
	syntax actions.Syntax
}

func (a *app) tellRunner(r *notes.Release, res result) {
	var summary strings.Builder
	summary.WriteString(markdown.Literal(console.Tally(r)) + "\n\n")
	missing := 0
	for _, d := range r.Account.PullRequests {
		if d.Outcome == notes.NoNote {
			missing++
			summary.WriteString("- **No note:** [#" + strconv.Itoa(d.Number) + "](" + markdown.Destination(d.URL) + ") " + markdown.Literal(d.Title) + "\n")
		}
	}
	for _, warning := range r.Account.Warnings {
		summary.WriteString("- **Warning:** " + markdown.Literal(warning) + "\n")
	}
	a.writeToRunner(summary.String()+"\n---\n\n"+res.markdown, []actions.Output{
		{Name: "path", Value: res.path}, {Name: "url", Value: res.url}, {Name: "version", Value: r.Name},
		{Name: "from", Value: r.From.Ref}, {Name: "to", Value: r.To.Ref}, {Name: "range", Value: r.From.Ref + ".." + r.To.Ref},
		{Name: "notes", Value: strconv.Itoa(len(r.Notes))}, {Name: "urgent", Value: strconv.Itoa(len(r.Urgent))},
		{Name: "pull-requests", Value: strconv.Itoa(len(r.Account.PullRequests))}, {Name: "missing", Value: strconv.Itoa(missing)},
		{Name: "warnings", Value: strconv.Itoa(len(r.Account.Warnings))}, {Name: "changed", Value: strconv.FormatBool(res.changed)},
	})
}

// writeToRunner only warns of a failure, since the command's own work is done by then.
func (a *app) writeToRunner(summary string, outputs []actions.Output) {
	if err := errors.Join(a.runner().AddSummary(summary), a.runner().SetOutputs(outputs)); err != nil {
		a.console.Warnf("the step's summary or outputs were not written: %v", err)
	}
}
