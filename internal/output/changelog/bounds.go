package changelog

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

var fileTitle = regexp.MustCompile(`(?i)change ?log|changes|history|news|releases|release notes`)

// titleClosedBy finds where a marked section starts, however its heading has been reworded. It is -1 if none can be it.
func (d *Document) titleClosedBy(marker endMarker, open []title) int {
	named := -1
	for i, t := range slices.Backward(open) {
		if !marker.names(t) && !marker.hasNumbersOf(t) {
			continue
		}
		if marker.matches(marker.headingSum, d.text[t.Start:t.End]) {
			return i
		}
		isGroup := named >= 0 && t.version.Numbers() == 2 && marker.names(open[named]) && !marker.names(t)
		if (t.couldBeRelease() || !t.namesVersion()) && !isGroup && (named < 0 || t.Level < open[named].Level) {
			named = i
		}
	}
	if named >= 0 {
		return named
	}
	outermost := -1
	for i, t := range slices.Backward(open) {
		isHigher := outermost < 0 || t.Level < open[outermost].Level
		leadsHeading := t.Level == outline.BoldLevel && d.blocks[t.block+1].Kind == outline.Title
		if isHigher || leadsHeading || t.couldBeRelease() {
			old, err := d.parseSection(release{title: t, marker: marker, end: marker.end})
			if err == nil && !old.bodyEdited {
				return i
			}
		}
		if t.couldBeRelease() || t.key() == unreleased || (t.block == d.titles[0].block && fileTitle.MatchString(t.Line)) {
			break
		}
		if isHigher && !generatedPart.MatchString(t.words()) {
			outermost = i
		}
	}
	return outermost
}

// generatedPart matches the words of the headings that the built-in templates put straight under a release's.
var generatedPart = regexp.MustCompile(`^(?:changelog(?:-since-.*)?|downloads-for-.*|changes-by-.*|dependencies|` +
	`urgent-upgrade-notes|important-security-information|action-required|` + changeTypes + `)$`)

const changeTypes = "added|changed|deprecated|removed|fixed|security"

// findEnds bounds the sections that have no end marker.
func (d *Document) findEnds() {
	d.parts = map[string]int{}
	for i := range d.releases {
		r := &d.releases[i]
		if !r.isMarked() {
			r.limit = len(d.blocks)
			if i+1 < len(d.releases) {
				r.limit = d.releases[i+1].block
			}
		}
		seen := map[string]bool{}
		for _, t := range d.titlesIn(*r) {
			if name := t.nameIn(*r); !seen[name] {
				seen[name] = true
				d.parts[name]++
			}
		}
	}
	for i, r := range d.releases {
		if !r.isMarked() {
			d.releases[i].end = d.endOf(r, false)
		}
	}
}

// nameIn is equal for a part that several releases have. Any number but the release's own sets a title apart.
func (t title) nameIn(r release) string {
	t.Line = strings.ReplaceAll(t.Line, r.version.Bare(), "")
	return t.words()
}

func (d *Document) isPartOf(r release, b outline.Block) bool {
	t := title{Block: b}
	return d.parts[t.nameIn(r)] > 1 || generatedPart.MatchString(t.words())
}

func (d *Document) isLast(r release) bool { return r.limit == len(d.blocks) }

// titleFrom is the index of the first title at or after a block.
func (d *Document) titleFrom(block int) int {
	return sort.Search(len(d.titles), func(i int) bool { return d.titles[i].block >= block })
}

func (d *Document) titlesIn(r release) []title {
	return d.titles[d.titleFrom(r.block+1):d.titleFrom(r.limit)]
}

// endOf is the offset after the last text of a release. What is in doubt is left out, so that replacing the release
// spares it; or with withDoubtful included, so that nothing is put between a release and its entries.
func (d *Document) endOf(r release, withDoubtful bool) int {
	if r.isMarked() {
		return r.end
	}
	stop := r.block + 1
	for folds := 0; stop < r.limit; stop++ {
		if b := d.blocks[stop]; b.Kind == outline.HTML {
			folds += strings.Count(b.Line, "<details") - strings.Count(b.Line, "</details")
		}
		ends := d.endsAt(r, stop)
		if folds < 0 || ends == surely || (ends == perhaps && !withDoubtful) {
			break
		}
	}
	if d.isLast(r) {
		stop = d.footerStart(r, stop, withDoubtful)
	}
	// Comments and definitions at the end serve the file, or what comes next.
	for d.blocks[stop-1].Kind == outline.Comment || d.blocks[stop-1].Kind == outline.Definition {
		stop--
	}
	end := len(d.text)
	if stop < len(d.blocks) {
		end = max(r.End, d.startOf(d.blocks[stop]))
	}
	return len(strings.TrimRight(d.text[:end], " \t\r\n"))
}

type certainty int

const (
	no certainty = iota
	perhaps
	surely
)

