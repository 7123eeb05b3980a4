package notes

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/relnotes/relnotes/internal/markdown"
)

const actionRequired = `actions?(?:\s+|[_-])required`

var (
	urgentWords = regexp.MustCompile(`(?i)` + actionRequired)
	// The groups are the bold mark that opens the marker, and the one that closes it.
	urgentMarker = regexp.MustCompile(`(?i)^(\*\*|__)?(?:\[(?:\*\*)?` + actionRequired + `(?:\*\*)?\]:?(\*\*|__)?:?|` + actionRequired + `(?:(\*\*|__) ?:| ?:(\*\*|__)?))\s*`)
	deniedAfter  = regexp.MustCompile(`(?i)^[*_\] ]*(?:[:?=-]|is)[*_\s]*(?:none|no|n/?a|nothing|false|not|no action(?: is)?)(?: needed| required)?[*_ ]*(?:[.(!\n]|$)`)
	// A line break ends a sentence unless the next line goes on in lower case.
	sentenceEnd = regexp.MustCompile(`[.!?]\s|\n\s*\n|\n\s*[^\s\p{Ll}]`)
	starBullet  = regexp.MustCompile(`^([ \t]*)\*([ \t]+[^ \t*]|[ \t]+\*+[^ \t*])`)
	leadBullet  = regexp.MustCompile(`^[-+][ \t]+`)
	codeLike    = regexp.MustCompile(`^.+\p{Lu}|[/_=]|\.[\pL\pN]`)
	// One or more names, as in "api-relay: " and "cli, docs: ".
	leadComponent = regexp.MustCompile(`^[^\s:,]+(?:, ?[^\s:,]+)*: `)
)

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// saysUrgent looks for "action required" as whole words, outside code and not denied.
func saysUrgent(text string) bool {
	const lookBack = 200
	if !urgentWords.MatchString(text) {
		return false
	}
	text = markdown.WithoutCode(text)
	for _, at := range urgentWords.FindAllStringIndex(text, -1) {
		before, after := text[max(0, at[0]-lookBack):at[0]], text[at[1]:min(len(text), at[1]+lookBack)]
		// Underscores join words, but at a word's edge they are emphasis.
		left, right := strings.TrimRight(before, "_"), strings.TrimLeft(after, "_")
		if strings.TrimRightFunc(left, isWordCharacter) != left || strings.TrimLeftFunc(right, isWordCharacter) != right {
			continue
		}
		if ends := sentenceEnd.FindAllStringIndex(before+text[at[0]:at[0]+1], -1); ends != nil {
			before = before[min(ends[len(ends)-1][0]+1, len(before)):]
		}
		if !negates(before) && !strings.HasSuffix(before, "[ ] ") && !deniedAfter.MatchString(after) {
			return true
		}
	}
	return false
}

// negates looks for a denial among the last three words of the same clause. "No longer" denies nothing.
func negates(sentenceStart string) bool {
	clause := strings.ToLower(sentenceStart[strings.LastIndexAny(sentenceStart, ",;:(")+1:])
	words := strings.FieldsFunc(strings.ReplaceAll(clause, "no longer", "now"), func(r rune) bool {
		return !isWordCharacter(r) && !strings.ContainsRune("-'’", r)
	})
	words = slices.DeleteFunc(words, func(word string) bool {
		return strings.Trim(word, "-'’") == "" || slices.Contains([]string{"additional", "manual", "further", "user"}, word)
	})
	for i := max(0, len(words)-3); i < len(words); i++ {
		word := strings.ReplaceAll(strings.Trim(words[i], "-'’"), "’", "'")
		// In "if TLS is not set action required", the denial is of something else.
		deniesIt := i == len(words)-1 || slices.Contains([]string{"any", "an"}, words[i+1])
		if word == "no" || (deniesIt && (word == "without" || word == "not" || strings.HasSuffix(word, "n't"))) {
			return true
		}
	}
	return false
}

// tidy makes a note's text ready to stand in a list item.
func tidy(text string) string {
	text, _ = markdown.Contain(asSentence(withoutMarkers(text)), markdown.ItemColumn)
	return text
}

// tidyTitle is tidy for a text whose first line is a title. The rest, from a footer, is markdown.
func tidyTitle(text string) string {
	text = asTitle(withoutMarkers(text))
	title, _, _ := strings.Cut(text, "\n")
	text, _ = markdown.Contain(markdown.Title(title)+text[len(title):], markdown.ItemColumn)
	return text
}

// asTitle is asSentence, except that it leaves a component's name at the start as it is.
func asTitle(text string) string {
	if leadComponent.MatchString(text) {
		return text
	}
	return asSentence(text)
}

// withoutMarkers drops what the entry's place says already: that it is urgent, and that it is a list item.
func withoutMarkers(text string) string {
	text = markdown.EditProse(withoutUrgentMarker(strings.TrimSpace(text)), func(line string) string {
		return starBullet.ReplaceAllString(line, "$1-$2")
	})
	return withoutLeadingBullet(text)
}

// asSentence gives the first word a capital, unless it looks like code.
func asSentence(text string) string {
	if end := strings.IndexFunc(text+" ", unicode.IsSpace); codeLike.MatchString(text[:end]) {
		return text
	}
	return capitalize(text)
}

func withoutUrgentMarker(text string) string {
	m := urgentMarker.FindStringSubmatch(text)
	if m == nil || m[0] == text || !saysUrgent(text) || (strings.HasSuffix(m[0], "]") && text[len(m[0])] == '(') {
		return text // there is none, or nothing else, or it is denied, or it is a link
	}
	opens, closes := m[1], m[2]+m[3]+m[4]
	if opens != "" && closes != "" {
		return text[len(m[0]):]
	}
	return opens + closes + text[len(m[0]):] // the bold mark belongs to the words that follow
}

func withoutLeadingBullet(text string) string {
	bullet := leadBullet.FindString(text)
	if bullet == "" {
		return text
	}
	lines := strings.Split(text[len(bullet):], "\n")
	for i := 1; i < len(lines); i++ {
		rest, indented := strings.CutPrefix(lines[i], "  ")
		if !indented && strings.TrimSpace(rest) != "" {
			break
		}
		lines[i] = rest
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
