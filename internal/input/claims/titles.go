package claims

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/relnotes/relnotes/internal/input/pullref"
)

// These functions see every title and subject of a history, so they use no pattern on an ordinary one.

const (
	decimalDigits = "0123456789"
	spaces        = " \t\n\f\r"
)

var numberInSuffix = regexp.MustCompile(`(?i)(?:#|\(gh-)(\d+)`)

// TitleKey is equal for titles that differ only in letter case, whitespace, quotes and numbers such as "(#1)".
func TitleKey(title string) string {
	title = withoutNumbers(strings.ToLower(title))
	title = strings.Map(dropQuoteMark, title)
	title = strings.ReplaceAll(title, "reapply ", "revert revert ") // git's name for the revert of a revert
	title = strings.Join(strings.Fields(title), " ")
	return strings.TrimSuffix(title, ".")
}

// BareTitleKey is TitleKey without any "[branch]" before or after the title.
func BareTitleKey(title string) string { return TitleKey(withoutSuffix(withoutPrefix(title))) }

// CopiesTitle reports whether a title is another one, but for any "[branch]" before or after either.
func CopiesTitle(title, original string) bool {
	title, original = BareTitleKey(title), BareTitleKey(original)
	return original != "" && (title == original || strings.HasSuffix(title, ": "+original))
}

// SubjectNumbers returns the numbers that stand where GitHub writes a pull request's in a commit's subject.
func SubjectNumbers(subject string) []pullref.Number {
	var numbers []pullref.Number
	if rest, isMerge := strings.CutPrefix(subject, "Merge pull request #"); isMerge {
		numbers = appendNumber(numbers, strings.TrimSuffix(rest, strings.TrimLeft(rest, decimalDigits)))
	}
	if _, number, ok := cutTrailingNumber(subject); ok && strings.HasSuffix(subject, "#"+number+")") {
		numbers = appendNumber(numbers, number)
	}
	return numbers
}

// trailingNumbers reads "Title (#1) (GH-2)" from the end.
func trailingNumbers(title string) []pullref.Number {
	var numbers []pullref.Number
	for range 3 {
		if rest, number, ok := cutTrailingNumber(title); ok {
			title, numbers = rest, appendNumber(numbers, number)
		}
	}
	return numbers
}

// suffixNumbers reads the numbers among all the brackets that a title ends with, as in "Title (#1) [1.2]".
func suffixNumbers(title string) []pullref.Number {
	suffix := title[len(withoutSuffix(title)):]
	if suffix == "" {
		return nil
	}
	return capturedNumbers(numberInSuffix, suffix, 3)
}

// cutTrailingNumber splits "Title (#1)" or "Title (GH-1)" into the title and the digits.
func cutTrailingNumber(title string) (rest, number string, ok bool) {
	rest, isClosed := strings.CutSuffix(strings.TrimRight(title, spaces), ")")
	rest, number = cutTrailingDigits(rest)
	for _, opening := range []string{"(#", "(gh-"} {
		at := max(0, len(rest)-len(opening))
		if isClosed && number != "" && strings.EqualFold(rest[at:], opening) {
			return strings.TrimRight(rest[:at], spaces), number, true
		}
	}
	return title, "", false
}

func cutTrailingDigits(text string) (rest, number string) {
	rest = strings.TrimRight(text, decimalDigits)
	return rest, text[len(rest):]
}

// withoutNumbers drops each "(#1)" and "(GH-1)", wherever it is.
func withoutNumbers(title string) string {
	if !strings.Contains(title, ")") {
		return title
	}
	var kept strings.Builder
	for part := range strings.SplitAfterSeq(title, ")") {
		rest, _, _ := cutTrailingNumber(part)
		kept.WriteString(rest)
	}
	return kept.String()
}

func dropQuoteMark(r rune) rune {
	switch r {
	case '"', '\'', '“', '”', '`':
		return -1
	}
	return r
}

// withoutPrefix drops the brackets and emoji that backports put before a title.
func withoutPrefix(title string) string {
	for {
		title = strings.TrimLeftFunc(title, isSpaceOrEmoji)
		rest, isClosed := "", false
		if strings.HasPrefix(title, "[") {
			_, rest, isClosed = strings.Cut(title, "]")
		} else if strings.HasPrefix(title, "(") {
			_, rest, isClosed = strings.Cut(title, ")")
		}
		if !isClosed {
			return title
		}
		title = strings.TrimPrefix(rest, ":")
	}
}

func isSpaceOrEmoji(r rune) bool {
	const emojiSelector = '\ufe0f'
	return unicode.IsSpace(r) || unicode.Is(unicode.So, r) || r == emojiSelector
}

// withoutSuffix drops the brackets and numbers such as "#1" that backports put after a title.
func withoutSuffix(title string) string {
	for {
		title = strings.TrimRight(title, spaces)
		if rest, ok := cutTrailingBrackets(title, "[]"); ok {
			title = rest
		} else if rest, ok := cutTrailingBrackets(title, "()"); ok {
			title = rest
		} else if rest, number := cutTrailingDigits(title); number != "" && strings.HasSuffix(rest, "#") {
			title = strings.TrimSuffix(rest, "#")
		} else {
			return title
		}
	}
}

// cutTrailingBrackets drops the pair of brackets that a title ends with, unless another such pair is inside it.
func cutTrailingBrackets(title, pair string) (rest string, ok bool) {
	rest, isClosed := strings.CutSuffix(title, pair[1:])
	if !isClosed {
		return title, false
	}
	at := strings.LastIndexAny(rest, pair)
	if at < 0 || rest[at] != pair[0] {
		return title, false
	}
	return rest[:at], true
}
