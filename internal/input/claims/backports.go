package claims

import (
	"regexp"
	"slices"
	"strings"
)

var (
	backportVerbs = strings.Fields(`backport backports backported backporting`)
	// copyVerbs add those for a copy on the same branch, after a revert.
	copyVerbs = slices.Concat(backportVerbs, strings.Fields(`reland relands relanding reapply reapplies`))
	// portVerbs may mean a backport, or may describe other work.
	portVerbs = strings.Fields(`port ports ported pick picks picked cp original`)

	// harmlessBeforeOriginal may come between the verb and the original of a sure backport.
	harmlessBeforeOriginal = strings.Fields(`: ( ) [ ] , - of from for to into onto on in the this these following pr prs
		pull request requests commit commits merge change changes fix fixes original upstream made introduced both all`)
	// harmlessAfterOriginal may follow it. Another word may be a verb, as in "Backport of #1 failed".
	harmlessAfterOriginal = strings.Fields(`: , - ( ) [ ] to on onto into for from in and with as by done made via`)
	// otherClauseWords start a part of the sentence whose references are not originals.
	otherClauseWords = strings.Fields(`because since closes depends requires needs after before without except excluding
		see but like so which`)

	taggedAsBackport = regexp.MustCompile(`(?i)^\[[^\]]*backport\]`)
)

// readBackport adds the originals that a sentence names, itself or in the list under it.
func (r *reader) readBackport(s sentence) {
	st, ok := s.backportStatement()
	if !ok {
		return
	}
	claim, ok := r.backportClaim(st, s.text)
	if !ok {
		return
	}
	_, fromTarget := st.object.before(otherClauseWords...).splitAtTarget()
	if len(fromTarget) > 0 {
		r.addTargets(claim, leadingOriginals(fromTarget)...)
		return
	}
	countBefore := len(r.found)
	for _, item := range s.items {
		if !item.isUnticked() {
			r.readBackportedItem(claim, item)
		}
	}
	namesNothing := len(r.found) == countBefore
	callsItselfBackport := st.verb.is(backportVerbs...) && (s.isTitle || st.isAboutItself() || st.isNoun())
	if namesNothing && callsItselfBackport {
		withoutOriginal := Claim{Verb: Backports, Words: s.text}
		if claim.Certainty == Partial {
			withoutOriginal.Certainty = Partial
		}
		r.add(withoutOriginal)
	}
}

func (s sentence) backportStatement() (st statement, ok bool) {
	verbs := copyVerbs
	if !s.tokens.has(verbs...) {
		verbs = portVerbs
	}
	st, ok = s.openingStatement(verbs)
	if !ok {
		return s.joinedStatement("by backporting", "and backports")
	}
	// A title's brackets are read as sentences of their own.
	isInBrackets := s.isTitle && st.isUnsure && st.subject.endsWith("(")
	return st, !isInBrackets
}

// backportClaim is the claim, still without a target, that the words around the originals make.
// It is not ok if they show that the sentence claims nothing.
func (r *reader) backportClaim(st statement, words string) (claim Claim, ok bool) {
	before, _, after := st.object.before(otherClauseWords...).aroundTargets()
	isPartial := saysPartialBefore(st, before) || saysPartialAfter(st.object)
	// A title goes on with its original's, in which any word may stand.
	goesOn := !st.isTitle && !isPartial && !after.first(1).withoutBranchNames().hasOnly(harmlessAfterOriginal...)
	isAboutAnother := goesOn && (after.startsWith(notDoneWords...) || !st.isAboutItself())
	isNotDone := !st.isTitle && (before.has(notDoneWords...) || st.isConditional(after))
	if isAboutAnother || isNotDone {
		return Claim{}, false
	}

	claim = Claim{Verb: Backports, Words: words}
	// "This will backport" is how some bots say what they have done.
	isFromBot := st.subject.startsWith("this") && st.subject.endsWith("will")
	mayBeOtherWork := st.verb.is(portVerbs...) || (st.isUnsure && !isFromBot)
	hasUnknownWords := !before.withoutBranchNames().without(strings.ToLower(r.base)).hasOnly(harmlessBeforeOriginal...)
	if mayBeOtherWork || hasUnknownWords || goesOn {
		claim.Certainty, claim.Needs = Unclear, OtherBranch
	}
	if isPartial && !mayBeOtherWork {
		claim.Certainty = Partial
	}
	// Originals list their backports in the same words, but never say "of" or "from".
	if !before.has("of", "from") {
		claim.Needs |= Older
	}
	return claim, true
}

