// Package history gives the shape of a range of commits: its order, and which merge brought each one in.
package history

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// A Position is a commit's index in Graph.Commits. An ancestor's is lower than its descendants'.
type Position int

// Mainline stands in Graph.MergedBy for a commit on the tip's chain of first parents.
const Mainline Position = -1

// A Graph is the part of some commits that a tip can reach.
type Graph struct {
	// Commits has parents before children, and a merge's side directly before the merge.
	// The order depends on the shape alone, so git and the API give the same one.
	Commits []snapshot.Commit
	// MergedBy holds, for each commit, the nearest merge that brought it in.
	MergedBy []Position

	positions map[string]Position
	squashes  map[string]bool
}

// New walks commits from tip. Parents that are not among them lie outside the range.
func New(commits []snapshot.Commit, tip string) *Graph {
	unvisited := make(map[string]*snapshot.Commit, len(commits))
	for i := range commits {
		unvisited[commits[i].SHA] = &commits[i]
	}
	type step struct {
		commit     *snapshot.Commit
		merge      string
		nextParent int
	}
	var stack []step
	visit := func(sha, merge string) {
		if commit := unvisited[sha]; commit != nil {
			delete(unvisited, sha)
			stack = append(stack, step{commit: commit, merge: merge})
		}
	}
	g := &Graph{Commits: make([]snapshot.Commit, 0, len(commits)), positions: make(map[string]Position, len(commits))}
	merges := make([]string, 0, len(commits))
	for visit(tip, ""); len(stack) > 0; {
		top := stack[len(stack)-1]
		stack[len(stack)-1].nextParent++
		switch {
		case top.nextParent == len(top.commit.Parents):
			stack = stack[:len(stack)-1]
			g.positions[top.commit.SHA] = g.End()
			g.Commits = append(g.Commits, *top.commit)
			merges = append(merges, top.merge)
		case top.nextParent == 0:
			visit(top.commit.Parents[0], top.merge)
		default:
			visit(top.commit.Parents[top.nextParent], top.commit.SHA)
		}
	}
	for _, merge := range merges {
		at, found := g.Position(merge)
		if !found {
			at = Mainline
		}
		g.MergedBy = append(g.MergedBy, at)
	}
	return g
}

// OfSpan takes each of the span's branches for one more parent of the commit that it became, as if it had been merged.
// The graph may share the span's commits, so they are only to be read.
func OfSpan(span snapshot.Span, tip string) *Graph {
	if len(span.Branches) == 0 {
		g := New(span.Commits, tip)
		if slices.EqualFunc(g.Commits, span.Commits, func(a, b snapshot.Commit) bool { return a.SHA == b.SHA }) {
			g.Commits = span.Commits
		}
		return g
	}
	commits := slices.Clone(span.Commits)
	headOf, squashes := map[string]string{}, map[string]bool{}
	for _, branch := range span.Branches {
		if last := len(branch.Commits) - 1; last >= 0 {
			commits = append(commits, branch.Commits...)
			headOf[branch.Into] = branch.Commits[last].SHA
			squashes[branch.Into] = true
		}
	}
	for i, commit := range commits {
		if squashes[commit.SHA] {
			commits[i].Parents = append(slices.Clip(commit.Parents), headOf[commit.SHA])
		}
	}
	g := New(commits, tip)
	g.squashes = squashes
	return g
}

// End is the position after the tip's.
func (g *Graph) End() Position { return Position(len(g.Commits)) }

// Position finds a commit in Commits.
func (g *Graph) Position(sha string) (Position, bool) {
	at, ok := g.positions[sha]
	return at, ok
}

// Has reports whether the commit is in the range.
func (g *Graph) Has(sha string) bool {
	_, ok := g.positions[sha]
	return ok
}

// IsMerge is true of a commit that has several parents in git.
func (g *Graph) IsMerge(at Position) bool {
	return len(g.Commits[at].Parents) > 1 && !g.squashes[g.Commits[at].SHA]
}

// WithoutPullRequest marks the commits that no pull request holds or brought in.
func (g *Graph) WithoutPullRequest() []bool {
	hasPull := func(at Position) bool { return len(g.Commits[at].PullRequests) > 0 }
	marks := g.Within(hasPull)
	for at := range g.End() {
		marks[at] = !marks[at] && !hasPull(at)
	}
	return marks
}

// Within marks the commits that one of the chosen merges brought in, at any depth.
func (g *Graph) Within(chosen func(merge Position) bool) []bool {
	within := make([]bool, len(g.Commits))
	for at := g.End() - 1; at >= 0; at-- {
		if merge := g.MergedBy[at]; merge != Mainline {
			within[at] = within[merge] || chosen(merge)
		}
	}
	return within
}

// Subject is the first line of a commit message.
func Subject(message string) string {
	subject, _, _ := strings.Cut(message, "\n")
	return strings.TrimSpace(subject)
}

// Short abbreviates a SHA for people.
func Short(sha string) string {
	return sha[:min(len(sha), 7)]
}

// IsAbbreviation reports whether a name from someone's text is the SHA, whole or cut short.
func IsAbbreviation(name, sha string) bool { return name != "" && strings.HasPrefix(sha, name) }

// Base is the commit that the tip's first parents lead to, just outside the graph. It is empty if there is none.
func (g *Graph) Base() string {
	if first := slices.Index(g.MergedBy, Mainline); first >= 0 && len(g.Commits[first].Parents) > 0 {
		return g.Commits[first].Parents[0]
	}
	return ""
}

// PullRequestOf is the number of one that holds a commit or brought it in, or zero.
func (g *Graph) PullRequestOf(at Position) int {
	for ; at != Mainline; at = g.MergedBy[at] {
		if numbers := g.Commits[at].PullRequests; len(numbers) > 0 {
			return numbers[0]
		}
	}
	return 0
}
