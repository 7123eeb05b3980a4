package changelog

import (
	"errors"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// withContents rebuilds the marked list of the headings that follow it. A new list goes before the first release.
func (d *Document) withContents(create bool) (string, error) {
	list := edit{start: d.markerLine(outline.BeginContents), end: d.markerLine(outline.EndContents)}
	switch {
	case list.start >= 0 && list.end > list.start:
		list.end += len(outline.EndContents)
	case list.start >= 0 || list.end >= 0:
		return "", errors.New("the contents list needs both of its MUNGE markers, BEGIN before END")
	case !create:
		return d.text, nil
	default:
		list.start = d.startOf(d.releases[0].Block)
		list.end = list.start
		list.text = "\n\n"
	}
	headings := d.headings
	if count(headings, func(h outline.Heading) bool { return h.Start > list.start && h.Start < list.end }) > 0 {
		// Headings that someone put inside the old list go with it, and must take no anchor.
		headings = outline.Headings(d.apply(edit{list.start, list.end, "\n"}))
	}
	first := min(list.start, d.releases[0].Start)
	listed := filter(headings, func(h outline.Heading) bool { return h.Start >= first })
	list.text = d.withLineEnds(outline.MarkedContents(listed) + list.text)
	return d.apply(list), nil
}

// markerLine finds the marker at the start of a line outside code, or returns -1.
func (d *Document) markerLine(marker string) int {
	for _, b := range d.blocks {
		if strings.HasPrefix(d.text[b.Start:], marker) {
			return b.Start
		}
	}
	return -1
}

var contentsItem = regexp.MustCompile(`(?m)^([ \t]*(?:[-*+]|\d+\.) )\[(.*)\]\(#([^()\s]+)\)[ \t]*\r?\n`)

// listByHand adds a release to a contents list that a person or another tool keeps, beside its neighbour's item.
func (d *Document) listByHand(index int) []edit {
	own := d.releases[index]
	items := map[string][]int{}
	introduction := d.text[:d.releases[0].Start]
	for _, at := range contentsItem.FindAllStringSubmatchIndex(introduction, -1) {
		items[introduction[at[6]:at[7]]] = at
	}
	if own.Anchor == "" || items[own.Anchor] != nil || d.markerLine(outline.BeginContents) >= 0 {
		return nil
	}
	name := ""
	for _, h := range d.headings {
		if h.Anchor == own.Anchor {
			name = markdown.Literal(h.Text)
		}
	}
	for _, i := range []int{index + 1, index - 1} {
		if i < 0 || i == len(d.releases) || items[d.releases[i].Anchor] == nil {
			continue
		}
		at := items[d.releases[i].Anchor]
		bullet := d.text[at[2]:at[3]]
		offset := at[0]
		if i < index {
			offset = endOfItem(introduction, at[1], bullet)
		}
		return []edit{{offset, offset, bullet + "[" + name + "](#" + own.Anchor + ")" + d.eol}}
	}
	return nil
}

// endOfItem passes the lines that are nested under a list item.
func endOfItem(text string, offset int, bullet string) int {
	indent := bullet[:len(bullet)-len(strings.TrimLeft(bullet, " \t"))]
	for line := range strings.Lines(text[offset:]) {
		if !strings.HasPrefix(line, indent+" ") && !strings.HasPrefix(line, indent+"\t") {
			break
		}
		offset += len(line)
	}
	return offset
}
