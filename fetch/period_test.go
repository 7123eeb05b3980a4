package fetch_test

import (
	"slices"
	"testing"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

func TestPeriodsFitTogetherWhereDatesAreOutOfOrder(t *testing.T) {
	repo := parse(t, `
- {pr: 1, by: squash, date: 2031-09-07T23:59:59Z}
- {pr: 2, by: squash, date: 2031-09-08T00:00:00Z}
- {branch: topic}
- {pr: 3, by: squash, date: 2031-09-20T00:00:00Z}
- {pr: 4, by: squash, date: 2031-09-10T00:00:00Z}
- {pr: 5, by: squash, onto: topic, date: 2031-09-11T00:00:00Z}
- {merge: topic}
`)
	clone := t.TempDir()
	must(t, repo.WriteCheckout(clone))
	day := func(day int) time.Time { return time.Date(2031, time.September, day, 0, 0, 0, 0, time.UTC) }
	longAgo := time.Date(1960, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, dir := range []string{"", clone} {
		_, opts := serve(t, repo)
		opts.From = ""
		opts.Clone = dir
		for _, c := range []struct {
			period snapshot.Period
			want   []int
		}{
			{snapshot.Period{Since: longAgo, Until: longAgo.Add(time.Hour)}, nil},
			{snapshot.Period{Since: longAgo, Until: day(8)}, []int{1}},
			{snapshot.Period{Since: day(8), Until: day(15)}, []int{2, 3, 4}},
			{snapshot.Period{Since: day(15), Until: day(22)}, []int{5}},
			{snapshot.Period{Since: day(22), Until: day(29)}, nil},
		} {
			opts.Period = &c.period
			wantPulls(t, mustFetch(t, opts), c.want...)
		}
	}
}

func TestOnlyTheDefaultBranchIsToldOfReleaseBranches(t *testing.T) {
	_, opts := serve(t, parse(t, `
- {branch: release-0.9}
- {tag: v1.0.0}
- {pr: 1}
- {branch: release-1.1}
- {branch: bump-1.4.2}
`))
	opts.From = "v1.0.0"
	for to, want := range map[string][]string{"main": {"release-1.1"}, "": {"release-1.1"}, "release-1.1": nil} {
		opts.To = to
		if got := mustFetch(t, opts).ReleaseBranches; !slices.Equal(got, want) {
			t.Errorf("to %q: release branches %v, want %v", to, got, want)
		}
	}
}
