package ledger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
)

// A coverage works out how much each revert undoes: some of an item's commits, all of it, or a merge with all that it brought.
type coverage struct {
	*Ledger
	// earlier has the reverts so far that named only some of an item's commits. A later one may complete them.
	earlier map[*Item][]partialRevert
}

type partialRevert struct {
	by    *Item
	named []claims.Claim
}

// edgesOf turns an item's claims into one edge for each target, the earliest target first.
func (c coverage) edgesOf(item *Item, reverts []revert) []Edge {
	var edges []Edge
	for _, r := range reverts {
		switch {
		case r.target == nil:
		case !r.isSure():
			edges = append(edges, c.edge(r, r.target))
		case r.namesCommit && c.commits[r.commit].IsMerge:
			edges = append(edges, c.edgesToMerge(r, r.commit)...)
		case c.namesOneCommit(r) && !c.completes(item, r.target, reverts):
			edges = append(edges, c.edgesToOneCommit(r)...)
		default:
			edges = append(edges, c.edgesToWhole(r, item)...)
		}
	}
	edges = slices.DeleteFunc(edges, func(edge Edge) bool { return edge.To == item })
	slices.SortStableFunc(edges, func(a, b Edge) int {
		return cmp.Or(cmp.Compare(a.Certainty, b.Certainty), cmp.Compare(lastPosition(a.To), lastPosition(b.To)))
	})
	isTaken := map[*Item]bool{}
	return slices.DeleteFunc(edges, func(edge Edge) bool {
		wasTaken := isTaken[edge.To]
		isTaken[edge.To] = true
		return wasTaken
	})
}

func lastPosition(item *Item) history.Position {
	if len(item.Occurrences) == 0 {
		return 0
	}
	return item.Occurrences[len(item.Occurrences)-1].At
}

func (c coverage) namesOneCommit(r revert) bool {
	_, isOutside := c.outside[r.Commit]
	return r.namesCommit || isOutside
}

func (c coverage) edge(r revert, target *Item) Edge {
	edge := Edge{Claim: r.Claim, To: target, IsImplied: target != r.target, at: r.madeAt, isByTitle: r.isByTitle}
	if r.isInCommit {
		merge := c.commits[r.madeAt].Owner.At
		edge.inBranch = slices.ContainsFunc(target.Occurrences, func(o *Occurrence) bool { return c.isInside(o.At, merge) })
	}
	return edge
}

// completes reports whether an item, with the partial reverts before it on its branch, names all of a target's commits.
func (c coverage) completes(item, target *Item, reverts []revert) bool {
	var own []claims.Claim
	for _, r := range reverts {
		if r.target == target && r.isSure() && c.namesOneCommit(r) {
			own = append(own, r.Claim)
		}
	}
	named := slices.Clone(own)
	isRecorded := false
	for _, partial := range c.earlier[target] {
		isRecorded = isRecorded || partial.by == item
		if c.Descends(lastPosition(item), lastPosition(partial.by)) {
			named = append(named, partial.named...)
		}
	}
	if !isRecorded && len(item.Occurrences) > 0 {
		c.earlier[target] = append(c.earlier[target], partialRevert{item, own})
	}
	return c.namesAllOfAPick(target, named) || c.namesAllOf(target, named)
}

// namesAllOfAPick reports whether claims name every commit by which an item was picked onto some branch.
func (c coverage) namesAllOfAPick(target *Item, named []claims.Claim) bool {
	return slices.ContainsFunc(target.Occurrences, func(o *Occurrence) bool { return len(o.Claims) > 0 && c.namesEach(named, o.held) })
}

func (l *Ledger) namesEach(named []claims.Claim, commits []history.Position) bool {
	return !slices.ContainsFunc(commits, func(at history.Position) bool {
		return !slices.ContainsFunc(named, func(claim claims.Claim) bool { return history.IsAbbreviation(claim.Commit, l.commits[at].SHA) })
	})
}

