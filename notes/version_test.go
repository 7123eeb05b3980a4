package notes

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/warning"
)

// A suggestion is for main and one bug fix, unless it says otherwise. The dates are those of FROM and TO.
type suggestion struct {
	from, to, kind, highest, later, dates, pattern, branches string
	fromIsBranch, skipsShipped                               bool
	want                                                     string
}

func checkSuggestions(t *testing.T, cases []suggestion) {
	t.Helper()
	for _, c := range cases {
		snap := &snapshot.Snapshot{
			Repository: snapshot.Repository{DefaultBranch: "main"}, HighestTag: c.highest, LaterTags: strings.Fields(c.later),
			ReleaseBranches: strings.Fields(c.branches),
			From:            snapshot.End{Ref: c.from, SHA: c.from, IsTag: !c.fromIsBranch},
			To:              snapshot.End{Ref: cmp.Or(c.to, "main"), SHA: "tip"},
		}
		fromDate, toDate, _ := strings.Cut(c.dates, " ")
		snap.From.Date, _ = time.Parse(time.DateOnly, fromDate)
		snap.To.Date, _ = time.Parse(time.DateOnly, toDate)
		if c.skipsShipped {
			snap.Shipped = &snapshot.Span{PullRequests: []int{7}}
		}
		b := versioning{snap: snap, opts: Options{Rules: new(DefaultRules()), TagPattern: c.pattern}}
		note := Note{Kinds: []string{cmp.Or(c.kind, "bug")}, Urgent: c.kind == "urgent"}
		if got := b.nextVersion([]Note{note}); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestTheNotesChooseTheStep(t *testing.T) {
	checkSuggestions(t, []suggestion{
		{from: "v1.2.3", want: "v1.2.4"},
		{from: "v1.2.3", kind: "feature", want: "v1.3.0"},
		{from: "api/1.2.3", kind: "breaking", want: "api/2.0.0"},
		{from: "v1.2.3", kind: "api-change", want: "v1.3.0"},
		{from: "v1.2.3", kind: "urgent", want: "v1.3.0"},
		{from: "v1.2.3", kind: "breaking-change", want: "v2.0.0"},
		{from: "v0.2.3", kind: "urgent", want: "v0.3.0"},
		{from: "v0.2.3", want: "v0.2.4"},
		{want: "v0.1.0"},
		{from: "v1.3.0-rc.1", kind: "urgent", want: "v1.3.0"},
		{from: "v1.2.3", to: "release-1.2", kind: "urgent", want: "v1.2.4"},
		{from: "v1.2.0", to: "release/v1.3", want: "v1.3.0"},
		{from: "v1.2.3", highest: "v1.2.3", skipsShipped: true, want: "v1.3.0"},
		{from: "nightly"},
		{from: "release-1.2", fromIsBranch: true},
	})
}

func TestASuggestionHasTheProjectsStyle(t *testing.T) {
	checkSuggestions(t, []suggestion{
		{from: "v2.4", want: "v2.5"},
		{from: "v2.4", kind: "breaking", want: "v3.0"},
		{from: "v2.4", to: "release-2.4", want: "v2.4.1"},
		{from: "1.08", want: "1.09"},
		{from: "5.0.0.2", want: "5.0.0.3"},
		{from: "5.0.1.0", want: "5.0.2.0"},
		{from: "5.0.0.2", kind: "feature", want: "5.1.0.0"},
		{from: "v3.1.2+acme1", want: "v3.1.2+acme2"},
		{from: "v3.1.2+acme2", kind: "feature", want: "v3.2.0+acme1"},
		{from: "v3.1.2-rc1+acme2", want: "v3.1.2+acme2"},
		{from: "v1.2.3+build", want: "v1.2.4"},
		{from: "w-4.1.7.Final", want: "w-4.1.8.Final"},
		{from: "1.2.0rc1", want: "1.2.0"},
		{from: "1.2.0.post1", want: "1.2.1"},
		{from: "v1.2.3", pattern: "^v", want: "v1.2.4"},
		{from: "v1.2.3-ee", pattern: "-ee$"},
		{from: "1.0.0+12"},
		{from: "5.0.0.CR1"},
		{from: "9.4.5.v20310901"},
	})
}

func TestACalendarVersionFollowsTheDate(t *testing.T) {
	checkSuggestions(t, []suggestion{
		{from: "2031.09.2", dates: "2031-09-20 2031-10-03", kind: "urgent", want: "2031.10.0"},
		{from: "2031.9.0", dates: "2031-09-05 2031-09-20", kind: "feature", want: "2031.9.1"},
		{from: "v31.04", dates: "2031-04-05 2032-01-20", want: "v32.01"},
		{from: "2031.09.28", dates: "2031-09-28 2031-10-03", want: "2031.10.03"},
		{from: "2031.09.0", to: "release-2031.09", want: "2031.09.1"},
		{from: "v31.2.0", dates: "2031-09-05 2031-10-20", kind: "breaking", want: "v32.0.0"},
		{from: "31.04", dates: "2031-04-05 2031-04-20"},
		{from: "2031.09.28", dates: "2031-09-28 2031-09-28"},
		{from: "2031.12.0", dates: "2031-12-05 2032-01-20"}, // 2032.01.0 or 2032.1.0
		{from: "2031.2", dates: "2031-02-05 2031-06-20"},
		{from: "2031.09.0", dates: "2025-01-01 2025-01-02"},
	})
}

func TestAVersionThatExistsIsNeverSuggested(t *testing.T) {
	checkSuggestions(t, []suggestion{
		{from: "v1.2.0", highest: "v1.2.1", want: "v1.3.0"},
		{from: "v1.2.0", highest: "v1.2.0", want: "v1.2.1"},
		{from: "v1.2.0", highest: "v1.2.1-rc.1", want: "v1.3.0"},
		{highest: "v1.0.0-beta.1", want: "v1.0.0"},
		{from: "v1.2.0", later: "v1.2.1", want: "v1.3.0"},
		{from: "v1.2.0", to: "release-1.2", later: "v1.3.0 v1.2.2 v1.2.1", want: "v1.2.3"},
		{from: "v1.2.0", to: "release-1.3", later: "1.3", want: "1.3.1"},
		{from: "v1.2.0", to: "stable", later: "v1.2.1", want: "v1.2.2"},
		{from: "v1.2.0", to: "stable", kind: "feature", later: "v1.3.0"},
		{from: "v1.2.0", later: "v1.3.0 v1.2.1"},
		{from: "v1.3.0-rc.1", later: "v1.3.0"},
	})
}

func TestTheDefaultBranchLeavesALineToItsReleaseBranch(t *testing.T) {
	checkSuggestions(t, []suggestion{
		{from: "v1.0.0", branches: "release-1.0", want: "v1.1.0"},
		{from: "v1.0.0", branches: "release-1.1", want: "v1.2.0"},
		{from: "v1.0.0", branches: "release-1.1", kind: "feature", highest: "v1.1.0-beta.0", want: "v1.2.0"},
		{from: "v1.0.0", branches: "release-1.1", kind: "breaking", want: "v2.0.0"},
		{from: "v1.8.0", branches: "release-1.10 release-1.9", want: "v1.11.0"},
		{from: "v1.0.0", branches: "2.0.x", want: "v2.1.0"},
		{from: "v1.0.0", branches: "support-7.4", want: "v1.0.1"},
		{from: "api/v1.0.0", branches: "release-1.1", want: "api/v1.0.1"},
		{from: "v1.0.0", to: "release-1.1", highest: "v1.1.0-rc.0", want: "v1.1.0"},
		{from: "v2.0.0", to: "next", highest: "v3.0.0-next.0", want: "v3.0.0"},
	})
}

func TestReleasesInTheRangeAreOneWarning(t *testing.T) {
	from := snapshot.End{Ref: "v1.0.0", SHA: "base"}
	snap := &snapshot.Snapshot{From: from, ReleasesInRange: strings.Fields("b5 b4 b3 b2 b1")}
	release, err := Build(snap, Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := release.Account.WarningDetails
	if len(got) != 1 || got[0].Code != warning.ReleaseInRange ||
		!strings.Contains(got[0].Message, "b5, b4, b3 and 2 more") || !strings.Contains(got[0].Fix, "--from b5") {
		t.Errorf("got %+v", got)
	}
}
