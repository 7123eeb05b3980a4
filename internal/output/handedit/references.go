package handedit

import (
	"regexp"
	"strings"
)

// A Reference is a text's mention of a pull request or a commit.
type Reference struct {
	// Repository is OWNER/NAME, if the text gives one with the Number.
	Repository, Number string
	// Commit is the start of a SHA.
	Commit string
}

// The first choice passes over an entity, such as &#39;.
var reference = regexp.MustCompile(`&#\d+;|([\w.-]+/[\w.-]+)?(?:#|/pull/|\bGH-)(\d+)\b|\b([0-9a-f]{7,40})\b`)

// References finds those of a markdown text, in order.
func References(text string) []Reference {
	var found []Reference
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \n()[]:", r) }) {
		mayRefer := strings.Contains(word, "#") || strings.Contains(word, "/pull/") || strings.Contains(word, "GH-") || hasHexRun(word, 7)
		if !mayRefer {
			continue
		}
		for _, m := range reference.FindAllStringSubmatch(strings.ReplaceAll(word, `\`, ""), -1) {
			if r := (Reference{m[1], m[2], m[3]}); r != (Reference{}) {
				found = append(found, r)
			}
		}
	}
	return found
}

// hasHexRun is true of a text with so many hexadecimal digits in a row. It spares most texts a slow regular expression.
func hasHexRun(text string, length int) bool {
	run := 0
	for i := 0; i < len(text) && run < length; i++ {
		run++
		if c := text[i]; (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			run = 0
		}
	}
	return run == length
}