// namesAllOf reports whether claims name the whole of an item: its number, its merge or squash, or each of its commits.
// Where its commits are not known, they are taken to.
func (l *Ledger) namesAllOf(item *Item, claimed []claims.Claim) bool {
	var named []claims.Claim
	var inGraph int
	for _, claim := range claimed {
		_, source := l.trace(claim)
		at, isInGraph := l.find(source.Commit)
		isMerge := isInGraph && l.commits[at].IsMerge
		if source.Commit == "" || isMerge || (!isInGraph && l.isMergeOrSquash(item, source.Commit)) {
			return true
		}
		if !slices.ContainsFunc(named, func(other claims.Claim) bool { return other.Commit == source.Commit }) {
			named = append(named, source)
		}
		if isInGraph {
			inGraph++
		}
	}
	if inGraph == len(claimed) {
		return slices.ContainsFunc(item.Occurrences, func(o *Occurrence) bool { return l.namesEach(named, l.OwnCommits(o)) })
	}
	return len(named) >= len(ownSubjects(item))
}

// isMergeOrSquash reports whether a commit outside the graph brought all of a pull request.
// A rebase's merge commit is only the last of its commits, and has that one's subject.
func (l *Ledger) isMergeOrSquash(item *Item, name string) bool {
	subjects := ownSubjects(item)
	endsARebase := len(subjects) > 0 && l.outside[name].subject == subjects[len(subjects)-1]
	return history.IsAbbreviation(name, item.Pull.MergeCommit) && !endsARebase
}

func ownSubjects(item *Item) []string {
	return slices.DeleteFunc(slices.Clone(item.Pull.CommitSubjects), func(subject string) bool { return strings.HasPrefix(subject, "Merge ") })
}

// edgesToOneCommit leaves the target in doubt. If that commit was itself a revert, what it had undone comes back.
func (c coverage) edgesToOneCommit(r revert) []Edge {
	partial := c.edge(r, r.target)
	partial.Certainty = claims.Partial
	partial.IsSomeCommits = true
	edges := []Edge{partial}
	for _, undone := range r.target.Reverts {
		if r.namesCommit && undone.Source == claims.Message && undone.at == r.commit && undone.IsSure() {
			restoring := c.edge(r, undone.To)
			restoring.restores = !undone.restores
			edges = append(edges, restoring)
		}
	}
	return edges
}

// edgesToWhole undoes the target and, unless others were merged by the same commit, the branch that it brought.
func (c coverage) edgesToWhole(r revert, claimant *Item) []Edge {
	edges := []Edge{c.edge(r, r.target)}
	for _, member := range lineage(r.target) {
		for _, inner := range c.innerOf(member.Change) {
			if member.IsSure {
				edges = append(edges, c.edge(r, inner))
			}
		}
	}
	for _, o := range r.target.Occurrences {
		isEarlier := len(claimant.Occurrences) == 0 || c.Descends(lastPosition(claimant), o.At)
		if isEarlier && (r.namesCommit || len(c.Completed(o.At)) == 1) {
			edges = append(edges, c.edgesToMerge(r, o.At)...)
		}
	}
	return edges
}

// edgesToMerge undoes all that a commit brought. A copy of what its branch already had was not brought by it.
func (c coverage) edgesToMerge(r revert, merge history.Position) []Edge {
	start := c.commits[merge].sideStart
	wasThere := func(o *Occurrence) bool { return o.At < start && c.Descends(merge, o.At) }
	var edges []Edge
	for at := start; at <= merge; at++ {
		for _, o := range c.Completed(at) {
			isNew := func(change *Item) bool { return !slices.ContainsFunc(change.Occurrences, wasThere) }
			if at == merge || slices.ContainsFunc(c.Changes(o.Item), isNew) {
				edges = append(edges, c.edge(r, o.Item))
			}
		}
	}
	return edges
}
