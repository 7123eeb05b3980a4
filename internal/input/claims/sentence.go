package claims

import (
	"regexp"
	"slices"
	"strings"
)

// A token is a word in lower case, a mark, a reference, or a title in quotes.
type token struct {
	word   string
	target *target
	quote  string
}

func (t token) is(words ...string) bool { return slices.Contains(words, t.word) }

// A vocabulary is a list of words, with a space before and after each.
type vocabulary string

func (v vocabulary) has(t token) bool {
	return t.word != "" && strings.Contains(string(v), " "+t.word+" ")
}

func (v vocabulary) hasAny(tokens []token) bool { return slices.ContainsFunc(tokens, v.has) }

// cut returns the tokens before the first of the vocabulary's words.
func (v vocabulary) cut(tokens []token) []token {
	if at := slices.IndexFunc(tokens, v.has); at >= 0 {
		return tokens[:at]
	}
	return tokens
}

type sentence struct {
	text   string
	tokens []token
	// items are those of the list under it.
	items []sentence
	// setting comes from the heading or label above it.
	setting setting
	isTitle bool
}

// No claim is this long, and the bound keeps the work linear.
const longestLine = 4000

var (
	foreignHTML  = regexp.MustCompile(`(?is)<blockquote.*?(?:</blockquote>|\z)|<pre.*?(?:</pre>|\z)|~~[^~\n]+~~`)
	link         = regexp.MustCompile(`(?i)\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]\(<?(https?://[^\s)>]+)[^)\n]*\)|<a\s[^>]*?href="([^"]*)"[^>]*>.*?</a>`)
	breakingHTML = regexp.MustCompile(`(?i)</?(?:hr|br|p|div|li|ul|ol|details|summary|td|h\d)\b[^>]*>`)
	inlineHTML   = regexp.MustCompile(`(?i)</?(?:b|i|em|strong|code|sub|sup|span)>`)
	boldLine     = regexp.MustCompile(`^(?:\*\*|__)[^*_]+(?:\*\*|__):?$`)
	heading      = regexp.MustCompile(`^#{1,6} `)
	// A line that ends so goes on in the next.
	openEnd = regexp.MustCompile(`(?i)(?:,|\b(?:a|an|the|to|of|in|by|from|and|or|that|which|we|i|not|will|would|can|could|may|might|should|must|commit|pr|this))$`)

	quotedTitle      = regexp.MustCompile("(?i)\\b(?:revert\\w*|reapply|reland|undo(?:es)?|back(?:s|ed|ing)?[ -]?out|roll(?:s|ed|ing)?[ -]?back)(?:\\([^)]*\\))?(?::| of)? +(?:[\"“](.+)[\"”]|['`](.+)['`](?: \\(#\\d+\\))*$)")
	titleAfterNumber = regexp.MustCompile(`(?i)^([^"“]*revert\w* #\d+):? +["“].*["”]`)
	spellings        = regexp.MustCompile(`(?i)\b(?:(cherry|back|forward)[ _-]?(?:pick|port)|(roll|back)(s|ed|ing)?[ -]?(?:back|out))`)
	anyToken         = regexp.MustCompile(`(?i)` + anyReference + `|https?://\S+|\[ ?\]|['’]s\b|[\pL\pN]+(?:(?:[./_+-]|['’][^s\PL])[\pL\pN]*[\pL\pN]|['’]t)*|[.!?]+(?:[\s*_)"']|$)| [-–—]+ |[:;,()\[\]&+\x01` + "`]")
	segment          = regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]`)
)

// sentences cuts prose into sentences, and gives each the list and the heading that it has.
func (r *reader) sentences(prose string) []sentence {
	var all []sentence
	var underHeading, underLabel setting
	lead := -1 // the sentence that a list would be under
	for _, line := range lines(prose) {
		text, isItem := strings.CutPrefix(line, "- ")
		if text == "" {
			if lead < 0 || lead != len(all)-1 || !strings.HasSuffix(all[lead].text, ":") {
				underLabel = ofDeeds
			}
			continue
		}
		own := r.split(text)
		if len(own) == 0 {
			continue
		}
		isHeading := heading.MatchString(text) || boldLine.MatchString(text)
		if isHeading {
			underHeading, underLabel = settingOf(own[0].tokens), ofDeeds
		}
		for i := range own {
			own[i].setting = max(underHeading, underLabel)
		}
		if lead >= 0 && (isItem || own[0].tokens[0].target != nil) {
			all[lead].items = append(all[lead].items, own[0])
		} else {
			lead = len(all) + len(own) - 1
		}
		all = append(all, own...)
		if last := own[len(own)-1].tokens; last[len(last)-1].is(":") && !isHeading {
			underLabel = max(underLabel, settingOf(last))
		} else if own[0].isUnticked() {
			underLabel = max(underLabel, unknownSetting) // what follows may be nested in it
		}
	}
	return all
}

// lines leaves out other people's words and all markup, and joins the lines that were only wrapped.
func lines(prose string) []string {
	prose = foreignHTML.ReplaceAllString(prose, " ")
	prose = link.ReplaceAllString(prose, " $1$2 ")
	prose = inlineHTML.ReplaceAllString(breakingHTML.ReplaceAllString(prose, "\n\n"), "")
	var joined []string
	previous := ""
	for line := range strings.Lines(prose) {
		line = strings.TrimSpace(line[:min(len(line), longestLine)])
		if last := len(joined) - 1; continues(previous, line) && len(joined[last]) < longestLine {
			joined[last] += " " + line
		} else {
			joined = append(joined, line)
		}
		previous = line
	}
	return joined
}

func continues(previous, line string) bool {
	if previous == "" || line == "" || strings.HasPrefix(line, "- ") || heading.MatchString(line) || heading.MatchString(previous) {
		return false
	}
	isLower := func(b byte) bool { return 'a' <= b && b <= 'z' }
	wrapped := len(previous) >= 60 && isLower(previous[len(previous)-1]) && isLower(line[0])
	return wrapped || openEnd.MatchString(previous[max(0, len(previous)-10):]) || conditions.has(token{word: strings.Fields(line)[0]})
}

// titleSentences are the whole title, and then each part in brackets.
func (r *reader) titleSentences(title string) []sentence {
	title = title[:min(len(title), longestLine)]
	whole := sentence{text: title, isTitle: true}
	for _, s := range r.split(title) {
		whole.tokens = append(whole.tokens, s.tokens...)
	}
	all := []sentence{whole}
	for _, part := range segment.FindAllString(quotedTitle.ReplaceAllString(title, ""), 5) {
		for _, s := range r.split(part) {
			all = append(all, sentence{text: title, tokens: s.tokens, isTitle: true})
		}
	}
	return all
}

// split cuts one line into sentences, none of them empty.
func (r *reader) split(line string) []sentence {
	const quoteMark = "\x01"
	quote := ""
	line = titleAfterNumber.ReplaceAllString(line, "$1")
	if at := quotedTitle.FindStringSubmatchIndex(line); at != nil {
		start, end := max(at[2], at[4]), max(at[3], at[5])
		quote = line[start:end]
		line = line[:start] + quoteMark + line[end:]
	}
	var all []sentence
	var tokens []token
	start := 0
	finish := func(end int) {
		if len(tokens) > 0 {
			text := strings.Replace(strings.TrimSpace(line[start:end]), quoteMark, quote, 1)
			all = append(all, sentence{text: text, tokens: joinVerbs(tokens)})
		}
		tokens, start = nil, end
	}
	for _, at := range anyToken.FindAllStringIndex(line, -1) {
		switch text := line[at[0]:at[1]]; {
		case text == quoteMark:
			tokens = append(tokens, token{quote: quote})
		case strings.ContainsAny(text[:1], ".!?"):
			if strings.Contains(text, "?") {
				tokens = append(tokens, token{word: "?"})
			}
			finish(at[1])
		default:
			tokens = append(tokens, r.token(text))
		}
	}
	finish(len(line))
	return all
}

func (r *reader) token(text string) token {
	if match := reference.FindStringSubmatch(text); match != nil && match[0] == text {
		return token{target: new(readTarget(match, r.repo))}
	}
	if text[0] == ' ' || text == ";" {
		return token{word: "-"}
	}
	return token{word: strings.ReplaceAll(strings.ToLower(text), "’", "'")}
}

// joinVerbs gives one spelling to "cherry pick", "back-port" and their like, and another to "roll back".
func joinVerbs(tokens []token) []token {
	var joined []token
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if t.is("cherry", "back", "forward", "roll", "rolls", "rolled", "rolling", "backs", "backed", "backing") && i+1 < len(tokens) {
			if both := t.word + " " + tokens[i+1].word; spellings.MatchString(both) {
				t.word = both
				i++
			}
		}
		var match []string
		if strings.Contains(t.word, "ck") || strings.Contains(t.word, "port") { // spares most words the pattern
			match = spellings.FindStringSubmatch(t.word)
		}
		if match != nil && match[1] != "" {
			t.word = strings.Replace(t.word, match[0], "backport", 1)
			t.word = strings.TrimPrefix(strings.TrimPrefix(t.word, "auto-"), "auto")
			t.word = strings.TrimSuffix(t.word, "-of")
		} else if match != nil {
			t.word = "rollback" + match[3]
		}
		t.word = strings.Replace(strings.Replace(t.word, "re-land", "reland", 1), "re-appl", "reappl", 1)
		joined = append(joined, t)
	}
	return joined
}
