package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A document is a CHANGELOG file, with its releases found.
type document struct {
	text     string
	eol      string
	headings []outline.Heading
	releases []place
}

// A place is where one release stands.
type place struct {
	release
	heading outline.Heading
	end     int
	marker  endMarker
}

func newDocument(text string) document {
	d := document{text: text, eol: "\n", headings: outline.Headings(text)}
	crlf := strings.Count(text, "\r\n")
	switch lf, cr := strings.Count(text, "\n")-crlf, strings.Count(text, "\r")-crlf; {
	case crlf > lf && crlf >= cr:
		d.eol = "\r\n"
	case cr > lf:
		d.eol = "\r"
	}
	markers, taken := endMarkers(text), 0
	for i, h := range d.headings {
		if h.Start < taken || h.Nested {
			continue // whatever a section's own headings look like, they are not releases
		}
		p := place{release: releaseOf(h), heading: h}
		next := slices.IndexFunc(markers, func(m endMarker) bool { return m.start > h.Start })
		switch {
		case next >= 0 && p.isClosedBy(markers[next]):
			p.marker, p.end = markers[next], markers[next].end
		case p.isVersion() || p.key == unreleased:
			p.end = d.endOfUnmarked(i)
		default:
			continue
		}
		d.releases, taken = append(d.releases, p), p.end
	}
	return d
}

// Link definitions at the end of a hand-made section usually serve the whole file.
var trailingDefinitions = regexp.MustCompile(`(?:[\r\n]+\[[^\]\r\n]+\]: [^\r\n]*)+\s*$`)

// endOfUnmarked ends a section that something else wrote at the next release, or the next heading of its rank.
func (d document) endOfUnmarked(index int) int {
	own, limit := d.headings[index], len(d.text)
	for _, h := range d.headings[index+1:] {
		if !h.Nested && (h.Level <= own.Level || releaseOf(h).isVersion()) {
			limit = max(own.End, d.startOf(h))
			break
		}
	}
	text, _, _ := strings.Cut(d.text[own.Start:limit], outline.BeginContents)
	return own.Start + len(strings.TrimRight(trailingDefinitions.ReplaceAllString(text, ""), " \t\r\n"))
}

var attachedAnchor = regexp.MustCompile(`(?i)(?:^|[\r\n])((?:<a (?:name|id)=[^\r\n]*[\r\n]+|<details[^\r\n]*\s*(?:<summary[^\r\n]*\s*)?)+)$`)

// startOf includes the anchor or fold that stands above a heading and belongs to it.
func (d document) startOf(h outline.Heading) int {
	if m := attachedAnchor.FindStringSubmatch(d.text[max(0, h.Start-500):h.Start]); m != nil {
		return h.Start - len(m[1])
	}
	return h.Start
}

func (d document) find(key string) (place, bool) {
	return d.first(func(p place) bool { return p.key == key })
}

func (d document) findUntagged(firstCommit string) (place, bool) {
	return d.first(func(p place) bool { return firstCommit != "" && p.marker.untagged == firstCommit })
}

func (d document) first(matches func(place) bool) (place, bool) {
	if at := slices.IndexFunc(d.releases, matches); at >= 0 {
		return d.releases[at], true
	}
	return place{}, false
}

func (d document) withLineEnds(text string) string { return strings.ReplaceAll(text, "\n", d.eol) }

func (d document) blankLineAfter(text string) string {
	switch tail := textfile.NormalizeLines(text[max(0, len(text)-4):]); {
	case text == "", strings.HasSuffix(tail, "\n\n"):
		return ""
	case strings.HasSuffix(tail, "\n"):
		return d.eol
	}
	return d.eol + d.eol
}
