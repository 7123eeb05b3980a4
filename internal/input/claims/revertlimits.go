package claims

import (
	"slices"
	"strings"
)

var (
	// harmlessAfterTarget may follow the target of a sure revert.
	harmlessAfterTarget = strings.Fields(") ] ` again temporarily entirely completely fully cleanly here now")
	// reasonWords start a clause that explains the revert, in which any word may stand.
	reasonWords = strings.Fields(`because since as due which that it so until while to and after reversing causing
		breaking per`)
	// remarkMarks start a remark, which may explain the claim or limit it.
	remarkMarks = strings.Fields(`, : - (`)
	partWords   = strings.Fields(`partially partly partial part parts most mostly some half bits portion only just
		except 's`)
	keepWords = strings.Fields(`keep keeps keeping kept leaves leaving retains retaining preserves preserving except
		reapply reapplies reland relands`)
)

// qualifyRevert returns the claim as the words after its targets leave it: sure, partial or unclear.
// It is not ok if they show that the sentence claims nothing.
func (r *reader) qualifyRevert(claim Claim, st statement, after phrase) (qualified Claim, ok bool) {
	after = r.withoutAsides(after)
	if st.isConditional(after) {
		// "Reverts #1 when running on Windows" may well be a fact.
		claim.lower(Unclear)
		return claim, !st.mayBeOrder && after.startsWith("when")
	}
	adjacent := after.before(reasonWords...).before(remarkMarks...)
	hasUnknownWords := !adjacent.hasOnly(harmlessAfterTarget...)
	// "Reverting #1 did not help"
	mayNotBeDone := st.mayBeOrder && after.before("because", "since").has(notFactWords...)
	isNotDone := mayNotBeDone && (adjacent.has(notDoneWords...) || st.isNoun() || strings.HasSuffix(st.verb.word, "ing"))
	// "The revert of #1 broke it"
	isAboutAnother := hasUnknownWords && st.isNoun() && st.subject.startsWith("the")
	switch {
	case isNotDone, isAboutAnother:
		return claim, false
	case adjacent.has(partWords...), keepsSomething(after):
		claim.Certainty = Partial
	case hasUnknownWords, mayNotBeDone, st.mayBeOrder && readsAsAdvice(after):
		claim.lower(Unclear)
	default:
		claim.lower(certaintyOfRemarks(after.before(reasonWords...)))
	}
	return claim, true
}

// withoutAsides drops what does not limit a revert: "for now", "on" the base branch, and "from #1" after a commit.
func (r *reader) withoutAsides(p phrase) phrase {
	var kept phrase
	for i := 0; i < len(p); i++ {
		isPreposition := p[i].is("on", "in", "from", "of", "for") && i+1 < len(p)
		if isPreposition && (p[i+1].isTarget() || p[i+1].is("now", strings.ToLower(r.base))) {
			i++
		} else {
			kept = append(kept, p[i])
		}
	}
	return kept
}

// keepsSomething is true of ", but keeps the flag" and "as far as Windows goes", and not of "because it keeps failing".
func keepsSomething(after phrase) bool {
	beforeReason := after.before("because", "since", "which", "it")
	return beforeReason.before("to").has(keepWords...) ||
		(after.has("but") && after.has(keepWords...)) ||
		beforeReason.before("so").has("extent", "far", "stays")
}

// readsAsAdvice is true of what follows the target in "Revert #1 and run the tests" and "Reverting #1 is risky".
func readsAsAdvice(after phrase) bool {
	sameClause := after.before("because", "since", "which", "that", "it", "so", ":", ",", "-")
	return after.startsWith("and") || sameClause.has("is", "be")
}

// certaintyOfRemarks looks for a remark that limits the revert, such as "(Windows only)". Most give a reason or a title.
func certaintyOfRemarks(after phrase) Certainty {
	const furthestRemark = 40
	for i, t := range after.first(furthestRemark) {
		if !t.is(remarkMarks...) {
			continue
		}
		remark := after[i+1:].before(remarkEnds...)
		saysOnly := remark.startsWith("only", "just", "except") || remark.endsWith("only")
		switch {
		case saysOnly, len(remark) <= 3 && remark.has(partWords...):
			return Partial
		case remark.startsWith("on", "for", "in", "but"):
			return Unclear
		}
	}
	return Sure
}

var remarkEnds = slices.Concat(remarkMarks, []string{")"})
