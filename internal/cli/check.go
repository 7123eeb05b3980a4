package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/lint"
)

func (c *cli) checkCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check [FROM..TO]",
		Short: "Check the notes of pull requests, a description, maps or a range",
		Long: `Check notes with the parser that generate uses, and show how they will appear.
With nothing named, it checks the workflow's pull request if there is one, else the unreleased range.
Errors give exit status 1; warnings do so only with --strict.`,
		Example: `  relnotes check --pr 412 --demo
  relnotes check --body description.md --label kind/bug
  relnotes check --maps maps
  relnotes check v1.0.0..main --strict`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o.OnlyMaps = namesMaps(cmd) && !o.Offline() && !o.NamesRange()
			return c.check(cmd.Context(), o)
		},
	}
	c.takeArguments(cmd, &o.Source)
	flags := cmd.Flags()
	addReleaseFlags(flags, &o.ReleaseOptions)
	flags.StringSliceVar(&o.pulls, "pr", nil, "check the pull request with this `number`; repeatable")
	flags.StringVar(&o.body, "body", "", "check the description in this `file`, or on stdin if it is -")
	flags.StringVar(&o.Title, "title", "", "check this `title`, alone or with --body")
	flags.StringSliceVar(&o.Labels, "label", nil, "a `label` to go with --body; repeatable")
	flags.StringVar(&o.format, "format", "", "human, json or github, for annotations (default: human, with annotations in Actions)")
	flags.BoolVar(&o.comment, "comment", false, "keep one comment with the result on each pull request")
	flags.BoolVar(&c.strict, "strict", false, "exit 1 on warnings too")
	return cmd
}

// namesMaps reports whether the command line gives a folder of maps. --maps= only clears the configured ones.
func namesMaps(cmd *cobra.Command) bool {
	folders, _ := cmd.Flags().GetStringArray("maps")
	return cmd.Flags().Changed("maps") && strings.Join(folders, "") != ""
}

type checkOptions struct {
	app.CheckOptions
	pulls        []string
	body, format string
	comment      bool
}

func (c *cli) check(ctx context.Context, o checkOptions) error {
	if err := c.chooseSubject(ctx, &o); err != nil {
		return err
	}
	result, err := c.app.Check(ctx, o.CheckOptions)
	if err != nil {
		return err
	}
	report := result.Report
	if report.Release != nil {
		c.app.Close() // what it has to say comes before the account
		c.console.Info(console.Tally(report.Release))
	}
	if err := c.printReport(report, o.format); err != nil {
		return err
	}
	errs, warnings := report.Count(lint.Error), report.Count(lint.Warning)
	c.writeToRunner(report.Markdown(), []actions.Output{{Name: "errors", Value: strconv.Itoa(errs)}, {Name: "warnings", Value: strconv.Itoa(warnings)}})
	if o.comment {
		if err := c.comment(ctx, o, result); err != nil {
			return err
		}
	}
	c.app.Close()
	tally := console.Count(errs, "error") + ", " + console.Count(warnings, "warning")
	if errs > 0 || (c.strict && warnings > 0) {
		return problemsError("the check found " + tally)
	}
	c.console.Info(tally)
	return nil
}

func (c *cli) comment(ctx context.Context, o checkOptions, result *app.CheckResult) error {
	notices, err := c.app.Comment(ctx, o.CheckOptions, result)
	for _, notice := range notices {
		c.console.Info(notice)
		if c.annotates(o.format) {
			err = errors.Join(err, c.PrintRaw([]byte(actions.Annotation("notice", "relnotes", "", 0, notice))))
		}
	}
	return err
}

// chooseSubject also finds the faults in the command line.
func (c *cli) chooseSubject(ctx context.Context, o *checkOptions) (err error) {
	if o.Pulls, err = pullref.ParseAll(o.pulls); err != nil {
		return err
	}
	hasText := o.body != "" || o.Title != ""
	if len(o.Pulls) == 0 && !hasText && !o.NamesRange() && !o.Offline() && (o.comment || !o.OnlyMaps) {
		if err := c.followEvent(o); err != nil {
			return err
		}
	}
	if strings.EqualFold(o.format, "annotations") {
		o.format = "github"
	}
	formatErr := checkFormat(&o.format, "human", "json", "github")
	o.Description = new("")
	switch {
	case formatErr != nil && o.format != "":
		return formatErr
	case hasText && len(o.Pulls) > 0, o.NamesRange() && (hasText || len(o.Pulls) > 0):
		return failure.Input("check one thing at a time: --pr, --body or a range")
	case o.comment && (len(o.Pulls) == 0 || o.Offline()):
		return failure.Input("--comment needs a pull request on GitHub: pass --pr")
	case o.body == "-":
		*o.Description, err = textfile.ReadFrom(c.Input(ctx), "standard input")
	case o.body != "":
		*o.Description, err = textfile.Read(o.body)
	case !hasText:
		o.Description = nil
	}
	return err
}

// followEvent takes the subject from the workflow's event, if there is one.
func (c *cli) followEvent(o *checkOptions) error {
	if c.runner().InMergeQueue() {
		c.console.Info("a merge queue names no pull request, so there is no note to check")
		if !o.OnlyMaps { // only those that the command line names
			o.Maps = nil
		}
		o.OnlyMaps = true
		o.comment = false
		return nil
	}
	number, err := c.runner().PullRequest()
	if number > 0 {
		o.Pulls = []pullref.Number{pullref.Number(number)}
	}
	return err
}

func (c *cli) annotates(format string) bool {
	return format == "github" || (format == "" && c.runner().Active())
}

func (c *cli) printReport(report *lint.Report, format string) error {
	if format == "json" {
		return c.printJSON(report)
	}
	if format == "" || format == "human" {
		if err := c.print(reportText(report)); err != nil || !c.annotates(format) {
			return err
		}
	}
	var annotations []byte
	for _, f := range report.Findings {
		file, line := f.File, f.Line
		f.File, f.Line = "", 0
		annotations = append(annotations, actions.Annotation(f.Level, "relnotes "+f.Code, file, line, f.WithFix())...)
	}
	return c.PrintRaw(annotations)
}

func reportText(report *lint.Report) string {
	var out strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintln(&out, console.Plain(fmt.Sprintf("%s: %s [%s]", f.Level, f, f.Code)))
		if f.Fix != "" {
			fmt.Fprintln(&out, "  fix: "+console.Plain(f.Fix))
		}
	}
	for _, p := range report.Previews {
		if p.PullRequest > 0 {
			fmt.Fprintf(&out, "#%d: ", p.PullRequest)
		}
		if p.Entry == "" {
			fmt.Fprintln(&out, "no entry: "+console.Plain(p.Reason))
		} else {
			fmt.Fprintf(&out, "under %s:\n- %s\n", console.Plain(strconv.Quote(p.Heading)), p.Entry)
		}
	}
	for _, s := range report.Suggestions {
		if s.PullRequest > 0 {
			fmt.Fprintf(&out, "#%d: ", s.PullRequest)
		}
		fmt.Fprintf(&out, "suggestion, to paste in place of the block [%s]:\n%s\n", strings.Join(s.Codes, ", "), s.Block)
	}
	return out.String()
}
