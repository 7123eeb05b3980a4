package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/notes"
)

// accountFlags say what to do with the account of the range.
type accountFlags struct {
	report string
	strict bool
}

func (f *accountFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.report, "report", "", "write the account of every change to this `file`, as JSON")
	flags.BoolVar(&f.strict, "strict", false, "exit 1 on any warning or missing note, after writing the output")
}

const reportVersion = 1

type report struct {
	Version int       `json:"version"`
	From    reportEnd `json:"from"`
	To      reportEnd `json:"to"`
	notes.Account
}

type reportEnd struct {
	Ref string `json:"ref"`
	SHA string `json:"sha"`
}

// check refuses stdout for the report: that carries the document and nothing else.
func (f *accountFlags) check(input string, outputs ...string) error {
	if f.report != "" && usage.IsStdout(f.report) {
		return failure.WithHint(failure.Input("--report needs a file"), "--format json has the same account, and can go to stdout")
	}
	return checkOutputs(input, append(outputs, f.report)...)
}

func (f *accountFlags) stageReport(batch *atomicfile.Batch, r *notes.Release) error {
	if f.report == "" {
		return nil
	}
	return batch.Add(f.report, 0o666, func(w io.Writer) error {
		return writeJSON(w, report{reportVersion, reportEnd{r.From.Ref, r.From.SHA}, reportEnd{r.To.Ref, r.To.SHA}, r.Account})
	})
}

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// conclude prints the account, and applies --strict.
func (a *app) conclude(f *accountFlags, release *notes.Release) error {
	missing, warnings := 0, len(release.Account.Warnings)
	for _, d := range release.Account.PullRequests {
		if d.Outcome == notes.NoNote {
			missing++
		}
	}
	if !f.strict || missing+warnings == 0 {
		a.console.Summary(release)
		return nil
	}
	a.console.Quiet = false // a failure must say why
	a.console.Summary(release)
	return failure.WithHint(
		problemsError(fmt.Sprintf("--strict: %s without a note, %s", console.Count(missing, "pull request"), console.Count(warnings, "warning"))),
		`edit the descriptions on GitHub or correct them with maps, then run again; "relnotes explain N" has the details`)
}
