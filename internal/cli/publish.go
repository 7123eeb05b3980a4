package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/output/publish"
	"github.com/relnotes/relnotes/notes"
)

type publishOptions struct {
	release              releaseFlags
	document             documentFlags
	account              accountFlags
	tag, fullNotesURL    string
	draft, force, dryRun bool
}

func (a *app) publishCommand() *cobra.Command {
	var o publishOptions
	cmd := &cobra.Command{
		Use:   "publish [FROM..TO]",
		Short: "Create or update the GitHub release",
		Long: `Create the GitHub release for the range, as a draft, or bring it up to date.
Only the marked part of its body is rewritten, and nothing is written if nothing has changed.`,
		Example: `  relnotes publish
  relnotes publish --to v1.1.0 --draft=false
  relnotes publish --tag v2.0.0 --dry-run`,
		Args: arguments(true),
		RunE: func(cmd *cobra.Command, args []string) error { return a.publish(cmd.Context(), &o, args) },
	}
	flags := cmd.Flags()
	o.release.register(flags)
	o.document.register(flags, "github-release")
	o.account.register(flags)
	flags.StringVar(&o.tag, "tag", "", "the release's `tag` (default: TO if it is a tag, else --version, else the suggested version)")
	flags.BoolVar(&o.draft, "draft", true, "keep the release a draft; --draft=false publishes it")
	flags.BoolVar(&o.force, "force", false, "replace a body that relnotes did not write")
	flags.BoolVar(&o.dryRun, "dry-run", false, "change nothing; print the diff")
	flags.StringVar(&o.fullNotesURL, "full-notes-url", "", "the `URL` to send readers to if the notes are too long for a release")
	return cmd
}

func (a *app) publish(ctx context.Context, o *publishOptions, args []string) error {
	if o.release.demo {
		return failure.Input("the demo's repository does not exist, so it cannot be published to")
	}
	if err := o.account.check(o.release.snapshot); err != nil {
		return err
	}
	named := cmp.Or(o.tag, o.release.version)
	if strings.ContainsAny(named, " ~^:?*[\\") {
		return failure.WithHint(failure.Input("%q cannot be a tag", named), "name the release's tag with --tag")
	}
	o.release.version, o.release.defaultTo = cmp.Or(o.release.version, o.tag), named
	d, err := a.draft(ctx, &o.release, &o.document, args)
	if err != nil {
		return err
	}
	if named == "" && !d.snap.To.IsTag && len(d.snap.Range.Commits) == 0 {
		a.console.Infof("nothing has been merged since %s, so there is nothing to publish", d.snap.From.Ref)
		return a.finish(ctx, &o.account, d.release, result{}, nil)
	}
	want, err := o.wanted(d.snap, d.release, named)
	if err != nil {
		return err
	}
	var body string
	leftOut, document := 0, publish.Document{Release: d.release, Template: d.template, Options: d.options, Elsewhere: o.elsewhere(d.release)}
	want.Notes = func(room int) (string, error) {
		body, leftOut, err = document.Fit(ctx, room)
		return body, err
	}
	repo, err := a.writableRepository(ctx, &o.release.sourceFlags, d.snap)
	if err != nil {
		return err
	}
	defer repo.Client.Close()
	done, err := repo.Release(ctx, want, o.dryRun)
	if err != nil {
		return err
	}
	if leftOut > 0 {
		a.console.Warnf("%d notes are left out to fit GitHub's limit of 125,000 characters, and the release says so", leftOut)
	}
	if done.Warning != "" {
		d.release.Account.Warnings = append(d.release.Account.Warnings, done.Warning)
	}
	if want.Suggested {
		d.release.Name = done.Tag
	}
	var changes []byte
	if o.dryRun {
		changes = diff("release", done.Before, done.After)
	}
	a.console.Infof("%s", o.outcome(done))
	return a.finish(ctx, &o.account, d.release, result{url: done.URL, changed: done.Changed, markdown: body}, changes)
}

func (o *publishOptions) wanted(snap *snapshot.Snapshot, release *notes.Release, named string) (publish.Release, error) {
	want := publish.Release{
		Tag: cmp.Or(named, release.NextVersion), Commit: snap.To.SHA, Previous: snap.From.Ref, Holds: history.New(snap.Range.Commits, snap.To.SHA).Has,
		Draft: o.draft, Force: o.force,
	}
	if snap.To.IsTag {
		want.Tag = cmp.Or(o.tag, snap.To.Ref)
	} else {
		want.Branch, want.Suggested = snap.To.Ref, named == ""
	}
	if want.Tag == "" {
		return want, failure.WithHint(failure.Input("the release has no tag: %s is not one, and %s is not a version to suggest the next from",
			snap.To.Ref, snap.From.Ref), "name one with --tag")
	}
	return want, nil
}

func (o *publishOptions) elsewhere(release *notes.Release) string {
	if o.fullNotesURL != "" {
		return "see [the full notes](" + markdown.Destination(o.fullNotesURL) + ")."
	}
	from := "--from-start"
	if release.From.Ref != "" {
		from = "--from " + release.From.Ref
	}
	return fmt.Sprintf("run `relnotes generate --repo %s %s --to %s`.", release.Repository.URL, from, release.To.Ref)
}

func (o *publishOptions) outcome(done publish.Result) string {
	what := "the published release " + done.Tag
	if done.IsDraft {
		what = "the draft " + done.Tag
	}
	verb := "update"
	if done.Created {
		verb = "create"
	} else if done.WasDraft && !done.IsDraft {
		verb, what = "release", "the draft as "+done.Tag
	}
	switch {
	case !done.Changed:
		return what + " is up to date: " + done.URL
	case o.dryRun:
		return "would " + verb + " " + what
	}
	return verb + "d " + what + ": " + done.URL
}

// writableRepository is the snapshot's, by the name that it has today.
func (a *app) writableRepository(ctx context.Context, s *sourceFlags, snap *snapshot.Snapshot) (publish.Repository, error) {
	flags := s.connectionFlags
	if s.offline() {
		flags.repo = cmp.Or(flags.repo, snap.Repository.Name)
	}
	conn, err := a.connect(ctx, &flags, s.clone)
	if err != nil {
		return publish.Repository{}, err
	}
	// A snapshot is only a file, so it may not choose where the token goes.
	if name := conn.repo.String(); !strings.EqualFold(name, snap.Repository.Name) && !strings.EqualFold(name, snap.Repository.FormerName) {
		return publish.Repository{}, failure.Input("the snapshot is of %s, not of %s", snap.Repository.Name, name)
	}
	client, err := github.New(github.Options{
		Endpoints: github.Endpoints{REST: conn.APIURL, GraphQL: conn.GraphQLURL}, Token: conn.Token,
		Timeout: conn.RequestTimeout, Retries: conn.Retries, MaxWait: conn.MaxWait, Log: conn.Log,
	})
	owner, name, _ := strings.Cut(snap.Repository.Name, "/")
	return publish.Repository{Client: client, Owner: owner, Name: name}, err
}
