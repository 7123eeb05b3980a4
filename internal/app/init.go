package app

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/adopt"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/output/scaffold"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// InitOptions describe the start of a project.
type InitOptions struct {
	Connection
	// Action is how the workflows name relnotes. If it is empty, they name the owner's copy at Commit.
	Action string
	// Commit and Version are those of the running program. The commit may be unknown.
	Commit, Version string
}

// Init writes the files that a project lacks, and returns its first draft if GitHub could be read.
func (a *App) Init(ctx context.Context, o InitOptions) (draft string, err error) {
	if o.Action != "" {
		if err := scaffold.CheckAction(o.Action); err != nil {
			return "", err
		}
	}
	evidence := fromCheckout(ctx, checkout.Dir("."))
	latest, err := a.addLatestMerges(ctx, o.Connection, &evidence)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		a.infof("going by the checkout alone: %v", err)
	}
	evidence.Name = a.repo.Name
	if top, err := filepath.Abs(evidence.Root); evidence.Name == "" && err == nil {
		evidence.Name = filepath.Base(top)
	}
	for _, tool := range evidence.FragmentTools() {
		a.Listener.Warn(fmt.Sprintf("the project uses %s, which relnotes does not replace: it reads pull requests, "+
			"and will not see the notes in that tool's files", tool))
	}
	project := scaffold.Project{
		Root: evidence.Root, Action: a.chooseAction(o, latest), MoveAction: o.Action != "",
	}
	if latest != nil && scaffold.PullRequestTemplate(evidence.Root) == "" {
		evidence.Templates = latest.PullRequestTemplates
		project.InheritsTemplate = len(evidence.Templates) > 0
	}
	if a.ConfigFile == "" {
		project.Maps = adopt.MapsFolder
		if project.Config, err = a.fit(ctx, o.Connection, evidence, latest != nil); err != nil {
			return "", err
		}
	}
	project.TagGlob = evidence.TagGlob(a.Config.TagPrefix)
	project.Changelog = cmp.Or(a.Config.Changelog.File, evidence.Changelog())
	project.Packages = scaffold.Packages(a.Config, evidence.Tags, evidence.TagGlob)
	project.Rules = a.Config.Rules()
	created, err := scaffold.Write(ctx, project, a.infof)
	if err != nil {
		return "", err
	}
	if slices.ContainsFunc(created, scaffold.IsWorkflow) || project.MoveAction {
		a.explainAction(project.Action, o)
	}
	if project.InheritsTemplate && scaffold.TemplateFor(project.Rules) != "" {
		a.infof("no pull request template was written, since it would hide the one that GitHub offers here, " +
			"such as your organisation's; see that it asks for a release note")
	}
	if latest == nil {
		if slices.Contains(created, scaffold.TemplateName) {
			a.infof("if your organisation has a pull request template, %s hides it", scaffold.TemplateName)
		}
		return "", nil
	}
	return a.firstDraft(ctx, configuredSource(o.Connection, a.Config), evidence, latest)
}

func fromCheckout(ctx context.Context, dir checkout.Dir) adopt.Evidence {
	const latest = 100
	e := adopt.Evidence{Root: dir.Top(ctx), Messages: dir.Mainline(ctx, latest), Tags: dir.Tags(ctx)}
	if text, err := textfile.Read(scaffold.PullRequestTemplate(e.Root)); err == nil {
		e.Templates = []string{text}
	}
	return e
}

func (a *App) addLatestMerges(ctx context.Context, c Connection, e *adopt.Evidence) (*snapshot.Snapshot, error) {
	c.Retries = min(c.Retries, 2) // the checkout will do
	session, err := a.Connect(ctx, c)
	if err != nil {
		return nil, err
	}
	defer a.Listener.EndProgress()
	latest, err := session.LatestMerges(ctx)
	if err != nil {
		return nil, err
	}
	for _, number := range latest.Range.PullRequests {
		e.Pulls = append(e.Pulls, *latest.PullRequest(number))
	}
	if len(e.Tags) == 0 {
		e.Tags, err = session.Tags(ctx)
		slices.Reverse(e.Tags)
	}
	return latest, err
}

// fit returns the configuration's text, which the app follows from then on.
func (a *App) fit(ctx context.Context, c Connection, evidence adopt.Evidence, isOnline bool) (string, error) {
	plan, err := adopt.Fit(evidence, a.Config.Preset)
	if err != nil {
		return "", err
	}
	report := ""
	if isOnline {
		if plan, report, err = a.rehearse(ctx, c, evidence, plan); err != nil {
			return "", err
		}
	}
	for _, setting := range plan.Settings() {
		line, _, _ := strings.Cut(setting.YAML, "\n")
		a.infof("%s, so it sets %s", setting.Reason, strings.TrimSuffix(line, ":"))
	}
	if report != "" {
		a.Listener.Info(report)
	}
	if len(plan.Untranslated) > 0 {
		a.Listener.Warn("these keys of Release Drafter's configuration were not translated: " + strings.Join(plan.Untranslated, ", "))
	}
	a.Config, err = parsePlanned(evidence.Root, plan.Text())
	return plan.Text(), err
}

// firstDraft is of the work since the last release or, if that gives no notes, of the latest merges.
func (a *App) firstDraft(ctx context.Context, source Source, e adopt.Evidence, latest *snapshot.Snapshot) (string, error) {
	opts, err := a.NoteOptions(ReleaseOptions{Source: source})
	if err != nil {
		return "", err
	}
	anywhere := opts
	anywhere.Filters.Paths = nil // the files of the latest merges are not known
	release, err := notes.Build(latest, anywhere)
	if err != nil {
		return "", err
	}
	merges := release.Account.PullRequests
	if len(merges) == 0 {
		return "", nil
	}
	a.infof("this reads %d of the last %d merged pull requests", len(merges)-len(WithoutNote(release.Account)), len(merges))

	what := "the notes of those"
	if !a.affords(ctx, source, e.ReleaseBefore(source.TagPrefix, ""), requestsWithDraft) {
		a.infof("the work since the last release is left to relnotes generate, as there is much of it")
	} else if snap, err := a.Snapshot(ctx, source); err != nil {
		a.infof("the work since the last release was not read: %v", err)
	} else if next, err := notes.Build(snap, opts); err == nil && len(next.Notes) > 0 {
		release = next
		what = fmt.Sprintf("the notes since %s", cmp.Or(next.From.Ref, "the first commit"))
	}
	a.infof("%s begin:", what)
	template, err := templates.Builtin(templates.Default)
	if err != nil {
		return "", err
	}
	text, err := template.Render(ctx, release, templates.Options{NoLinks: true})
	return string(text), err
}

// suggestPreset speaks only if the preset does find notes.
func (a *App) suggestPreset(snap *snapshot.Snapshot, opts notes.Options) {
	preset := adopt.Suggest(snap)
	if preset == "kubernetes" {
		return
	}
	other, err := config.Resolve("", preset, ".")
	if err != nil {
		return
	}
	opts.Rules = other.Rules()
	opts.Rules.DirectCommits = len(snap.Range.PullRequests) == 0
	release, err := notes.Build(snap, opts)
	if err != nil || len(release.Notes) == 0 {
		return
	}
	advice := "try --preset " + preset
	if opts.Rules.DirectCommits {
		advice += " with direct-commits: true"
	}
	a.infof("no notes were found, but another style would give %d: %s, or let relnotes init choose", len(release.Notes), advice)
}
