package titles

import (
	"regexp"
	"strings"
)

// An Update is one of a single dependency, as Dependabot and Renovate title it.
type Update struct {
	Name, From, To string
	// Folder tells apart the same dependency of two manifests.
	Folder string
	// Lead is the title up to the versions. It tells a chart from a library of the same name.
	Lead string
}

var (
	update = regexp.MustCompile(`(?i)^((?:.*?[\]:] +|\PL+)?(?:bump|update) (?:[a-z]+ ){0,2}?(\S+)` +
		`(?: (?:requirement|action|digest|docker tag|docker digest|monorepo|image))?)` +
		`(?: from (\S.*?))? to ([<>=~^v \x60]*[\da-f][^\s]*(?:, ?[<>=~]\S+)?)( in /\S*)?(?: in the .*| \(.*\)| \[.*\])*$`)
	// Renovate gives the old version only in the description's table.
	versionsInTable = regexp.MustCompile("`([^`\n]+)` *(?:->|→) *`[^`\n]+`")
	plainVersion    = regexp.MustCompile(`(?i)^[<>=~^ \x60]*(?:v\d|\d+\.\d+\.\d|\d*[a-f][\da-f]{6})`)
)

// ParseUpdate is not ok for any other title, such as that of a group's update.
func ParseUpdate(title, description string) (u Update, ok bool) {
	if lower := strings.ToLower(title); !strings.Contains(lower, "bump") && !strings.Contains(lower, "update") {
		return u, false // spares most titles the pattern
	}
	m := update.FindStringSubmatch(title)
	if m == nil || !strings.ContainsAny(m[4], "0123456789") {
		return u, false
	}
	u = Update{Lead: m[1], Name: m[2], From: m[3], To: m[4], Folder: m[5]}
	if cell := versionsInTable.FindStringSubmatch(description); u.From == "" && cell != nil {
		u.From = cell[1]
	}
	return u, true
}

// NamesVersion is false if the new value could as well be a setting's, as in "Bump timeout to 20".
func (u Update) NamesVersion() bool { return plainVersion.MatchString(u.To) }

// Since is the title that the update would have if it started where the earlier one does.
func (u Update) Since(earlier Update) string {
	from := earlier.From
	if from == "" {
		return u.Lead + " to " + u.To + u.Folder
	}
	if strings.HasPrefix(u.To, "v") && !strings.HasPrefix(from, "v") {
		from = "v" + strings.TrimLeft(from, "^~")
	}
	return u.Lead + " from " + from + " to " + u.To + u.Folder
}
