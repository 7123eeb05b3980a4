package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
)

// The lines around a contents list, as Kubernetes' tools write them.
const (
	BeginContents = "<!-- BEGIN MUNGE: GENERATED_TOC -->"
	EndContents   = "<!-- END MUNGE: GENERATED_TOC -->"
)

// Contents is a nested list of links to the headings. A skipped level adds no depth, which would make the line code.
func Contents(headings []Heading) string {
	var out strings.Builder
	var open []int
	for _, h := range headings {
		if h.Nested {
			continue
		}
		for len(open) > 0 && open[len(open)-1] >= h.Level {
			open = open[:len(open)-1]
		}
		fmt.Fprintf(&out, "%s- [%s](#%s)\n", strings.Repeat("  ", len(open)), markdown.Literal(h.Text), h.Anchor)
		open = append(open, h.Level)
	}
	return out.String()
}

// MarkedContents is Contents between its two markers, with no line end after the second.
func MarkedContents(headings []Heading) string {
	return BeginContents + "\n\n" + Contents(headings) + "\n" + EndContents
}

// Fit moves all headings of a hand-written text so that the highest has the given level.
// It also closes a fence or comment that would swallow whatever follows the text.
func Fit(level int, text string) string {
	headings := slices.DeleteFunc(Headings(text), func(h Heading) bool { return h.Nested })
	highest := 6
	for _, h := range headings {
		highest = min(highest, h.Level)
	}
	var out strings.Builder
	copied := 0
	for _, h := range headings {
		marks := strings.Repeat("#", min(max(h.Level-highest+level, 1), 6))
		fmt.Fprintf(&out, "%s%s %s\n", text[copied:h.Start], marks, h.Source)
		copied = h.End
	}
	return Closed(strings.TrimRight(strings.TrimLeft(out.String()+text[copied:], "\n"), " \t\n"))
}

// Closed ends a fence or comment that the text leaves open.
func Closed(text string) string {
	var fence markdown.Fence
	for line := range strings.SplitSeq(text, "\n") {
		fence.Track(line)
	}
	for _, ending := range []string{"", "\n" + fence.String(), "\n-->", "\n</pre>", "\n?>", "\n]]>"} {
		if IsClosed(text + ending) {
			return text + ending
		}
	}
	return text
}

// IsClosed is false if a fence or comment in the text would swallow whatever follows it.
func IsClosed(text string) bool {
	probe := text + "\n\n"
	found := Headings(probe + "# end")
	return len(found) > 0 && found[len(found)-1].Start == len(probe)
}
