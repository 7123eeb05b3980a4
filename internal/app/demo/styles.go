package demo

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/description"
)

// A kind is one sort of change, as each style calls it.
type kind struct{ label, github, conventional, prometheus, hashicorp, gardener, cilium, kubebuilder string }

// A pull request is of the first kind whose label it has. The last needs no note.
var kinds = []kind{
	{"release-note-action-required", "breaking", "feat", "CHANGE", "breaking-change", "breaking operator", "major", "⚠️"},
	{"kind/deprecation", "deprecation", "feat", "CHANGE", "deprecation", "noteworthy operator", "minor", "✨"},
	{"kind/feature", "enhancement", "feat", "FEATURE", "feature", "feature user", "minor", "✨"},
	{"kind/bug", "bug", "fix", "BUGFIX", "bug", "bugfix operator", "bug", "🐛"},
	{"kind/regression", "bug", "fix", "BUGFIX", "bug", "bugfix operator", "bug", "🐛"},
	{"kind/documentation", "documentation", "docs", "ENHANCEMENT", "note", "doc user", "misc", "📖"},
	{"kind/cleanup", "performance", "perf", "PERF", "improvement", "other operator", "misc", "🌱"},
	{"", "skip-changelog", "chore", "", "none", "other developer", "ci", "🌱"},
}

// InStyle is the demo's release as a project with that preset would have written it, with some other pull requests.
func InStyle(preset string, also ...int) (*snapshot.Snapshot, error) {
	project, err := NewProject(preset)
	if err != nil {
		return nil, err
	}
	snap := project.release
	snap.PullRequests = slices.DeleteFunc(snap.PullRequests, func(pull snapshot.PullRequest) bool {
		return !slices.Contains(snap.Range.PullRequests, pull.Number) && !slices.Contains(also, pull.Number)
	})
	return snap, nil
}

func restyleAll(snap *snapshot.Snapshot, preset string) {
	if preset == "" || preset == "kubernetes" {
		return
	}
	for i := range snap.PullRequests {
		restyle(&snap.PullRequests[i], preset)
	}
}

func restyle(pull *snapshot.PullRequest, preset string) {
	note := "NONE"
	if blocks := description.Scan(pull.Body).Blocks; len(blocks) > 0 {
		note = blocks[0].Text
	}
	if strings.HasPrefix(pull.Title, "Revert") || strings.HasPrefix(pull.Title, "[") {
		pull.Labels = nil
		return // a revert or a backport reads the same in every style
	}
	of := kinds[len(kinds)-1]
	if note != "NONE" {
		of = kinds[slices.IndexFunc(kinds, func(k kind) bool { return slices.Contains(pull.Labels, k.label) })]
	}
	text, isUrgent := strings.CutPrefix(note, "ACTION REQUIRED: ")
	title := conventionalTitle(pull, of)
	pull.Labels = nil
	pull.Body = ""
	switch preset {
	case "github":
		pull.Labels = []string{of.github}
		if pull.Author.IsApp {
			pull.Labels = []string{"dependencies"}
		}
	case "conventional":
		pull.Title = title
		if isUrgent {
			pull.Body = "BREAKING CHANGE: " + strings.ToUpper(text[:1]) + text[1:]
		}
	case "kubebuilder":
		pull.Title = of.kubebuilder + " " + pull.Title
	case "prometheus":
		if of.prometheus != "" {
			note = "[" + of.prometheus + "] " + note
		}
		pull.Body = fenced("release-notes", note)
	case "hashicorp":
		pull.Body = fenced("release-note:"+of.hashicorp, text)
	case "gardener":
		pull.Body = fenced(of.gardener, text)
	case "cilium":
		pull.Labels = []string{"release-note/" + of.cilium}
		if note != "NONE" {
			pull.Body = fenced("release-note", note)
		}
	}
}

func conventionalTitle(pull *snapshot.PullRequest, of kind) string {
	scope := ""
	for _, label := range pull.Labels {
		if area, isArea := strings.CutPrefix(label, "area/"); isArea {
			scope = "(" + area + ")"
		}
	}
	if pull.Author.IsApp {
		scope = "(deps)"
	}
	return of.conventional + scope + ": " + strings.ToLower(pull.Title[:1]) + pull.Title[1:]
}

func fenced(name, text string) string { return "```" + name + "\n" + text + "\n```\n" }
