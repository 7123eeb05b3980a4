package claims

import (
	"regexp"
	"slices"
	"strings"
)

// No claim is this long, and the bound keeps the work linear.
const longestLine = 4000

var (
	quotedOrStruck = regexp.MustCompile(`(?is)<blockquote.*?(?:</blockquote>|\z)|<pre.*?(?:</pre>|\z)|~~[^~\n]+~~`)
	link           = regexp.MustCompile(`(?i)\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]\(<?(https?://[^\s)>]+)[^)\n]*\)|` +
		`<a\s[^>]*?href="([^"]*)"[^>]*>.*?</a>`)
	blockTag  = regexp.MustCompile(`(?i)</?(?:hr|br|p|div|li|ul|ol|details|summary|td|h\d)\b[^>]*>`)
	inlineTag = regexp.MustCompile(`(?i)</?(?:b|i|em|strong|code|sub|sup|span)>`)
	boldLine  = regexp.MustCompile(`^(?:\*\*|__)[^*_]+(?:\*\*|__):?$`)
	heading   = regexp.MustCompile(`^#{1,6} `)
	// unfinishedEnd matches the ends that no sentence has.
	unfinishedEnd = regexp.MustCompile(`(?i)(?:,|\b(?:a|an|the|to|of|in|by|from|and|or|that|which|we|i|not|` +
		`will|would|can|could|may|might|should|must|commit|pr|this))$`)
)

// plainLines returns what the author says, without quotations and HTML, and with each link as its address.
// Lines that were only wrapped are joined.
func plainLines(prose string) []string {
	prose = quotedOrStruck.ReplaceAllString(prose, " ")
	prose = link.ReplaceAllString(prose, " $1$2 ")
	prose = blockTag.ReplaceAllString(prose, "\n\n")
	prose = inlineTag.ReplaceAllString(prose, "")
	var joined []string
	previous := ""
	for line := range strings.Lines(prose) {
		line = strings.TrimSpace(line[:min(len(line), longestLine)])
		if last := len(joined) - 1; continuesLine(previous, line) && len(joined[last]) < longestLine {
			joined[last] += " " + line
		} else {
			joined = append(joined, line)
		}
		previous = line
	}
	return joined
}

// continuesLine reports whether a line goes on with the sentence of the previous one.
func continuesLine(previous, line string) bool {
	if previous == "" || line == "" {
		return false
	}
	if strings.HasPrefix(line, "- ") || heading.MatchString(line) || heading.MatchString(previous) {
		return false
	}
	isLower := func(b byte) bool { return 'a' <= b && b <= 'z' }
	isWrapped := len(previous) >= 60 && isLower(previous[len(previous)-1]) && isLower(line[0])
	isUnfinished := unfinishedEnd.MatchString(previous[max(0, len(previous)-10):])
	addsCondition := slices.Contains(conditionWords, strings.Fields(line)[0])
	return isWrapped || isUnfinished || addsCondition
}
