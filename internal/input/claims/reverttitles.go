package claims

import (
	"regexp"
	"slices"
	"strings"
)

var (
	betweenQuotes = regexp.MustCompile(`["”](?:,? and|,| &) ["“]`)
	opensRevert   = regexp.MustCompile(`(?i)^(?:\[[^\]]*\] *)*(?:revert|reapply)`)
	opensRollback = regexp.MustCompile(`(?i)^(?:\[[^\]]*\] *|\S+: +)*(?:roll(?:s|ed|ing)? back|back(?:s|ed|ing)? out) `)
	revertPrefix  = regexp.MustCompile(`(?i)^.*?\b(?:revert\w*|` + anyUndoVerb + `)(?:\([^)]*\))?!?[\]:]*(?: of)? *`)
)

// OpensAsRevert is true of a title such as Revert "Add dark mode".
func OpensAsRevert(title string) bool { return opensRevert.MatchString(title) }

// readQuotedRevert reads Revert "TITLE", with or without a number in or after the title.
func (r *reader) readQuotedRevert(claim Claim, st statement, quote string, after phrase) {
	following, rest := after.without("(", ")", "from", "in").leadingTargets()
	if len(following) > 0 {
		after = rest
	}
	claim, ok := r.qualifyRevert(claim, st, after)
	if !ok {
		return
	}
	if st.isReapplying() {
		quote = `Revert "` + quote + `"`
	}
	for _, title := range betweenQuotes.Split(quote, 10) {
		titled := claim
		titled.Title = title
		// Only a number at the end counts: in the revert of a revert, one in the inner quotes is the first change's.
		if numbers := append(trailingNumbers(title), SubjectNumbers(title)...); len(numbers) > 0 {
			titled.Pull = numbers[0]
		} else if len(following) > 0 && following[0].isOwnPullRequest() {
			titled.Pull = following[0].pull // or the revert's own number, which its title would show
			titled.Needs |= SameTitle
		}
		r.add(titled)
		if titled.Pull == 0 && !OpensAsRevert(title) {
			r.addMentions(Claim{Verb: Reverts, Certainty: Unclear, Words: claim.Words}, title)
		}
	}
}

// readUnquotedTitle reads "revert: TITLE", and any other title that opens as a revert.
func (r *reader) readUnquotedTitle(claim Claim, st statement) {
	title := revertPrefix.ReplaceAllString(claim.Words, "")
	if r.source == Message {
		title, _, _ = cutTrailingNumber(title) // the squash commit's own
	}
	// After "revert" comes the target's title, in which any word may stand. After "undo" come the author's own words.
	ownWords := st.object.first(1)
	if st.verb.is(undoVerbs...) {
		ownWords = st.object
	}
	if ownWords.without("'s").has(partWords...) && !strings.Contains(claim.Words, ":") {
		claim.Certainty = Partial
	}
	titled := claim
	titled.Title = title
	if numbers := trailingNumbers(title); len(numbers) > 0 {
		titled.Pull = numbers[0]
		if !st.object.startsWith(":") {
			titled.Needs |= SameTitle
		}
	}
	r.add(titled)
	claim.lower(Unclear)
	r.addMentions(claim, title)

	// "Roll back dark mode" is a revert even if its target is never found. "Roll back on errors" is what the code does.
	saysWhen := st.object.has(conditionWords...) ||
		st.object.has("on", "upon", "after", "before", "during", "for", "in", "at", "failed")
	if opensRollback.MatchString(claim.Words) && !saysWhen {
		r.add(Claim{Verb: Reverts, Certainty: Unclear, Words: claim.Words})
	}
}

// revertInsideTitle finds "Fix the crash and revert #1", but not "Explain how to revert #1".
func (s sentence) revertInsideTitle(verbs []string) (st statement, ok bool) {
	if s.tokens.startsWith(verbs...) || !s.tokens.has(verbs...) || s.isQuestion() {
		return statement{}, false
	}
	before := s.tokens.before(verbs...)
	at := len(before)
	for len(before) > 1 && before[len(before)-1].isAdverb() {
		before = before[:len(before)-1]
	}
	st = statement{subject: s.tokens[len(before):at], verb: s.tokens[at], object: s.tokens[at+1:]}
	st.isTitle, st.isUnsure = true, true

	beforeTarget, fromTarget := st.object.splitAtTarget()
	namesTarget := len(fromTarget) > 0 && beforeTarget.hasOnly("pr", "prs", "commit", "commits")
	onlyMentions := before.endsWith(notFactWords...) ||
		before.endsWith("will", "the", "a", "an") ||
		before.endsWith("to", "of", "for", "from", "in", "on", "with", "about", "after", "before", "since")
	return st, namesTarget && !onlyMentions
}

// pairTitlesWithCommits makes one claim of git's Revert "TITLE" and the "This reverts commit" that follows it.
func (r *reader) pairTitlesWithCommits() {
	for i := 1; i < len(r.found); i++ {
		previous, c := &r.found[i-1], r.found[i]
		namesOnlyTitle := previous.Verb == Reverts && previous.Title != "" && previous.Commit == ""
		if namesOnlyTitle && c.Verb == Reverts && c.Commit != "" {
			previous.Commit = c.Commit
			previous.lower(c.Certainty)
			r.found = slices.Delete(r.found, i, i+1)
		}
	}
}
