package history

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// An Ancestry says which commits descend from which. It knows them by position, in the order in which they were added.
type Ancestry struct {
	parents [][]Position
	// runStart is, for each commit, where the unbroken run of its ancestors that ends with it begins.
	runStart []Position
	reached  map[Position]*bitset.BitSet
}

// Add appends a commit whose parents have been added.
func (a *Ancestry) Add(parents []Position) Position {
	at := Position(len(a.parents))
	start := at
	for _, parent := range slices.Backward(parents) {
		if parent >= start-1 {
			start = min(start, a.runStart[parent])
		}
	}
	a.parents = append(a.parents, parents)
	a.runStart = append(a.runStart, start)
	return at
}

// Reached returns a commit with all its ancestors. The set is kept for the next call, so it must not be changed.
func (a *Ancestry) Reached(tip Position) *bitset.BitSet {
	if set := a.reached[tip]; set != nil {
		return set
	}
	set := bitset.New(uint(tip) + 1)
	for stack := []Position{tip}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case set.Test(uint(at)):
		case a.reached[at] != nil:
			set.InPlaceUnion(a.reached[at])
		default:
			set.Set(uint(at))
			for _, parent := range slices.Backward(a.parents[at]) {
				stack = append(stack, parent)
			}
		}
	}
	if a.reached == nil {
		a.reached = map[Position]*bitset.BitSet{}
	}
	a.reached[tip] = set
	return set
}

// Descends reports whether one commit is a proper descendant of another. It looks only at the commits between the two.
func (a *Ancestry) Descends(later, earlier Position) bool {
	if later <= earlier || a.runStart[later] <= earlier {
		return later > earlier
	}
	seen := bitset.New(uint(later-earlier) + 1)
	for stack := []Position{later}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case at < earlier || seen.Test(uint(at-earlier)):
		case a.runStart[at] <= earlier:
			return true
		case a.reached[at] != nil:
			if a.reached[at].Test(uint(earlier)) {
				return true
			}
		default:
			seen.Set(uint(at - earlier))
			stack = append(stack, a.parents[at]...)
		}
	}
	return false
}
