package scaffold

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/notes"
)

// TemplateName is where a new pull request template goes.
const TemplateName = ".github/pull_request_template.md"

// PullRequestTemplate finds the project's in the places and letter cases that GitHub accepts, or returns "".
func PullRequestTemplate(root string) string {
	for _, dir := range []string{root, filepath.Join(root, ".github"), filepath.Join(root, "docs")} {
		entries, _ := os.ReadDir(dir) // a folder that is absent holds no template
		for _, entry := range entries {
			if strings.HasPrefix(strings.ToLower(entry.Name()), "pull_request_template") {
				return filepath.Join(dir, entry.Name())
			}
		}
	}
	return ""
}

// TemplateFor asks authors for the block that the rules read. It is empty if titles are the notes.
func TemplateFor(rules *notes.Rules) string {
	fence := rules.BlockNames[0]
	advice := "If they must do something before upgrading, start with \"ACTION REQUIRED:\".\n"
	switch {
	case rules.Reads(notes.Titles):
		return ""
	case rules.Reads(notes.AudienceBlocks):
		fence = "other operator"
		advice = "Change the block's category to breaking, noteworthy, feature, bugfix or doc, if one fits,\n" +
			"and its audience to user, developer or dependency.\n"
	case rules.Reads(notes.TaggedLines):
		advice += "Start each note with [SECURITY], [CHANGE], [FEATURE], [ENHANCEMENT], [PERF] or [BUGFIX].\n"
	case slices.Contains(rules.UrgentKinds, "breaking-change"):
		fence += ":improvement"
		advice = "Change the block's type to breaking-change, security, deprecation, feature, bug or note, if one fits.\n"
	default:
		advice += "A label such as " + rules.KindPrefix + "bug or " + rules.KindPrefix + "feature chooses the heading.\n"
	}
	return `#### What this changes, and why

#### Release note

<!--
In the block below, tell users what they will notice, in the past tense.
If they will notice nothing, write NONE.
` + advice + "-->\n\n```" + fence + "\n\n```\n"
}
