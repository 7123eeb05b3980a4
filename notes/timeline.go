package notes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A timeline places the pull requests of a span among its commits, and knows which were undone.
//
// A revert comes after what it undoes. So the commits are settled from the last to the first: by the time one is
// reached, all that could undo it are settled, and if it still stands, its own reverts take effect. That is how
// reverting a revert restores the original, to any depth.
type timeline struct {
	graph      *history.Graph
	changes    map[pullref.Number]*change
	commits    []commitState // by position
	placements map[*change]*placement
	byShortSHA map[string][]history.Position
	// lastRevertOf has, for each short SHA even outside the span, a revert of it that stands.
	lastRevertOf map[string]history.Position
}

type commitState struct {
	pulls []*change
	// sideStart is the first of the commits that a merge brought in, which run up to it. Else it is the commit itself.
	sideStart history.Position
	undoneBy  reverters
}

// A placement is where a pull request stands in the span.
type placement struct {
	placed bool
	// landed is its last commit, and held are all its commits but merges.
	landed                       history.Position
	held                         []history.Position
	revertedBy, partlyRevertedBy reverters
	// targets are the pull requests whose commits it reverts.
	targets []*change
}

func (p *placement) isReverted() bool { return len(p.revertedBy) > 0 }

// A reverter is a pull request, or a commit that has none.
type reverter struct {
	pull   pullref.Number
	commit string
}

func (r reverter) String() string {
	if r.pull != 0 {
		return r.pull.String()
	}
	return "commit " + history.Short(r.commit)
}

type reverters []reverter

func (rs reverters) String() string {
	var names []string
	for _, r := range rs {
		names = append(names, r.String())
	}
	return strings.Join(nameSet(names), ", ")
}

func newTimeline(span snapshot.Span, tip string, changes map[pullref.Number]*change) *timeline {
	graph := history.New(span.Commits, tip)
	t := &timeline{
		graph: graph, changes: changes, commits: make([]commitState, graph.End()), placements: map[*change]*placement{},
		byShortSHA: map[string][]history.Position{}, lastRevertOf: map[string]history.Position{},
	}
	for at := range graph.End() {
		t.commits[at].sideStart = at
	}
	for at := range graph.End() {
		t.place(at)
	}
	for at := graph.End() - 1; at >= 0; at-- {
		t.settle(at)
	}
	return t
}

func (t *timeline) of(c *change) *placement {
	if t.placements[c] == nil {
		t.placements[c] = &placement{}
	}
	return t.placements[c]
}

func (t *timeline) place(at history.Position) {
	commit := t.graph.Commits[at]
	short := history.Short(commit.SHA)
	t.byShortSHA[short] = append(t.byShortSHA[short], at)
	for _, number := range commit.PullRequests {
		c := t.changes[pullref.Number(number)]
		t.commits[at].pulls = append(t.commits[at].pulls, c)
		p := t.of(c)
		p.placed, p.landed = true, at
		if !t.graph.IsMerge(at) {
			p.held = append(p.held, at)
		}
	}
	if merge := t.graph.MergedBy[at]; merge != history.Mainline {
		t.commits[merge].sideStart = min(t.commits[merge].sideStart, t.commits[at].sideStart)
	}
}

// owner is the pull request that a commit came with, or nil.
func (t *timeline) owner(at history.Position) *change {
	const deepest = 50
	for depth := 0; depth < deepest && at != history.Mainline; depth++ {
		if pulls := t.commits[at].pulls; len(pulls) > 0 {
			return slices.MinFunc(pulls, func(a, b *change) int { return cmp.Compare(t.of(a).landed, t.of(b).landed) })
		}
		at = t.graph.MergedBy[at]
	}
	return nil
}

func (t *timeline) stands(at history.Position) bool { return len(t.commits[at].undoneBy) == 0 }

