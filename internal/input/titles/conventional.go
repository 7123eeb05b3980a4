// Package titles reads what the title of a pull request, or the subject of a commit, says about a change.
package titles

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
)

// A Conventional title is "type(scope)!: text".
type Conventional struct {
	// Type and Scopes are in lower case.
	Type       string
	Scopes     []string
	IsBreaking bool
	Text       string
}

// A branch, a ticket or an emoji may come first.
var conventional = regexp.MustCompile(
	`^(?:\[[^\[\]]*\]:? *|:\w+: *|[^\pL\pN\s"'\x60\[]+ *)*([A-Za-z]+) ?(!)?(?:\(([^()]*)\))? ?(!)? ?(?:: +|：\s*|:(\pL))(.*)$`)

// Parse is not ok for a title of another form. Any word passes for a type.
func Parse(title string) (c Conventional, ok bool) {
	m := conventional.FindStringSubmatch(title)
	if m == nil || strings.TrimSpace(m[5]+m[6]) == "" {
		return c, false
	}
	c = Conventional{Type: strings.ToLower(m[1]), IsBreaking: m[2]+m[4] != "", Text: strings.TrimSpace(m[5] + m[6])}
	for scope := range strings.SplitSeq(strings.ToLower(m[3]), ",") {
		if scope = strings.TrimSpace(scope); scope != "" && scope != "*" {
			c.Scopes = append(c.Scopes, scope)
		}
	}
	return c, true
}

// Kind is empty for a type that users do not notice, and for an unknown one.
func (c Conventional) Kind() string {
	if c.updatesDependency() {
		return "dependencies"
	}
	switch c.Type {
	case "feat", "feature":
		return "feature"
	case "fix", "bugfix", "hotfix":
		return "bug"
	case "perf":
		return "performance"
	case "docs", "doc":
		return "documentation"
	case "revert", "security":
		return c.Type
	}
	return ""
}

// SilentTypes are those that users do not notice.
func SilentTypes() []string {
	return []string{"chore", "ci", "test", "tests", "style", "build", "refactor"}
}

var ofDependencies = regexp.MustCompile(`(?i)^(?:update|upgrade|bump)\b.*\b(?:dependenc(?:y|ies)|deps)\b`)

func (c Conventional) updatesDependency() bool {
	isDeps := func(scope string) bool { return slices.Contains([]string{"deps", "deps-dev", "dependencies"}, scope) }
	if c.Type == "deps" || slices.ContainsFunc(c.Scopes, isDeps) {
		return true
	}
	update, _ := ParseUpdate(c.Text, "")
	isOfRelease := strings.EqualFold(update.Name, "version")
	return slices.Contains([]string{"chore", "build"}, c.Type) && (ofDependencies.MatchString(c.Text) || (update.From != "" && !isOfRelease))
}

var (
	comment       = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)`)
	footer        = regexp.MustCompile(`^(?:\*\*)?BREAKING[ -]CHANGES?(?:\*\*)?:(?:\*\*)?\s*(.*)`)
	trailer       = regexp.MustCompile(`^(?:[A-Z]\w*(?:-\w+)+: |(?i:refs?|closes|fixes|resolves|see):? #?\d|#+ |---)`)
	deniesABreach = regexp.MustCompile(`(?i)^\PL*(?:none|no|n/?a|nothing|false|no breaking changes?)\PL*$`)
)

// Breaking finds the BREAKING CHANGE footers of a description or a commit message, and returns their words.
func Breaking(text string) (words []string, found bool) {
	if !strings.Contains(text, "BREAKING") {
		return nil, false
	}
	var fence markdown.Fence
	var footers []string
	isOpen := false
	for line := range strings.SplitSeq(comment.ReplaceAllString(text, ""), "\n") {
		last := len(footers) - 1
		isCode := fence.Track(line)
		m := footer.FindStringSubmatch(line)
		switch {
		case m != nil && !isCode:
			footers = append(footers, m[1])
			isOpen = true
		case !isOpen:
		case !isCode && (trailer.MatchString(line) || (strings.TrimSpace(line) == "" && footers[last] != "")):
			isOpen = false
		default:
			footers[last] = strings.TrimLeft(footers[last]+"\n"+line, " \n")
		}
	}
	for _, said := range footers {
		// A footer with no words is a template's, left as it was.
		if said = strings.TrimSpace(said); said != "" && !deniesABreach.MatchString(said) {
			words = append(words, said)
		}
	}
	return words, len(words) > 0
}

var (
	releaseSubject = regexp.MustCompile(
		`(?i)^(?:(?:prepare|bump|update|set|tag|cut) )?(?:for |the )?(?:release:? |version:? ){0,2}(?:to )?v?\d+\.\d+[\w.+-]*(?: release)?(?: \[skip ci\])?$`)
	quotedRevert = regexp.MustCompile(`^(?i:revert):? +"(.+)"$`)
)

// OnlyReleases is true of such subjects as "Release v1.2.0" and "1.2.0".
func OnlyReleases(subject string) bool { return releaseSubject.MatchString(subject) }

// Reverted gives the title inside that of a revert, or "".
func Reverted(title string) string {
	if m := quotedRevert.FindStringSubmatch(title); m != nil {
		return m[1]
	}
	return ""
}
