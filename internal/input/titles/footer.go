package titles

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
)

var (
	comment = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)`)
	// A bullet, emphasis or an emoji may come first. A heading needs no colon.
	footer = regexp.MustCompile(`^(?:(?:[^\pL\pN\s\[>"'\x60]+ *)*BREAKING[ -]CHANGES?\**:\**|#+ \PL*BREAKING[ -]CHANGES?$)\s*(.*)`)
	// What follows a footer: a trailer, a heading, a rule or a checklist.
	afterFooter = regexp.MustCompile(`^(?:[A-Z]\w*(?:-\w+)+: |(?i:refs?|closes|fixes|resolves|see):? #?\d|#+ |---|[-*] \[[ xX]\])`)
	goesOn      = regexp.MustCompile("^(?:[-*+] |\\d+\\. |```|\\s|(?i:before|after|to migrate|migration)\\b)")
	saysNothing = regexp.MustCompile(`(?is)^\PL*(?:(?:none|no|n/?a|nothing|false)(?: expected| known| intended)?(?:\PL*$|[,.;!(]| [-(])|` +
		`(?:there (?:are|is) )?no breaking changes?\b|not applicable\b)|^(?:<[^<>]*>|\[[^\[\]]*\]|\PL*)$`)
)

// Breaking finds the BREAKING CHANGE footers of a description or a commit message, and returns their words.
func Breaking(text string) (words []string, found bool) {
	if !strings.Contains(text, "BREAKING") {
		return nil, false
	}
	var fence markdown.Fence
	var footers []string
	isOpen := false
	for line := range strings.SplitSeq(comment.ReplaceAllString(text, ""), "\n") {
		last := len(footers) - 1
		isCode := fence.Track(line)
		m := footer.FindStringSubmatch(line)
		switch {
		case m != nil && !isCode:
			footers = append(footers, m[1])
			isOpen = true
		case !isOpen:
		case !isCode && endsFooter(footers[last], line):
			isOpen = false
		default:
			footers[last] = strings.TrimLeft(footers[last]+"\n"+line, " \n")
		}
	}
	for _, said := range footers {
		if said = strings.TrimSpace(said); !saysNothing.MatchString(said) {
			words = append(words, said)
		}
	}
	return words, len(words) > 0
}

// endsFooter lets a new paragraph belong to the footer only if it carries on the instructions.
func endsFooter(soFar, line string) bool {
	startsParagraph := line != "" && strings.HasSuffix(soFar, "\n")
	isAnnounced := strings.HasSuffix(strings.TrimSpace(soFar), ":")
	return afterFooter.MatchString(line) || (startsParagraph && !isAnnounced && !goesOn.MatchString(line))
}
