package ledger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// linkOriginals settles what an item is a copy of.
func (l *Ledger) linkOriginals(item *Item) {
	var sure, doubtful, ofCommits []Edge
	for _, claim := range l.copyClaims(item) {
		target, _ := l.trace(claim)
		edge := Edge{Claim: claim, To: target}
		switch {
		case target == nil && namesMissingPullRequest(claim, item):
			sure = append(sure, edge) // so that a warning says it was not found
		case target == nil || !target.IsPullRequest():
			item.CallsItselfBackport = item.CallsItselfBackport || claim.Needs&claims.SameTitle == 0
			if l.copiesCommit(item, edge) {
				ofCommits = append(ofCommits, edge)
			}
		case !item.IsPullRequest(), !meetsConditions(claim, target, item):
		case claim.Source == claims.Message && !l.isMoreThanAPickedCommit(item, target):
		case claim.Certainty != claims.Unclear:
			sure = append(sure, edge)
		case repeatsTitle(item, target):
			edge.Certainty = claims.Sure
			sure = append(sure, edge)
		case l.notes.Note(target).IsWritten:
			doubtful = append(doubtful, edge)
		}
	}
	switch {
	case len(sure) > 0:
		item.Originals = firstOfEachTarget(sure)
		l.warnOfUnexplainedParts(item, doubtful)
	case len(doubtful) > 0:
		l.weighDoubtfulOriginal(item, doubtful[0])
	default:
		item.Originals = firstOfEachTarget(ofCommits)
	}
}

// copyClaims are those of an item's text and its own commits, unless a map replaces them.
func (l *Ledger) copyClaims(item *Item) []claims.Claim {
	if stated := l.notes.Correction(item).Originals; stated != nil {
		return *stated
	}
	made := slices.Clone(item.claims)
	for _, claim := range item.claimsInCommit {
		isOfItsOwnPick := item.IsPullRequest() && l.commits[claim.at].isDirect
		if !isOfItsOwnPick {
			made = append(made, claim.Claim)
		}
	}
	return slices.DeleteFunc(made, func(claim claims.Claim) bool { return claim.Verb != claims.Backports })
}

// namesMissingPullRequest reports whether a claim whose target was not found would count if the number existed.
func namesMissingPullRequest(claim claims.Claim, claimant *Item) bool {
	isUnconditional := claim.Certainty != claims.Unclear && claim.Needs&claims.OtherBranch == 0
	isOldEnough := claim.Needs&claims.Older == 0 || int(claim.Pull) < claimant.Number
	return claimant.IsPullRequest() && claim.Pull != 0 && isUnconditional && isOldEnough
}

// copiesCommit reports whether an item is a copy of a commit that has no pull request.
func (l *Ledger) copiesCommit(item *Item, edge Edge) bool {
	if edge.To == nil || edge.To == item || !edge.IsSure() {
		return false
	}
	// A pull request may have picked from any fork or branch, so only a commit of the history counts.
	return !item.IsPullRequest() || (len(edge.To.Occurrences) > 0 && l.isMoreThanAPickedCommit(item, edge.To))
}

func repeatsTitle(item, original *Item) bool {
	return strings.Contains(claims.TitleKey(item.Pull.Title), claims.TitleKey(original.Pull.Title))
}

// isMoreThanAPickedCommit tells a backport from other work that has picked one commit of the original along the way.
func (l *Ledger) isMoreThanAPickedCommit(item, original *Item) bool {
	isPick := func(claim claims.Claim) bool { return claim.Verb == claims.Backports }
	isOwnWork := func(at history.Position) bool { return !slices.ContainsFunc(l.commits[at].claims, isPick) }
	isAllPicked := !slices.ContainsFunc(l.OwnCommits(item.Occurrences[0]), isOwnWork)
	lacksNote := l.notes.Note(item).IsMissing
	if item.Pull.BaseBranch == original.Pull.BaseBranch {
		return isAllPicked && lacksNote
	}
	return isAllPicked || lacksNote
}

// firstOfEachTarget drops repeats. The author's word that a copy is partial outranks any stock message.
func firstOfEachTarget(edges []Edge) []Edge {
	var kept []Edge
	for _, edge := range edges {
		if edge.To != nil {
			edge.Pull = pullref.Number(edge.To.Number)
		}
		earlier := slices.IndexFunc(kept, func(other Edge) bool { return other.To == edge.To && other.Pull == edge.Pull })
		switch {
		case earlier < 0:
			kept = append(kept, edge)
		case edge.Certainty == claims.Partial:
			kept[earlier] = edge
		}
	}
	return kept
}

// weighDoubtfulOriginal takes the course that loses no note.
func (l *Ledger) weighDoubtfulOriginal(item *Item, edge Edge) {
	const mayBe = "it may be a backport of %s, since its %s; %s"
	isBeside := func(o *Occurrence) bool { return edge.To.occurrenceIn(o.Part) != nil }
	switch note := l.notes.Note(item); {
	case note.IsMissing:
		item.Originals = firstOfEachTarget([]Edge{edge})
		item.warn(warning.UnclearBackport, mayBe, edge.To, edge.Evidence(), "it is given that note")
	case note.IsWritten && slices.ContainsFunc(item.Occurrences, isBeside):
		item.warn(warning.UnclearBackport, mayBe, edge.To, edge.Evidence(), "both notes are published")
	}
}

