package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/description"
)

// A timeline places the pull requests of a span among its commits, and knows which were undone.
type timeline struct {
	graph   *history.Graph
	changes map[int]*change
	// landed is the position of each pull request's last commit.
	landed map[int]int
	// held lists the commits of a pull request, other than a merge.
	held map[int][]int
	// sideStart is, for a merge, the first of the commits that it brought in. They run up to the merge.
	sideStart map[int]int
	byPrefix  map[string][]int

	// reverted and partlyReverted say who undid a pull request.
	reverted, partlyReverted map[int]string
	// targets are the pull requests whose commits each one reverts.
	targets map[int][]int
	undone  map[int]string // who undid the commit at a position
	// namedCommits has the position of a standing revert for each short SHA, even one outside the range.
	namedCommits map[string]int
}

// ownAuthor marks a commit that was taken back before its pull request merged. That undoes nothing that landed.
const ownAuthor = "its own pull request"

func newTimeline(span snapshot.Span, tip string, changes map[int]*change) *timeline {
	t := &timeline{
		graph: history.New(span.Commits, tip), changes: changes,
		landed: map[int]int{}, held: map[int][]int{}, sideStart: map[int]int{}, byPrefix: map[string][]int{},
		reverted: map[int]string{}, partlyReverted: map[int]string{}, targets: map[int][]int{}, undone: map[int]string{}, namedCommits: map[string]int{},
	}
	for at, commit := range t.graph.Commits {
		t.byPrefix[history.Short(commit.SHA)] = append(t.byPrefix[history.Short(commit.SHA)], at)
		for _, number := range commit.PullRequests {
			t.landed[number] = at
			if len(commit.Parents) < 2 {
				t.held[number] = append(t.held[number], at)
			}
		}
		if _, started := t.sideStart[t.graph.MergedBy[at]]; !started {
			t.sideStart[t.graph.MergedBy[at]] = t.startOf(at)
		}
	}
	// A revert comes after what it undoes, so going backwards settles each revert before its target.
	for at := len(t.graph.Commits) - 1; at >= 0; at-- {
		t.settle(at)
	}
	return t
}

func (t *timeline) isUndone(at int) bool { return t.undone[at] != "" }

func (t *timeline) startOf(at int) int {
	if start, isMerge := t.sideStart[at]; isMerge {
		return start
	}
	return at
}

// landedAt lists the pull requests whose last commit is at the position.
func (t *timeline) landedAt(at int) []int {
	return slices.DeleteFunc(slices.Clone(t.graph.Commits[at].PullRequests), func(number int) bool { return t.landed[number] != at })
}

// owner is the pull request that a commit came with, or zero.
func (t *timeline) owner(at int) int {
	const deepest = 50
	for range deepest {
		if pulls := t.graph.Commits[at].PullRequests; len(pulls) > 0 {
			return slices.MinFunc(pulls, func(a, b int) int { return t.landed[a] - t.landed[b] })
		}
		if at = t.graph.MergedBy[at]; at == history.Mainline {
			break
		}
	}
	return 0
}

func (t *timeline) settle(at int) {
	if merge := t.graph.MergedBy[at]; merge != history.Mainline && t.isUndone(merge) && !t.isUndone(at) {
		t.undone[at] = t.undone[merge]
	}
	for _, number := range t.landedAt(at) {
		t.judge(number, at)
	}
	// A commit goes with the pull request that landed it first, unless another that landed with it stands.
	if pulls := t.graph.Commits[at].PullRequests; len(pulls) > 0 && !t.isUndone(at) {
		owner := t.owner(at)
		if !slices.ContainsFunc(pulls, func(n int) bool { return t.landed[n] == t.landed[owner] && t.reverted[n] == "" }) {
			t.undone[at] = t.reverted[owner]
		}
	}
	for _, number := range t.landedAt(at) {
		if t.reverted[number] == "" && !t.isUndone(at) {
			t.applyDescription(t.changes[number], at)
		}
	}
	t.undoCommits(description.RevertedCommits(t.graph.Commits[at].Message), at)
}

// judge decides from the reverted commits whether a pull request is undone.
func (t *timeline) judge(number, last int) {
	own := t.held[number]
	if len(t.graph.Commits[last].Parents) > 1 {
		if undoer, undone := t.undone[last]; undone && t.reverted[number] == "" {
			t.reverted[number] = undoer
		}
		own = nil
		for at := t.startOf(last); at < last; at++ {
			if len(t.graph.Commits[at].Parents) < 2 {
				own = append(own, at)
			}
		}
	}
	own = slices.DeleteFunc(slices.Clone(own), func(at int) bool { return t.undone[at] == ownAuthor })
	var by []string
	for _, at := range own {
		if undoer, undone := t.undone[at]; undone {
			by = append(by, undoer)
		}
	}
	switch who := strings.Join(nameSet(by), ", "); {
	case len(by) == 0, t.reverted[number] != "":
	case len(by) == len(own):
		t.reverted[number] = who
	default:
		t.partlyReverted[number] = who
	}
}

func (t *timeline) applyDescription(c *change, at int) {
	by := fmt.Sprintf("#%d", c.Number)
	for _, number := range c.refs.Reverts {
		if landed, inRange := t.landed[number]; inRange && landed < at {
			t.reverted[number] = by
		}
	}
	for _, number := range c.refs.PartlyReverts {
		t.partlyReverted[number] = by
	}
	t.undoCommits(c.refs.RevertedCommits, at)
}

// undoCommits notes whom a revert aims at and, if the revert stands, undoes the commits.
func (t *timeline) undoCommits(shas []string, reverter int) {
	for _, sha := range shas {
		if !t.isUndone(reverter) {
			t.namedCommits[history.Short(sha)] = reverter
		}
		for _, at := range t.byPrefix[history.Short(sha)] {
			if at >= reverter || !strings.HasPrefix(t.graph.Commits[at].SHA, sha) {
				continue
			}
			by, owner := "commit "+history.Short(t.graph.Commits[reverter].SHA), t.owner(reverter)
			switch target := t.owner(at); {
			case owner == 0:
			case slices.Contains(t.changes[owner].refs.PartlyReverts, target):
				continue // the author's word outranks git's stock message
			case owner == target:
				by = ownAuthor
			default:
				by, t.targets[owner] = fmt.Sprintf("#%d", owner), append(t.targets[owner], target)
			}
			if !t.isUndone(reverter) {
				t.undone[at] = by
			}
		}
	}
}

// strays lists the commits that no pull request holds or brought in.
func (t *timeline) strays() []Commit {
	within := t.graph.Within(func(merge int) bool { return len(t.graph.Commits[merge].PullRequests) > 0 })
	strays := []Commit{}
	for at, commit := range t.graph.Commits {
		if len(commit.PullRequests) == 0 && !within[at] {
			strays = append(strays, Commit{commit.SHA, history.Subject(description.Clean(commit.Message))})
		}
	}
	return strays
}
