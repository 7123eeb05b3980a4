package description

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/markdown"
)

// An opener is a fence, read as the start of a note or docs block.
type opener struct {
	fence          markdown.Fence
	isNote, isDocs bool
	urgent         bool
	name, noteType string
	rest           string // what follows the name on the line
}

func (o opener) opens() bool { return o.isNote || o.isDocs }

// blockInfo takes a name, then a type or a bare colon, and then needs whitespace, a fence or the line's end.
// After a colon and whitespace, a word is a type only if it ends the line; else it starts the text.
var blockInfo = regexp.MustCompile(
	"^[\\s\\p{Zs}]*([\\w-]+)(?::([\\w./-]+)|:[ \\t]+([\\w/-]+)[\\s\\p{Zs}]*$|:)?([\\s\\p{Zs}`~]|$)")

// opener also takes an unnamed fence that follows the old heading.
func (s *scanner) opener(fence markdown.Fence, info string) opener {
	if s.afterHeading && fence.IsOpen() && strings.TrimSpace(info) == "" {
		return opener{fence: fence, isNote: true}
	}
	return s.named(fence, info)
}

func (s *scanner) named(fence markdown.Fence, info string) opener {
	if !fence.IsOpen() || info == "" {
		return opener{}
	}
	head := info
	if at := strings.IndexAny(info, "`~"); at >= 0 {
		head = info[:at+1] // nothing later can match, and a pattern's cost grows with its whole input
	}
	m := blockInfo.FindStringSubmatch(head)
	if m == nil {
		return opener{}
	}
	name, urgent := strings.CutSuffix(suggest.Fold(m[1]), "actionrequired")
	return opener{
		fence:    fence,
		isNote:   slices.Contains(s.names, strings.TrimSuffix(name, "s")),
		isDocs:   strings.EqualFold(m[1], "docs"),
		urgent:   urgent,
		name:     strings.ToLower(m[1]),
		noteType: strings.ToLower(m[2] + m[3]),
		rest:     info[len(m[0])-len(m[4]):],
	}
}

func foldNames(names []string) []string {
	if len(names) == 0 {
		return []string{"releasenote"}
	}
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = strings.TrimSuffix(suggest.Fold(name), "s")
	}
	return folded
}
