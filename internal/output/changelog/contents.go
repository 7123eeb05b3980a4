package changelog

import (
	"errors"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// withContents rebuilds the list of the headings that follow it. A new list goes before the first release.
func (d document) withContents(create bool) (string, error) {
	start, end, gap := d.markerLine(outline.BeginContents), d.markerLine(outline.EndContents), ""
	switch {
	case start >= 0 && end > start:
		end += len(outline.EndContents)
	case start >= 0 || end >= 0:
		return "", errors.New("the contents list needs both of its MUNGE markers, BEGIN before END")
	case !create:
		return d.text, nil
	default:
		start = d.startOf(d.releases[0].heading)
		end, gap = start, "\n\n"
	}
	// Headings inside the old list, if someone put any there, go with it and must take no anchor.
	rest := d.text[:start] + "\n" + d.text[end:]
	first := min(start, d.releases[0].heading.Start)
	listed := slices.DeleteFunc(outline.Headings(rest), func(h outline.Heading) bool { return h.Start < first })
	return d.text[:start] + d.withLineEnds(outline.MarkedContents(listed)+gap) + d.text[end:], nil
}

// markerLine finds the marker at the start of a line outside code, or returns -1.
func (d document) markerLine(marker string) int {
	var fence markdown.Fence
	at := 0
	for line := range strings.Lines(strings.ReplaceAll(d.text, "\r", "\n")) {
		if !fence.Track(strings.TrimSuffix(line, "\n")) && strings.HasPrefix(line, marker) {
			return at
		}
		at += len(line)
	}
	return -1
}
