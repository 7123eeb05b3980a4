package claims

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

const (
	anyUndoVerb = `undo(?:es)?|back(?:s|ed|ing)?[ -]?out|roll(?:s|ed|ing)?[ -]?back`

	anyWord     = `['’]s\b|[\pL\pN]+(?:(?:[./_+-]|['’][^s\PL])[\pL\pN]*[\pL\pN]|['’]t)*`
	sentenceEnd = `[.!?]+(?:[\s*_)"']|$)`
	punctuation = ` [-–—]+ |[:;,()\[\]&+` + "`]"

	otherThanReference = `https?://\S+|\[ ?\]|` + anyWord + `|` + sentenceEnd + `|` + punctuation
)

var (
	anyToken = regexp.MustCompile(`(?i)` + anyReference + `|` + otherThanReference)
	// otherToken is several times quicker, for a text that has no reference.
	otherToken = regexp.MustCompile(`(?i)` + otherThanReference)
	// quotedTitle captures the title in Revert "TITLE", in its first group or, for single quotes, its second.
	quotedTitle = regexp.MustCompile(`(?i)\b(?:revert\w*|reapply|reland|` + anyUndoVerb + `)(?:\([^)]*\))?(?::| of)? +` +
		"(?:[\"“](.+)[\"”]|['`](.+)['`](?: \\(#\\d+\\))*$)")
	titleAfterNumber = regexp.MustCompile(`(?i)^([^"“]*revert\w* #\d+):? +["“].*["”]`)
	twoPartVerb      = regexp.MustCompile(`(?i)\b(?:(cherry|back|forward)[ _-]?(?:pick|port)|` +
		`(?:roll|back)(s|ed|ing)?[ -]?(?:back|out))`)
)

// splitLine cuts one line into sentences, none of them empty. A quoted title is someone else's words, so it stays
// one token.
func (r *reader) splitLine(line string) []sentence {
	var at []int
	if mayQuoteTitle(line) {
		line = titleAfterNumber.ReplaceAllString(line, "$1")
		at = quotedTitle.FindStringSubmatchIndex(line)
	}
	s := splitter{line: line, repo: r.repo}
	if at != nil {
		start, end := max(at[2], at[4]), max(at[3], at[5])
		s.scan(0, start)
		s.tokens = append(s.tokens, token{quote: line[start:end]})
		s.scan(end, len(line))
	} else {
		s.scan(0, len(line))
	}
	s.endSentence(len(line))
	return s.sentences
}

type splitter struct {
	line      string
	repo      snapshot.Repository
	sentences []sentence
	// start and tokens are those of the sentence being read.
	start  int
	tokens phrase
}

// scan adds the tokens of a part of the line. Most are plain words, which are far quicker to find without the pattern.
func (s *splitter) scan(from, to int) {
	unread, at := from, from
	for word := range strings.SplitSeq(s.line[from:to], " ") {
		if isPlainWord(word) {
			s.match(unread, at)
			s.tokens = append(s.tokens, token{word: strings.ToLower(word)})
			unread = at + len(word)
		}
		at += len(word) + 1
	}
	s.match(unread, to)
}

// isPlainWord is true of ASCII letters that cannot be part of a reference.
func isPlainWord(word string) bool {
	isOtherThanLetter := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) }
	if word == "" || strings.ContainsFunc(word, isOtherThanLetter) {
		return false
	}
	word = strings.ToLower(word)
	mayBeSHA := len(word) >= shortestSHA && strings.Trim(word, "abcdef") == ""
	return !mayBeSHA && word != "pr" && word != "pull" && word != "request"
}

func (s *splitter) match(from, to int) {
	part := s.line[from:to]
	if strings.TrimSpace(part) == "" {
		return
	}
	pattern := otherToken
	if mayHaveReference(part) {
		pattern = anyToken
	}
	for _, at := range pattern.FindAllStringIndex(part, -1) {
		text := part[at[0]:at[1]]
		if !strings.ContainsAny(text[:1], ".!?") {
			s.tokens = append(s.tokens, newToken(text, s.repo))
			continue
		}
		if strings.Contains(text, "?") {
			s.tokens = append(s.tokens, token{word: "?"})
		}
		s.endSentence(from + at[1])
	}
}

func (s *splitter) endSentence(end int) {
	if len(s.tokens) > 0 {
		text := strings.TrimSpace(s.line[s.start:end])
		s.sentences = append(s.sentences, sentence{text: text, tokens: respellVerbs(s.tokens)})
	}
	s.start, s.tokens = end, nil
}

func newToken(text string, repo snapshot.Repository) token {
	if mayHaveReference(text) {
		if match := reference.FindStringSubmatch(text); match != nil && match[0] == text {
			return token{target: new(readTarget(match, repo))}
		}
	}
	if isDash := text[0] == ' '; isDash || text == ";" {
		return token{word: "-"}
	}
	return token{word: strings.ReplaceAll(strings.ToLower(text), "’", "'")}
}

// respellVerbs makes one token of a verb that is written as two words, and gives each verb one spelling. It overwrites the phrase.
func respellVerbs(tokens phrase) phrase {
	respelled := tokens[:0]
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		mayGoOn := t.is("cherry", "forward", "roll", "rolls", "rolled", "rolling", "back", "backs", "backed", "backing")
		if mayGoOn && i+1 < len(tokens) {
			if both := t.word + " " + tokens[i+1].word; twoPartVerb.MatchString(both) {
				t.word = both
				i++
			}
		}
		t.word = respell(t.word)
		respelled = append(respelled, t)
	}
	return respelled
}

// respell turns "cherry-picks" and "auto-backports" into "backports", and "backs out" into "rollbacks".
func respell(word string) string {
	word = strings.Replace(word, "re-land", "reland", 1)
	word = strings.Replace(word, "re-appl", "reappl", 1)
	if !strings.Contains(word, "ck") && !strings.Contains(word, "port") {
		return word // spares most words the pattern
	}
	match := twoPartVerb.FindStringSubmatch(word)
	if match == nil {
		return word
	}
	if isBackport := match[1] != ""; !isBackport {
		return "rollback" + match[2]
	}
	word = strings.Replace(word, match[0], "backport", 1)
	word = strings.TrimPrefix(strings.TrimPrefix(word, "auto-"), "auto")
	return strings.TrimSuffix(word, "-of")
}
