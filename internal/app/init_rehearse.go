package app

import (
	"context"
	"path/filepath"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/app/adopt"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/notes"
)

const (
	// The rehearsal may take init's requests up to the first number, and the first draft up to the second.
	requestsWithRehearsal = 31
	requestsWithDraft     = 38
	// Older releases than these say less about the project's present habits.
	rehearsedReleases = 6
)

// rehearse improves a plan by the project's own changelog, and returns a sentence that says how near it came.
func (a *App) rehearse(ctx context.Context, c Connection, e adopt.Evidence, plan adopt.Plan) (adopt.Plan, string, error) {
	rehearsal := adopt.Rehearsal{Product: plan.Main, Options: func(text string) (notes.Options, error) {
		tried, err := parsePlanned(e.Root, text)
		if err != nil {
			return notes.Options{}, err
		}
		return (&App{Config: tried}).NoteOptions(ReleaseOptions{Source: configuredSource(c, tried)})
	}}
	planned, err := parsePlanned(e.Root, plan.Text())
	if err != nil {
		return plan, "", err
	}
	source := configuredSource(c, planned)
	if len(source.Filters.Paths) == 0 {
		source.Filters.Paths = plan.Main.Paths()
	}
	published := e.Published(plan.Main)
	if len(published) == 0 {
		return plan, "", nil
	}
	report := "the latest releases in " + plan.Main.Changelog + " cite no pull request, so these settings were not rehearsed"
	for _, release := range published[:min(len(published), rehearsedReleases)] {
		source.To = "refs/tags/" + release.Tag
		if !release.Cites() {
			continue
		}
		if !a.affords(ctx, source, e.ReleaseBefore(source.TagPrefix, release.Tag), requestsWithRehearsal) {
			report = "the latest releases are too large to rehearse these settings with"
			continue
		}
		snap, err := a.Snapshot(ctx, source)
		if err != nil {
			report = "these settings were not rehearsed"
			a.infof("%s was not read: %v", release.Tag, err)
			continue
		}
		rehearsal.Past = append(rehearsal.Past, adopt.NewPast(release, snap))
	}
	if len(rehearsal.Past) == 0 {
		return plan, report, ctx.Err()
	}
	return rehearsal.Run(plan)
}

func parsePlanned(root, text string) (*config.Config, error) {
	return config.Parse(filepath.Join(root, ".relnotes.yaml"), text, "", root)
}

// configuredSource is the unreleased work, as a run with no flags would take it.
func configuredSource(c Connection, cfg *config.Config) Source {
	return Source{
		Connection: c, TagPrefix: cfg.TagPrefix, TagPattern: cfg.TagPattern,
		Filters: notes.Filters{
			IncludeLabels: cfg.IncludeLabel, ExcludeLabels: cfg.ExcludeLabel, ExcludeAuthors: cfg.ExcludeAuthor, Paths: cfg.Path,
		},
	}
}

// affords estimates, from the checkout, whether the run can fetch a range and stay within a number of requests.
func (a *App) affords(ctx context.Context, s Source, from string, most int) bool {
	const (
		forAnyRange       = 6
		mergesPerRequest  = 50
		listingPerRequest = 25
	)
	merges := checkout.Dir(".").CountMainline(ctx, from, s.To)
	needed := forAnyRange + merges/mergesPerRequest
	if len(s.Filters.Paths) > 0 {
		needed += 1 + merges/listingPerRequest
	}
	return graphql.HeldBy(a.session).Client.Requests()+needed <= most
}
