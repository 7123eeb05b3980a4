package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/internal/output/publish"
	"github.com/relnotes/relnotes/notes"
)

// PublishOptions describe one GitHub release.
type PublishOptions struct {
	DocumentOptions
	Tag, FullNotesURL            string
	Draft, Force, DryRun, Upload bool
	// Latest and Prerelease are nil to let the tag decide.
	Latest, Prerelease *bool
	// Fails, if it is set, reports whether the run will fail with this account. Such a run makes nothing public.
	Fails func(notes.Account) bool
}

// Publish creates or updates the GitHub release.
func (a *App) Publish(ctx context.Context, o PublishOptions) (Result, error) {
	o.preferredTo = cmp.Or(o.Tag, o.Version)
	o.Version = cmp.Or(o.Version, o.Tag)
	if err := o.check(); err != nil {
		return Result{}, err
	}
	if err := a.checkDocumentOutputs(ctx, o.DocumentOptions); err != nil {
		return Result{}, err
	}
	d, err := a.draft(ctx, o.DocumentOptions, a.Release)
	if err != nil {
		return Result{}, err
	}
	result := Result{Release: d.release}
	if o.Version == "" && !d.snap.To.IsTag && len(d.snap.Range.Commits) == 0 {
		a.infof("nothing has been merged since %s, so there is nothing to publish", d.snap.From.Ref)
		return result.stage(ctx, o.Report)
	}
	want, err := o.wanted(d.snap, d.release)
	if err != nil {
		return Result{}, err
	}
	want.Run = o.handEditRun(d)
	want.Force = o.Force
	leftOut := 0
	want.Notes = func(place publish.Place) (text string, err error) {
		text, leftOut, err = o.document(d, place).Fit(ctx, place.Room)
		return text, err
	}
	if o.Upload {
		want.Progress = a.Listener.Progress
		want.Upload, err = artifacts.Assets(ctx, o.Artifacts, d.options.Downloads)
		if err != nil {
			return Result{}, err
		}
	}
	repo, err := a.writable(ctx, o.Source, d.snap)
	if err != nil {
		return Result{}, err
	}
	if want.Tags, err = a.session.Tags(ctx); err != nil {
		return Result{}, err
	}
	want.Branches = a.session.Branches
	done, err := repo.Release(ctx, want, o.DryRun)
	a.Listener.EndProgress()
	if err != nil {
		return Result{}, err
	}
	if leftOut > 0 {
		a.Listener.Warn(fmt.Sprintf("%d notes are left out to fit GitHub's limit of 125,000 characters, and the release says so", leftOut))
	}
	for _, notice := range done.Notices {
		a.Listener.Info(notice)
	}
	result.Markdown = done.Notes + "\n"
	d.release.Warn(done.Warnings...)
	a.reportAssets(o, done, d.release.Repository.URL)
	for _, url := range done.Removed {
		verb := "removed"
		if o.DryRun {
			verb = "would remove"
		}
		a.infof("%s a second draft of %s, which nobody had edited: %s", verb, done.Tag, url)
	}
	if want.Suggested {
		d.release.Name = done.Tag
	}
	a.Listener.Info(o.outcome(done))
	if done.HeldBack && done.IsDraft {
		a.infof("%s stays a draft, because --strict finds problems", done.Tag)
	}
	result.URL, result.Changed = done.URL, done.Changed
	if o.DryRun {
		result.Print = diff("release", done.Before, done.After)
	}
	return result.stage(ctx, o.Report)
}

// document is the release as it reads in that place. A public one ends at its tag, since a branch moves on.
func (o PublishOptions) document(d draft, place publish.Place) publish.Document {
	release := *d.release
	if o.Version == "" && !release.To.IsTag {
		release.Name = place.Tag
	}
	if place.IsPublic && !release.To.IsTag {
		release.To.Ref = place.Tag
		release.To.IsTag = true
	}
	if o.DownloadURL == "" { // the tag need not be the release's name
		artifacts.LinkToAssets(d.options.Downloads, release.Repository.URL, place.Tag)
	}
	return publish.Document{Release: &release, Template: d.template, Options: d.options, Elsewhere: o.elsewhere(&release)}
}

func (o PublishOptions) check() error {
	switch {
	case o.Demo:
		return failure.Input("the demo's repository does not exist, so it cannot be published to")
	case strings.ContainsAny(o.preferredTo, " ~^:?*[\\"):
		return failure.WithHint(failure.Input("%q cannot be a tag", o.preferredTo), "name the release's tag with --tag")
	case o.Upload && o.Artifacts == "":
		return failure.Input("--upload needs --artifacts, the folder to upload")
	case o.Upload:
		files, err := artifacts.List(o.Artifacts)
		return cmp.Or(err, artifacts.CheckAssets(files))
	}
	return nil
}