func (t *timeline) settle(at history.Position) {
	state := &t.commits[at]
	if merge := t.graph.MergedBy[at]; merge != history.Mainline && t.stands(at) {
		state.undoneBy = t.commits[merge].undoneBy
	}
	landedHere := slices.DeleteFunc(slices.Clone(state.pulls), func(c *change) bool { return t.of(c).landed != at })
	for _, c := range landedHere {
		t.judge(t.of(c))
	}
	// A commit goes with the pull request that landed it first, unless another that landed with it stands.
	if len(state.pulls) > 0 && t.stands(at) {
		owner := t.of(t.owner(at))
		standsBeside := func(c *change) bool { return t.of(c).landed == owner.landed && !t.of(c).isReverted() }
		if !slices.ContainsFunc(state.pulls, standsBeside) {
			state.undoneBy = owner.revertedBy
		}
	}
	for _, c := range landedHere {
		if !t.of(c).isReverted() && t.stands(at) {
			t.applyDescription(c, at)
		}
	}
	t.undoCommits(description.RevertedCommits(t.graph.Commits[at].Message), at)
}

// judge decides from its commits whether a pull request is undone. Reverts among them have not been settled yet,
// so what its author took back before the merge does not count.
func (t *timeline) judge(p *placement) {
	own := p.held
	if t.graph.IsMerge(p.landed) {
		if !p.isReverted() {
			p.revertedBy = t.commits[p.landed].undoneBy
		}
		own = nil
		for at := t.commits[p.landed].sideStart; at < p.landed; at++ {
			own = append(own, at)
		}
	}
	var by reverters
	anyStands := false
	for _, at := range own {
		if t.graph.IsMerge(at) {
			continue
		}
		anyStands = anyStands || t.stands(at)
		for _, r := range t.commits[at].undoneBy {
			if !slices.Contains(by, r) {
				by = append(by, r)
			}
		}
	}
	switch {
	case len(by) == 0, p.isReverted():
	case anyStands:
		p.partlyRevertedBy = by
	default:
		p.revertedBy = by
	}
}

func (t *timeline) applyDescription(c *change, at history.Position) {
	by := reverters{{pull: c.number}}
	for _, number := range c.refs.Reverts {
		if target := t.of(t.changes[number]); target.placed && target.landed < at {
			target.revertedBy = by
		}
	}
	for _, number := range c.refs.PartlyReverts {
		t.of(t.changes[number]).partlyRevertedBy = by
	}
	t.undoCommits(c.refs.RevertedCommits, at)
}

// undoCommits notes whom a revert aims at and, if the revert stands, undoes the commits.
func (t *timeline) undoCommits(shas []string, revert history.Position) {
	for _, sha := range shas {
		if t.stands(revert) {
			t.lastRevertOf[history.Short(sha)] = revert
		}
		for _, at := range t.byShortSHA[history.Short(sha)] {
			if at < revert && strings.HasPrefix(t.graph.Commits[at].SHA, sha) {
				t.undoCommit(at, revert)
			}
		}
	}
}

func (t *timeline) undoCommit(at, revert history.Position) {
	by := reverter{commit: t.graph.Commits[revert].SHA}
	owner, target := t.owner(revert), t.owner(at)
	if owner != nil {
		by = reverter{pull: owner.number}
	}
	if owner != nil && target != nil && owner != target {
		if slices.Contains(owner.refs.PartlyReverts, target.number) {
			return // the author's word outranks git's stock message
		}
		t.of(owner).targets = append(t.of(owner).targets, target)
	}
	if t.stands(revert) {
		t.commits[at].undoneBy = reverters{by}
	}
}

// commitsWithoutPull lists those that no pull request holds or brought in.
func (t *timeline) commitsWithoutPull() []Commit {
	within := t.graph.Within(func(merge history.Position) bool { return len(t.commits[merge].pulls) > 0 })
	commits := []Commit{}
	for at, commit := range t.graph.Commits {
		if len(commit.PullRequests) == 0 && !within[at] {
			commits = append(commits, Commit{commit.SHA, history.Subject(description.Clean(commit.Message))})
		}
	}
	return commits
}
