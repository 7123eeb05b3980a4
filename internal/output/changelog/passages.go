package changelog

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
)

// passagesLacking lists the paragraphs, list items and headings of old that fresh does not have.
func passagesLacking(old, fresh string) []string {
	has := map[string]bool{}
	for _, passage := range passages(fresh) {
		has[checksum(passage)] = true
	}
	var lacking []string
	all := passages(old)
	lacks := func(i int) bool { return i >= 0 && i < len(all) && !has[checksum(all[i])] }
	for i, passage := range all {
		// A heading in the middle of a person's text is theirs, even if the generated text has one like it.
		if lacks(i) || (strings.HasPrefix(passage, "#") && lacks(i-1) && lacks(i+1)) {
			lacking = append(lacking, passage)
		}
	}
	return lacking
}

var startsPassage = regexp.MustCompile(`^(?:[-*+] |#)`)

func passages(text string) []string {
	var found []string
	var fence markdown.Fence
	start, at, previous := 0, 0, ""
	cut := func() {
		if passage := strings.Trim(text[start:at], "\n"); strings.TrimSpace(passage) != "" {
			found = append(found, passage)
		}
		start = at
	}
	for line := range strings.Lines(text) {
		indented := strings.TrimLeft(line, " \t\n") != line
		ended := strings.TrimSpace(previous) == "" || strings.HasPrefix(previous, "#") || strings.HasPrefix(text[start:], "- ")
		if !fence.IsOpen() && !indented && (ended || startsPassage.MatchString(line)) {
			cut()
		}
		fence.Track(strings.TrimSuffix(line, "\n"))
		at, previous = at+len(line), line
	}
	cut()
	return found
}
