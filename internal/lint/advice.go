package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/notes"
)

// This file words advice in the project's own conventions.

func howToWriteANote(rules *notes.Rules) string {
	const what = "say what users will notice, or write NONE if they will not"
	switch {
	case rules.Reads(notes.Titles):
		return "give it a title that says what users will notice"
	case rules.Reads(notes.AudienceBlocks):
		return `in a fenced block such as "bugfix user", ` + what
	case rules.Reads(notes.TaggedLines):
		return fmt.Sprintf("in a fenced %s block, after a tag such as [%s], %s", rules.BlockNames[0], strings.ToUpper(commonKinds(rules)[0]), what)
	case !kindsComeFromLabels(rules):
		return fmt.Sprintf("in a fenced block such as %s:%s, %s", rules.BlockNames[0], commonKinds(rules)[0], what)
	}
	return fmt.Sprintf("in a fenced %s block, %s", rules.BlockNames[0], what)
}

func howToGiveAKind(rules *notes.Rules) string {
	kinds := commonKinds(rules)
	switch labels := sectionLabels(rules); {
	case rules.Reads(notes.ConventionalTitles):
		return `start the title with a type, as in "fix: text" or "feat(scope): text"`
	case rules.Reads(notes.TaggedLines):
		return "start each line with a tag such as [" + strings.ToUpper(strings.Join(kinds, "] or [")) + "]"
	case rules.Reads(notes.AudienceBlocks):
		return `name the block by a category and an audience, as in "bugfix user"`
	case len(labels) > 0:
		return "add one of the labels " + strings.Join(labels, ", ")
	case rules.KindPrefix == "":
		return fmt.Sprintf("give the block a type, as in %s:%s", rules.BlockNames[0], kinds[0])
	}
	return "add a label such as " + rules.KindPrefix + strings.Join(kinds, " or "+rules.KindPrefix)
}

func kindsComeFromLabels(rules *notes.Rules) bool {
	return !rules.Reads(notes.ConventionalTitles) && (rules.KindPrefix != "" || len(sectionLabels(rules)) > 0)
}

func sectionLabels(rules *notes.Rules) []string {
	var labels []string
	for _, section := range rules.Sections {
		if len(section.Labels) > 0 && section.Labels[0] != "*" {
			labels = append(labels, section.Labels[0])
		}
	}
	return labels
}

// commonKinds are one or two of the project's, to serve as examples.
func commonKinds(rules *notes.Rules) []string {
	var all, common []string
	for _, section := range rules.Sections {
		all = append(all, section.Kinds[:min(1, len(section.Kinds))]...)
	}
	for _, kind := range []string{"bug", "bugfix", "feature", "minor"} {
		if slices.Contains(all, kind) {
			common = append(common, kind)
		}
	}
	common = append(slices.Concat(common, all), "bug")
	return slices.Compact(common[:min(2, len(common))])
}
