package notes

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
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
	// arrived are the pull requests that commits without one have landed or copied.
	arrived  []*change
	mentions []mention
	// trunk and trunkTime are the base branch and the time of the mainline's last merge, or else TO's.
	trunk     string
	trunkTime time.Time

	// These find what claims name. namedCommits is nil for a snapshot of format 1, which has none.
	byShortSHA   map[string][]history.Position
	namedCommits map[string][]int
	byTitle      map[string][]*change
	bySubject    map[string][]history.Position
}

type commitState struct {
	pulls []*change
	// isDirect is set if no pull request of the span holds it or brought it in.
	isDirect bool
	claims   []claims.Claim
	reverts  []revert
	// sideStart is the first of the commits that a merge brought in, which run up to it. Else it is the commit itself.
	sideStart history.Position
	undoneBy  reverters
}

// hasNoPull is true of a direct commit by which no pull request arrived.
func (s commitState) hasNoPull() bool { return s.isDirect && len(s.pulls) == 0 }

// A placement is where a pull request stands in the span.
type placement struct {
	placed bool
	// landed is its last commit, and held are all its commits but merges.
	landed history.Position
	held   []history.Position
	// arrival is nil if its merge commit is in the span.
	arrival *arrival

	// reverts are those of its title and description, and reverting are its commits that have some too.
	reverts   []revert
	reverting []history.Position
	tookBack  bool

	revertedBy, partlyRevertedBy reverters
	// perhapsRevertedBy have doubtful claims.
	perhapsRevertedBy reverters
}

func (p *placement) isReverted() bool { return len(p.revertedBy) > 0 }

// A reverter is a pull request, or a commit that has none.
type reverter struct {
	pull   pullref.Number
	commit string
	claim  claims.Claim
}

func (r reverter) String() string {
	if r.pull != 0 {
		return r.pull.String()
	}
	return "commit " + history.Short(r.commit)
}

func (r reverter) equals(other reverter) bool {
	return r.pull == other.pull && r.commit == other.commit
}

type reverters []reverter

func (rs reverters) String() string {
	var names []string
	for _, r := range rs {
		names = append(names, r.String())
	}
	return strings.Join(nameSet(names), ", ")
}

func newTimeline(snap *snapshot.Snapshot, span snapshot.Span, tip snapshot.End, changes map[pullref.Number]*change) *timeline {
	graph := history.OfSpan(span, tip.SHA)
	t := &timeline{
		graph: graph, changes: changes, commits: make([]commitState, graph.End()),
		trunk: tip.Ref, trunkTime: tip.Date,
		placements: map[*change]*placement{}, byShortSHA: map[string][]history.Position{},
	}
	if snap.Version != 1 {
		t.namedCommits = map[string][]int{}
		for _, named := range snap.NamedCommits {
			t.namedCommits[named.SHA] = named.PullRequests
		}
	}
	for at, isDirect := range graph.WithoutPullRequest() {
		made := claims.OfCommit(graph.Commits[at].Message, !isDirect, snap.Repository)
		t.commits[at] = commitState{sideStart: history.Position(at), isDirect: isDirect, claims: made}
	}
	for at := range graph.End() {
		t.place(at)
	}
	t.addBranches(span.Branches)
	for at := range graph.End() {
		if t.commits[at].isDirect {
			t.addArrivals(at)
		}
	}
	for at := range graph.End() {
		t.aimCommitReverts(at)
	}
	for _, c := range changes {
		t.aimPullReverts(c)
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
		t.hold(c, at)
		if t.graph.MergedBy[at] == history.Mainline {
			t.trunk, t.trunkTime = c.BaseBranch, c.MergedAt
		}
	}
	if merge := t.graph.MergedBy[at]; merge != history.Mainline {
		t.commits[merge].sideStart = min(t.commits[merge].sideStart, t.commits[at].sideStart)
	}
}

func (t *timeline) hold(c *change, at history.Position) {
	t.commits[at].pulls = append(t.commits[at].pulls, c)
	p := t.of(c)
	p.placed, p.landed = true, at
	if !t.graph.IsMerge(at) {
		p.held = append(p.held, at)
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
		if !t.graph.IsMerge(merge) {
			state.undoneBy = t.of(t.owner(merge)).revertedBy // a rebased branch goes only with all of its pull request
		}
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
			t.apply(t.of(c).reverts, at)
		}
	}
	if t.stands(at) {
		t.apply(state.reverts, at)
	}
}

// judge decides from its commits whether a pull request is undone. Reverts among them have not been settled yet,
// so what its author took back before the merge does not count.
func (t *timeline) judge(p *placement) {
	if t.graph.IsMerge(p.landed) && !p.isReverted() {
		p.revertedBy = t.commits[p.landed].undoneBy
	}
	var by reverters
	anyStands := false
	for _, at := range t.ownCommits(p) {
		anyStands = anyStands || t.stands(at)
		for _, r := range t.commits[at].undoneBy {
			if !slices.ContainsFunc(by, r.equals) {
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

// ownCommits are those that a pull request holds or brought in, but merges.
func (t *timeline) ownCommits(p *placement) []history.Position {
	if !t.graph.IsMerge(p.landed) {
		return p.held
	}
	var own []history.Position
	for at := t.commits[p.landed].sideStart; at < p.landed; at++ {
		if !t.graph.IsMerge(at) {
			own = append(own, at)
		}
	}
	return own
}

// apply takes reverts that stand at a position.
func (t *timeline) apply(reverts []revert, at history.Position) {
	for _, r := range reverts {
		by := reverter{commit: t.graph.Commits[at].SHA, claim: r.Claim}
		if owner := t.owner(at); owner != nil {
			by = reverter{pull: owner.number, claim: r.Claim}
		}
		target := t.of(r.pull)
		isEarlier := target.placed && target.landed < at
		switch {
		case r.Certainty != claims.Sure && isEarlier:
			target.perhapsRevertedBy = append(target.perhapsRevertedBy, by)
		case r.Certainty != claims.Sure:
		case r.commit != nowhere && r.commit < at:
			t.commits[r.commit].undoneBy = reverters{by}
		case r.commit == nowhere && isEarlier:
			target.revertedBy = reverters{by}
		}
	}
}
