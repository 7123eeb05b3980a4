// Package titles reads what the title of a pull request, or the subject of a commit, says about a change.
package titles

import (
	"regexp"
	"slices"
	"strings"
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
	`^((?:\[[^\[\]]*\]:? *|:\w+: *|[A-Z][A-Z\d]+-\d+:? +|[^\pL\pN\s"'\x60\[]+ *)*)` +
		`([A-Za-z][A-Za-z\d]*) ?(!)?(?:\(([^()]*)\))? ?(!)? ?(?:: +|：\s*|:(\pL))(.*)$`)

var (
	bracketed      = regexp.MustCompile(`\[([^\[\]]*)\]`)
	branchOrTicket = regexp.MustCompile(`\d|^(?:main|master|next|stable|backport.*|cherry.pick.*|wip|draft|(?:skip|no) .*)$`)
)

// Parse is not ok for a title of another form. Any word passes for a type.
func Parse(title string) (c Conventional, ok bool) {
	m := conventional.FindStringSubmatch(title)
	if m == nil || strings.TrimSpace(m[6]+m[7]) == "" {
		return c, false
	}
	c = Conventional{Type: strings.ToLower(m[2]), IsBreaking: m[3]+m[5] != "", Text: strings.TrimSpace(m[6] + m[7])}
	c.IsBreaking = c.IsBreaking || c.Type == "breaking"
	scopes := strings.Split(strings.ToLower(m[4]), ",")
	for _, lead := range bracketed.FindAllStringSubmatch(strings.ToLower(m[1]), -1) {
		if strings.HasPrefix(lead[1], "breaking") {
			c.IsBreaking = true
		} else if !branchOrTicket.MatchString(lead[1]) {
			scopes = append(scopes, lead[1])
		}
	}
	for _, scope := range scopes {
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
		return c.Type != "feat" && c.Type != "feature"
	}
	update, _ := ParseUpdate(c.Text, "")
	namesVersions := update.From != "" && !strings.EqualFold(update.Name, "version") &&
		(strings.Contains(update.To, ".") || strings.HasPrefix(strings.ToLower(c.Text), "bump"))
	return slices.Contains([]string{"chore", "build"}, c.Type) && (ofDependencies.MatchString(c.Text) || namesVersions)
}

var (
	releaseSubject = regexp.MustCompile(
		`(?i)^(?:(?:prepare|bump|update|set|tag|cut) )?(?:for |the )?(?:release:? |version:? ){0,2}(?:to )?v?\d+\.\d+[\w.+-]*(?: release)?(?: \[skip ci\])?$|` +
			`^bump version: |^\[maven-release-plugin\]|^prepare (?:for )?(?:the )?next (?:development|release|version)`)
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