// readBackportedItem takes the references that an item opens with or else, after a title, its last.
func (r *reader) readBackportedItem(claim Claim, item sentence) {
	claim.Words += " " + item.text
	if saysPartialAfter(item.tokens) {
		claim.lower(Partial)
	}
	before, fromTarget := item.tokens.splitAtTarget()
	if afterTick := before.without("x"); afterTick.hasOnly(harmlessBeforeOriginal...) {
		r.addTargets(claim, leadingOriginals(fromTarget)...)
		return
	}
	for _, t := range slices.Backward(fromTarget) {
		if t.isTarget() {
			r.addTargets(claim, *t.target)
			return
		}
	}
}

// leadingOriginals reads "#1, #2", "#1 (its title) and #2" and "SHA from #1", from the first reference on.
func leadingOriginals(p phrase) []target {
	var found []target
	depth := 0
	for _, t := range p {
		isInBrackets := depth > 0
		isInList := t.isTarget() || t.is("(", ")", ",", "&", "+", "and", "from", "in", "of", "pr", "prs", "commit", "commits")
		if !isInBrackets && !isInList {
			break
		}
		switch {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.isTarget() && (!isInBrackets || found[len(found)-1].isCommit()):
			found = append(found, *t.target)
		}
	}
	// A number saves looking the commit up.
	if slices.ContainsFunc(found, func(t target) bool { return t.pull != 0 }) {
		return slices.DeleteFunc(found, target.isCommit)
	}
	return found
}

// readTitleAsCopy reads the titles that have no verb: "[1.2 backport] Fix it", and "[1.2] Fix it (#1)".
func (r *reader) readTitleAsCopy(title string) {
	isTagged := strings.HasPrefix(title, "[") && taggedAsBackport.MatchString(title)
	if isTagged && !slices.ContainsFunc(r.found, Claim.isBackport) {
		r.add(Claim{Verb: Backports, Words: title})
	}
	titleNamesOriginal := func(c Claim) bool { return c.isBackport() && c.Source == Title && c.HasTarget() }
	if slices.ContainsFunc(r.found, titleNamesOriginal) {
		return
	}
	for _, number := range suffixNumbers(title) {
		r.add(Claim{Verb: Backports, Pull: number, Title: title, Needs: OtherBranch | SameTitle, Words: title})
	}
}

func (r *reader) readUpstreamPulls(block string) {
	if block == "" {
		return
	}
	for _, text := range digits.FindAllString(block, mostClaims) {
		if number, ok := parseNumber(text); ok {
			r.add(Claim{Verb: Backports, Pull: number, Words: "upstream-prs " + text})
		}
	}
}

// guessOriginals takes whatever a backport mentions as a possible original, if it names none in so many words.
func (r *reader) guessOriginals(title, prose string) {
	namesOriginal := func(c Claim) bool { return c.isBackport() && c.HasTarget() && c.Needs&SameTitle == 0 }
	at := slices.IndexFunc(r.found, func(c Claim) bool { return c.isBackport() && !c.HasTarget() })
	if at < 0 || slices.ContainsFunc(r.found, namesOriginal) {
		return
	}
	said := r.found[at]
	guess := Claim{Verb: Backports, Certainty: Unclear, Needs: OtherBranch | Older, Words: said.Words}
	r.from(said.Source).addMentions(guess, title+"\n"+prose)
}
