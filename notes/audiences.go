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

// withAudiences takes each block's name for its type, and the word after that for its group.
func (b *builder) withAudiences(c *change, blocks []description.Block) []description.Block {
	var kept []description.Block
	for _, block := range blocks {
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
			c.warn(warning.UnknownType, "its %s block names none of the audiences %s; it is read without one",
				block.Name, strings.Join(audiences, ", "))
		}
		if block.Heading != "" {
			_, text, _ := strings.Cut(block.Text, "\n")
			block.Text = strings.TrimSpace(text)
		}
		block.Type = block.Name
		kept = append(kept, block)
	}
	return kept
}

// warnOfUnknownTypes is for the readers whose types are a closed list.
func (b *builder) warnOfUnknownTypes(c *change) {
	if !slices.Contains(b.rules.Readers, AudienceBlocks) && !slices.Contains(b.rules.Readers, TaggedLines) {
		return
	}
	for _, note := range c.written {
		if len(note.Kinds) > 0 && b.rules.placeOf(note).kind == "" {
			c.warn(warning.UnknownType, "no section takes its note of the type %.40q; it is published", note.Kinds[0])
		}
	}
}
