package claims

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/pullref"
)

const (
	backportVerbs vocabulary = " backport backports backported backporting "
	// portVerbs may mean the same, or may describe other work.
	portVerbs vocabulary = " port ports ported pick picks picked cp original "
	// relandVerbs make a copy on the same branch, after a revert.
	relandVerbs vocabulary = " reland relands relanding reapply reapplies "

	// beforeOriginal are the words that leave a backport sure.
	beforeOriginal vocabulary = " : ( ) [ ] , - of from for to into onto on in the this these following pr prs pull request requests" +
		" commit commits merge change changes fix fixes original upstream made introduced both all "
	// notOriginals start a part of the sentence whose references are something else.
	notOriginals vocabulary = " because since closes depends requires needs after before without except excluding see but like so which "
	// Any other word after the originals makes them the subject of a sentence, as in "Backport of #1 failed".
	afterOriginal vocabulary = " : , - ( ) [ ] to on onto into for from in and with as by done made via "
)

func (r *reader) readBackport(s sentence) {
	verbs := backportVerbs + relandVerbs
	if !verbs.hasAny(s.tokens) {
		verbs = portVerbs
	}
	o, ok := s.opening(verbs)
	if !ok {
		o, ok = s.verbAfterJoiner("by backporting", "and backports")
	}
	// A title's brackets are read as sentences of their own.
	if !ok || (s.isTitle && o.hedged && len(o.lead) > 0 && o.lead[len(o.lead)-1].is("(")) {
		return
	}
	rest := notOriginals.cut(o.rest)
	at := firstTarget(rest)
	found := originals(rest[at:])
	_, tail := targets(rest[at:])
	// A title goes on with its original's, in which any word may stand.
	isPartial := saysPartialBefore(o, rest[:at]) || saysPartialAfter(afterTargets(o.rest))
	goesOn := !s.isTitle && !isPartial && len(tail) > 0 && !afterOriginal.has(tail[0]) && !isBranchName(tail[0].word)
	isSubject := goesOn && (undecided.has(tail[0]) || !o.isAboutItself())
	if !s.isTitle && (undecided.hasAny(rest[:at]) || isCondition(tail, o) || isSubject) {
		return
	}
	claim := Claim{Verb: Backports, Words: s.text}
	between := slices.DeleteFunc(slices.Clone(rest[:at]), func(t token) bool {
		return beforeOriginal.has(t) || isBranchName(t.word) || t.is(strings.ToLower(r.base))
	})
	if len(between) > 0 || portVerbs.has(o.verb) || goesOn || (o.hedged && !isPromise(o)) {
		claim.Certainty, claim.Needs = Unclear, OtherBranch
	}
	isOwnWord := !portVerbs.has(o.verb) && (!o.hedged || isPromise(o))
	if isPartial && isOwnWord {
		claim.Certainty = Partial
	}
	// Originals list their backports in the same words, but never say "of" or "from".
	if !vocabulary(" of from ").hasAny(rest[:at]) {
		claim.Needs |= Older
	}
	if len(found) > 0 {
		r.addTargets(claim, found...)
		return
	}
	before := len(r.found)
	for _, item := range s.items {
		own := claim
		own.Words += " " + item.text
		if saysPartialAfter(afterTargets(item.tokens)) {
			own.lower(Partial)
		}
		if !item.isUnticked() {
			r.addTargets(own, originalsOfItem(item.tokens)...)
		}
	}
	callsItself := s.isTitle || o.isAboutItself() || vocabulary(" of from ").hasAny(o.rest[:min(1, len(o.rest))])
	if len(r.found) == before && backportVerbs.has(o.verb) && callsItself {
		said := Claim{Verb: Backports, Words: s.text}
		if claim.Certainty == Partial {
			said.Certainty = Partial
		}
		r.add(said)
	}
}

// afterTargets is what follows the first list of references.
func afterTargets(tokens []token) []token {
	_, tail := targets(tokens[firstTarget(tokens):])
	return tail
}

// isPromise is true of "This will backport", which is how some bots say what they have done.
func isPromise(o opening) bool {
	return len(o.lead) > 1 && o.lead[0].is("this") && o.lead[len(o.lead)-1].is("will")
}

