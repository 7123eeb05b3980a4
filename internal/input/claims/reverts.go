package claims

import (
	"regexp"
	"slices"
	"strings"
)

const (
	revertVerbs vocabulary = " revert reverts reverted reverting reversion reapply reland "
	// undoVerbs may mean the same, or may describe what the code does.
	undoVerbs vocabulary = " undo undoes undid undoing rollback rollbacks rollbacked rollbacking reverse reverses reversal "

	// beforeTarget and afterTarget are the words that leave a revert whole.
	beforeTarget vocabulary = " : , ( [ ] of the this these following pr prs pull request requests commit commits merge change changes" +
		" made introduced in from by all both back two three "
	afterTarget vocabulary = " ) ] ` again temporarily entirely completely fully cleanly here now "
	// reasons start a clause that explains the revert, and marks one that may explain it or limit it.
	reasons vocabulary = " because since as due which that it so until while to and after reversing causing breaking per "
	marks   vocabulary = " , : - ( "
	parts   vocabulary = " partially partly partial part parts most mostly some half bits portion only just except 's "
	keeps   vocabulary = " keep keeps keeping kept leaves leaving retains retaining preserves preserving except reapply reapplies reland relands "
)

func (r *reader) readRevert(s sentence) {
	verbs := revertVerbs
	if !revertVerbs.hasAny(s.tokens) {
		verbs = undoVerbs
	}
	o, ok := s.opening(verbs)
	if !ok {
		o, ok = s.verbAfterJoiner("by reverting", "and reverts")
	}
	if !ok && s.isTitle {
		o, ok = s.revertInsideTitle(verbs)
	}
	if !ok {
		return
	}
	claim := Claim{Verb: Reverts, Words: s.text}
	if o.hedged || undoVerbs.has(o.verb) {
		claim.Certainty = Unclear
	}
	if undoVerbs.has(o.verb) || o.verb.is("reland") || (s.isTitle && o.hedged) {
		claim.Needs = Found
	}
	if slices.ContainsFunc(slices.Concat(o.labels, o.lead), func(t token) bool { return parts.has(t) && !t.is("just", "'s") }) {
		claim.Certainty = Partial
	}
	at := firstTarget(o.rest)
	switch quoted := slices.IndexFunc(o.rest[:at], func(t token) bool { return t.quote != "" }); {
	case quoted >= 0:
		r.readQuotedRevert(claim, o, o.rest[quoted].quote, o.rest[quoted+1:])
	case o.verb.is("reapply", "reland"):
	case s.isTitle && !beforeTarget.hasAll(o.rest[:at]):
		r.readUnquotedTitle(claim, o)
	case len(o.rest) > 0 && o.rest[0].is("it", "them") && at == len(o.rest):
		r.readPronounRevert(claim, o)
	case at < len(o.rest):
		r.readNamedRevert(claim, o, at)
	default:
		r.readListedReverts(claim, o, s)
	}
}

func (v vocabulary) hasAll(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return !v.has(t) })
}

// verbAfterJoiner finds "fixes it by reverting #1" and "adds a test and reverts #1", which are never sure.
func (s sentence) verbAfterJoiner(pairs ...string) (opening, bool) {
	const unsure = undecided + conditions + " will ? [ ] "
	for i := 1; i+1 < len(s.tokens) && s.setting < ofAfterwards; i++ {
		pair := s.tokens[i-1].word + " " + s.tokens[i].word
		if slices.Contains(pairs, pair) && s.tokens[i+1].target != nil {
			o := opening{verb: s.tokens[i], rest: s.tokens[i+1:], hedged: true}
			return o, !s.isUnticked() && !unsure.hasAny(s.tokens) && !planWords.hasAny(s.tokens[:i])
		}
	}
	return opening{}, false
}

