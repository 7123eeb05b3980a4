package lint

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
)

// masked stands for each byte that no correction may touch.
const masked = '\x00'

var (
	// The words of an element that holds code or a link, up to its end or else the text's, and any other tag.
	html = regexp.MustCompile(`(?is)<(?:a|code|pre|kbd|samp|tt|var|script|style)\b.*?` +
		`(?:</(?:a|code|pre|kbd|samp|tt|var|script|style)>|$)|<[a-z/!?][^>]*>?`)
	// URLs, mentions, issue references, entities, escapes, and the marker that would mean nothing as code.
	untouchable = regexp.MustCompile(`(?i)(?:://|www\.|mailto:)\S*|[@#\\]|&\w+;|actions?[_-]required`)
)

// mask hides code, links, HTML and references, and keeps every offset. Where it is in doubt, it hides more.
func mask(text string) string {
	out := []byte(text)
	maskCode(text, out)
	maskMatches(html, out)
	maskBrackets(out)
	maskMatches(untouchable, out)
	return string(out)
}

func hide(part []byte) {
	for i := range part {
		if part[i] != '\n' {
			part[i] = masked
		}
	}
}

func maskMatches(pattern *regexp.Regexp, out []byte) {
	for _, at := range pattern.FindAllIndex(out, -1) {
		hide(out[at[0]:at[1]])
	}
}

// A fence in a list item or a quote, or a line that a tab makes code.
var nestedCode = regexp.MustCompile("^[-+*>\\d.) \t]*(?:```[^`]*$|~~~)|^[> ]*\t|^>[> ]*    ")

func maskCode(text string, out []byte) {
	var blocks codeBlocks
	var isUnpaired, isLost bool
	at := 0
	for line := range strings.SplitSeq(text, "\n") {
		part := out[at : at+len(line)]
		at += len(line) + 1
		isBlock := blocks.has(line)
		isLost = isLost || (!isBlock && nestedCode.MatchString(line))
		isUnpaired = isUnpaired && line != ""
		if isBlock || isLost || isUnpaired {
			hide(part)
			continue
		}
		isUnpaired = !maskSpans(line, part)
	}
}

// maskSpans hides the rest of the line from a backtick that has no partner in it, since a new one would pair with it.
func maskSpans(line string, out []byte) (allPaired bool) {
	spans := markdown.NewSpans(line)
	for at := 0; at < len(line); at++ {
		if line[at] != '`' {
			continue
		}
		end, isCode := spans.Skip(at)
		if !isCode || (at > 0 && line[at-1] == '\\') {
			hide(out[at:])
			return false
		}
		hide(out[at:end])
		at = end - 1
	}
	return true
}

// maskBrackets hides what stands in square brackets, and in the parentheses that follow them.
func maskBrackets(out []byte) {
	var brackets, parentheses int
	var previous byte
	for i, c := range out {
		isInside := brackets+parentheses > 0
		switch {
		case c == '\n' && previous == '\n':
			brackets = 0
			parentheses = 0
		case c == '[':
			brackets++
		case c == ']' && brackets > 0 && previous != '\\':
			brackets--
		case c == '(' && (previous == ']' || parentheses > 0):
			parentheses++
		case c == ')' && parentheses > 0:
			parentheses--
		}
		previous = c
		if isInside || brackets+parentheses > 0 {
			hide(out[i : i+1])
		}
	}
}
