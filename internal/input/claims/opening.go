package claims

import (
	"slices"
	"strings"
)

const (
	// planWords make a label or a heading one under which people say what could be done.
	planWords vocabulary = " todo to-do plan plans planned alternative alternatives alternatively option options idea ideas proposal" +
		" suggestion suggestions question questions next follow-up followup follow-ups future later afterwards then rollback undo" +
		" risk risks mitigation fallback contingency workaround recovery reproduce repro steps example usage if once when" +
		" otherwise after before not don't how never maybe "
	fillers vocabulary = " this pr change commit patch pull request mr is it it's 's a an the also just now only manual automatic" +
		" automated auto clean full complete straight simple plain direct exact pure temporary partial second another ( [ "
	// hedges leave open whether something is done, or done here.
	hedges     vocabulary = " will we i we're i'm we've i've are am have "
	conditions vocabulary = " if once when whenever unless "
)

// An opening is a sentence, cut at the verb that it opens with.
type opening struct {
	// lead is the words between any labels and the verb.
	lead []token
	verb token
	rest []token
	// hedged is set if the words could be a plan rather than a deed.
	hedged bool
}

// opening is not ok if the sentence has none of the verbs, has it in the middle, or is no statement of fact.
func (s sentence) opening(verbs vocabulary) (o opening, ok bool) {
	const longestLead = 16
	at := slices.IndexFunc(s.tokens[:min(len(s.tokens), longestLead)], verbs.has)
	if at < 0 || s.tokens[len(s.tokens)-1].is("?") || s.isUnticked() {
		return o, false
	}
	o = opening{lead: s.tokens[:at], verb: s.tokens[at], rest: s.tokens[at+1:]}
	for i, t := range s.tokens[:at] {
		if t.is(":", "]", ")", "-") || (i == 0 && isBranchName(t.word)) {
			o.lead = s.tokens[i+1 : at]
		}
	}
	if labels := s.tokens[:at-len(o.lead)]; planWords.hasAny(labels) && !s.isTitle {
		return o, false
	}
	for _, t := range o.lead {
		isAdverb := strings.HasSuffix(t.word, "ly") && !t.is("possibly", "probably", "ideally", "alternatively", "eventually")
		switch {
		case hedges.has(t):
			o.hedged = true
		case !fillers.has(t) && !isAdverb:
			return o, false
		}
	}
	if s.underPlan && !o.isAboutItself() {
		o.hedged = true
		return o, strings.HasSuffix(o.verb.word, "s")
	}
	return o, true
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