// originals reads "#1, #2", "#1 (its title) and #2" and "SHA from #1". A number saves looking its commit up.
func originals(tokens []token) []target {
	var found []target
	depth := 0
	for _, t := range tokens {
		switch {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.target != nil && (depth <= 0 || found[len(found)-1].commit != ""):
			found = append(found, *t.target)
		case depth <= 0 && !vocabulary(" , & + and from in of pr prs commit commits ").has(t):
			return withoutCommits(found)
		}
	}
	return withoutCommits(found)
}

func withoutCommits(found []target) []target {
	if slices.ContainsFunc(found, func(t target) bool { return t.pull != 0 }) {
		return slices.DeleteFunc(found, func(t target) bool { return t.commit != "" })
	}
	return found
}

// originalsOfItem takes the references that an item opens with or else, after a title, its last.
func originalsOfItem(tokens []token) []target {
	if at := firstTarget(tokens); at < len(tokens) && (beforeOriginal + " x ").hasAll(tokens[:at]) {
		return originals(tokens[at:])
	}
	for _, t := range slices.Backward(tokens) {
		if t.target != nil {
			return []target{*t.target}
		}
	}
	return nil
}

var (
	backportBranch   = regexp.MustCompile(`(?i)back-?port|cherry[-_]?pick|(?:^|[/_-])(?:bp|cp|pick)[/_-]`)
	taggedAsBackport = regexp.MustCompile(`(?i)^\[[^\]]*backport\]`)
	markedNumber     = regexp.MustCompile(`(?i)(?:#|(?:^|[/_-])pr[-_]?)(\d+)`)
	targetBranch     = regexp.MustCompile(`(?i)(\d)[-_/](?:to|on|onto|into|upstream|origin)[-_/].*`)
	// Versions, dates and SHAs are no pull request's number.
	otherDigits = regexp.MustCompile(`(?i)(?:release|stable)[-_/]?v?\d+(?:\.\w+)*|` +
		`\d+(?:\.\w+)+|20\d\d-\d\d-\d\d|\b[0-9a-f]{7,}\b|[a-z]\d+`)
	digits = regexp.MustCompile(`\d+`)
)

// readHeadBranch reads names such as backport-1-to-main, mergify/bp/main/pr-1 and cherry-pick-1-2-stable.
func (r *reader) readHeadBranch(head string) {
	at := backportBranch.FindStringIndex(head)
	if at == nil || strings.HasPrefix(strings.ToLower(head), "revert-") {
		return
	}
	var numbers []pullref.Number
	for _, match := range markedNumber.FindAllStringSubmatch(head, -1) {
		numbers = appendNumber(numbers, match[1])
	}
	if numbers == nil {
		rest := head[strings.LastIndexByte(head[:at[0]], '/')+1:at[0]] + "-" + head[at[1]:]
		if r.base != "" {
			rest = strings.Replace(rest, r.base, "-", 1)
		}
		rest = otherDigits.ReplaceAllString(targetBranch.ReplaceAllString(rest, "$1"), "-")
		for _, number := range digits.FindAllString(rest, 20) {
			numbers = appendNumber(numbers, number)
		}
	}
	r.add(Claim{Verb: Backports, Words: head})
	for _, number := range numbers {
		r.add(Claim{Verb: Backports, Pull: number, Needs: OtherBranch, Words: head})
	}
}

func (r *reader) readUpstreamPulls(block string) {
	for _, number := range digits.FindAllString(block, mostClaims) {
		if pull, err := pullref.Parse(number); err == nil {
			r.add(Claim{Verb: Backports, Pull: pull, Words: "upstream-prs " + number})
		}
	}
}

// guessOriginals is the wide test: what a backport mentions may be its original, if it names none in so many words.
func (r *reader) guessOriginals(text string) {
	at := slices.IndexFunc(r.found, func(c Claim) bool { return c.Verb == Backports && !c.HasTarget() })
	if at >= 0 && !slices.ContainsFunc(r.found, func(c Claim) bool { return c.Verb == Backports && c.HasTarget() && c.Needs&SameTitle == 0 }) {
		said := r.found[at]
		r.from(said.Source).addMentions(Claim{Verb: Backports, Certainty: Unclear, Needs: OtherBranch | Older, Words: said.Words}, text)
	}
}
