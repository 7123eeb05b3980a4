package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/notes"
)

// Rules are the default conventions with the file's laid over them.
func (c *Config) Rules() *notes.Rules {
	r := notes.DefaultRules()
	override(&r.KindPrefix, c.Labels.KindPrefix)
	override(&r.SIGPrefix, c.Labels.GroupPrefix)
	override(&r.AreaPrefix, c.Labels.AreaPrefix)
	override(&r.UrgentLabels, c.Labels.Urgent)
	override(&r.NoneLabels, c.Labels.None)
	override(&r.SIGName, c.GroupName)
	override(&r.Bots, c.Bots)
	override(&r.MajorBump, c.Bump.Major)
	override(&r.MinorBump, c.Bump.Minor)
	r.Spellings = slices.Concat(c.Spellings, r.Spellings)
	r.Readers = append(r.Readers, c.readers()...)
	override(&r.SilentTypes, c.SilentTypes)
	override(&r.DirectCommits, c.DirectCommits)
	r.TypedCommits = c.DirectCommits == nil && r.Reads(notes.ConventionalTitles)
	r.PlainLayout = c.Preset != "" && !strings.EqualFold(c.Preset, "kubernetes")
	preset := c.presetAlone()
	r.TitleRules = c.titleRules(preset, r.KindPrefix)
	if c.ReleaseYML {
		c.bumpByCategories(&r, preset.Bump)
	}
	r.FoldUpdates = c.FoldUpdates
	r.UrgentKinds = c.UrgentKinds
	r.UrgentTitle = cmp.Or(strings.TrimSpace(c.UrgentTitle), r.UrgentTitle)
	r.ShowAreas = c.ShowAreas
	r.NonePhrases, r.IgnoredWarnings = c.NonePhrases, c.IgnoreWarnings
	if len(c.Blocks) > 0 {
		r.BlockNames = c.Blocks
	}
	if len(c.Sections) > 0 {
		r.Sections = nil
	}
	for _, s := range c.Sections {
		rule := notes.SectionRule{Title: strings.TrimSpace(s.Title), Labels: s.Labels, OtherKinds: s.OtherKinds}
		rule.ExcludeLabels = s.ExcludeLabels
		rule.ExcludeAuthors = s.ExcludeAuthors
		for _, kind := range s.Kinds {
			rule.Kinds = append(rule.Kinds, strings.TrimPrefix(strings.ToLower(kind), strings.ToLower(r.KindPrefix)))
		}
		r.Sections = append(r.Sections, rule)
	}
	return &r
}

// readers also translates the keys line-tags and title-fallback, which are older ways to name two of them.
func (c *Config) readers() []notes.Reader {
	var readers []notes.Reader
	for _, name := range c.Readers {
		readers = append(readers, notes.Reader(strings.ToLower(name)))
	}
	if c.LineTags {
		readers = append(readers, notes.TaggedLines)
	}
	if c.TitleFallback {
		readers = append(readers, notes.Titles)
	}
	return readers
}

func override[T any](value, given *T) {
	if given != nil {
		*value = *given
	}
}
