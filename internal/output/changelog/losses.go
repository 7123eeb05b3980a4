package changelog

import (
	"fmt"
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
	downloadsTable = regexp.MustCompile(`(?m)^\|? ?filename +\| sha512 hash`)
	// The generated parts that cite no pull request: vulnerabilities, lists of dependencies, or in italics why not.
	generatedText = regexp.MustCompile(`^\s*(?:This release contains changes that|[-*+] +\[?(?:CVE|GHSA)-)|` +
		`(?s:# Added\n.*# Changed\n.*# Removed\n)|^\s*(?:#.*\s+)?[_*][^_*\s]`)
	alwaysGenerated = regexp.MustCompile(`^(?:changelog|downloads-for-|changes-by-)`)
)

// droppedParts names the downloads and hand-written parts of a generated text that the fresh one lacks.
func droppedParts(old, fresh string) []string {
	var dropped []string
	if downloadsTable.MatchString(old) && !downloadsTable.MatchString(fresh) {
		dropped = append(dropped, "the downloads")
	}
	staying := handWrittenParts(fresh)
	for _, name := range handWrittenParts(old) {
		if !slices.Contains(staying, name) {
			dropped = append(dropped, fmt.Sprintf("%q", name))
		}
	}
	return dropped
}

// handWrittenParts judges by the text too, since a person may well head theirs "Security" or "Dependencies".
func handWrittenParts(body string) []string {
	var parts []outline.Heading
	for _, h := range outline.Headings(body) {
		if !h.Nested && (len(parts) == 0 || h.Level <= parts[0].Level) {
			parts = append(parts, h)
		}
	}
	var names []string
	for i, h := range parts {
		text := body[h.End:]
		if i+1 < len(parts) {
			text = body[h.End:parts[i+1].Start]
		}
		name := outline.Anchor(h.Text)
		isGenerated := generatedPart.MatchString(name) && (alwaysGenerated.MatchString(name) || generatedText.MatchString(text))
		if !isGenerated && !citation.MatchString(text) {
			names = append(names, h.Text)
		}
	}
	return names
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
		isEntry := func(b outline.Block) bool {
			return b.Kind == outline.List && b.Start < end && !noEntry.MatchString(b.Line)
		}
		hasEntries := slices.ContainsFunc(updated.blocks[t.block:waiting.limit], isEntry)
		if hasEntries && !slices.ContainsFunc(updated.releases, holdsIt) {
			u.warn(warning.LeftBehind,
				"%q still has entries; move those that are in %s between its relnotes:keep lines, or delete them",
				strings.Trim(t.Line, "# "), u.name.key)
			return
		}
	}
}
