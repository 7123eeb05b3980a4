package publish

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

const (
	// GitHub's limit is 125,000 characters in an unknown unit. Counting bytes is safe.
	bodyLimit = 125_000
	format    = 1
	endMarker = "<!-- relnotes:end -->"
)

// Markers count only at the start of a line.
var (
	ownPart    = regexp.MustCompile(`(?ms)^<!-- relnotes:begin format=(\d+)(?: branch=(\S+))?(?: suggested=(\S+))?[^\n]*-->.*?^` + endMarker)
	markerLine = regexp.MustCompile(`(?m)^<!-- relnotes:`)
)

// A body is a person's text around the part that relnotes owns.
type body struct {
	before, after string
	marked        bool
	format        int
	// branch is set while the work has no tag, and suggested while its name is only a guess.
	branch, suggested string
}

func parseBody(text string) body {
	at := ownPart.FindStringIndex(text)
	if at == nil {
		return body{}
	}
	m := ownPart.FindStringSubmatch(text[at[0]:at[1]])
	b := body{before: text[:at[0]], after: text[at[1]:], marked: true}
	b.format, _ = strconv.Atoi(m[1])
	b.branch, _ = url.QueryUnescape(m[2])
	b.suggested, _ = url.QueryUnescape(m[3])
	return b
}

func (want Release) body(old string) (string, error) {
	b := parseBody(old)
	switch {
	case !b.marked && strings.TrimSpace(old) != "" && !want.Force:
		return "", failure.WithHint(failure.Input("the release %s has a body that relnotes did not write", want.Tag),
			"--force replaces it; to keep it, add the lines <!-- relnotes:begin format=1 --> and %s where the notes should go", endMarker)
	case b.format > format:
		return "", failure.Input("the release's body has format %d, newer than the %d that this relnotes reads", b.format, format)
	}
	begin := fmt.Sprintf("<!-- relnotes:begin format=%d", format)
	if want.Branch != "" {
		begin += " branch=" + url.QueryEscape(want.Branch)
	}
	if want.Suggested {
		begin += " suggested=" + url.QueryEscape(want.Tag)
	}
	head, tail := b.before+begin+" (write above this line or below the end; the rest is regenerated) -->\n\n", "\n\n"+endMarker+b.after
	const slack = 100 // for markers in the notes, each of which gains a blank
	notes, err := want.Notes(bodyLimit - len(head) - len(tail) - slack)
	return head + markerLine.ReplaceAllString(strings.TrimSpace(notes), " $0") + tail, err
}

// asStored evens out what GitHub's editor changes by itself.
func asStored(text string) string { return strings.TrimSpace(textfile.NormalizeLines(text)) }
