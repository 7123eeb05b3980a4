package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/warning"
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

var (
	mentionsUnreleased = regexp.MustCompile(`(?i)\bunreleased\b`)
	noEntry            = regexp.MustCompile(`(?i)^\W*(?:(?:none|nothing|no changes)(?: yet)?|n/a|tbd)?\W*$`)
)

// warnOfUnreleased points to hand-written entries that a new release has left waiting, though they are likely in it.
func (u *update) warnOfUnreleased(updated *Document) {
	for _, t := range updated.titles {
		if t.namesVersion() || !mentionsUnreleased.MatchString(t.Line) {
			continue
		}
		waiting := release{title: t, limit: len(updated.blocks)}
		next := slices.IndexFunc(updated.releases, func(r release) bool { return r.block > t.block })
		if next >= 0 {
			waiting.limit = updated.releases[next].block
		}
		holdsIt := func(r release) bool { return r.Start <= t.Start && t.Start < r.end && (r.isMarked() || r.isVersion()) }
		end := updated.endOf(waiting, true)
		isWaiting := func(b outline.Block) bool { return b.Start < end && isEntry(b) }
		if slices.ContainsFunc(updated.blocks[t.block:waiting.limit], isWaiting) &&
			!slices.ContainsFunc(updated.releases, holdsIt) {
			u.warn(warning.LeftBehind,
				"%q still has entries; move those that are in %s into its section, or delete them",
				strings.Trim(t.Line, "# "), u.name.key)
			return
		}
	}
}
