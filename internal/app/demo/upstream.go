package demo

import (
	"fmt"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// UpstreamName is the invented repository that the demo's project ships.
const UpstreamName = "acme/engine"

// Upstream is what the demo's release moves that repository through.
func Upstream() snapshot.Upstream {
	const host = "https://github.example.com/"
	sha := func(index int) string { return fmt.Sprintf("%07x%033x", 0xe10000+index, 0) }
	snap := &snapshot.Snapshot{
		Version:    snapshot.Version,
		Repository: snapshot.Repository{Name: UpstreamName, URL: host + UpstreamName, DefaultBranch: "main"},
		From:       snapshot.End{Ref: "v2.0.0", SHA: sha(0), IsTag: true},
		Details:    allDetails,
	}
	for i, change := range []struct{ title, label, note string }{
		{"Fix a stall on a full disk", "kind/bug", "Fixed a stall when the disk is full."},
		{"Compress segments", "kind/feature", "Added compression of old segments, which eases the cause of #71."},
		{"Require TLS between peers", "kind/api-change", "ACTION REQUIRED: Peers must use TLS. Give each a certificate before you upgrade."},
	} {
		number := 71 + i
		snap.Range.PullRequests = append(snap.Range.PullRequests, number)
		snap.Range.Commits = append(snap.Range.Commits, snapshot.Commit{
			SHA: sha(i + 1), Parents: []string{sha(i)}, Message: change.title, PullRequests: []int{number},
		})
		snap.PullRequests = append(snap.PullRequests, snapshot.PullRequest{
			Number: number, Title: change.title, Body: fenced("release-note", change.note), Labels: []string{change.label},
			URL: fmt.Sprintf("%s/pull/%d", snap.Repository.URL, number), Author: snapshot.Author{Login: "bo", URL: host + "bo"},
			BaseBranch: "main", Milestone: "v2.1", MergeCommit: sha(i + 1), MergedAt: time.Date(2025, 1, 1+i, 0, 0, 0, 0, time.UTC),
		})
		snap.To = snapshot.End{Ref: "v2.1.0", SHA: sha(i + 1), IsTag: true}
	}
	return snapshot.Upstream{Repo: UpstreamName, Snapshot: snap}
}