func (a *App) reportAssets(o PublishOptions, done publish.Result, repositoryURL string) {
	tell := func(did, would string, names []string) {
		if o.DryRun {
			did = would
		}
		if len(names) > 0 {
			a.infof("%s: %s", did, strings.Join(names, ", "))
		}
	}
	tell("uploaded", "would upload", done.Uploads.Added)
	tell("replaced on the draft", "would replace on the draft", done.Uploads.Replaced)
	tell("removed, as uploaded for another commit", "would remove, as uploaded for another commit", done.Uploads.Removed)
	tell("skipped, as equal", "would skip, as equal", done.Uploads.Equal)
	tell("left, though not among the artifacts", "would leave, though not among the artifacts", done.Uploads.Others)
	if len(done.Uploads.Unverified) > 0 {
		a.Listener.Warn("these published assets have the right size, but GitHub gives no digest to compare their content by: " +
			strings.Join(done.Uploads.Unverified, ", "))
	}
	missing := artifacts.MissingAssets(done.Body, repositoryURL, done.Tag, done.Assets)
	if len(missing) > 0 {
		a.Listener.Warn(fmt.Sprintf("the body links to assets that the release does not have: %s; "+
			"--upload adds the --artifacts, and --download-url links them elsewhere", strings.Join(missing, ", ")))
	}
}

func (o PublishOptions) wanted(snap *snapshot.Snapshot, release *notes.Release) (publish.Release, error) {
	scheme, err := versions.NewScheme(o.TagPrefix, o.TagPattern)
	if err != nil {
		return publish.Release{}, err
	}
	want := publish.Release{
		Tag: cmp.Or(o.preferredTo, release.NextVersion), Commit: snap.To.SHA, Previous: snap.From.Ref,
		Holds: history.New(snap.Range.Commits, snap.To.SHA).Has, Draft: o.Draft, Scheme: scheme,
		Latest: o.Latest, Prerelease: o.Prerelease,
	}
	if o.Fails != nil {
		want.Fails = func(warnings []notes.Warning) bool {
			trial := *release
			trial.Account.Warnings = slices.Clone(trial.Account.Warnings)
			trial.Account.WarningDetails = slices.Clone(trial.Account.WarningDetails)
			trial.Warn(warnings...)
			return o.Fails(trial.Account)
		}
	}
	if snap.To.IsTag {
		want.Tag = cmp.Or(o.Tag, snap.To.Ref)
	} else {
		want.Branch, want.Suggested = snap.To.Ref, o.Version == ""
	}
	if want.Tag == "" {
		return want, failure.WithHint(
			failure.Input("the release has no tag: %s is not one, and no next version can be suggested", snap.To.Ref),
			"name one with --tag")
	}
	return want, nil
}

func (o PublishOptions) elsewhere(release *notes.Release) string {
	if o.FullNotesURL != "" {
		return "see [the full notes](" + markdown.Destination(o.FullNotesURL) + ")."
	}
	from := "--from-start"
	if release.From.Ref != "" {
		from = "--from " + release.From.Ref
	}
	return fmt.Sprintf("run `relnotes generate --repo %s %s --to %s`.", release.Repository.URL, from, release.To.Ref)
}

func (o PublishOptions) outcome(done publish.Result) string {
	what := "the published release " + done.Tag
	if done.IsDraft {
		what = "the draft " + done.Tag
	}
	verb := "update"
	if done.Created {
		verb = "create"
	} else if done.Released {
		verb, what = "release", "the draft as "+done.Tag
	}
	switch {
	case done.HeldBack && !done.IsDraft:
		return what + " is left as it is, because --strict finds problems: " + done.URL
	case !done.Changed:
		return what + " is up to date: " + done.URL
	case o.DryRun:
		return "would " + verb + " " + what
	}
	return verb + "d " + what + ": " + done.URL
}

// writable is the snapshot's repository, by the name that it has today.
func (a *App) writable(ctx context.Context, s Source, snap *snapshot.Snapshot) (publish.Repository, error) {
	s.Repo = cmp.Or(s.Repo, snap.Repository.Name) // an online run is connected already
	session, err := a.Connect(ctx, s.Connection)
	if err != nil {
		return publish.Repository{}, err
	}
	// A snapshot is only a file, so it may not choose where the token goes.
	if !snap.Repository.IsNamed(a.repo.String()) {
		return publish.Repository{}, failure.Input("the snapshot is of %s, not of %s", snap.Repository.Name, a.repo)
	}
	remote := graphql.HeldBy(session)
	remote.Owner, remote.Name, _ = strings.Cut(snap.Repository.Name, "/")
	return publish.Repository{Repository: remote}, nil
}
