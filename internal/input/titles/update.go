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
	// lead is the title up to the versions.
	lead string
}

var (
	update = regexp.MustCompile(`(?i)^((?:.*?[\]:] +)?(?:bump|update) (?:[a-z]+ ){0,2}?(\S+)` +
		`(?: (?:requirement|action|digest|docker tag|docker digest|monorepo|image))?)` +
		`(?: from (\S.*?))? to ([<>=~^v ]*[\da-f][^\s]*(?:, ?[<>=~]\S+)?)( in /\S*)?(?: in the .*| \(.*\)| \[.*\])*$`)
	// Renovate gives the old version only in the description's table.
	versionsInTable = regexp.MustCompile("`([^`\n]+)` *(?:->|→) *`[^`\n]+`")
)

// ParseUpdate is not ok for any other title, such as that of a group's update.
func ParseUpdate(title, description string) (u Update, ok bool) {
	m := update.FindStringSubmatch(title)
	if m == nil || !strings.ContainsAny(m[4], "0123456789") {
		return u, false
	}
	u = Update{lead: m[1], Name: m[2], From: m[3], To: m[4], Folder: m[5]}
	if cell := versionsInTable.FindStringSubmatch(description); u.From == "" && cell != nil {
		u.From = cell[1]
	}
	return u, true
}

// Since is the title that the update would have if it started where the earlier one does.
func (u Update) Since(earlier Update) string {
	if earlier.From == "" {
		return u.lead + " to " + u.To + u.Folder
	}
	return u.lead + " from " + earlier.From + " to " + u.To + u.Folder
}
