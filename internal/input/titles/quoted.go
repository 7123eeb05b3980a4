package titles

import (
	"regexp"
	"strings"
)

var (
	foldTag = regexp.MustCompile(`(?i)</?(?:details|blockquote)\b[^<>]*>`)
	// The label of a folded part that holds another project's notes is their name, or the repository's.
	foldedNotes = regexp.MustCompile(`(?i)^\s*<summary>\s*(?:release notes|changelog|commits|[\w.-]+/[\w.-]+(?: \(.*\))?)\s*</summary>`)
	// A release's section of a changelog is headed by just its version, and perhaps a package's name and a date.
	versionSection = regexp.MustCompile(
		`(?ms)^#+ \[?\x60?(?:[\w@/.-]+[@ ])?v?\d+\.\d+\.\d+[\w.+-]*\x60?\]?(?:\(\S*\))?(?: [-(][^\n]*)? *$.*?(?:^---|\z)`)
	notesSection     = regexp.MustCompile(`(?ims)^#+ \PL*(?:upstream )?(?:release notes|change ?log|what's changed)\b.*?(?:^---|\z)`)
	headingOverFolds = regexp.MustCompile(`(?im)^#+ .*\s+(<details)`)
	blockQuote       = regexp.MustCompile(`(?m)^(?: {0,3}>.*\n?)+`)
	quoteMarks       = regexp.MustCompile(`(?m)^ {0,3}(?:> ?)+`)
	aboutUpdate      = regexp.MustCompile(`(?i)^(?:.*?[\]:] +|\PL+)?(?:bump|upgrade)\b`)
)

// OwnWords is a description or a commit message without the release notes that it quotes.
// In a dependency's update, all that is quoted, folded away or headed as release notes is the dependency's.
func OwnWords(text string, isUpdate bool) string {
	if isUpdate {
		text = headingOverFolds.ReplaceAllString(text, "$1") // the fold shows where the quotation ends
	}
	text = withoutFolds(text, isUpdate)
	if isUpdate {
		text = notesSection.ReplaceAllString(text, "---")
		text = blockQuote.ReplaceAllStringFunc(text, func(quote string) string { return alert.FindString(quote) + "\n---\n" })
	}
	return versionSection.ReplaceAllString(text, "---")
}

// unquoted makes each block quote plain text, but for any release notes in it.
func unquoted(text string) string {
	return blockQuote.ReplaceAllStringFunc(text, func(quote string) string {
		return OwnWords(quoteMarks.ReplaceAllString(quote, ""), true) + "\n---\n"
	})
}

// withoutFolds takes a fold that is never closed, as in a description that was cut short, to the end.
func withoutFolds(text string, dropsAll bool) string {
	var kept strings.Builder
	depth, from := 0, 0
	for _, tag := range foldTag.FindAllStringIndex(text, -1) {
		opens := text[tag[0]+1] != '/'
		switch {
		case opens && depth > 0:
			depth++
		case opens && (dropsAll || foldedNotes.MatchString(text[tag[1]:])):
			kept.WriteString(text[from:tag[0]] + "\n---\n")
			depth = 1
		case !opens && depth > 0:
			depth--
			from = tag[1]
		}
	}
	if depth == 0 {
		kept.WriteString(text[from:])
	}
	return kept.String()
}

// IsAboutUpdate is true of a title that updates one dependency or several, whoever wrote it.
func IsAboutUpdate(title string) bool {
	parsed, _ := Parse(title)
	_, isSingle := ParseUpdate(title, "")
	return isSingle || parsed.updatesDependency() || ofDependencies.MatchString(title) || aboutUpdate.MatchString(title)
}
