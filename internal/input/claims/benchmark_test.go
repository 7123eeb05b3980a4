package claims

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// BenchmarkNoClaim measures what nearly every pull request and commit of a long history costs.
func BenchmarkNoClaim(b *testing.B) {
	const title = "kubelet: report the import errors of a callback"
	body := strings.Repeat("This change supports retries, because the old client could block a pod. See #12.\n", 12)
	pr := snapshot.PullRequest{Number: 99, Title: title, Body: body, HeadBranch: "retry-imports", BaseBranch: "main"}
	for _, bench := range []struct {
		name string
		run  func()
	}{
		{"OfPullRequest", func() { OfPullRequest(&pr, repo) }},
		{"OfCommit/merge", func() { OfCommit("Merge pull request #99 from ana/retry-imports\n\n"+title, true, repo) }},
		{"OfCommit/direct", func() { OfCommit(title+"\n\nSigned-off-by: Ana <ana@example.com>", false, repo) }},
		{"TitleKey", func() { TitleKey(title + " (#99)") }},
		{"BareTitleKey", func() { BareTitleKey("[1.2] " + title + " (#99)") }},
		{"SubjectNumbers", func() { SubjectNumbers(title + " (#99)") }},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				bench.run()
			}
		})
	}
}
