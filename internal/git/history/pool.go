package history

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// A Pool is a commit graph with many tips: all that they reach and its floor does not.
type Pool struct {
	floor string
	// commits has parents before children.
	commits      []*snapshot.Commit
	ancestry     Ancestry
	reachesFloor []bool
	positions    map[string]Position
}

// NewPool makes an empty one. With no floor, it is for a whole history.
func NewPool(floor string) *Pool {
	return &Pool{floor: floor, positions: map[string]Position{}}
}

// Floor is empty for a whole history.
func (p *Pool) Floor() string { return p.floor }

// Add adds commits that come after their parents, and that start at the floor or at a commit that Covers is true of.
// The pool shares them with the caller.
func (p *Pool) Add(commits []snapshot.Commit) {
	for i := range commits {
		commit := &commits[i]
		if p.Has(commit.SHA) {
			continue
		}
		var parents []Position
		reachesFloor := p.floor == ""
		for _, parent := range commit.Parents {
			if at, found := p.positions[parent]; found {
				parents = append(parents, at)
			}
			reachesFloor = reachesFloor || p.Covers(parent)
		}
		p.positions[commit.SHA] = p.ancestry.Add(parents)
		p.commits = append(p.commits, commit)
		p.reachesFloor = append(p.reachesFloor, reachesFloor)
	}
}

// Has is false of the floor.
func (p *Pool) Has(sha string) bool {
	_, found := p.positions[sha]
	return found
}

// Covers is true of the floor and its descendants. All that such a commit lacks of a tip is in the pool.
func (p *Pool) Covers(sha string) bool {
	at, found := p.positions[sha]
	return sha == p.floor || (found && p.reachesFloor[at])
}

// Between is base..tip, as far as the pool has it.
func (p *Pool) Between(base, tip string) *Graph {
	return p.graphOf(p.reachedFrom(tip).Difference(p.reachedFrom(base)), tip)
}

// Split gives each tip the commits that it has and the tips before it lack.
func (p *Pool) Split(tips []snapshot.End) []*Graph {
	var graphs []*Graph
	taken := &bitset.BitSet{}
	for _, tip := range tips {
		reached := p.reachedFrom(tip.SHA)
		graphs = append(graphs, p.graphOf(reached.Difference(taken), tip.SHA))
		taken.InPlaceUnion(reached)
	}
	return graphs
}

func (p *Pool) graphOf(set *bitset.BitSet, tip string) *Graph {
	commits := make([]snapshot.Commit, 0, set.Count())
	for at := range set.EachSet() {
		commits = append(commits, *p.commits[at])
	}
	return New(commits, tip)
}

// Distance counts what each of two commits has and the other lacks. Covers must be true of both.
func (p *Pool) Distance(a, b string) (onlyA, onlyB int, areRelated bool) {
	ofA, ofB := p.reachedFrom(a), p.reachedFrom(b)
	areRelated = p.floor != "" || ofA.IntersectionCardinality(ofB) > 0
	return int(ofA.DifferenceCardinality(ofB)), int(ofB.DifferenceCardinality(ofA)), areRelated
}

func (p *Pool) reachedFrom(sha string) *bitset.BitSet {
	if tip, found := p.positions[sha]; found {
		return p.ancestry.Reached(tip)
	}
	return &bitset.BitSet{}
}
