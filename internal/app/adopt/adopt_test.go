package adopt

import (
	"slices"
	"testing"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/notes"
)

func TestEachStyleIsRecognisedAndReadWhole(t *testing.T) {
	for _, preset := range config.Presets() {
		snap, err := demo.InStyle(preset)
		if err != nil {
			t.Fatal(err)
		}
		if got := Suggest(snap); got != preset {
			t.Errorf("%s is taken for %s", preset, got)
		}
		release, err := notes.Build(snap, notes.Options{Rules: fitted(t, Evidence{Pulls: snap.PullRequests}).Rules()})
		if err != nil || len(release.Notes) < 9 || len(release.Urgent) != 1 || len(release.Account.Warnings) > 0 {
			t.Errorf("%s: %v, %+v", preset, err, release)
		}
	}
}

func fitted(t *testing.T, e Evidence) *config.Config {
	e.Root = t.TempDir()
	plan, err := Fit(e, "")
	if err != nil {
		t.Fatal(err)
	}
	c, err := config.Parse("plan", plan.Text(), "", e.Root)
	if err != nil {
		t.Fatalf("%v in\n%s", err, plan.Text())
	}
	return c
}

func TestTheProjectsOwnLabelsGetHeadings(t *testing.T) {
	for _, body := range []string{"", "```release-note\nDid it.\n```"} {
		snap := &snapshot.Snapshot{}
		for i, label := range []string{"type: bug 🐛", "C-enhancement", ":books: docs", "Breaking Change", "skip news", "area/docs"} {
			snap.PullRequests = append(snap.PullRequests, snapshot.PullRequest{Number: i + 1, Title: "Do it", Body: body, Labels: []string{label}})
			snap.Range.PullRequests = append(snap.Range.PullRequests, i+1)
		}
		c := fitted(t, Evidence{Pulls: snap.PullRequests})
		release, err := notes.Build(snap, notes.Options{Rules: c.Rules()})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, note := range slices.Backward(release.Notes) {
			got = append(got, release.Heading(note))
		}
		want := []string{"Bug Fixes", "New Features", "Documentation", release.UrgentTitle, "Other Changes"}
		if !slices.Equal(got, want) || !c.Check.SkipBots || (body == "" && len(c.Check.Disable) == 0) {
			t.Errorf("%s: got %v and %+v", c.Preset, got, c.Check)
		}
	}
}

func TestTags(t *testing.T) {
	for _, c := range []struct {
		tags         []string
		prefix, glob string
	}{
		{nil, "", "v*.*.*"},
		{[]string{"nightly", "1.2.0"}, "", "[0-9]*.*.*"},
		{[]string{"api/v2.0.0", "api/v1.9.0", "v1.2"}, "", "v*.*"},
		{[]string{"chart-1.0.0", "tool-v2.0.0", "tool-v1.0.0"}, "tool-", "tool-v*.*.*"},
	} {
		e := Evidence{Tags: c.tags}
		if prefix := e.tagPrefix(); prefix != c.prefix || e.TagGlob(prefix) != c.glob {
			t.Errorf("%v: got %q and %q", c.tags, prefix, e.TagGlob(prefix))
		}
	}
}
