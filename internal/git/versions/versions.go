// Package versions reads the semantic versions in tags.
package versions

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"golang.org/x/mod/semver"
)

// A Version is a tag such as v1.2.3, 1.2.3-rc.1 or api/v1.2.3.
type Version struct {
	Tag string
	// Prefix is what stands before the version and its "v".
	Prefix              string
	Major, Minor, Patch int

	lead, semver string
}

var pattern = regexp.MustCompile(`^((|.*?[^\d.])(v?))((\d{1,9})\.(\d{1,9})\.(\d{1,9})(?:[-+].+)?)$`)

// Parse is not ok for a tag without all three numbers, such as v1 or nightly.
func Parse(tag string) (v Version, ok bool) {
	m := pattern.FindStringSubmatch(tag)
	if m == nil || !semver.IsValid("v"+m[4]) {
		return Version{}, false
	}
	v = Version{Tag: tag, Prefix: m[2], lead: m[1], semver: "v" + m[4]}
	v.Major, _ = strconv.Atoi(m[5])
	v.Minor, _ = strconv.Atoi(m[6])
	v.Patch, _ = strconv.Atoi(m[7])
	return v, true
}

// Compare orders versions by semver's rules. The prefix plays no part.
func Compare(a, b Version) int { return semver.Compare(a.semver, b.semver) }

// IsPrerelease is true of v1.2.3-rc.1.
func (v Version) IsPrerelease() bool { return semver.Prerelease(v.semver) != "" }

// With returns the tag, in the same style, of another version.
func (v Version) With(major, minor, patch int) string {
	return fmt.Sprintf("%s%d.%d.%d", v.lead, major, minor, patch)
}

var line = regexp.MustCompile(`^(?:(?i:releases?|rel|stable|maint|maintenance|support|branch)[-/_])?v?(\d{1,9})\.(\d{1,9})(?:\.x|-stable)?$`)

// LineOf reads the X.Y in the name of a release branch, such as release-1.2, release/v1.2 or 1.2.x.
func LineOf(branch string) (Version, bool) {
	m := line.FindStringSubmatch(branch)
	if m == nil {
		return Version{}, false
	}
	return Parse(m[1] + "." + m[2] + ".0")
}

// CompareLines orders versions by X.Y alone.
func CompareLines(a, b Version) int { return cmp.Or(a.Major-b.Major, a.Minor-b.Minor) }
