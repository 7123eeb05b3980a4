package handedit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A Rescue is what regenerating an edited text would lose.
type Rescue struct {
	// Text has each passage under the heading that it stood under. It is empty if the edits only deleted or reordered.
	Text  string
	first string
}

// Find compares an edited text with the one that replaces it. Both have LF line ends.
func Find(edited, fresh string) Rescue {
	has := map[string]bool{}
	for _, p := range passages(fresh) {
		has[Sum(p.text)] = true
	}
	var rescue Rescue
	var out strings.Builder
	var heading string
	afterGap := false
	for _, p := range passages(edited) {
		if p.isHeading {
			heading = ""
		}
		if has[Sum(p.text)] {
			if p.isHeading {
				heading = strings.TrimSpace(p.text) + "\n\n"
			}
			afterGap = true
			continue
		}
		if rescue.first == "" {
			rescue.first = history.Subject(strings.TrimSpace(p.text))
		}
		if afterGap && out.Len() > 0 && !strings.HasSuffix(out.String(), "\n\n") {
			out.WriteString("\n")
		}
		out.WriteString(heading + p.text)
		heading = ""
		afterGap = false
	}
	rescue.Text = outline.Closed(strings.Trim(out.String(), "\n"))
	return rescue
}

// Warning tells the person what became of their edit. The place is where the caller has put the text.
func (r Rescue) Warning(place string) string {
	if r.Text == "" {
		return "text that was deleted or reordered by hand is back; a map with do_not_publish hides a note for good"
	}
	return fmt.Sprintf("there is text that relnotes did not write, starting with %.60q; it is now %s (--force discards it)",
		r.first, place)
}

// A passage is a paragraph, list item, heading or block of code, with the blank lines after it.
type passage struct {
	text      string
	isHeading bool
}

var listItem = regexp.MustCompile(`^ {0,3}[-*+]\s`)

func passages(text string) []passage {
	headingEnds := map[int]int{}
	for _, h := range outline.Headings(text) {
		if !h.Nested {
			headingEnds[h.Start] = h.End
		}
	}
	var found []passage
	var fence markdown.Fence
	var start, at int
	firstIndent := len(text) // whatever comes first starts a passage
	afterBlank := true
	cut := func() {
		if strings.TrimSpace(text[start:at]) != "" {
			found = append(found, passage{text: text[start:at], isHeading: headingEnds[start] > 0})
		}
		start = at
	}
	for line := range strings.Lines(text) {
		isBlank := strings.TrimSpace(line) == ""
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		afterHeading := headingEnds[start] > 0 && at >= headingEnds[start]
		isNext := indent <= firstIndent && (afterBlank || listItem.MatchString(line))
		if !isBlank && !fence.IsOpen() && (afterHeading || isNext || headingEnds[at] > 0) {
			cut()
			firstIndent = indent
		}
		fence.Track(strings.TrimSuffix(line, "\n"))
		at += len(line)
		afterBlank = isBlank
	}
	cut()
	return found
}
