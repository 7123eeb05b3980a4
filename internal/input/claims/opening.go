package claims

import (
	"slices"
	"strings"
)

const (
	// planWords make a label or a heading one under which people say what could be done.
	planWords vocabulary = " todo todos to-do fixme reminder remaining plan plans planned alternative alternatives alternatively" +
		" option options choices approaches considered rejected idea ideas suggestion suggestions question questions next future" +
		" later afterwards post-release rollback undo risk risks mitigation fallback contingency case workaround recovery" +
		" reproduce repro steps example usage if once when otherwise not don't never maybe "
	// afterWords do so only for a bare verb: "Follow-up: this reverts" is a deed, and "Follow-up: revert" is not.
	afterWords vocabulary = " follow-up followup follow-ups then after before do test tests testing tested verify verification see related "
	// deedWords make one under which even a bare verb says what the change does.
	deedWords vocabulary = " what why summary description change changes purpose motivation overview context pr fix fixes solution" +
		" reason goal details note notes revert reverts backport backports chore ci build docs hotfix x "
	fillers vocabulary = " this pr change commit patch pull request mr contains is was it it's 's a an the also just now only manual automatic" +
		" automated auto generated clean full complete straight simple plain direct exact pure temporary partial second another" +
		" temporarily fully completely entirely cleanly simply manually automatically partially partly ( [ "
	conditions vocabulary = " if once when whenever unless "
	// undecided words make a sentence one about something that has not been done.
	undecided vocabulary = " would should could might may must can not no never didn't doesn't don't isn't won't wouldn't" +
		" please need needs needed want later soon tomorrow planned pending follow without "
)

// A setting is what the labels and headings around a sentence make of it.
type setting int

const (
	ofDeeds setting = iota
	unknownSetting
	ofAfterwards
	ofPlans
)

func settingOf(label []token) setting {
	isPlain := !slices.ContainsFunc(label, func(t token) bool { return !t.is(":", "[", "]", "(", ")", "-") && !isBranchName(t.word) })
	switch {
	case planWords.hasAny(label), len(label) > 0 && label[0].is("[ ]", "[]"):
		return ofPlans
	case afterWords.hasAny(label):
		return ofAfterwards
	case isPlain, deedWords.hasAny(label):
		return ofDeeds
	}
	return unknownSetting
}

// An opening is a sentence, cut at the verb that it opens with.
type opening struct {
	// labels come first, and lead is the words between them and the verb.
	labels, lead []token
	verb         token
	rest         []token
	isTitle      bool
	// isBare is set for "revert", "reverting" and "reverted" with no subject, which may as well be an order or a report.
	isBare bool
	// hedged is set if the words could be a plan rather than a deed, or are not all known.
	hedged bool
}

// opening is not ok if the sentence has none of the verbs, has it in the middle, or is no statement of fact.
func (s sentence) opening(verbs vocabulary) (o opening, ok bool) {
	const longestLead = 16
	at := slices.IndexFunc(s.tokens[:min(len(s.tokens), longestLead)], verbs.has)
	if at < 0 || s.tokens[len(s.tokens)-1].is("?") || s.isUnticked() {
		return o, false
	}
	o = opening{lead: s.tokens[:at], verb: s.tokens[at], rest: s.tokens[at+1:], isTitle: s.isTitle}
	for i, t := range s.tokens[:at] {
		if t.is(":", "]", ")", "-") || (i == 0 && isBranchName(t.word)) {
			o.labels, o.lead = s.tokens[:i+1], s.tokens[i+1:at]
		}
	}
	o.isBare = !s.isTitle && !o.isAboutItself() && !strings.HasSuffix(o.verb.word, "s")
	if slices.ContainsFunc(o.lead, func(t token) bool { return !fillers.has(t) && !isBranchName(t.word) }) {
		o.hedged = true
		isTagged := s.isTitle && len(o.lead) == 1 && len(o.rest) > 0 && o.rest[0].target != nil
		if !o.mayBeAboutItself() && !isTagged {
			return o, false
		}
	}
	own := settingOf(o.labels)
	switch around := max(own, s.setting); {
	case s.isTitle:
	case own == ofPlans, o.isBare && around >= ofAfterwards:
		return o, false
	case around == ofPlans && !o.isAboutItself():
		o.hedged = true
	case around == unknownSetting && o.isBare && !o.isNoun():
		o.hedged = true
	}
	return o, true
}

func (o opening) isNoun() bool { return len(o.rest) > 0 && o.rest[0].is("of", "from") }

// mayBeAboutItself is the wide test for a verb after unknown words: "Emergency revert of", "This hotfix reverts".
func (o opening) mayBeAboutItself() bool {
	if (undecided + conditions).hasAny(o.lead) {
		return false
	}
	const speakers vocabulary = " this we i we're i'm we've i've let "
	isModified := len(o.lead) <= 2 && !o.lead[0].is("the", "after", "since", "its", "that") && (o.isNoun() || strings.HasSuffix(o.lead[0].word, "ly"))
	last := o.lead[len(o.lead)-1]
	return isModified || last.is(",", "(") || (speakers.hasAny(o.lead[max(0, len(o.lead)-4):]) && !last.is("it", "that", "the", "a"))
}

func (s sentence) isUnticked() bool { return s.tokens[0].is("[ ]", "[]") }

// isAboutItself is true of "This reverts" and of git's "(cherry picked from".
func (o opening) isAboutItself() bool { return len(o.lead) > 0 && o.lead[0].is("this", "(") }

// isBranchName is true of such words as 1.2, v3 and release-1.2.
func isBranchName(word string) bool {
	return strings.ContainsAny(word, "0123456789") || vocabulary(" main master trunk develop stable release branch ` ").has(token{word: word})
}

// targets reads the list of references that tokens start with, such as "#1, #2 and PR #3".
func targets(tokens []token) (found []target, rest []token) {
	const separators vocabulary = " , & + and commit commits pr prs "
	rest = tokens
	for i, t := range tokens {
		if t.target != nil {
			found = append(found, *t.target)
			rest = tokens[i+1:]
		} else if !separators.has(t) {
			break
		}
	}
	return found, rest
}

// firstTarget is the index of the first reference, or the number of tokens.
func firstTarget(tokens []token) int {
	if at := slices.IndexFunc(tokens, func(t token) bool { return t.target != nil }); at >= 0 {
		return at
	}
	return len(tokens)
}
