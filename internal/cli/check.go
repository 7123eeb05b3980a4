package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/lint"
	"github.com/relnotes/relnotes/notes"
)

type checkOptions struct {
	release         releaseFlags
	pulls, labels   []string
	body, format    string
	comment, strict bool
	// onlyMaps is set when maps are all that the command line names.
	onlyMaps bool
}

func (a *app) checkCommand() *cobra.Command {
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
		Args: arguments(true),
		RunE: func(cmd *cobra.Command, args []string) error {
			r := &o.release
			o.onlyMaps = cmd.Flags().Changed("maps") && !r.offline() && !r.namesRange(args)
			return a.check(cmd.Context(), &o, args)
		},
	}
	flags := cmd.Flags()
	o.release.register(flags)
	flags.StringSliceVar(&o.pulls, "pr", nil, "check the pull request with this `number`; repeatable")
	flags.StringVar(&o.body, "body", "", "check the description in this `file`, or on stdin if it is -")
	flags.StringSliceVar(&o.labels, "label", nil, "a `label` to go with --body; repeatable")
	flags.StringVar(&o.format, "format", "", "human, json or github, for annotations (default: human, with annotations in Actions)")
	flags.BoolVar(&o.comment, "comment", false, "keep one comment with the result on each pull request")
	flags.BoolVar(&o.strict, "strict", false, "exit 1 on warnings too")
	return cmd
}

func (a *app) check(ctx context.Context, o *checkOptions, args []string) error {
	numbers, err := a.pullsToCheck(o, args)
	if err != nil {
		return err
	}
	report, err := checkMaps(o.release.maps)
	if err != nil {
		return err
	}
	switch {
	case report.Count(lint.Error) > 0: // notes cannot be judged without their maps
	case o.body != "":
		err = a.checkBody(ctx, o, &report)
	case len(numbers) > 0:
		err = a.checkPulls(ctx, o, numbers, &report)
	case !o.onlyMaps:
		err = a.checkRange(ctx, o, args, &report)
	}
	if err != nil {
		return err
	}
	if err := a.printReport(report, o.format); err != nil {
		return err
	}
	errs, warnings := report.Count(lint.Error), report.Count(lint.Warning)
	a.writeToRunner(report.Markdown(), []actions.Output{{Name: "errors", Value: strconv.Itoa(errs)}, {Name: "warnings", Value: strconv.Itoa(warnings)}})
	tally := console.Count(errs, "error") + ", " + console.Count(warnings, "warning")
	if errs > 0 || (o.strict && warnings > 0) {
		return problemsError("the check found " + tally)
	}
	a.console.Infof("%s", tally)
	return nil
}

// pullsToCheck also finds the faults in the command line.
func (a *app) pullsToCheck(o *checkOptions, args []string) ([]int, error) {
	numbers, err := usage.PullNumbers(o.pulls)
	if err != nil {
		return nil, err
	}
	namesRange := o.release.namesRange(args)
	if len(numbers) == 0 && o.body == "" && !namesRange && !o.release.offline() && (o.comment || !o.onlyMaps) {
		number, err := a.runner().PullRequest()
		if err != nil {
			return nil, err
		}
		numbers = slices.DeleteFunc([]int{number}, func(n int) bool { return n <= 0 })
	}
	switch o.format = strings.ToLower(o.format); {
	case !slices.Contains([]string{"", "human", "json", "github", "annotations"}, o.format):
		return nil, failure.Input("--format takes human, json or github, not %q", o.format)
	case (o.body != "" && len(numbers) > 0), namesRange && (o.body != "" || len(numbers) > 0):
		return nil, failure.Input("check one thing at a time: --pr, --body or a range")
	case o.comment && (len(numbers) == 0 || o.release.offline()):
		return nil, failure.Input("--comment needs a pull request on GitHub: pass --pr")
	}
	return numbers, nil
}

func checkMaps(dirs []string) (lint.Report, error) {
	report := lint.Report{Version: lint.ReportVersion, Findings: []lint.Finding{}, Previews: []lint.Preview{}}
	for _, dir := range dirs {
		if _, err := os.ReadDir(dir); err != nil {
			return report, textfile.Unreadable("the maps folder "+dir, err)
		}
		_, problems := mapfile.Load(os.DirFS(dir), dir)
		for _, p := range problems {
			finding := lint.Finding{Level: lint.Error, Rule: "map", File: p.File, Line: p.Line, Message: p.Message}
			if p.IsWarning {
				finding.Level = lint.Warning
			}
			report.Findings = append(report.Findings, finding)
		}
	}
	return report, nil
}

func (a *app) checkBody(ctx context.Context, o *checkOptions, report *lint.Report) (err error) {
	pr := snapshot.PullRequest{Labels: o.labels}
	if o.body == "-" {
		pr.Body, err = textfile.ReadFrom(a.Input(ctx), "standard input")
	} else {
		pr.Body, err = textfile.Read(o.body)
	}
	if err != nil {
		return err
	}
	disabled := a.config.Check.Disable
	if len(o.labels) == 0 {
		disabled = append(slices.Clip(disabled), lint.NoKind) // the labels are not known, rather than absent
	}
	found, err := lint.PullRequest(&snapshot.Snapshot{PullRequests: []snapshot.PullRequest{pr}}, 0, notes.Options{Rules: a.config.Rules()}, disabled)
	report.Add(found)
	return err
}

func (a *app) checkPulls(ctx context.Context, o *checkOptions, numbers []int, report *lint.Report) error {
	opts, err := a.noteOptions(&o.release)
	if err != nil {
		return err
	}
	snap, err := a.loadPulls(ctx, &o.release.sourceFlags, numbers...)
	if err != nil {
		return err
	}
	for _, number := range numbers {
		found, err := lint.PullRequest(snap, number, opts, a.config.Check.Disable)
		if err == nil && o.comment {
			err = a.comment(ctx, &o.release.sourceFlags, snap, number, found.Markdown())
		}
		if report.Add(found); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) comment(ctx context.Context, s *sourceFlags, snap *snapshot.Snapshot, number int, text string) error {
	repo, err := a.writableRepository(ctx, s, snap)
	if err != nil {
		return err
	}
	defer repo.Client.Close()
	if err := repo.Comment(ctx, number, text); err != nil {
		return fmt.Errorf("commenting on #%d: %w", number, err)
	}
	return nil
}

func (a *app) checkRange(ctx context.Context, o *checkOptions, args []string, report *lint.Report) error {
	snap, release, err := a.buildRelease(ctx, &o.release, args)
	if err != nil {
		return err
	}
	report.Add(lint.Range(snap, release, a.config.Rules(), a.config.Check.Disable))
	a.console.Infof("%s", console.Tally(release))
	return nil
}

func (a *app) printReport(report lint.Report, format string) error {
	var text bytes.Buffer
	switch format {
	case "json":
		return errors.Join(writeJSON(&text, report), a.Print(actions.JSON, text.Bytes()))
	case "github", "annotations":
		return a.PrintRaw([]byte(report.Annotations()))
	}
	if err := a.print([]byte(report.Text())); err != nil || format == "human" || !a.runner().Active() {
		return err
	}
	return a.PrintRaw([]byte(report.Annotations()))
}
