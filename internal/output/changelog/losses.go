package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// Discarded is what Options.Discard took out of a file.
type Discarded struct {
	// Lines leaves out blank ones.
	Lines    int
	Headings []string
}

// add counts a lost text, but for the headings that the fresh one has too.
func (d *Discarded) add(lost, fresh string) {
	for line := range strings.Lines(lost) {
		if strings.TrimSpace(line) != "" {
			d.Lines++
		}
	}
	staying := outline.Headings(fresh)
	for _, h := range outline.Headings(lost) {
		if slices.ContainsFunc(staying, func(other outline.Heading) bool { return other.Text == h.Text }) {
			d.Lines--
		} else {
			d.Headings = append(d.Headings, h.Text)
		}
	}
}

var noEntry = regexp.MustCompile(`(?i)^\W*(?:(?:none|nothing|no changes)(?: yet)?|n/a|tbd)?\W*$`)
