package ledger

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
)

// A graph has the commits of all parts. A squashed branch is in it too, as if it had been merged.
type graph struct {
	commits  []Commit
	ancestry history.Ancestry
	// positions lacks the commits of squashed branches, since no ref has those. byShortSHA has all.
	positions  map[string]history.Position
	byShortSHA map[string][]history.Position
	parts      []part
}

// A part is what one tip adds to the history.
type part struct {
	// trunk and trunkMerge are the base branch and the pull request of the last merge on its mainline, if there is one.
	trunk      string
	trunkMerge *Item
}

// A Commit is one commit of the graph.
type Commit struct {
	*snapshot.Commit
	IsMerge bool
	// IsVirtual is set for a commit that no ref has: one of a squashed branch, or one that stands for a pull request in a preview.
	IsVirtual bool
	// Owner is the occurrence that it belongs to: the first that holds it, or else the one whose merge brought it in.
	Owner *Occurrence

	part     int
	mergedBy history.Position
	// sideStart is the first of the commits that a merge brought in, which run up to it. Otherwise it is the commit itself.
	sideStart history.Position
	// isDirect is set if no merged pull request holds it or brought it in.
	isDirect bool
	holders  []*Occurrence
	claims   []claims.Claim
}

// An Occurrence is one place at which an item came into the history.
type Occurrence struct {
	Item *Item
	// At is its last commit.
	At history.Position
	// Part is the index of the history's part that has it.
	Part int
	Via  Via
	// Outer is the pull request whose branch was squashed, if it came InBranch.
	Outer *Item
	// Claims are those of the commits that landed or picked it.
	Claims []claims.Claim
	// IsPartial is set if only some of its commits were picked.
	IsPartial bool
	// SquashedIn is a pull request from before the history that had already brought it, by squashing its branch.
	SquashedIn int
	// Unplaced were merged into its branch in time, but are not among its commits.
	Unplaced []int
	// PerhapsInner were merged into the branch of a pull request that it copies only in part, or in doubt.
	PerhapsInner []*Item
	// Events are what it does to changes.
	Events []*Event

	// held are the commits that GitHub, or their own messages, tie to it, but for merges.
	held []history.Position
}

// Via says how an item came into the history. The values are those of the JSON.
type Via string

// The ways.
const (
	Merged   Via = ""                // its own merge commit is there
	InBranch Via = "squashed-branch" // it was merged into a branch that was then squashed or rebased
	Landed   Via = "landed"          // someone pushed its commit, and closed it
	Picked   Via = "cherry-pick"
)

// A Ref is a commit with all its ancestors. The zero value has none of the history's commits.
type Ref struct{ commits *bitset.BitSet }

// Ref is zero for a commit that the history lacks, such as the one that it starts after.
func (g *graph) Ref(sha string) Ref {
	if at, found := g.positions[sha]; found {
		return Ref{g.ancestry.Reached(at)}
	}
	return Ref{}
}

// Has reports whether the commit is the ref's own, or one of its ancestors.
func (r Ref) Has(at history.Position) bool { return r.commits != nil && r.commits.Test(uint(at)) }

// Without lists the commits that the ref has and another lacks, parents first.
func (r Ref) Without(other Ref) []history.Position {
	none := &bitset.BitSet{}
	var positions []history.Position
	for at := range cmp.Or(r.commits, none).Difference(cmp.Or(other.commits, none)).EachSet() {
		positions = append(positions, history.Position(at))
	}
	return positions
}

// Contains reports whether one commit is the other, or its ancestor. It is false if the history lacks either.
func (g *graph) Contains(tip, sha string) bool {
	at, found := g.positions[sha]
	return found && g.Ref(tip).Has(at)
}

// Commit returns the one at a position.
func (g *graph) Commit(at history.Position) *Commit { return &g.commits[at] }

// Descends reports whether one commit is a proper descendant of another.
func (g *graph) Descends(later, earlier history.Position) bool {
	return g.ancestry.Descends(later, earlier)
}

// find completes a SHA from someone's text. A real commit comes before the same one in a squashed branch.
func (g *graph) find(name string) (at history.Position, found bool) {
	for _, candidate := range g.byShortSHA[history.Short(name)] {
		if history.IsAbbreviation(name, g.commits[candidate].SHA) && (!found || g.commits[at].IsVirtual) {
			at, found = candidate, true
		}
	}
	return at, found
}

// OwnCommits are those that an occurrence holds or brought in, but for merges.
func (g *graph) OwnCommits(o *Occurrence) []history.Position {
	if !g.commits[o.At].IsMerge {
		return o.held
	}
	var own []history.Position
	for at := g.commits[o.At].sideStart; at < o.At; at++ {
		if !g.commits[at].IsMerge {
			own = append(own, at)
		}
	}
	return own
}

// Completed lists the occurrences whose last commit this is.
func (g *graph) Completed(at history.Position) []*Occurrence {
	return slices.DeleteFunc(slices.Clone(g.commits[at].holders), func(o *Occurrence) bool { return o.At != at })
}

// isInside reports whether a merge, or the squash of a branch, brought a commit in.
func (g *graph) isInside(at, merge history.Position) bool {
	return g.commits[merge].sideStart <= at && at < merge
}

// hold makes a commit the last, so far, of an occurrence.
func (g *graph) hold(o *Occurrence, at history.Position) {
	commit := &g.commits[at]
	commit.holders = append(commit.holders, o)
	o.At = at
	if !commit.IsMerge {
		o.held = append(o.held, at)
	}
}

// addOccurrence starts one at a commit.
func (g *graph) addOccurrence(item *Item, at history.Position, via Via) *Occurrence {
	o := &Occurrence{Item: item, Part: g.commits[at].part, Via: via}
	item.Occurrences = append(item.Occurrences, o)
	g.hold(o, at)
	return o
}

// occurrenceIn returns the item's last occurrence in a part, or nil.
func (i *Item) occurrenceIn(part int) *Occurrence {
	for _, o := range slices.Backward(i.Occurrences) {
		if o.Part == part {
			return o
		}
	}
	return nil
}
