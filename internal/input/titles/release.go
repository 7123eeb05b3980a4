package titles

import (
	"regexp"
	"strings"
)

const (
	versionNumber = `v?\d+\.\d+(?:\.\d+)*(?:[-+.]?(?:alpha|beta|rc|pre|dev|next|canary|snapshot|post|a|b)[\w.-]*|[-+]\d[\w.]*)?`
	// packageName is one word before a version, as in "gear 1.2.0", "gear-v1.2.0" and "gear@1.2.0".
	packageName = `(?:[\w@/.-]+[ @/-])?`
)

var (
	// releaseLead is a branch, an emoji or a type of housekeeping. A warning sign or a "!" says that there is more to it.
	releaseLead = regexp.MustCompile(`(?i)^(?:\[(?:(?:release[-/])?v?\d[^\]]*|ci|chore|main|master|skip ci|ci skip)\]:? *|` +
		`:(?:rocket|bookmark|tada|seedling|running|package): *|[^\pL\pN\s\[:⚠"'\x60]+ *|` +
		`(?:chore|build|ci|meta|misc)(?:\([^()]*\))?: *)+`)
	releaseTail    = regexp.MustCompile(`(?i)(?: *\((?:#\d+|alpha|beta|rc|next|canary|main|master|[\d-]{10})\)| *\[(?:skip ci|ci skip)\]|[^\pL\pN)\]])+$`)
	ofReleaseScope = regexp.MustCompile(`(?i)^(?:chore|build|ci)\(release\): *` + packageName + versionNumber + `$`)
	ofDepsScope    = regexp.MustCompile(`(?i)^\w+\(dep`)
	releaseWording = regexp.MustCompile(`(?i)^(?:` + strings.Join([]string{
		`version packages|release|publish|(?:publish|release) (?:packages|main|master|(?:a )?new versions?)`,
		`(?:prepare|cut) (?:for )?(?:a |the )?(?:new |next )?release`,
		`(?:bump|increase|increment) (?:the )?versions?|version bump(?: to ` + versionNumber + `)?`,
		`(?:(?:prepare|prep|preparing|prepping|cut|add|create|new) (?:for )?(?:the )?)?` +
			`(?:\[releas(?:e|ing)\] |releas(?:e|ing)(?:\([^()]*\))?(?::? |/|-))(?:of |for |cut |prepare |version )?` +
			packageName + versionNumber,
		`(?:prepare|prep|preparing|prepping|cut|publish) (?:for )?(?:the )?` + versionNumber + `(?: (?:for )?release)?`,
		`(?:prepare|cut) (?:for )?` + packageName + versionNumber + ` release`,
		`(?:bump|update|set) (?:the )?versions? (?:from ` + versionNumber + ` )?(?:to |for )` + versionNumber + `(?: release)?`,
		`(?:update|add|prepare) (?:the )?(?:changelog(?:\.md)?|release notes) for (?:release |version )?` + versionNumber + `(?: release)?`,
	}, "|") + `)$`)
)

// MakesRelease is true of a title that stands for a release and no change, such as "chore(main): release 2.0.0".
// It knows the wordings of release tools, besides the bare subjects of OnlyReleases.
func MakesRelease(title string) bool {
	if ofDepsScope.MatchString(title) {
		return false
	}
	title = releaseTail.ReplaceAllString(title, "")
	words := releaseLead.ReplaceAllString(title, "")
	return OnlyReleases(words) || releaseWording.MatchString(words) || ofReleaseScope.MatchString(title)
}
