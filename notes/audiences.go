package notes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/warning"
)

var (
	audiences     = []string{"operator", "user", "developer", "dependency"}
	audienceFence = regexp.MustCompile("(?i)``` *([\\w-]+) +(?:" + strings.Join(audiences, "|") + ")\\b")
)

// blockNamesIn adds the name of any fence that has an audience, so that a misspelt category is noticed.
func (r *Rules) blockNamesIn(body string) []string {
	names := slices.Clip(r.BlockNames)
	if r.Reads(AudienceBlocks) {
		for _, m := range audienceFence.FindAllStringSubmatch(body, 20) {
			names = append(names, m[1])
		}
	}
	return names
}

// An audienceReader takes each block's name for its type, and the word after that for its group.
type audienceReader struct{}

func (audienceReader) read(pull *reading, found *findings) {
	var kept []description.Block
	for _, block := range found.Blocks {
		audience, _, _ := strings.Cut(strings.ToLower(block.Heading), " ")
		isPlainBlock := strings.HasPrefix(block.Name, "release")
		mayBeCode := block.Heading == "" && slices.Contains([]string{"doc", "docs", "feature"}, block.Name)
		switch {
		case slices.Contains(audiences, audience):
			block.Audience = audience
		case isPlainBlock:
			kept = append(kept, block)
			continue
		case mayBeCode:
			continue
		default:
			pull.warn(warning.UnknownType, "its %s block names none of the audiences %s; it is read without one",
				block.Name, strings.Join(audiences, ", "))
		}
		if block.Heading != "" {
			_, text, _ := strings.Cut(block.Text, "\n")
			block.Text = strings.TrimSpace(text)
		}
		block.Type = block.Name
		kept = append(kept, block)
	}
	found.Blocks = kept
	found.hasClosedTypes = true
	if len(kept) == 0 {
		found.whyNoNote = "its description has no block that names a category and an audience"
	}
}
