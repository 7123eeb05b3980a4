package changelog

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/output/handedit"
)

const (
	format         = 3
	endMarkerStart = "<!-- relnotes:end format="
)

// An endMarker closes a section. Its sums show whether the heading and the generated text have been edited since.
type endMarker struct {
	start, end, format  int
	release             string
	headingSum, bodySum string
	// repository is unknown in format 1.
	repository string
	// memory is handedit's. Formats 1 and 2 have none.
	memory string
	// awaitsTag is set if the section was given its version before that had a tag, so more work may have followed.
	awaitsTag bool
	work
}

// work identifies what a section without a tag was written for. Format 1 has only the first commit.
type work struct{ firstCommit, from, branch string }

func readEndMarker(b outline.Block) endMarker {
	line, _, _ := strings.Cut(b.Line, "-->")
	fields := map[string]string{}
	for field := range strings.FieldsSeq(line) {
		name, value, _ := strings.Cut(field, "=")
		fields[name] = value
	}
	m := endMarker{start: b.Start, end: b.Start + min(len(b.Line), len(line+"-->")), release: fields["release"]}
	m.format, _ = strconv.Atoi(fields["format"])
	m.format = max(m.format, 1)
	m.headingSum, m.bodySum, _ = strings.Cut(fields["sum"], "-")
	m.repository = fields["repo"]
	m.memory = fields["memory"]
	m.awaitsTag = fields["tag"] == "awaited"
	m.firstCommit = fields["untagged"]
	m.from, _ = url.QueryUnescape(fields["from"])
	m.branch, _ = url.QueryUnescape(fields["branch"])
	return m
}

func (m endMarker) String() string {
	text := fmt.Sprintf("%s%d release=%s sum=%s-%s", endMarkerStart, format, m.release, m.headingSum, m.bodySum)
	if m.awaitsTag {
		text += " tag=awaited"
	}
	for _, field := range [][2]string{
		{"repo", m.repository},
		{"untagged", m.firstCommit},
		{"from", url.QueryEscape(m.from)},
		{"branch", url.QueryEscape(m.branch)},
		{"memory", m.memory},
	} {
		if field[1] != "" {
			text += " " + field[0] + "=" + field[1]
		}
	}
	return text + " -->"
}

// names is true of the title of the marker's release. Format 1 had two more kinds of key:
// a heading's anchor for a version such as 1.2.0rc1, and one with its "v" for
// gears-0.7-fork-v1.0.0.
func (m endMarker) names(t title) bool {
	return m.release == t.key() || m.release == t.words() || (t.namesVersion() && m.release == t.version.Tag)
}

// version is zero for a name that is not one.
func (m endMarker) version() versions.Version {
	v, _ := versions.ParseName(m.release)
	return v
}

// hasNumbersOf is true of a title that names the marker's version, with another prefix perhaps.
func (m endMarker) hasNumbersOf(t title) bool {
	return t.couldBeRelease() && m.version().Numbers() > 0 && versions.Compare(m.version(), t.written()) == 0
}

var anyBullet = regexp.MustCompile(`(?m)^([ \t]*)[-*+] `)

// matches reports whether the text is the one that the sum was made of, but for a formatter's changes.
func (m endMarker) matches(sum, text string) bool {
	if m.format != 1 {
		return sum == handedit.Sum(text)
	}
	// Format 1 ignores only whitespace, so the bullets that the built-in templates write are tried too.
	return sum == format1Sum(text) ||
		sum == format1Sum(anyBullet.ReplaceAllString(text, "$1- ")) ||
		sum == format1Sum(anyBullet.ReplaceAllString(text, "$1* "))
}

func format1Sum(text string) string {
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(strings.Fields(text), " "))))
}