// revertInsideTitle finds "Fix the crash and revert #1", but not "Explain how to revert #1" or "Never revert #1".
func (s sentence) revertInsideTitle(verbs vocabulary) (opening, bool) {
	const makesItATopic = undecided + conditions + " will to the a an of for from in on with about after before since "
	at := slices.IndexFunc(s.tokens, verbs.has)
	if at < 1 || s.tokens[len(s.tokens)-1].is("?") {
		return opening{}, false
	}
	o := opening{verb: s.tokens[at], rest: s.tokens[at+1:], isTitle: true, hedged: true}
	before := s.tokens[:at]
	for len(before) > 1 && strings.HasSuffix(before[len(before)-1].word, "ly") {
		before = before[:len(before)-1]
	}
	o.lead = s.tokens[len(before):at]
	named := firstTarget(o.rest)
	namesTarget := named < len(o.rest) && vocabulary(" pr prs commit commits ").hasAll(o.rest[:named])
	return o, namesTarget && !makesItATopic.has(before[len(before)-1])
}

// revertBranch matches from the first "revert": in revert-2-revert-1-topic, only 2 is reverted.
var revertBranch = regexp.MustCompile(`^revert[-_/](?:pr[-_]?|#)?([1-9]\d*)(?:$|[-_/])`)
var revertWithDate = regexp.MustCompile(`^revert.20\d\d-\d\d-\d\d`)

// readRevertBranch reads the name that GitHub's Revert button gives a branch. People reuse such a branch for other
// work, so it is never sure, and it adds nothing to words that name the same pull request.
func (r *reader) readRevertBranch(head string) {
	lower := strings.ToLower(head)
	at := strings.Index(lower, "revert")
	if at < 0 || (at > 0 && !strings.ContainsRune("/_-", rune(lower[at-1]))) {
		return
	}
	match := revertBranch.FindStringSubmatch(lower[at:])
	if match == nil || revertWithDate.MatchString(lower[at:]) {
		return
	}
	for _, number := range appendNumber(nil, match[1]) {
		if !slices.ContainsFunc(r.found, func(c Claim) bool { return c.Verb == Reverts && c.Pull == number }) {
			r.add(Claim{Verb: Reverts, Pull: number, Certainty: Unclear, Needs: Found, Words: head})
		}
	}
}

func (r *reader) readNamedRevert(claim Claim, o opening, at int) {
	between := o.rest[:at]
	found, tail := targets(o.rest[at:])
	const notTheTarget = conditions + undecided + " because since after before "
	switch {
	case notTheTarget.hasAny(between):
		return
	case o.verb.is("reverted") && len(between) > 0 && between[0].is("in", "by"):
		return // it is the one that was reverted
	case parts.hasAny(between):
		claim.Certainty = Partial
	case !beforeTarget.hasAll(between):
		claim.lower(Unclear)
	}
	if r.weighTail(&claim, o, tail) {
		r.addTargets(claim, found...)
	}
}

// readPronounRevert reads "#1 broke the build. This reverts it", which may mean the reference before it.
func (r *reader) readPronounRevert(claim Claim, o opening) {
	claim.lower(Unclear)
	if at := firstTarget(o.lead); at < len(o.lead) {
		r.recent, _ = targets(o.lead[at:])
	}
	if !o.verb.is("revert") && revertVerbs.has(o.verb) && r.weighTail(&claim, o, o.rest[1:]) {
		r.addTargets(claim, r.recent...)
	}
}

func (c *Claim) lower(to Certainty) {
	if c.Certainty == Sure {
		c.Certainty = to
	}
}

