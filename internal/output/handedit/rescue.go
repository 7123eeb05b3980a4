package handedit

import (
	"fmt"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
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
		if p.isHeading() {
			heading = ""
		}
		if has[Sum(p.text)] {
			if p.isHeading() {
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
		out.WriteString(heading + p.text + p.gap)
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