// endsAt says whether a block is the first that is not the release's.
func (d *Document) endsAt(r release, index int) certainty {
	b := d.blocks[index]
	isFirst := index == r.block+1
	isUnderBold := r.Level == outline.BoldLevel && b.Level > 2
	switch {
	case b.Kind == outline.Break, b.Line == outline.BeginContents, strings.HasPrefix(b.Line, endMarkerStart):
		return surely
	case b.Kind == outline.Definition:
		return perhaps
	case b.Kind == outline.Paragraph && d.resemblesRelease(r, index):
		return surely
	case b.Kind != outline.Title:
		return no
	case b.Level < r.Level && r.Level != outline.BoldLevel:
		return surely
	case d.isPartOf(r, b), isFirst && isUnderBold:
		return no
	case b.Level > r.Level && !d.resemblesRelease(r, index):
		return no
	case b.Level < r.Level && !isUnderBold, b.Level == r.Level && d.isLast(r) && !isFirst:
		return surely
	}
	return perhaps
}

// resemblesRelease is true of a line with little more than a date or another version, though it was not recognised.
func (d *Document) resemblesRelease(r release, index int) bool {
	t := d.titleAt(index)
	hasDate := t.first(dateToken) != ""
	startsLikeOne := releaseLine.MatchString(t.Line) && (t.Kind == outline.Title || t.trailing <= 2)
	if t.namesVersion() {
		isDated := hasDate && t.couldBeRelease() && (releaseLine.MatchString(t.Line) || !t.isSentence())
		return (startsLikeOne || isDated) && versions.Compare(t.version, r.version) != 0
	}
	isOwnDate := hasDate && (index == r.block+1 || isMarkup(d.blocks[index-1]))
	return !isOwnDate && (startsLikeOne || (hasDate && t.trailing == 0))
}

// isMarkup is true of comments and HTML, including an anchor, which markdown takes for a paragraph.
func isMarkup(b outline.Block) bool {
	isTags := b.Kind == outline.Paragraph && strings.HasPrefix(b.Line, "<") && tagForm.ReplaceAllString(b.Line, "") == ""
	return isTags || b.Kind == outline.Comment || b.Kind == outline.HTML
}

var pointsToOlder = regexp.MustCompile(`(?i)\b(?:old|older|previous|earlier|prior|past) ` +
	`(?:releases?|versions|changes|entries|history|change ?logs?)\b|\b(?:releases|versions|changes) (?:before|prior)\b`)

// footerStart finds where the file's closing words start, among the last release's blocks before stop. A paragraph that
// points to older releases is the file's, and one straight after the last list may be.
func (d *Document) footerStart(r release, stop int, withDoubtful bool) int {
	for i := stop - 1; i > r.block+1 && d.blocks[i].Kind != outline.List; i-- {
		b := d.blocks[i]
		isProse := (b.Kind == outline.Paragraph && !isMarkup(b)) || b.Kind == outline.Other || b.Level == outline.BoldLevel
		if isProse && (pointsToOlder.MatchString(b.Line) || (!withDoubtful && d.blocks[i-1].Kind == outline.List)) {
			stop = i
		}
	}
	return stop
}

// leftOver finds text after a release's end that may be more of it.
func (d *Document) leftOver(r release) (outline.Block, bool) {
	following := filter(d.blocks[r.block+1:r.limit], func(b outline.Block) bool { return b.Start >= r.end })
	text := filter(following, func(b outline.Block) bool {
		return !isMarkup(b) && b.Kind != outline.Break && b.Kind != outline.Definition
	})
	if len(text) == 0 {
		return outline.Block{}, false
	}
	first := text[0]
	switch {
	case first.Kind == outline.Title && first.Level < r.Level && (r.Level != outline.BoldLevel || first.Level <= 2):
		return first, d.isPartOf(r, first)
	case !d.isLast(r), slices.ContainsFunc(text, func(b outline.Block) bool { return b.Kind == outline.List }):
		return first, true
	case first.Kind == outline.Title:
		return first, first.Level != r.Level
	}
	// Prose that a break or a definition sets off from the last release is the file's.
	return first, first == following[0] && !pointsToOlder.MatchString(first.Line)
}

var attachedAnchor = regexp.MustCompile(
	`(?i)(?:^|[\r\n])((?:<a (?:name|id)=[^<>]*>(?:</a>)?[ \t]*[\r\n]+|<details[^\r\n]*\s*(?:<summary[^\r\n]*\s*)?)+)$`)

// startOf includes the anchor or fold that stands above a title and belongs to it.
func (d *Document) startOf(b outline.Block) int {
	before := d.text[max(0, b.Start-500):b.Start]
	if b.Kind != outline.Title || !strings.HasSuffix(strings.TrimSpace(before), ">") {
		return b.Start
	}
	if m := attachedAnchor.FindStringSubmatch(before); m != nil {
		return b.Start - len(m[1])
	}
	return b.Start
}
