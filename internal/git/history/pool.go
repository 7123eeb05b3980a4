package history

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// A Pool is a commit graph with many tips: all that they reach and its floor does not.
type Pool struct {
	floor string
	// commits has parents before children.
	commits      []snapshot.Commit
	parents      [][]Position
	reachesFloor []bool
	positions    map[string]Position
	byShortSHA   map[string][]Position
	ancestors    map[Position]positionSet
}

// NewPool takes an empty floor for a whole history.
func NewPool(floor string) *Pool {
	return &Pool{
		floor: floor, positions: map[string]Position{}, byShortSHA: map[string][]Position{}, ancestors: map[Position]positionSet{},
	}
}

// Add takes a range that starts at the floor or at a commit that Covers is true of. It returns the part that is new.
func (p *Pool) Add(g *Graph) *Graph {
	start := len(p.commits)
	for _, commit := range g.Commits {
		if !p.Has(commit.SHA) {
			p.add(commit)
		}
	}
	return graphOf(p.commits[start:])
}

func (p *Pool) add(commit snapshot.Commit) {
	var parents []Position
	reachesFloor := p.floor == ""
	for _, parent := range commit.Parents {
		if at, found := p.positions[parent]; found {
			parents = append(parents, at)
		}
		reachesFloor = reachesFloor || p.Covers(parent)
	}
	at := Position(len(p.commits))
	p.positions[commit.SHA] = at
	p.byShortSHA[Short(commit.SHA)] = append(p.byShortSHA[Short(commit.SHA)], at)
	p.commits = append(p.commits, commit)
	p.parents = append(p.parents, parents)
	p.reachesFloor = append(p.reachesFloor, reachesFloor)
}

// graphOf takes commits whose last is their tip.
func graphOf(commits []snapshot.Commit) *Graph {
	if len(commits) == 0 {
		return New(nil, "")
	}
	return New(commits, commits[len(commits)-1].SHA)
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

// Find completes an abbreviated SHA. It is empty if the pool has no such commit.
func (p *Pool) Find(name string) string {
	for _, at := range p.byShortSHA[Short(name)] {
		if IsAbbreviation(name, p.commits[at].SHA) {
			return p.commits[at].SHA
		}
	}
	return ""
}

// Holds is true if the commit is in the pool, and is the tip or one of its ancestors.
func (p *Pool) Holds(tip, commit string) bool {
	at, found := p.positions[commit]
	return found && p.reachedFrom(tip).has(at)
}

// Between is base..tip. It is not ok if the pool cannot tell.
func (p *Pool) Between(base, tip string) (g *Graph, ok bool) {
	if !p.Covers(base) || !p.Has(tip) {
		return nil, false
	}
	var commits []snapshot.Commit
	for at := range p.reachedFrom(tip).without(p.reachedFrom(base)) {
		commits = append(commits, p.commits[at])
	}
	return New(commits, tip), true
}

// Differing gives the commits of the pool that only one of two holds.
func (p *Pool) Differing(a, b string) iter.Seq[string] {
	return func(yield func(string) bool) {
		ofA, ofB := p.reachedFrom(a), p.reachedFrom(b)
		for _, at := range slices.AppendSeq(slices.Collect(ofA.without(ofB)), ofB.without(ofA)) {
			if !yield(p.commits[at].SHA) {
				return
			}
		}
	}
}

// Distance counts what each of two commits has and the other lacks. Covers must be true of both.
func (p *Pool) Distance(a, b string) (onlyA, onlyB int, areRelated bool) {
	ofA, ofB := p.reachedFrom(a), p.reachedFrom(b)
	onlyA = ofA.countWithout(ofB)
	return onlyA, ofB.countWithout(ofA), p.floor != "" || onlyA < ofA.countWithout(nil)
}

func (p *Pool) reachedFrom(sha string) positionSet {
	tip, found := p.positions[sha]
	if !found {
		return nil
	}
	if set, isKnown := p.ancestors[tip]; isKnown {
		return set
	}
	set := make(positionSet, tip/wordSize+1)
	set.add(tip)
	for at := tip; at >= 0; at-- {
		if set.has(at) {
			for _, parent := range p.parents[at] {
				set.add(parent)
			}
		}
	}
	p.ancestors[tip] = set
	return set
}

// A positionSet has a bit for each position.
type positionSet []uint64

const wordSize = 64

func (s positionSet) add(at Position) { s[at/wordSize] |= 1 << (at % wordSize) }

func (s positionSet) has(at Position) bool { return s.word(int(at/wordSize))&(1<<(at%wordSize)) != 0 }

func (s positionSet) word(index int) uint64 {
	if index >= len(s) {
		return 0
	}
	return s[index]
}

func (s positionSet) countWithout(other positionSet) int {
	count := 0
	for index, word := range s {
		count += bits.OnesCount64(word &^ other.word(index))
	}
	return count
}

func (s positionSet) without(other positionSet) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		for index, word := range s {
			for left := word &^ other.word(index); left != 0; left &= left - 1 {
				if !yield(Position(index*wordSize + bits.TrailingZeros64(left))) {
					return
				}
			}
		}
	}
}
