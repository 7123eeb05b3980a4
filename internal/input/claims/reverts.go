package claims

import (
	"slices"
	"strings"
)

var (
	revertVerbs = strings.Fields(`revert reverts reverted reverting reversion reapply reland`)
	// undoVerbs may mean a revert, or may describe what the code does.
	undoVerbs = strings.Fields(`undo undoes undid undoing rollback rollbacks rollbacked rollbacking
		reverse reverses reversal`)
	// harmlessBeforeTarget may come between the verb and the target of a sure revert.
	harmlessBeforeTarget = strings.Fields(`: , ( [ ] of the this these following pr prs pull request requests commit
		commits merge change changes made introduced in from by all both back two three`)
)

// readRevert adds what a sentence says is reverted. How the sentence names its targets decides how it is read.
func (r *reader) readRevert(s sentence) {
	st, ok := s.revertStatement()
	if !ok {
		return
	}
	claim := st.revertClaim(s.text)
	beforeTarget, fromTarget := st.object.splitAtTarget()
	quoteAt := slices.IndexFunc(beforeTarget, token.isQuote)
	switch {
	case quoteAt >= 0:
		r.readQuotedRevert(claim, st, st.object[quoteAt].quote, st.object[quoteAt+1:])
	case st.isReapplying():
		// Without a quoted title it undoes no revert that could be found.
	case s.isTitle && !beforeTarget.hasOnly(harmlessBeforeTarget...):
		r.readUnquotedTitle(claim, st)
	case len(fromTarget) > 0:
		r.readNamedRevert(claim, st)
	case st.object.startsWith("it", "them"):
		r.readPronounRevert(claim, st)
	default:
		r.readListedReverts(claim, st, s.items)
	}
}

func (s sentence) revertStatement() (st statement, ok bool) {
	verbs := revertVerbs
	if !s.tokens.has(verbs...) {
		verbs = undoVerbs
	}
	st, ok = s.openingStatement(verbs)
	if !ok {
		st, ok = s.joinedStatement("by reverting", "and reverts")
	}
	if !ok && s.isTitle {
		st, ok = s.revertInsideTitle(verbs)
	}
	return st, ok
}

func (st statement) isReapplying() bool { return st.verb.is("reapply", "reland") }

// revertClaim is the claim, still without a target, that the verb and the words before it make.
func (st statement) revertClaim(words string) Claim {
	claim := Claim{Verb: Reverts, Words: words}
	isUndo := st.verb.is(undoVerbs...)
	if isUndo || st.verb.is("reland") || (st.isTitle && st.isUnsure) {
		claim.Needs = Found
	}
	beforeVerb := slices.Concat(st.labels, st.subject).without("just", "'s") // as in "Let's just revert"
	switch {
	case beforeVerb.has(partWords...):
		claim.Certainty = Partial
	case isUndo, st.isUnsure:
		claim.Certainty = Unclear
	}
	return claim
}

// readNamedRevert reads "Reverts #1 and #2".
func (r *reader) readNamedRevert(claim Claim, st statement) {
	before, targets, after := st.object.aroundTargets()
	namesSomethingElse := before.has(notFactWords...) || before.has("because", "since", "after", "before")
	isPassive := st.verb.is("reverted") && before.startsWith("in", "by")
	switch {
	case namesSomethingElse, isPassive:
		return
	case before.has(partWords...):
		claim.Certainty = Partial
	case !before.hasOnly(harmlessBeforeTarget...):
		claim.lower(Unclear)
	}
	if claim, ok := r.qualifyRevert(claim, st, after); ok {
		r.addTargets(claim, targets...)
	}
}

// readPronounRevert reads "#1 broke the build. This reverts it", which may mean the reference before it.
func (r *reader) readPronounRevert(claim Claim, st statement) {
	if st.verb.is("revert") || st.verb.is(undoVerbs...) {
		return // "Revert it" is mostly advice
	}
	_, targets, _ := st.subject.aroundTargets()
	if len(targets) == 0 {
		targets = r.previousTargets
	}
	claim.lower(Unclear)
	if claim, ok := r.qualifyRevert(claim, st, st.object[1:]); ok {
		r.addTargets(claim, targets...)
	}
}

// readListedReverts reads a sentence that names no target itself, and the list under it.
func (r *reader) readListedReverts(claim Claim, st statement, items []sentence) {
	object := st.object.before(reasonWords...)
	if object.has(notFactWords...) || object.has(planWords...) {
		return
	}
	if object.has(partWords...) {
		claim.Certainty = Partial
	}
	// "This is a partial revert" and the title "Revert" say something even with no target.
	if claim.Certainty == Partial || (st.isTitle && st.verb.is(revertVerbs...)) {
		r.add(claim)
	}
	if !object.hasOnly(harmlessBeforeTarget...) {
		claim.lower(Unclear)
	}
	for _, item := range items {
		if !item.isUnticked() {
			r.readRevertedItem(claim, st, item)
		}
	}
}

// readRevertedItem weighs only the words next to the item's target, since the others are mostly its title.
func (r *reader) readRevertedItem(claim Claim, st statement, item sentence) {
	claim.Words += " " + item.text
	before, targets, after := item.tokens.aroundTargets()
	if onlyMentions := before.endsWith("of", "to", "from", "in", "by", "with", "see", "fixes", "closes"); onlyMentions {
		claim.lower(Unclear)
	}
	isQualified := after.startsWith(partWords...) || after.startsWith(remarkMarks...) ||
		after.startsWith("on", "for", "in", "but", "if", "once", "when")
	if !isQualified {
		r.addTargets(claim, targets...)
	} else if claim, ok := r.qualifyRevert(claim, st, after); ok {
		r.addTargets(claim, targets...)
	}
}
