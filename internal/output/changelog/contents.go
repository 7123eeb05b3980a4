package changelog

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/internal/warning"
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
	old := d.text[list.start:list.end]
	fresh := outline.MarkedContents(listed)
	if handedit.Sum(old) == handedit.Sum(fresh) { // a formatter's spelling stays
		return d.text, nil
	}
	if bullet := anyBullet.FindString(old); bullet != "" {
		fresh = anyBullet.ReplaceAllString(fresh, "${1}"+strings.TrimLeft(bullet, " \t"))
	}
	list.text = d.withLineEnds(fresh + list.text)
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

var contentsItem = regexp.MustCompile(`(?m)^([ \t]*(?:[-*+]|\d+\.) +)(.*\[.*\])\(#([^()\s]+)\)(.*?)[ \t]*\r?\n`)

// targetMark stands for an item's link while the rest is rewritten.
const targetMark = "<target>"

// An item is a line of a contents list. Its title is that of the line, in the place of the release that it leads to.
type item struct {
	release
	start, end     int
	bullet, target string
}

// itemsByRelease finds the items of a contents list without markers, by the block of the release that each leads to.
func (d *Document) itemsByRelease() map[int]item {
	if len(d.releases) == 0 || d.markerLine(outline.BeginContents) >= 0 {
		return nil
	}
	blockOf := map[string]int{}
	for _, r := range d.releases {
		for _, anchor := range d.anchorsOf(r) {
			blockOf[anchor] = r.block
		}
	}
	items := map[int]item{}
	for _, at := range contentsItem.FindAllStringSubmatchIndex(d.text[:d.releases[0].Start], -1) {
		group := func(n int) string { return d.text[at[2*n]:at[2*n+1]] }
		hasOtherLinks := strings.Contains(group(2)+group(4), "](#")
		if block, found := blockOf[group(3)]; found && !hasOtherLinks && !wildcard.MatchString(group(2)) {
			t := readTitle(outline.Block{Line: group(2) + targetMark + group(4)})
			t.block = block
			items[block] = item{release: release{title: t}, start: at[0], end: at[1], bullet: group(1), target: group(3)}
		}
	}
	return items
}

var explicitAnchor = regexp.MustCompile(`(?i)(?:\b(?:id|name)=["']?|\{#)([^"'\s<>{}]+)`)

// anchorsOf lists a release's explicit anchors, then the one that GitHub gives its heading.
func (d *Document) anchorsOf(r release) []string {
	var anchors []string
	for _, m := range explicitAnchor.FindAllStringSubmatch(d.text[d.startOf(r.Block):r.End], -1) {
		anchors = append(anchors, m[1])
	}
	if r.Anchor != "" {
		anchors = append(anchors, r.Anchor)
	}
	return anchors
}

// listByHand adds a release to a contents list that a person or another tool keeps, beside its neighbour's item.
// The document has the release's section.
func (u *update) listByHand(d *Document, own release, items map[int]item) []edit {
	anchors := d.anchorsOf(own)
	if _, isListed := items[own.block]; isListed || len(anchors) == 0 {
		return nil
	}
	index, _ := slices.BinarySearchFunc(d.releases, own.block, compareBlock)
	neighbours := d.releases[max(0, index-1):min(index+2, len(d.releases))]
	for _, neighbour := range slices.Backward(neighbours) {
		model, found := items[neighbour.block]
		if !found || u.isUnderOtherGroup(d, model, neighbour) {
			continue
		}
		target := anchors[0]
		if model.target == neighbour.Anchor {
			target = anchors[len(anchors)-1]
		}
		offset := model.start
		if neighbour.block < own.block {
			offset = endOfItem(d.text, model.end, model.bullet)
		}
		var siblings []release
		for _, r := range d.releases[max(0, index-mostNeighbours/2):min(index+mostNeighbours/2, len(d.releases))] {
			if other, found := items[r.block]; found {
				siblings = append(siblings, other.release)
			}
		}
		line := strings.Replace(u.itemLike(d, own, model, siblings), targetMark, "(#"+target+")", 1)
		return []edit{{offset, offset, model.bullet + line + d.eol}}
	}
	if _, isListed := d.rowOf(own); isListed {
		return nil
	}
	for _, neighbour := range neighbours {
		if at, found := d.rowOf(neighbour); found {
			u.warn(warning.UnclearChangelog, "the contents list at line %d is not understood; add %s to it by hand",
				d.lineNumber(at), u.name.key)
			break
		}
	}
	return nil
}

var rowStart = regexp.MustCompile(`^\s*(?:[-*+] |\d+\. |[|<\[])`)

// rowOf finds the row of a list or table without markers, in any form, that leads to a release.
func (d *Document) rowOf(r release) (offset int, found bool) {
	if d.markerLine(outline.BeginContents) >= 0 {
		return 0, false
	}
	anchors := d.anchorsOf(r)
	for line := range strings.Lines(d.text[:d.releases[0].Start]) {
		leadsThere := func(anchor string) bool {
			return strings.Contains(line, "(#"+anchor+")") || strings.Contains(line, `href="#`+anchor+`"`)
		}
		if slices.ContainsFunc(anchors, leadsThere) && rowStart.MatchString(line) {
			return offset, true
		}
		offset += len(line)
	}
	return 0, false
}

// isUnderOtherGroup is true of an item that is nested in a row such as "1.3.x", where the release does not belong.
func (u *update) isUnderOtherGroup(d *Document, model item, listed release) bool {
	depth := len(indentOf(model.bullet))
	for rest := d.text[:model.start]; depth > 0 && rest != ""; {
		start := strings.LastIndexByte(rest[:len(rest)-1], '\n') + 1
		row := rest[start:]
		rest = rest[:start]
		if len(indentOf(row)) >= depth || strings.TrimSpace(row) == "" {
			continue
		}
		depth = len(indentOf(row))
		_, words, _ := strings.Cut(strings.TrimSpace(row), " ")
		if g, isGroup := asGroupOf(readTitle(outline.Block{Line: words}), listed); isGroup && u.isOutside(g) {
			return true
		}
	}
	return false
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// itemLike words an item like the model, or failing that like the release's heading.
func (u *update) itemLike(d *Document, own release, model item, siblings []release) string {
	if model.namesVersion() && u.name.isVersion() {
		asList := *u
		asList.family = &family{releases: siblings}
		if line := asList.rewrite(model.release, siblings); strings.Contains(line, "]"+targetMark) {
			return line
		}
	}
	name := u.name.key
	if heading := outline.Headings(d.text[own.Start:own.End]); len(heading) > 0 {
		name = heading[0].Text
	}
	return "[" + markdown.Literal(name) + "]" + targetMark
}

// endOfItem passes the lines that are nested under a list item.
func endOfItem(text string, offset int, bullet string) int {
	indent := indentOf(bullet)
	for line := range strings.Lines(text[offset:]) {
		if !strings.HasPrefix(line, indent+" ") && !strings.HasPrefix(line, indent+"\t") {
			break
		}
		offset += len(line)
	}
	return offset
}
