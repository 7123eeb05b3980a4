package claims

import (
	"slices"
	"strings"
)

var (
	// fillerWords may come before the verb of a sure claim.
	fillerWords = strings.Fields(`this pr change commit patch pull request mr contains is was it it's 's a an the also
		just now only manual automatic automated auto generated clean full complete straight simple plain direct exact
		pure temporary partial second another temporarily fully completely entirely cleanly simply manually automatically
		partially partly ( [`)
	conditionWords = strings.Fields(`if once when whenever unless`)
	// notDoneWords make a sentence a wish, a denial or a plan.
	notDoneWords = strings.Fields(`would should could might may must can not no never didn't doesn't don't isn't won't
		wouldn't please need needs needed want later soon tomorrow planned pending follow without`)
	notFactWords = slices.Concat(conditionWords, notDoneWords)
)

// A statement is a sentence cut at its verb. In "[1.2] Fix: this PR reverts #1", the labels are "[1.2] Fix:", the
// subject is "this PR" and the object is "#1".
type statement struct {
	labels  phrase
	subject phrase // with any adverbs
	verb    token
	object  phrase // to the end of the sentence
	isTitle bool
	// mayBeOrder is set for "revert", "reverting" and "reverted" in prose that does not say "this": they may as well
	// tell the reader what to do, or report what someone tried.
	mayBeOrder bool
	// isUnsure is set if the words could be a plan, or are not all known.
	isUnsure bool
}

// openingStatement finds one of the verbs at the start of the sentence, after any labels and subject.
// It is not ok if the sentence is no statement about this change.
func (s sentence) openingStatement(verbs []string) (st statement, ok bool) {
	const furthestVerb = 16
	if !s.tokens.first(furthestVerb).has(verbs...) || s.isQuestion() || s.isUnticked() {
		return statement{}, false
	}
	st = s.cutAtVerb(verbs)
	if hasUnknownSubject := !st.subject.withoutBranchNames().hasOnly(fillerWords...); hasUnknownSubject {
		if !st.mayBeAboutItself() && !st.isTaggedTitle() {
			return statement{}, false
		}
		st.isUnsure = true
	}
	if s.isTitle {
		return st, true
	}
	labelled := topicOf(st.labels)
	switch about := max(labelled, s.topic); {
	case labelled == aboutPlans, about >= aboutOtherWork && st.mayBeOrder:
		return statement{}, false
	case about == aboutPlans && !st.isAboutItself(), about == aboutUnknown && st.mayBeOrder && !st.isNoun():
		st.isUnsure = true
	}
	return st, true
}

func (s sentence) cutAtVerb(verbs []string) statement {
	before := s.tokens.before(verbs...)
	st := statement{subject: before, verb: s.tokens[len(before)], object: s.tokens[len(before)+1:], isTitle: s.isTitle}
	for i, t := range before {
		if endsLabel := t.is(":", "]", ")", "-") || (i == 0 && t.isBranchName()); endsLabel {
			st.labels, st.subject = before[:i+1], before[i+1:]
		}
	}
	st.mayBeOrder = !s.isTitle && !st.isAboutItself() && !strings.HasSuffix(st.verb.word, "s")
	return st
}

// joinedStatement finds a verb in mid-sentence, as in "Fixes it by reverting #1" and "Adds a test and reverts #1".
// Each of the forms is a joining word and a verb. Such a statement is never sure.
func (s sentence) joinedStatement(forms ...string) (st statement, ok bool) {
	if s.topic >= aboutOtherWork {
		return statement{}, false
	}
	for i := 1; i+1 < len(s.tokens); i++ {
		if s.tokens[i+1].isTarget() && slices.Contains(forms, s.tokens[i-1].word+" "+s.tokens[i].word) {
			isNoFact := s.tokens.has(notFactWords...) || s.tokens.has("will", "?", "[", "]", "[ ]")
			isPlan := s.isUnticked() || s.tokens[:i].has(planWords...)
			st = statement{verb: s.tokens[i], object: s.tokens[i+1:], isTitle: s.isTitle, isUnsure: true}
			return st, !isNoFact && !isPlan
		}
	}
	return statement{}, false
}

// isNoun is true of "revert of" and "backport from".
func (st statement) isNoun() bool { return st.object.startsWith("of", "from") }

// isAboutItself is true of "This reverts" and of git's "(cherry picked from".
func (st statement) isAboutItself() bool { return st.subject.startsWith("this", "(") }

// isTaggedTitle is true of a title with one word before the verb, such as "Hotfix revert #1".
func (st statement) isTaggedTitle() bool {
	return st.isTitle && len(st.subject) == 1 && slices.ContainsFunc(st.object.first(1), token.isTarget)
}

// mayBeAboutItself reports whether a subject with unknown words could still mean this change.
func (st statement) mayBeAboutItself() bool {
	subject := st.subject
	if subject.has(notFactWords...) {
		return false
	}
	// "Emergency revert of", "Largely reverts"
	describesVerb := len(subject) <= 2 && !subject.startsWith("the", "after", "since", "its", "that") &&
		(st.isNoun() || subject[0].isAdverb())
	// "To fix the build, reverts"
	opensClause := subject.endsWith(",", "(")
	// "This hotfix reverts", "We revert"
	namesAuthor := subject.last(4).has("this", "we", "i", "we're", "i'm", "we've", "i've", "let") &&
		!subject.endsWith("it", "that", "the", "a")
	return describesVerb || opensClause || namesAuthor
}

// isConditional reports whether the words after the targets put the statement off, as "if this fails" and
// "(after the release)" do.
func (st statement) isConditional(after phrase) bool {
	if after.startsWith(remarkMarks...) {
		after = after[1:]
	}
	next := after.first(4)
	mayBePlan := st.mayBeOrder || (!st.isTitle && next.has("release", "merge"))
	givesReason := next.has("broke", "caused", "failed")
	return after.startsWith(conditionWords...) || (after.startsWith("after", "before") && mayBePlan && !givesReason)
}
