package versions

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
)

// A Line is the releases X.Y.*.
type Line struct{ Major, Minor int }

// Line is the version's X.Y.
func (v Version) Line() Line { return Line{v.Major, v.Minor} }

// Compare orders lines.
func (l Line) Compare(other Line) int {
	return cmp.Or(cmp.Compare(l.Major, other.Major), cmp.Compare(l.Minor, other.Minor))
}

// Follows is true of the two lines that can come directly after another: 1.3 and 2.0 after 1.2.
func (l Line) Follows(other Line) bool {
	return l == Line{other.Major, other.Minor + 1} || l == Line{other.Major + 1, 0}
}

// Spellings are the ways in which tags and branches write the line: 24.4 and 24.04.
func (l Line) Spellings() []string {
	spellings := []string{fmt.Sprintf("%d.%d", l.Major, l.Minor)}
	if l.Minor < 10 {
		spellings = append(spellings, fmt.Sprintf("%d.%02d", l.Major, l.Minor))
	}
	return spellings
}

var releaseBranch = regexp.MustCompile(`^(?:(?i:releases?|rel|stable|maint|maintenance|support|branch)[-/_])?` +
	`v?(\d{1,9})\.(\d{1,9})(?:\.x|-(?:stable|branch|maintenance|release|lts))?$`)

// LineOf reads the X.Y in the name of a release branch, such as release-1.2, release/v1.2 or 1.2.x.
func LineOf(branch string) (Line, bool) {
	m := releaseBranch.FindStringSubmatch(branch)
	if m == nil {
		return Line{}, false
	}
	major, _ := strconv.Atoi(m[1])
	minor, _ := strconv.Atoi(m[2])
	return Line{major, minor}, true
}

// LinesOf lists the lines of those branches that are release branches.
func LinesOf(branches []string) []Line {
	var lines []Line
	for _, branch := range branches {
		if line, isReleaseBranch := LineOf(branch); isReleaseBranch {
			lines = append(lines, line)
		}
	}
	return lines
}
