package publish

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/output/handedit"
)

const (
	// GitHub's limit is 125,000 characters in an unknown unit. Counting bytes is safe.
	bodyLimit = 125_000
	format    = 3
	endMarker = "<!-- relnotes:end -->"
)

// Markers count only at the start of a line.
var (
	ownPart    = regexp.MustCompile(`(?ms)^<!-- relnotes:begin (format=\d+[^\n]*?)-->(.*?)^` + endMarker)
	markerLine = regexp.MustCompile(`(?m)^<!-- relnotes:`)
)

// A body is a person's text around the part that relnotes owns.
type body struct {
	before, notes, after string
	marked               bool
	format               int
	// sum is that of the notes as the template gave them, before any edit. Format 1 has none.
	sum string
	// memory tells edits from generated text, entry by entry. It came with format 3.
	memory string
	// branch is set while the work has no tag, and suggested while its name is only a guess.
	branch, suggested string
	// tag is any name that is no guess. It is kept here because GitHub can lose a draft's.
	tag    string
	assets assetCommits
}

func parseBody(text string) body {
	at := ownPart.FindStringSubmatchIndex(text)
	if at == nil {
		return body{}
	}
	fields := map[string]string{}
	for field := range strings.FieldsSeq(text[at[2]:at[3]]) {
		name, value, isField := strings.Cut(field, "=")
		if isField {
			fields[name], _ = url.QueryUnescape(value)
		}
	}
	b := body{
		before: text[:at[0]], notes: asStored(text[at[4]:at[5]]), after: text[at[1]:], marked: true,
		sum: fields["sum"], branch: fields["branch"], suggested: fields["suggested"], memory: fields["memory"],
		tag: fields["tag"], assets: parseAssetCommits(fields["assets"]),
	}
	b.format, _ = strconv.Atoi(fields["format"])
	return b
}

func (b body) isEdited() bool { return b.sum != "" && b.sum != handedit.Sum(b.notes) }

// body gives the release's new text, and the notes in it, which keep people's edits.
func (want Release) body(old string) (text string, merged handedit.Result, err error) {
	b := parseBody(old)
	switch {
	case !b.marked && strings.TrimSpace(old) != "" && !want.Force:
		return "", merged, failure.WithHint(failure.Input("the release %s has a body that relnotes did not write", want.Tag),
			"--force replaces it; to keep it, add the lines <!-- relnotes:begin format=1 --> and %s where the notes should go", endMarker)
	case b.format > format:
		return "", merged, failure.Input("the release's body has format %d, newer than the %d that this relnotes reads", b.format, format)
	}
	size := func(notes string) (int, error) {
		text, _, err := want.withNotes(b, notes)
		return len(text), err
	}
	notes, err := want.Notes(Place{Tag: want.Tag, IsPublic: !want.Draft, Room: Room{Bytes: bodyLimit, Needed: size}})
	if err != nil {
		return "", merged, err
	}
	return want.withNotes(b, notes)
}

// withNotes is the whole body once freshly rendered notes are merged into it.
func (want Release) withNotes(b body, fresh string) (string, handedit.Result, error) {
	fresh = markerLine.ReplaceAllString(strings.TrimSpace(fresh), " $0")
	merged, err := handedit.Merge(handedit.Old{Text: b.notes, Memory: b.memory, Edited: b.isEdited()}, fresh, want.Run)
	begin := want.beginMarker(handedit.Sum(fresh), merged.Memory)
	return b.before + begin + "\n\n" + merged.Text + "\n\n" + endMarker + b.after, merged, err
}

func (want Release) beginMarker(sum, memory string) string {
	begin := fmt.Sprintf("<!-- relnotes:begin format=%d", format)
	if want.Branch != "" {
		begin += " branch=" + url.QueryEscape(want.Branch)
	}
	if want.Suggested {
		begin += " suggested=" + url.QueryEscape(want.Tag)
	} else {
		begin += " tag=" + url.QueryEscape(want.Tag)
	}
	if len(want.assets) > 0 {
		begin += " assets=" + want.assets.String()
	}
	return begin + " sum=" + sum + " memory=" + memory + " (leave this line as it is; edits to the notes are kept) -->"
}

// asStored evens out what GitHub's editor changes by itself.
func asStored(text string) string { return strings.TrimSpace(textfile.NormalizeLines(text)) }
