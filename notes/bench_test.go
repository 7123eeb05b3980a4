package notes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

func synthetic(pulls int, body func(number int) string) *snapshot.Snapshot {
	snap := &snapshot.Snapshot{Repository: snapshot.Repository{Name: "acme/widget", URL: "https://github.com/acme/widget"}}
	for number := 1; number <= pulls; number++ {
		sha := fmt.Sprintf("%07x%033d", number, 0)
		snap.Range.Commits = append(snap.Range.Commits, snapshot.Commit{SHA: sha, Parents: []string{snap.To.SHA}, PullRequests: []int{number}})
		snap.Range.PullRequests, snap.To.SHA = append(snap.Range.PullRequests, number), sha
		snap.PullRequests = append(snap.PullRequests, snapshot.PullRequest{
			Number: number, Body: body(number), MergeCommit: sha, URL: fmt.Sprint(snap.Repository.URL, "/pull/", number),
			Author: snapshot.Author{Login: "ana"}, Labels: []string{"kind/bug", "sig/node", "sig/cli"},
		})
	}
	return snap
}

func ordinary(number int) string {
	return strings.Repeat("<!-- Say what this does. -->\r\nIt makes the `widget` turn the other way round.\r\n\r\n", 25) +
		fmt.Sprintf("```release-note\r\nfixed problem %d in `<dir>`:\r\n* here\r\n* there\r\n```\r\n", number)
}

func BenchmarkBuild(b *testing.B) {
	for _, pulls := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(pulls), func(b *testing.B) { benchmarkBuild(b, synthetic(pulls, ordinary)) })
	}
}

func benchmarkBuild(b *testing.B, snap *snapshot.Snapshot) {
	for b.Loop() {
		_, err := notes.Build(snap, notes.Options{})
		must(b, err)
	}
}

func BenchmarkRender(b *testing.B) {
	template, err := templates.Builtin(templates.Default)
	must(b, err)
	for _, pulls := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(pulls), func(b *testing.B) {
			release, err := notes.Build(synthetic(pulls, ordinary), notes.Options{})
			must(b, err)
			for b.Loop() {
				_, err := template.Render(b.Context(), release, templates.Options{})
				must(b, err)
			}
		})
	}
}

func BenchmarkBuildHostile(b *testing.B) {
	for name, unit := range map[string]string{"urgency": "no action required ", "bullets": "* a\n", "tags": "<a `", "backports": "Backport of #2. "} {
		for _, size := range []int{8192, 65_536} {
			text := strings.Repeat(unit, size/len(unit)/2)
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				benchmarkBuild(b, synthetic(1, func(int) string { return text + "\n\n```release-note\n" + text + "\n```" }))
			})
		}
	}
}
