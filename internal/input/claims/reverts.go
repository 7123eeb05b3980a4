package claims

import (
	"regexp"
	"slices"
	"strings"
)

const (
	revertVerbs vocabulary = " revert reverts reverted reverting reversion reapply "
	// undoVerbs may mean the same, or may describe what the code does.
	undoVerbs vocabulary = " undo undoes undid undoing rollback rollbacks rollbacked rollbacking reverse reverses reversal "

	// beforeTarget and afterTarget are the words that leave a revert whole.
	beforeTarget vocabulary = " : , ( [ ] of the this these following pr prs pull request requests commit commits merge change changes" +
		" made introduced in from by all both back two three "
	afterTarget vocabulary = " , ( ) ] ` again temporarily entirely completely fully cleanly here now "
	// reasons start a part of the sentence that explains the revert, and does not limit it.
	reasons vocabulary = " because since as due which that it so until while to and : - reversing causing breaking pending per "
	parts   vocabulary = " partially partly partial part parts most mostly some half bits portion only except 's "
	// undecided words, after the target, make the sentence one about a revert that has not been made.
	undecided vocabulary = " would should could might may not didn't doesn't isn't won't wouldn't later tomorrow planned needed "
)

func (r *reader) readRevert(s sentence) {
	verbs := revertVerbs
	if !revertVerbs.hasAny(s.tokens) {
		verbs = undoVerbs
	}
	o, ok := s.opening(verbs)
	if !ok {
		o, ok = s.revertAsMeans()
	}
	if !ok {
		return
	}
	claim := Claim{Verb: Reverts, Words: s.text}
	if o.hedged || undoVerbs.has(o.verb) {
		claim.Certainty = Unclear
	}
	if parts.hasAny(o.lead) {
		claim.Certainty = Partial
	}
	at := firstTarget(o.rest)
	switch quoted := slices.IndexFunc(o.rest[:at], func(t token) bool { return t.quote != "" }); {
	case quoted >= 0:
		r.readQuotedRevert(claim, o.verb, o.rest[quoted].quote, o.rest[quoted+1:])
	case o.verb.is("reapply"):
	case s.isTitle && !beforeTarget.hasAll(o.rest[:at]):
		r.readUnquotedTitle(claim, o)
	case at < len(o.rest):
		r.readNamedRevert(claim, o, at)
	default:
		r.readListedReverts(claim, o, s)
	}
}

func (v vocabulary) hasAll(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return !v.has(t) })
}

// revertAsMeans finds "fixes it by reverting #1" and "adds a test and reverts #1", which are never sure.
func (s sentence) revertAsMeans() (opening, bool) {
	const unsure = undecided + conditions + " can will must never no ? [ ] "
	for i := 1; i+1 < len(s.tokens) && !s.underPlan; i++ {
		pair := s.tokens[i-1].word + " " + s.tokens[i].word
		if (pair == "by reverting" || pair == "and reverts") && s.tokens[i+1].target != nil {
			o := opening{verb: s.tokens[i], rest: s.tokens[i+1:], hedged: true}
			return o, !s.isUnticked() && !unsure.hasAny(s.tokens) && !planWords.hasAny(s.tokens[:i])
		}
	}
	return opening{}, false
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
	case !beforeTarget.hasAll(between) && claim.Certainty == Sure:
		claim.Certainty = Unclear
	}
	if r.weighTail(&claim, o.verb, tail) {
		r.addTargets(claim, found...)
	}
}

// weighTail lowers a claim's certainty by the words after its targets. It is false if they make it no claim.
func (r *reader) weighTail(claim *Claim, verb token, tail []token) bool {
	limits := reasons.cut(r.withoutAsides(tail))
	after := slices.IndexFunc(limits, func(t token) bool { return t.is("after", "before") })
	const keeps vocabulary = " keep keeps keeping kept leaves leaving retains retaining preserves preserving except "
	switch {
	case len(limits) > 1 && limits[0].is(",") && limits[1].is("not"):
	case conditions.hasAny(limits), undecided.hasAny(limits):
		return false
	case after >= 0 && (verb.is("revert") || slices.ContainsFunc(limits[after:], func(t token) bool { return t.is("release") })):
		return false
	case parts.hasAny(limits), keeps.hasAny(tail) && !vocabulary(" because since to ").hasAny(keeps.cut(tail)):
		claim.Certainty = Partial
	case slices.ContainsFunc(tail, func(t token) bool { return t.is("but") }) && keeps.hasAny(tail):
		claim.Certainty = Partial
	case !afterTarget.hasAll(limits) && claim.Certainty == Sure:
		claim.Certainty = Unclear
	}
	return true
}

