package handedit

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/files/textfile"
)

var (
	// lineMarks are the bullets, numbers, quote marks, heading marks and fences at the start of a line.
	lineMarks  = regexp.MustCompile("^(?:\\s*(?:(?:[-*+]|\\d{1,9}[.)]|#{1,6})\\s|>|```+|~~~+))+")
	autolink   = regexp.MustCompile(`<(https?://[^\s<>]*)>`)
	blockStart = regexp.MustCompile("\\n\\s*(?:\\n|[-*+] )|```+")
	codeSpan   = regexp.MustCompile("`[^`]+`")
	spellings  = strings.NewReplacer(`\`, "", "*", "_", "|", " ")
)

// Sum is equal for texts that differ only as a formatter would make them: in whitespace, wrapping, bullets, escapes,
// rules, and the spelling of headings, emphasis and tables. Markers store it, so a change to it needs a new format.
func Sum(text string) string {
	var words []string
	for line := range strings.Lines(textfile.NormalizeLines(text)) {
		if isRule := strings.Trim(line, "-=*_|: \t\n") == ""; isRule {
			continue
		}
		if strings.HasPrefix(line, "#") {
			line = strings.TrimRight(line, "# \n")
		}
		line = line[len(lineMarks.FindString(line)):]
		if strings.Contains(line, "<http") {
			line = autolink.ReplaceAllString(line, "$1")
		}
		words = append(words, strings.Fields(spellings.Replace(line))...)
	}
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(words, " ")+signsInCode(text))))
}

// signsInCode lists the signs that are only spelling in prose, but that no formatter changes in a code span.
func signsInCode(text string) string {
	if !strings.Contains(text, "`") || !strings.ContainsAny(text, `\*|`) {
		return ""
	}
	var signs strings.Builder
	for _, block := range blockStart.Split(textfile.NormalizeLines(text), -1) {
		for _, span := range codeSpan.FindAllString(block, -1) {
			for _, r := range strings.ReplaceAll(span, `\|`, "|") { // as a table spells it
				if strings.ContainsRune(`\*|`, r) {
					signs.WriteRune(r)
				}
			}
		}
	}
	return signs.String()
}