// weighTail lowers a claim's certainty by the words after its targets. It is false if they make it no claim.
func (r *reader) weighTail(claim *Claim, o opening, tail []token) bool {
	tail = r.withoutOtherNames(tail)
	if isCondition(tail, o) {
		// "Reverts #1 when running on Windows" may well be a deed.
		claim.lower(Unclear)
		return !o.isBare && tail[0].is("when")
	}
	direct := (reasons + marks).cut(tail)
	unexplained := vocabulary(" because since ").cut(tail)
	if o.isBare && (undecided + conditions).hasAny(unexplained) {
		if undecided.hasAny(direct) || o.isNoun() || strings.HasSuffix(o.verb.word, "ing") {
			return false
		}
		claim.lower(Unclear)
	}
	// "Revert #1 and run the tests" is an order, and "Reverting #1 is risky" an opinion.
	if o.isBare && (vocabulary(" is be ").hasAny(vocabulary(" because since which that it so : , - ").cut(tail)) || (len(tail) > 0 && tail[0].is("and"))) {
		claim.lower(Unclear)
	}
	keepsSome := keeps.hasAny(vocabulary(" because since to which it ").cut(tail)) || (vocabulary(" but ").hasAny(tail) && keeps.hasAny(tail))
	if parts.hasAny(direct) || keepsSome || vocabulary(" extent far stays ").hasAny(vocabulary(" because since which it so ").cut(tail)) {
		claim.Certainty = Partial
	}
	if !afterTarget.hasAll(direct) {
		if o.isNoun() && len(o.lead) > 0 && o.lead[0].is("the") {
			return false // "The revert of #1 broke it" is about another change
		}
		claim.lower(Unclear)
	}
	remarks := reasons.cut(tail)
	for i, t := range remarks[:min(len(remarks), 40)] {
		if marks.has(t) {
			claim.lower(weighRemark((marks + " ) ").cut(remarks[i+1:])))
		}
	}
	return true
}

// isCondition is true of "if this fails" and "(after the release)".
func isCondition(tail []token, o opening) bool {
	if len(tail) > 0 && marks.has(tail[0]) {
		tail = tail[1:]
	}
	if len(tail) == 0 {
		return false
	}
	next := tail[:min(len(tail), 4)]
	isPlan := o.isBare || (!o.isTitle && vocabulary(" release merge ").hasAny(next))
	isTiming := tail[0].is("after", "before") && isPlan && !vocabulary(" broke caused failed ").hasAny(next)
	return conditions.has(tail[0]) || isTiming
}

// weighRemark takes the words between two marks. Most are a reason or a title, but "Windows only" is neither.
func weighRemark(remark []token) Certainty {
	switch last := len(remark) - 1; {
	case last < 0:
	case remark[0].is("only", "just", "except") || remark[last].is("only") || (last < 3 && parts.hasAny(remark)):
		return Partial
	case remark[0].is("on", "for", "in", "but"):
		return Unclear
	}
	return Sure
}

// withoutOtherNames drops "for now", the base branch, and the pull request that a commit is said to be from.
func (r *reader) withoutOtherNames(tail []token) []token {
	var kept []token
	for i := 0; i < len(tail); i++ {
		isPair := i+1 < len(tail) && tail[i].is("on", "in", "from", "of", "for")
		if isPair && (tail[i+1].target != nil || tail[i+1].is("now", strings.ToLower(r.base))) {
			i++
		} else {
			kept = append(kept, tail[i])
		}
	}
	return kept
}

func (r *reader) readListedReverts(claim Claim, o opening, s sentence) {
	lead := reasons.cut(o.rest)
	if parts.hasAny(lead) {
		claim.Certainty = Partial
	}
	if (conditions + undecided + planWords).hasAny(lead) {
		return
	}
	if claim.Certainty == Partial || (s.isTitle && revertVerbs.has(o.verb)) {
		r.add(claim)
	}
	for _, item := range s.items {
		own, at := claim, firstTarget(item.tokens)
		own.Words += " " + item.text
		found, tail := targets(item.tokens[at:])
		// An item's other words are mostly its target's title, so only those next to the target are weighed.
		follows := at > 0 && item.tokens[at-1].is("of", "to", "from", "in", "by", "with", "see", "fixes", "closes")
		if !beforeTarget.hasAll(lead) || follows {
			own.lower(Unclear)
		}
		if len(tail) > 0 && (parts + marks + " on for in but if once when ").has(tail[0]) && !r.weighTail(&own, o, tail) {
			continue
		}
		if !item.isUnticked() {
			r.addTargets(own, found...)
		}
	}
}

