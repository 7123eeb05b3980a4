package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/files/textfile"
)

// An edit replaces a stretch of the file.
type edit struct {
	start, end int
	text       string
}

func (e edit) touches(other edit) bool { return e.start <= other.end && other.start <= e.end }

// edited is the document after the edits.
func (d *Document) edited(edits []edit) *Document {
	if len(edits) == 0 {
		return d
	}
	return read(d.apply(edits...), d.byLine)
}

// apply makes edits that do not overlap. Those at one offset keep their order.
func (d *Document) apply(edits ...edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	copied := 0
	for _, e := range edits {
		out.WriteString(d.text[copied:max(copied, e.start)])
		out.WriteString(e.text)
		copied = max(copied, e.end)
	}
	return out.String() + d.text[copied:]
}

// insertion puts a text at the start of a line, with a blank line on each side.
func (d *Document) insertion(at int, text string) edit {
	before := textfile.NormalizeLines(d.text[max(0, at-4):at])
	switch {
	case at == 0, strings.HasSuffix(before, "\n\n"):
	case strings.HasSuffix(before, "\n"):
		text = d.eol + text
	default:
		text = d.eol + d.eol + text
	}
	text += d.eol
	if at < len(d.text) && d.text[at] != '\n' && d.text[at] != '\r' {
		text += d.eol
	}
	return edit{at, at, text}
}

// nextText is the start of the first line after the offset that is not blank.
func (d *Document) nextText(offset int) int {
	rest := strings.TrimLeft(d.text[offset:], " \t\r\n")
	if rest == "" {
		return len(d.text)
	}
	return strings.LastIndexAny(d.text[:len(d.text)-len(rest)], "\r\n") + 1
}
