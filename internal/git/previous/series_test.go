package previous_test

import (
	"testing"

	"github.com/relnotes/relnotes/internal/git/previous"
)

func TestNightliesAreASeriesOfTheirOwn(t *testing.T) {
	const script = "v1.0.0 v1.1.0-alpha.1 v1.1.0-nightly.1 v1.1.0-beta.1 v1.1.0-nightly.2 v1.1.0-rc.1"
	checkAll(t, []question{
		{script: script, to: "v1.1.0-rc.1", want: "v1.1.0-beta.1"},
		{script: script, to: "v1.1.0-rc.1", pattern: "^v", want: "v1.1.0-beta.1"},
		{script: script, to: "v1.1.0-nightly.2", want: "v1.1.0-nightly.1"},
		{script: script, to: "v1.1.0-nightly.1", want: "v1.0.0"},
		{script: "1.1.0 1.2.0.dev1 1.2.0a1", to: "1.2.0a1", want: "1.1.0"},
	})
}

func TestAPrereleaseIsTheHighestOnlyForABranchThatHoldsIt(t *testing.T) {
	g := build("v2.0.0 @next v3.0.0-next.0 . @main v2.0.1 .")
	for branch, want := range map[string]string{"main": "v2.0.1", "next": "v3.0.0-next.0"} {
		query := previous.Query{DefaultBranch: "main"}
		query.To.Ref = branch
		query.To.SHA = g.refs["refs/heads/"+branch]
		choice, err := query.Choose(t.Context(), g.tags, g)
		if err != nil || choice.Highest != want {
			t.Errorf("%s: the highest is %q (%v), want %s", branch, choice.Highest, err, want)
		}
	}
}

func TestAStrayPrereleaseIsNotTheHighest(t *testing.T) {
	for script, want := range map[string]string{
		"v1.2.0 v9.0.0-dev .":            "v1.2.0",
		"v9.0.0-alpha v1.2.0 .":          "v1.2.0",
		"v1.2.0 v9.0.0-rc.1 .":           "v9.0.0-rc.1",
		"v1.2.0 v2.0.0-dev .":            "v2.0.0-dev",
		"v1.2.0 v1.3.0-dev v1.4.0-dev .": "v1.4.0-dev",
	} {
		g := build(script)
		query := previous.Query{DefaultBranch: "main"}
		query.To.Ref = "main"
		query.To.SHA = g.refs["refs/heads/main"]
		choice, err := query.Choose(t.Context(), g.tags, g)
		if err != nil || choice.Highest != want {
			t.Errorf("%s: the highest is %q (%v), want %s", script, choice.Highest, err, want)
		}
	}
}
