package changelog

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

const (
	format    = 1
	keepBegin = "<!-- relnotes:keep (what you write between these two lines is never regenerated) -->"
	keepEnd   = "<!-- /relnotes:keep -->"
)

// Markers count only at the start of a line.
var (
	markerLines = regexp.MustCompile(`(?m)^<!-- (?:/?relnotes:|(?:BEGIN|END) MUNGE)`)
	endLine     = regexp.MustCompile(`[\r\n]<!-- relnotes:end format=(\d+)(?: release=(\S*) sum=(\w+)-(\w+)(?: untagged=(\w+))?)?[^\r\n>]*-->`)
	keepLine    = regexp.MustCompile(`[\r\n]<!-- (/?)relnotes:keep\b[^\r\n>]*-->`)
)

// An endMarker closes a section. Its sums show whether the heading and the generated text have been edited since.
type endMarker struct {
	start, end, format  int
	release, untagged   string
	headingSum, bodySum string
}

func endMarkers(text string) []endMarker {
	var markers []endMarker
	for _, at := range endLine.FindAllStringIndex(text, -1) {
		m := endLine.FindStringSubmatch(text[at[0]:at[1]])
		version, _ := strconv.Atoi(m[1])
		markers = append(markers, endMarker{start: at[0], end: at[1], format: version, release: m[2], headingSum: m[3], bodySum: m[4], untagged: m[5]})
	}
	return markers
}

// A kept passage is a person's, byte for byte.
type kept struct {
	// text runs from the end of the first marker to the start of the second.
	text string
	// before is the line that followed it, so that it stays where the person has put it.
	before string
}

type oldSection struct {
	heading, body string
	kept          []kept
	// Without a marker, all of it counts as edited.
	marked, headingEdited, bodyEdited bool
}

func parseSection(text string) (oldSection, error) {
	var old oldSection
	var end endMarker
	if found := endMarkers(text); len(found) > 0 {
		end = found[0]
		if end.format > format {
			return old, fmt.Errorf("the section has format %d, newer than the %d that this relnotes reads", end.format, format)
		}
		text, old.marked = text[:end.start]+text[end.end:], true
	}
	generated := ""
	markers, copied := keepLine.FindAllStringSubmatchIndex(text, -1), 0
	for pair := range slices.Chunk(markers, 2) {
		if closes := func(m []int) bool { return m[3] > m[2] }; len(pair) < 2 || closes(pair[0]) || !closes(pair[1]) {
			return old, errors.New("the section's relnotes:keep markers are not in pairs")
		}
		generated += text[copied : pair[0][0]+1]
		copied = pair[1][1]
		following, _, _ := strings.Cut(strings.TrimSpace(textfile.NormalizeLines(text[copied:min(len(text), copied+500)])), "\n")
		old.kept = append(old.kept, kept{text[pair[0][1] : pair[1][0]+1], following})
	}
	old.heading, old.body = cutHeading(textfile.NormalizeLines(generated + text[copied:]))
	old.headingEdited, old.bodyEdited = checksum(old.heading) != end.headingSum, checksum(old.body) != end.bodySum
	return old, nil
}

func cutHeading(section string) (heading, body string) {
	end := outline.Headings(section)[0].End
	return strings.Trim(section[:end], "\n") + "\n", section[end:]
}

// checksum ignores blanks, which editors change by themselves.
func checksum(text string) string {
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(strings.Fields(text), " "))))
}

func (s *oldSection) rescue(text, eol string) {
	if text == "" {
		return
	}
	if len(s.kept) == 0 {
		s.kept = []kept{{text: eol}}
	}
	s.kept[len(s.kept)-1].text += eol + text + eol + eol
}

// compose is the section as it stands in the file, with no line end after its last marker.
// What is left in old, of a heading and kept passages, is a person's.
func (d document) compose(section Section, name release, old oldSection) string {
	passages := old.kept
	if len(passages) == 0 {
		passages = []kept{{text: d.eol}}
	}
	var out strings.Builder
	heading, body := cutHeading(section.Text)
	rest := strings.TrimRight(cmp.Or(old.heading, heading)+body, "\n") + "\n\n"
	for _, p := range passages {
		at := len(rest)
		for _, h := range outline.Headings(rest) {
			if strings.TrimSpace(rest[h.Start:h.End]) == p.before {
				at = h.Start
				break
			}
		}
		out.WriteString(d.withLineEnds(rest[:at]) + keepBegin + p.text + keepEnd + d.eol)
		rest = rest[at:]
		if rest != "" {
			out.WriteString(d.eol)
		}
	}
	fmt.Fprintf(&out, "%s<!-- relnotes:end format=%d release=%s sum=%s-%s", d.withLineEnds(rest), format, name.key, checksum(heading), checksum(body))
	if section.Untagged && section.FirstCommit != "" {
		out.WriteString(" untagged=" + section.FirstCommit)
	}
	return out.String() + " -->"
}
