package adopt

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/titles"
)

var (
	audienceFence = regexp.MustCompile("(?im)^ *``` *(?:breaking|action|noteworthy|feature|bugfix|fix|other|improvement|doc|<?category>?) +" +
		"(?:operator|user|developer|dependency|<?target_group>?)\\b")
	emojiTitle = regexp.MustCompile(`^(?:\[[^\]]*\] *)?(?:[⚠✨🐛📖🌱]|:(?:warning|sparkles|bug|book|seedling):)`)
	saysNone   = regexp.MustCompile("(?i)```release-notes?\\s+(?:none\\s*)?```")
	taggedLine = regexp.MustCompile(`(?m)^(?:[-*] +)?\[(?:SECURITY|CHANGE|FEATURE|ENHANCEMENT|PERF|BUGFIX)\] `)
)

func hasBlock(text string) bool { return len(description.Scan(text).Blocks) > 0 }

func hasTypedBlock(text string) bool {
	return slices.ContainsFunc(description.Scan(text).Blocks, func(b description.Block) bool { return b.Type != "" })
}

func hasTaggedLines(text string) bool { return hasBlock(text) && taggedLine.MatchString(text) }

func isConventional(title string) bool {
	parsed, ok := titles.Parse(title)
	return ok && (parsed.Kind() != "" || slices.Contains(titles.SilentTypes(), parsed.Type))
}

// isDirect is true of a commit that seems to hold a change, and names no pull request.
func isDirect(message string) bool {
	subject := history.Subject(message)
	return len(claims.SubjectNumbers(subject)) == 0 && !titles.MakesRelease(subject) && !strings.HasPrefix(subject, "Merge ")
}

// titleIn finds the pull request's title in the message of its merge.
func titleIn(message string) string {
	subject, body, _ := strings.Cut(message, "\n")
	if strings.HasPrefix(subject, "Merge pull request") {
		return history.Subject(strings.TrimSpace(body))
	}
	return subject
}

// byPeople leaves out bots, whose habits are not the project's.
func (e Evidence) byPeople() []snapshot.PullRequest {
	rules := new(config.Config).Rules()
	return slices.DeleteFunc(slices.Clone(e.Pulls), func(pull snapshot.PullRequest) bool {
		return pull.Author.IsApp || rules.IsBot(pull.Author.Login)
	})
}

// style chooses the preset, and says why.
func (e Evidence) style(drafter *drafter, github *config.Config) (preset, reason string) {
	if preset, reason := e.blockStyle(); preset != "" {
		return preset, reason
	}
	var all []string
	for _, pull := range e.byPeople() {
		all = append(all, pull.Title)
	}
	const enough = 10
	if len(all) < min(enough, len(e.Messages)) {
		all = nil
		for _, message := range e.Messages {
			all = append(all, titleIn(message))
		}
	}
	typed := count(all, isConventional)
	isTyped := isShare(typed, len(all), 40)
	marked := count(all, emojiTitle.MatchString)
	switch {
	case isShare(marked, len(all), 40) && !isTyped:
		return "kubebuilder", fmt.Sprintf("%d of the last %d titles start with an emoji for their kind", marked, len(all))
	case drafter != nil && (!isTyped || e.usesLabelsOf(drafter.sections())):
		return "github", "The project uses Release Drafter"
	case github != nil && (!isTyped || e.usesLabelsOf(github.Sections)):
		return "github", "The project has a .github/release.yml"
	case isTyped:
		return "conventional", fmt.Sprintf("%d of the last %d titles have a type such as feat or fix", typed, len(all))
	case len(all) == 0:
		return "kubernetes", "There is no history to go by"
	}
	return "github", "No habit of writing note blocks or typed titles was found"
}

// usesLabelsOf is true if most pull requests have a label of the sections, or may have.
func (e Evidence) usesLabelsOf(sections []config.Section) bool {
	var labels []string
	for _, section := range sections {
		labels = append(labels, slices.DeleteFunc(slices.Clone(section.Labels), func(label string) bool { return label == "*" })...)
	}
	isPlaced := func(pull snapshot.PullRequest) bool {
		return slices.ContainsFunc(pull.Labels, func(label string) bool { return slices.Contains(labels, label) })
	}
	pulls := e.byPeople()
	return (len(pulls) == 0 && len(labels) > 0) || isShare(count(pulls, isPlaced), len(pulls), 50)
}

// blockStyle is empty for a project that writes no blocks.
func (e Evidence) blockStyle() (preset, reason string) {
	pulls := e.byPeople()
	var texts []string
	for _, pull := range pulls {
		texts = append(texts, pull.Body)
	}
	says := func(found int, what string) string {
		return fmt.Sprintf("%d of the last %d pull requests by people have %s", found, len(pulls), what)
	}
	if len(pulls) == 0 {
		texts = e.Templates
		says = func(_ int, what string) string { return "The pull request template has " + what }
	}
	isLabelled := func(pull snapshot.PullRequest) bool {
		return slices.ContainsFunc(pull.Labels, ciliumLabel.MatchString)
	}
	blocks, tagged, typed := count(texts, hasBlock), count(texts, hasTaggedLines), count(texts, hasTypedBlock)
	audiences, labelled := count(texts, audienceFence.MatchString), count(pulls, isLabelled)
	switch {
	case isShare(audiences, len(texts), 25):
		return "gardener", says(audiences, "a block with a category and an audience")
	case isShare(labelled, len(pulls), 30):
		return "cilium", says(labelled, "a release-note/ label")
	case !isShare(blocks, len(texts), 25):
		return "", ""
	case isShare(tagged, blocks-count(texts, saysNone.MatchString), 40):
		return "prometheus", says(tagged, "a block with lines such as [BUGFIX]")
	case len(pulls) == 0 && e.changelogHasTags():
		return "prometheus", "The changelog has lines such as [BUGFIX]"
	case isShare(typed, blocks, 50):
		return "hashicorp", says(typed, "a block with a type")
	}
	return "kubernetes", says(blocks, "a release-note block")
}

var ciliumLabel = regexp.MustCompile(`(?i)^release-note/(?:security|major|minor|bug|ci|misc)$`)

func (e Evidence) changelogHasTags() bool {
	text, _ := textfile.Read(filepath.Join(e.Root, e.latestChangelog())) // one that cannot be read shows nothing
	return taggedLine.MatchString(text)
}

// Suggest names the preset that fits a range best.
func Suggest(snap *snapshot.Snapshot) (preset string) {
	e := Evidence{Pulls: snap.PullRequests}
	for _, commit := range snap.Range.Commits {
		if len(commit.PullRequests) == 0 {
			e.Messages = append(e.Messages, commit.Message)
		}
	}
	preset, _ = e.style(nil, nil)
	return preset
}