var (
	nextQuote       = regexp.MustCompile(`["”](?:,? and|,| &) ["“]`)
	opensRevert     = regexp.MustCompile(`(?i)^(?:\[[^\]]*\] *)*(?:revert|reapply)`)
	opensAsRollback = regexp.MustCompile(`(?i)^(?:\[[^\]]*\] *|\S+: +)*(?:roll(?:s|ed|ing)? back|back(?:s|ed|ing)? out) `)
	revertPrefix    = regexp.MustCompile(`(?i)^.*?\b(?:revert\w*|undo(?:es)?|back(?:s|ed|ing)?[ -]?out|roll(?:s|ed|ing)?[ -]?back)(?:\([^)]*\))?!?[\]:]*(?: of)? *`)
)

// readQuotedRevert reads Revert "TITLE", with or without a number in or after the title.
func (r *reader) readQuotedRevert(claim Claim, o opening, quote string, tail []token) {
	after, rest := targets(slices.DeleteFunc(slices.Clone(tail), func(t token) bool { return t.is("(", ")", "from", "in") }))
	if len(after) == 0 {
		rest = tail
	}
	if !r.weighTail(&claim, o, rest) {
		return
	}
	if o.verb.is("reapply", "reland") {
		quote = `Revert "` + quote + `"`
	}
	for _, title := range nextQuote.Split(quote, 10) {
		own := claim
		own.Title = title
		// In the revert of a revert, a number in the inner quotes is that of the first change.
		numbers := append(trailingNumbers(title), SubjectNumbers(title)...)
		switch {
		case len(numbers) > 0:
			own.Pull = numbers[0]
		case len(after) > 0 && after[0].pull != 0 && !after[0].foreign && !after[0].doubtful:
			own.Pull = after[0].pull
			own.Needs |= SameTitle
		}
		r.add(own)
		if own.Pull == 0 && !opensRevert.MatchString(title) {
			r.addMentions(Claim{Verb: Reverts, Certainty: Unclear, Words: claim.Words}, title)
		}
	}
}

// readUnquotedTitle reads "revert: TITLE", and any other title that opens as a revert.
func (r *reader) readUnquotedTitle(claim Claim, o opening) {
	title := revertPrefix.ReplaceAllString(claim.Words, "")
	if r.source == Message {
		title = lastNumber.ReplaceAllString(title, "") // the squash commit's own
	}
	limits := o.rest[:min(1, len(o.rest))]
	if undoVerbs.has(o.verb) { // what follows such a verb is the author's own words, not a title
		limits = o.rest
	}
	if slices.ContainsFunc(limits, func(t token) bool { return parts.has(t) && !t.is("'s") }) && !strings.Contains(claim.Words, ":") {
		claim.Certainty = Partial
	}
	named := claim
	named.Title = title
	if numbers := trailingNumbers(title); len(numbers) > 0 {
		named.Pull = numbers[0]
		if !o.rest[0].is(":") {
			named.Needs |= SameTitle
		}
	}
	r.add(named)
	claim.lower(Unclear)
	r.addMentions(claim, title)
	// "Roll back dark mode" is a revert even if its target is never found. "Roll back on errors" is what the code does.
	const saysWhen = conditions + " on upon after before during for in at failed "
	if opensAsRollback.MatchString(claim.Words) && !saysWhen.hasAny(o.rest) {
		r.add(Claim{Verb: Reverts, Certainty: Unclear, Words: claim.Words})
	}
}

func (r *reader) addMentions(claim Claim, text string) {
	mentions := Mentions(text, r.repo)
	for _, claim.Pull = range mentions[:min(len(mentions), 5)] {
		r.add(claim)
	}
}

// pairTitlesWithCommits makes one claim of git's Revert "TITLE" and the "This reverts commit" that follows it.
func (r *reader) pairTitlesWithCommits() {
	var paired []Claim
	for _, c := range r.found {
		last := len(paired) - 1
		if c.Verb == Reverts && c.Commit != "" && last >= 0 && paired[last].Verb == Reverts && paired[last].Title != "" && paired[last].Commit == "" {
			paired[last].Commit = c.Commit
			paired[last].lower(c.Certainty)
			continue
		}
		paired = append(paired, c)
	}
	r.found = paired
}

// OpensAsRevert is true of a title such as Revert "Add dark mode".
func OpensAsRevert(title string) bool { return opensRevert.MatchString(title) }
