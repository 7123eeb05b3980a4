package notes

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/markdown"
)

// A tag is one word, so "[action required]" and "[a link](url)" are none.
var lineTag = regexp.MustCompile(`^(?:[-*+] +)?\[([A-Za-z][\w-]*)\]:? +(\S.*)`)

// A taggedLineReader makes a typed block of each tagged line and the lines that follow it.
type taggedLineReader struct{}

func (taggedLineReader) read(_ *reading, found *findings) {
	var split []description.Block
	for _, block := range found.Blocks {
		var fence markdown.Fence
		var lines []string
		flush := func() {
			block.Text = strings.TrimSpace(strings.Join(lines, "\n"))
			lines = nil
			split = append(split, block)
		}
		for line := range strings.SplitSeq(block.Text, "\n") {
			isCode := fence.Track(line)
			if m := lineTag.FindStringSubmatch(line); !isCode && m != nil {
				if len(lines) > 0 {
					flush()
				}
				block.Type, line = strings.ToLower(m[1]), m[2]
			}
			lines = append(lines, line)
		}
		flush()
	}
	found.Blocks = split
	found.hasClosedTypes = true
}
