package changelog

import (
	"regexp"
	"slices"
	"sort"
	"strings"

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
		if (t.couldBeRelease() || !t.namesVersion()) && (named < 0 || t.Level < open[named].Level) {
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
			if name := t.partName(); !seen[name] {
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

func (t title) partName() string { return numbers.ReplaceAllString(t.words(), "") }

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
		b := d.blocks[stop]
		if b.Kind == outline.HTML {
			folds += strings.Count(b.Line, "<details") - strings.Count(b.Line, "</details")
		}
		isFirst := b.Kind == outline.Title && stop == r.block+1
		isUnderBold := r.Level == outline.BoldLevel && b.Level > 2
		isDoubtful := b.Kind == outline.Definition || (isUnderBold && b.Level < r.Level) || (isFirst && b.Level == r.Level)
		if (isFirst && isUnderBold) || (withDoubtful && isDoubtful) {
			continue
		}
		if folds < 0 || d.ends(r, b) {
			break
		}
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

func (d *Document) ends(r release, b outline.Block) bool {
	if b.Kind != outline.Title {
		return b.Kind == outline.Break || b.Kind == outline.Definition ||
			b.Line == outline.BeginContents || strings.HasPrefix(b.Line, endMarkerStart)
	}
	t := title{Block: b}
	isPart := d.parts[t.partName()] > 1 || generatedPart.MatchString(t.words())
	isLast := r.limit == len(d.blocks)
	if r.Level == outline.BoldLevel && b.Level < r.Level {
		return !isPart
	}
	return b.Level < r.Level || (b.Level == r.Level && isLast && !isPart)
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
