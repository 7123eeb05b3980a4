package publish

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/output/handedit"
)

const (
	// GitHub's limit is 125,000 characters in an unknown unit. Counting bytes is safe.
	bodyLimit = 125_000
	format    = 2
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
	// sum is that of the notes as they were written. Format 1 has none.
	sum string
	// branch is set while the work has no tag, and suggested while its name is only a guess.
	branch, suggested string
	// tag is any name that is no guess. It is kept here because GitHub can lose a draft's.
	tag    string
	extras []string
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
		sum: fields["sum"], branch: fields["branch"], suggested: fields["suggested"], extras: strings.Fields(fields["with"]),
		tag: fields["tag"], assets: parseAssetCommits(fields["assets"]),
	}
	b.format, _ = strconv.Atoi(fields["format"])
	return b
}

func (b body) isEdited() bool { return b.sum != "" && b.sum != handedit.Sum(b.notes) }

// body gives the release's new text. There is a warning if it overrules an edit between the markers.
func (want Release) body(old string) (text, warning string, err error) {
	b := parseBody(old)
	switch {
	case !b.marked && strings.TrimSpace(old) != "" && !want.Force:
		return "", "", failure.WithHint(failure.Input("the release %s has a body that relnotes did not write", want.Tag),
			"--force replaces it; to keep it, add the lines <!-- relnotes:begin format=1 --> and %s where the notes should go", endMarker)
	case b.format > format:
		return "", "", failure.Input("the release's body has format %d, newer than the %d that this relnotes reads", b.format, format)
	}
	notes, err := want.notesFor(b)
	if err == nil && b.isEdited() && !want.Force && handedit.Sum(notes) != handedit.Sum(b.notes) {
		rescue := handedit.Find(b.notes, notes)
		warning = rescue.Warning("below the relnotes:end line")
		if rescue.Text != "" {
			b.after = "\n\n" + rescue.Text + "\n" + b.after
			notes, err = want.notesFor(b)
		}
	}
	// An older marker stays if the rest is up to date, since nothing is written if nothing has changed.
	text = b.before + want.beginMarker(b.format, b.sum, b.tag != "") + "\n\n" + notes + "\n\n" + endMarker + b.after
	if asStored(text) != asStored(old) || b.isEdited() {
		text = b.before + want.beginMarker(format, handedit.Sum(notes), true) + "\n\n" + notes + "\n\n" + endMarker + b.after
	}
	return text, warning, err
}

// dropped says so if the old body was written with a flag that this run lacks.
func (want Release) dropped(old string) string {
	lacking := slices.DeleteFunc(parseBody(old).extras, func(flag string) bool { return slices.Contains(want.Extras, flag) })
	if len(lacking) == 0 {
		return ""
	}
	return "the release was written with --" + strings.Join(lacking, " and --") + ", and this run leaves that part out"
}

// notesFor renders the notes in the room that the rest of the body leaves.
func (want Release) notesFor(b body) (string, error) {
	const slack = 100 // for blank lines, and for markers in the notes, each of which gains a space
	rest := b.before + want.beginMarker(format, handedit.Sum(""), true) + endMarker + b.after
	notes, err := want.Notes(Place{Tag: want.Tag, IsPublic: !want.Draft, Room: bodyLimit - len(rest) - slack})
	return markerLine.ReplaceAllString(strings.TrimSpace(notes), " $0"), err
}

func (want Release) beginMarker(format int, sum string, withTag bool) string {
	begin := fmt.Sprintf("<!-- relnotes:begin format=%d", format)
	if want.Branch != "" {
		begin += " branch=" + url.QueryEscape(want.Branch)
	}
	if want.Suggested {
		begin += " suggested=" + url.QueryEscape(want.Tag)
	} else if withTag {
		begin += " tag=" + url.QueryEscape(want.Tag)
	}
	if len(want.Extras) > 0 && format > 1 {
		begin += " with=" + strings.Join(want.Extras, "+")
	}
	if len(want.assets) > 0 {
		begin += " assets=" + want.assets.String()
	}
	if sum != "" {
		begin += " sum=" + sum
	}
	return begin + " (write above this line or below the end; the rest is regenerated) -->"
}

// asStored evens out what GitHub's editor changes by itself.
func asStored(text string) string { return strings.TrimSpace(textfile.NormalizeLines(text)) }
