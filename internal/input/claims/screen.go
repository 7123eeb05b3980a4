package claims

import (
	"regexp"
	"slices"
	"strings"
)

// Most texts claim nothing. The tests here tell so cheaply, before a text is cut into sentences.

// verbStarts has how each verb of a claim starts, by its first letter.
var verbStarts = [256][]string{
	'a': {"autoback", "autocherry"},
	'b': {"back"},
	'c': {"cherry", "cp of"},
	'f': {"forwardport"},
	'o': {"original pr"},
	'p': {"pick", "port"},
	'r': {"rever", "reappl", "re-appl", "reland", "re-land", "roll"},
	'u': {"undo", "undid"},
}

// anyVerb tells a verb from a word that only starts like one, such as "backend".
var anyVerb = regexp.MustCompile(`\brever[ts]|\bre-?appl|\bre-?land|\bund[oi]|back[ _-]?port|cherry[ _-]?pick|` +
	`\bpick(?:s|ed)?\W+(?:\w+\W+)?\w*\d|\bpick(?:s|ed)? (?:of|from)|roll(?:s|ed|ing)?[ -]?back|` +
	`\bback(?:s|ed|ing)?[ -]?out|port of|\bports #|\bported|original pr|cp of`)

// mayClaim reports whether a text has a verb of reverting or backporting.
func mayClaim(text string) bool {
	const (
		lowerCaseBit = 'a' - 'A'
		longestVerb  = 24
	)
	isInWord := false
	for i := range len(text) {
		letter := text[i] | lowerCaseBit
		isLetter := 'a' <= letter && letter <= 'z'
		if isLetter && !isInWord && startsWithAny(text[i:], verbStarts[letter]) {
			nearby := text[max(0, i-1):min(len(text), i+longestVerb)]
			if anyVerb.MatchString(strings.ToLower(nearby)) {
				return true
			}
		}
		isInWord = isLetter
	}
	return false
}

// mayMention reports whether a text has any of the marks of a pull request's number.
func mayMention(text string) bool {
	return containsAny(text, "#", "/pull/", "gh-", "GH-", "Gh-", "gH-")
}

const shortestSHA = 7

// mayHaveReference reports whether a text has a digit, or letters that could be a SHA.
func mayHaveReference(text string) bool {
	hexLetters := 0
	for _, r := range text {
		if strings.ContainsRune("abcdefABCDEF", r) {
			hexLetters++
		} else {
			hexLetters = 0
		}
		if hexLetters == shortestSHA || ('0' <= r && r <= '9') {
			return true
		}
	}
	return false
}

// mayQuoteTitle reports whether a line has a double quote, or ends as a title in single ones does.
func mayQuoteTitle(line string) bool {
	return containsAny(line, `"`, "“") || strings.TrimRight(line, "'`)") != line
}

// startsWithAny ignores letter case.
func startsWithAny(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// mayListUpstreamPulls reports whether a text may have an upstream-prs block, however that is spelled.
func mayListUpstreamPulls(text string) bool {
	return strings.Contains(text, "pstream") || strings.Contains(text, "PSTREAM")
}