// withoutAsides drops what says nothing of how much is reverted: other names for the target, remarks, the base branch.
func (r *reader) withoutAsides(tail []token) []token {
	var kept []token
	for i := 0; i < len(tail); i++ {
		rest := tail[i:]
		closing := slices.IndexFunc(rest[:min(len(rest), 40)], func(t token) bool { return t.is(")") })
		switch {
		case rest[0].is("(") && closing > 0 && (closing > 5 || !(parts + " on for in ").hasAny(rest[:closing])):
			i += closing
		case len(rest) > 1 && rest[0].is("for") && rest[1].is("now"):
			i++
		case len(rest) > 1 && rest[0].is("on", "in", "from", "of", "for") && (rest[1].target != nil || rest[1].is(strings.ToLower(r.base))):
			i++
		default:
			kept = append(kept, rest[0])
		}
	}
	return kept
}

func (r *reader) readListedReverts(claim Claim, o opening, s sentence) {
	lead := reasons.cut(slices.DeleteFunc(slices.Clone(o.rest), func(t token) bool { return t.is(":") }))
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
		if !beforeTarget.hasAll(lead) && own.Certainty == Sure {
			own.Certainty = Unclear
		}
		// An item's other words are mostly its target's title, and limit nothing.
		if len(tail) > 0 && tail[0].is("(", ",", "only", "partially", "partly", "'s") && !r.weighTail(&own, o.verb, tail) {
			continue
		}
		if at > 0 && parts.has(item.tokens[0]) {
			own.Certainty = Partial
		}
		if !item.isUnticked() {
			r.addTargets(own, found...)
		}
	}
}

var (
	nextQuote    = regexp.MustCompile(`["”](?:,? and|,| &) ["“]`)
	opensRevert  = regexp.MustCompile(`(?i)^(?:\[[^\]]*\] *)*(?:revert|reapply)`)
	revertPrefix = regexp.MustCompile(`(?i)^.*?\brevert\w*(?:\([^)]*\))?!?[\]:]*(?: of)? *`)
)

// readQuotedRevert reads Revert "TITLE", with or without a number in or after the title.
func (r *reader) readQuotedRevert(claim Claim, verb token, quote string, tail []token) {
	after, rest := targets(slices.DeleteFunc(slices.Clone(tail), func(t token) bool { return t.is("(", ")", "from", "in") }))
	if len(after) == 0 {
		rest = tail
	}
	if !r.weighTail(&claim, verb, rest) {
		return
	}
	if verb.is("reapply") {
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
			own.Pull, own.Needs = after[0].pull, SameTitle
		}
		r.add(own)
		if own.Pull == 0 && !opensRevert.MatchString(title) {
			r.addMentions(Claim{Verb: Reverts, Certainty: Unclear, Words: claim.Words}, title)
		}
	}
}

// readUnquotedTitle reads "revert: TITLE", and any other title that opens as a revert.
func (r *reader) readUnquotedTitle(claim Claim, o opening) {
	if undoVerbs.has(o.verb) {
		return
	}
	title := revertPrefix.ReplaceAllString(claim.Words, "")
	if r.source == Message {
		title = lastNumber.ReplaceAllString(title, "") // the squash commit's own
	}
	if len(o.rest) > 0 && parts.has(o.rest[0]) && !strings.Contains(claim.Words, ":") {
		claim.Certainty = Partial
	}
	named := claim
	named.Title = title
	if numbers := trailingNumbers(title); len(numbers) > 0 {
		named.Pull, named.Needs = numbers[0], SameTitle
		if o.rest[0].is(":") {
			named.Needs = 0
		}
	}
	r.add(named)
	if claim.Certainty == Sure {
		claim.Certainty = Unclear
	}
	r.addMentions(claim, title)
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
			if paired[last].Certainty == Sure {
				paired[last].Certainty = c.Certainty
			}
			continue
		}
		paired = append(paired, c)
	}
	r.found = paired
}

// OpensAsRevert is true of a title such as Revert "Add dark mode".
func OpensAsRevert(title string) bool { return opensRevert.MatchString(title) }
