package githubtest

import (
	"slices"
	"sort"
)

// log lists the ancestors of tips as git log does: always the newest commit
// that has been reached so far.
func log(tips ...*commit) []*commit {
	var out, queue []*commit // the queue's next commit is its last
	seen := map[*commit]bool{}
	reach := func(commits []*commit) {
		for _, c := range commits {
			if !seen[c] {
				seen[c] = true
				i := sort.Search(len(queue), func(i int) bool { return !queue[i].date.Before(c.date) })
				queue = slices.Insert(queue, i, c)
			}
		}
	}
	for reach(tips); len(queue) > 0; {
		c := queue[len(queue)-1]
		queue, out = queue[:len(queue)-1], append(out, c)
		reach(c.parents)
	}
	return out
}

type divergence struct {
	ahead     []*commit // base..head, parents first
	behind    int
	mergeBase *commit // nil for unrelated histories
}

// diverge compares two commits. It sweeps down the creation order, so dates
// cannot mislead it, and stops once only common ancestors remain.
func (r *Repo) diverge(base, head *commit) divergence {
	const ofBase, ofHead, ofBoth = 1, 2, 3
	var d divergence
	sides, oneSided := map[*commit]int{}, 0
	paint := func(c *commit, side int) {
		was := sides[c]
		sides[c] |= side
		if was == ofBase || was == ofHead {
			oneSided--
		}
		if sides[c] != ofBoth {
			oneSided++
		}
	}
	paint(base, ofBase)
	paint(head, ofHead)
	for i := max(base.seq, head.seq); i >= 0 && (oneSided > 0 || d.mergeBase == nil); i-- {
		c := r.order[i]
		switch sides[c] {
		case 0:
			continue
		case ofBase:
			d.behind++
			oneSided--
		case ofHead:
			d.ahead = append(d.ahead, c)
			oneSided--
		case ofBoth:
			if d.mergeBase == nil {
				d.mergeBase = c
			}
		}
		for _, p := range c.parents {
			paint(p, sides[c])
		}
	}
	slices.Reverse(d.ahead)
	return d
}