// warnOfUnexplainedParts looks for more changes in a backport than it names, whose notes it would then lack.
func (l *Ledger) warnOfUnexplainedParts(item *Item, doubtful []Edge) {
	if l.notes.Correction(item).Originals != nil || !l.notes.Note(item).IsMissing {
		return
	}
	for _, edge := range append(doubtful, l.listedPulls(item)...) {
		if !slices.Contains(l.Lineage(item), edge.To) && !l.sharesChange(item, edge.To) {
			item.warn(warning.UnclearBackport, "it may also be a backport of %s, since its %s; that note is left out", edge.To, edge.Evidence())
			return
		}
	}
	for _, claim := range item.claimsInCommit {
		if l.picksUnknownWork(item, claim) {
			item.warn(warning.UnclearBackport, "its %s, which GitHub does not have; any note of that work is left out", claim.Evidence())
			return
		}
	}
}

// listedPulls are the pull requests of other branches whose titles the message of a squash lists.
func (l *Ledger) listedPulls(item *Item) []Edge {
	var edges []Edge
	for _, o := range item.Occurrences[:min(1, len(item.Occurrences))] {
		for _, claim := range claims.Listed(l.commits[o.At].Message) {
			pull := l.Pull(int(claim.Pull))
			if pull != nil && meetsConditions(claim, pull, item) && l.notes.Note(pull).GivesEntry {
				edges = append(edges, Edge{Claim: claim, To: pull})
			}
		}
	}
	return edges
}

// sharesChange reports whether another pull request says that it copies one of the item's own originals.
func (l *Ledger) sharesChange(item, other *Item) bool {
	return slices.ContainsFunc(other.claims, func(claim claims.Claim) bool {
		isOriginal := func(edge Edge) bool { return edge.Pull == claim.Pull }
		return claim.Verb == claims.Backports && slices.ContainsFunc(item.Originals, isOriginal)
	})
}

// picksUnknownWork reports whether a squash lists a commit that GitHub lacks, under a subject that no original explains.
func (l *Ledger) picksUnknownWork(item *Item, claim commitClaim) bool {
	commit := &l.commits[claim.at]
	source, made := l.lookUp(claim.Commit)
	isUnknown := claim.Commit != "" && source == nil && made == nil && !l.lacksNamedCommits
	if claim.Verb != claims.Backports || !isUnknown || len(claims.ListedSubjects(commit.Message)) == 0 {
		return false
	}
	return !slices.ContainsFunc(item.Originals, func(edge Edge) bool {
		isItsTitle := func(subject string) bool { return claims.CopiesTitle(subject, edge.To.Pull.Title) }
		return edge.To != nil && slices.ContainsFunc(claims.ListedSubjects(commit.Message), isItsTitle)
	})
}

// MaxLineage keeps the work linear when descriptions name each other in long chains.
const MaxLineage = 1000

// Lineage lists an item and all that it is a copy of, the nearest first, up to MaxLineage originals and one more.
func (l *Ledger) Lineage(item *Item) []*Item {
	var items []*Item
	for _, member := range lineage(item) {
		items = append(items, member.Change)
	}
	return items
}

// A Copy says that an item brings a change. It is not sure if any step on the way to the original is partial or in doubt.
type Copy struct {
	Change *Item
	IsSure bool
}

func lineage(item *Item) []Copy {
	found := []Copy{{item, true}}
	if len(item.Originals) == 0 {
		return found
	}
	seen := map[*Item]bool{item: true}
	for i := 0; i < len(found); i++ {
		for _, edge := range found[i].Change.Originals {
			if edge.To != nil && !seen[edge.To] && len(found) <= MaxLineage+1 {
				seen[edge.To] = true
				found = append(found, Copy{edge.To, found[i].IsSure && edge.IsSure()})
			}
		}
	}
	return found
}

// Copies lists the changes that an item brings: its first originals, or else itself.
func (l *Ledger) Copies(item *Item) []Copy {
	if item.copies != nil {
		return item.copies
	}
	members := lineage(item)
	isFound := func(edge Edge) bool { return edge.To != nil }
	for _, member := range members {
		if !slices.ContainsFunc(member.Change.Originals, isFound) {
			item.copies = append(item.copies, member)
		}
	}
	if item.copies == nil { // they name each other, or the chain is too long
		item.copies = []Copy{slices.MinFunc(members, func(a, b Copy) int { return cmp.Compare(a.Change.Number, b.Change.Number) })}
	}
	return item.copies
}

// Changes is Copies without their certainty.
func (l *Ledger) Changes(item *Item) []*Item {
	var changes []*Item
	for _, copied := range l.Copies(item) {
		changes = append(changes, copied.Change)
	}
	return changes
}
