package changelog

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/outline"
	"github.com/relnotes/relnotes/internal/textfile"
)

// The markers count only at the start of a line, where no note can put text.
const (
	format          = 1
	keepBegin       = "<!-- relnotes:keep (what you write between these two lines is never regenerated) -->"
	keepEnd         = "<!-- /relnotes:keep -->"
	unreleasedField = " unreleased-since="
)

var (
	endMarker = regexp.MustCompile(`[\r\n]<!-- relnotes:end format=(\d+) (?:sum=(\w+))?[^\r\n>]*-->`)
	keepLine  = regexp.MustCompile(`[\r\n]<!-- (/?)relnotes:keep\b[^\r\n>]*-->`)
)

// A kept passage is a person's, byte for byte.
type kept struct {
	// text runs from the end of the first marker to the start of the second.
	text string
	// before is the line that followed it, so that it stays where the person has put it.
	before string
}

type oldSection struct {
	generated string
	kept      []kept
	// edited is set if the generated text is not as relnotes left it.
	edited bool
}

func parseSection(text string) (oldSection, error) {
	var old oldSection
	sum := ""
	if m := endMarker.FindStringSubmatch(text); m != nil {
		if version, _ := strconv.Atoi(m[1]); version > format {
			return old, fmt.Errorf("the section has format %d, newer than the %d that this relnotes reads", version, format)
		}
		text, sum = strings.TrimSuffix(text, m[0]), m[2]
	}
	markers, copied := keepLine.FindAllStringSubmatchIndex(text, -1), 0
	for pair := range slices.Chunk(markers, 2) {
		if closes := func(m []int) bool { return m[3] > m[2] }; len(pair) < 2 || closes(pair[0]) || !closes(pair[1]) {
			return old, errors.New("the section's relnotes:keep markers are not in pairs")
		}
		old.generated += text[copied : pair[0][0]+1]
		copied = pair[1][1]
		following, _, _ := strings.Cut(strings.TrimSpace(textfile.NormalizeLines(text[copied:min(len(text), copied+500)])), "\n")
		old.kept = append(old.kept, kept{text[pair[0][1] : pair[1][0]+1], following})
	}
	old.generated = textfile.NormalizeLines(old.generated + text[copied:])
	old.edited = checksum(old.generated) != sum
	return old, nil
}

// checksum ignores blanks, which editors change by themselves.
func checksum(text string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.Join(strings.Fields(text), " "))))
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
func (d document) compose(section Section, passages []kept) string {
	if len(passages) == 0 {
		passages = []kept{{text: d.eol}}
	}
	var out strings.Builder
	rest := strings.Trim(section.Text, "\n") + "\n\n"
	for _, p := range passages {
		at := len(rest)
		for _, h := range outline.Headings(rest) {
			if strings.TrimSpace(rest[h.Start:h.End]) == p.before {
				at = h.Start
				break
			}
		}
		out.WriteString(d.withLineEnds(rest[:at]) + keepBegin + p.text + keepEnd + d.eol)
		if rest = rest[at:]; rest != "" {
			out.WriteString(d.eol)
		}
	}
	fmt.Fprintf(&out, "%s<!-- relnotes:end format=%d sum=%s", d.withLineEnds(rest), format, checksum(section.Text))
	if section.Unreleased && section.Since != "" {
		out.WriteString(unreleasedField + section.Since)
	}
	return out.String() + " -->"
}

// passagesLacking lists the paragraphs, list items and headings of old that fresh does not have, after the first heading.
func passagesLacking(old, fresh string) []string {
	has := map[string]bool{}
	for _, passage := range passages(fresh) {
		has[checksum(passage)] = true
	}
	if headings := outline.Headings(old); len(headings) > 0 && len(strings.Fields(headings[0].Text)) == 1 {
		old = old[headings[0].End:] // the release's bare name
	}
	var lacking []string
	for _, passage := range passages(old) {
		if !has[checksum(passage)] {
			lacking = append(lacking, passage)
		}
	}
	return lacking
}

var startsPassage = regexp.MustCompile(`^(?:[-*+] |#)`)

func passages(text string) []string {
	var found []string
	var fence markdown.Fence
	start, at, previous := 0, 0, ""
	cut := func() {
		if passage := strings.Trim(text[start:at], "\n"); strings.TrimSpace(passage) != "" {
			found = append(found, passage)
		}
		start = at
	}
	for line := range strings.Lines(text) {
		indented := strings.TrimLeft(line, " \t\n") != line
		ended := strings.TrimSpace(previous) == "" || strings.HasPrefix(previous, "#") || strings.HasPrefix(text[start:], "- ")
		if !fence.IsOpen() && !indented && (ended || startsPassage.MatchString(line)) {
			cut()
		}
		fence.Track(strings.TrimSuffix(line, "\n"))
		at, previous = at+len(line), line
	}
	cut()
	return found
}
