package changelog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

const (
	keepBegin = "<!-- relnotes:keep (what you write between these two lines is never regenerated) -->"
	keepEnd   = "<!-- /relnotes:keep -->"
)

// Markers count only at the start of a line.
var (
	markerLines = regexp.MustCompile(`(?m)^<!-- (?:/?relnotes:|(?:BEGIN|END) MUNGE)`)
	keepLine    = regexp.MustCompile(`[\r\n]<!-- (/?)relnotes:keep\b[^\r\n>]*-->`)
)

// A kept passage is a person's, byte for byte.
type kept struct {
	// text runs from the end of the first marker to the start of the second.
	text string
	// before is the line that followed it, so that it stays where the person has put it.
	before string
}

// An oldSection is one that the file has. Its heading and body have LF line ends.
type oldSection struct {
	heading, body string
	kept          []kept
	memory        string
	// Without a marker, all of it counts as edited.
	headingEdited, bodyEdited bool
}

func (d *Document) parseSection(r release) (oldSection, error) {
	old := oldSection{heading: strings.TrimRight(textfile.NormalizeLines(d.text[r.Start:r.End]), "\n")}
	if r.marker.format > format {
		return old, fmt.Errorf("the section has format %d, newer than the %d that this relnotes reads", r.marker.format, format)
	}
	end := r.end
	if r.isMarked() {
		end = r.marker.start
	}
	text := "\n" + d.text[min(r.End, end):end]
	var generated strings.Builder
	copied := 0
	closes := func(marker []int) bool { return marker[3] > marker[2] }
	for pair := range slices.Chunk(keepLine.FindAllStringSubmatchIndex(text, -1), 2) {
		if len(pair) < 2 || closes(pair[0]) || !closes(pair[1]) {
			return old, errors.New("the section's relnotes:keep markers are not in pairs")
		}
		generated.WriteString(text[copied : pair[0][0]+1])
		copied = pair[1][1]
		following := strings.TrimSpace(textfile.NormalizeLines(text[copied:min(len(text), copied+500)]))
		following, _, _ = strings.Cut(following, "\n")
		old.kept = append(old.kept, kept{text[pair[0][1] : pair[1][0]+1], following})
	}
	old.body = textfile.NormalizeLines(generated.String() + text[copied:])
	old.memory = r.marker.memory
	old.headingEdited = !r.marker.matches(r.marker.headingSum, old.heading)
	old.bodyEdited = !r.marker.matches(r.marker.bodySum, old.body)
	return old, nil
}

// compose is a section as it stands in the file, with no line end after its last marker.
func (d *Document) compose(heading, body string, passages []kept, marker endMarker) string {
	var out strings.Builder
	out.WriteString(d.withLineEnds(heading + "\n"))
	body = strings.TrimRight(body, "\n") + "\n\n"
	headings := outline.Headings(body)
	copied := 0
	if len(passages) == 0 {
		passages = []kept{{text: d.eol}}
	}
	for _, p := range passages {
		at := len(body)
		for _, h := range headings {
			if h.Start >= copied && strings.TrimSpace(body[h.Start:h.End]) == p.before {
				at = h.Start
				break
			}
		}
		out.WriteString(d.withLineEnds(body[copied:at]) + keepBegin + p.text + keepEnd + d.eol)
		copied = at
		if copied < len(body) {
			out.WriteString(d.eol)
		}
	}
	return out.String() + d.withLineEnds(body[copied:]) + marker.String()
}

// citation matches how format 1 ended an entry. Its group is the repository's address.
var citation = regexp.MustCompile(`\(\[?#\d+(?:\]\((\S+)/pull/\d+\))?,\s+\[?@`)

// otherRepository names the repository that wrote a section, if that is not this one. Format 1 shows it only in links.
func (s Section) otherRepository(r release, body string) string {
	other := r.marker.repository
	if r.marker.format == 1 {
		for _, m := range citation.FindAllStringSubmatch(body, -1) {
			if strings.HasSuffix(strings.ToLower(m[1]), "/"+strings.ToLower(s.Repository.Name)) {
				return ""
			}
			other = m[1]
		}
	}
	if strings.EqualFold(other, s.Repository.Name) {
		return ""
	}
	return other
}
