package titles

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/markdown"
)

var (
	// A bullet, emphasis or an emoji may come first. A heading needs no colon.
	footer = regexp.MustCompile(`^(?:(?:[^\pL\pN\s\[>"'\x60]+ *)*BREAKING[ -]CHANGES?\**:\**|#+ \PL*BREAKING[ -]CHANGES?$)\s*(.*)`)
	// What follows a footer: a trailer, a heading, a rule or a checklist.
	afterFooter = regexp.MustCompile(`^(?:[A-Z]\w*(?:-\w+)+: |#+ |---|[-*] \[[ xX]\]|\(cherry picked from )|` +
		`(?i)^(?:(?:refs?|close[sd]?|fix(?:e[sd])?|resolve[sd]?|see):? #?\d|` +
		`(?:refs?|references|closes|fixes|resolves|issues?|ticket|link|cc|[a-z-]+-(?:by|id|to|on|url)): )`)
	trailer = regexp.MustCompile(`^[A-Za-z]\w*(?:-\w+)+: `)
	// An alert is the author's own text, although it is written like a quotation.
	alert       = regexp.MustCompile(`(?im)^> *\[!(?:note|tip|important|warning|caution)\] *((?:\n>.*)*)`)
	quoteMark   = regexp.MustCompile(`(?m)^> ?`)
	goesOn      = regexp.MustCompile("^(?:[-*+] |\\d+\\. |```|\\s|(?i:before|after|to migrate|migration)\\b)")
	saysNothing = regexp.MustCompile(`(?is)^\PL*(?:(?:none|no|n/?a|nothing|false)(?: expected| known| intended)?(?:\PL*$|[,.;!(]| [-(])|` +
		`(?:there (?:are|is) )?no breaking changes?\b|not applicable\b)|^(?:<[^<>]*>|\[[^\[\]]*\]|\PL*)$`)
)

// Breaking finds the BREAKING CHANGE footers of a description, and returns their words.
func Breaking(text string) []string { return footers(text, footer, endsInDescription) }

// BreakingInCommit is Breaking for the body of a commit message, where a footer may have several paragraphs.
func BreakingInCommit(body string) []string { return footers(body, footer, endsInCommit) }

// footers gives the words that follow each opening, unless they only say that nothing breaks.
func footers(text string, opening *regexp.Regexp, ends func(soFar, line string) bool) (words []string) {
	if !strings.Contains(strings.ToLower(text), "breaking") {
		return nil
	}
	text = alert.ReplaceAllStringFunc(text, func(lines string) string {
		return quoteMark.ReplaceAllString(alert.ReplaceAllString(lines, "$1"), "") + "\n---"
	})
	var fence markdown.Fence
	var texts []string
	isOpen := false
	for line := range strings.SplitSeq(description.WithoutComments(text), "\n") {
		last := len(texts) - 1
		isCode := fence.Track(line)
		m := opening.FindStringSubmatch(line)
		switch {
		case m != nil && !isCode:
			texts = append(texts, m[1])
			isOpen = true
		case !isOpen:
		case !isCode && ends(texts[last], line):
			isOpen = false
		default:
			texts[last] = strings.TrimLeft(texts[last]+"\n"+line, " \n")
		}
	}
	for _, said := range texts {
		if said = strings.TrimSpace(said); !saysNothing.MatchString(said) {
			words = append(words, said)
		}
	}
	return words
}

// endsInDescription lets a new paragraph belong to the footer only if it carries on the instructions.
func endsInDescription(soFar, line string) bool {
	startsParagraph := line != "" && strings.HasSuffix(soFar, "\n")
	isAnnounced := strings.HasSuffix(strings.TrimSpace(soFar), ":")
	return afterFooter.MatchString(line) || (startsParagraph && !isAnnounced && !goesOn.MatchString(line))
}

// endsInCommit also stops at the bullet with which a squash commit starts its next message.
func endsInCommit(soFar, line string) bool {
	startsParagraph := line != "" && strings.HasSuffix(soFar, "\n")
	isAnnounced := strings.HasSuffix(strings.TrimSpace(soFar), ":")
	startsMessage := startsParagraph && !isAnnounced && strings.HasPrefix(line, "* ")
	isTrailer := !isAnnounced && trailer.MatchString(line)
	followsNone := startsParagraph && saysNothing.MatchString(strings.TrimSpace(soFar))
	return afterFooter.MatchString(line) || isTrailer || startsMessage || followsNone
}
