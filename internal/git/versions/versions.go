// Package versions reads the versions in tags, and gives the one order that every command uses.
//
// A tag is a prefix, an optional "v", two to four numbers, a qualifier and a build: api/v1.2.3-rc.1+acme2.
// Versions are ordered by their numbers, then by the qualifier (suffix.go), and among equals by the build.
package versions

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Version is a tag such as v1.2.3, 2031.09, 1.2.0rc1 or api/v1.2.3+acme1.
type Version struct {
	Tag string
	// Prefix is what stands before the version and its "v".
	Prefix              string
	Major, Minor, Patch int

	letterV string
	// digits are the numbers as they were written.
	digits []string
	suffix
}

const mostNumbers = 4

var dottedNumbers = regexp.MustCompile(`\d+(?:\.\d+)+`)

// Parse is not ok for a tag that does not end in a version, such as v1, 1.2.x or nightly.
func Parse(tag string) (v Version, ok bool) {
	v, ok = ParseName(tag)
	if !ok || len(v.digits) > mostNumbers {
		return Version{}, false
	}
	return v, true
}

// ParseName is Parse for a name in a document, which may have more than four numbers.
func ParseName(name string) (v Version, ok bool) {
	for _, at := range dottedNumbers.FindAllStringIndex(name, -1) {
		reading, isValid := readAt(name, at[0], at[1])
		if isValid && (!ok || reading.isEndOf(v)) {
			v = reading
			ok = true
		}
	}
	return v, ok
}

// parseAfter reads a tag that is the prefix and a version, with nothing between them.
func parseAfter(prefix, tag string) (Version, bool) {
	rest, hasPrefix := strings.CutPrefix(tag, prefix)
	if !hasPrefix {
		return Version{}, false
	}
	v, ok := Parse(rest)
	if !ok || v.Prefix != "" {
		return Version{}, false
	}
	v.Tag = tag
	v.Prefix = prefix
	return v, true
}

// readAt takes tag[start:end] for the numbers.
func readAt(tag string, start, end int) (Version, bool) {
	suffix, ok := readSuffix(tag[end:])
	if !ok {
		return Version{}, false
	}
	v := Version{Tag: tag, Prefix: withoutV(tag[:start]), digits: strings.Split(tag[start:end], "."), suffix: suffix}
	v.letterV = tag[len(v.Prefix):start]
	const mostDigits = 18 // so that the next number fits in an int too
	if slices.ContainsFunc(v.digits, func(digits string) bool { return len(digits) > mostDigits }) {
		return Version{}, false
	}
	v.Major, v.Minor, v.Patch = v.number(0), v.number(1), v.number(2)
	return v, true
}

func withoutV(lead string) string {
	if strings.HasSuffix(lead, "v") || strings.HasSuffix(lead, "V") {
		return lead[:len(lead)-1]
	}
	return lead
}

// isEndOf is true if v, which lies in the other's suffix, is the tag's real version, as in gears-0.7-fork-v1.0.0.
// In v1.0.0-0.3.7, v1.0.0-go1.21 and v1.0.0+chart-0.1.0 it is only a part of the suffix.
func (v Version) isEndOf(other Version) bool {
	standsApart := strings.HasSuffix(v.Prefix, "-") || strings.HasSuffix(v.Prefix, "_")
	if !standsApart || strings.Contains(v.Prefix, "+") {
		return false
	}
	otherIsPlain := other.Prefix == "" && other.Numbers() > 2
	return v.letterV != "" || (v.Numbers() > 2 && !otherIsPlain)
}

// number is 0 for a place that was not written.
func (v Version) number(place int) int {
	if place >= len(v.digits) {
		return 0
	}
	n, _ := strconv.Atoi(v.digits[place]) // readAt has checked it
	return n
}

// Numbers counts the numbers that were written. It is 0 for the zero Version.
func (v Version) Numbers() int { return len(v.digits) }

// Bare is the version without its prefix and "v".
func (v Version) Bare() string { return v.Tag[len(v.Prefix)+len(v.letterV):] }

// UpToMinor is the tag as far as its second number: api/v1.2 for api/v1.2.3.
func (v Version) UpToMinor() string {
	return v.Prefix + v.letterV + strings.Join(v.digits[:min(v.Numbers(), 2)], ".")
}

// IsPrerelease is true of v1.2.3-rc.1, 1.2.0a1 and 1.2.0.M1.
func (v Version) IsPrerelease() bool {
	return v.stage == before || slices.Contains(v.words, development)
}

// IsPatch is true of all that follows X.Y.0 in its line, such as 1.2.1, 1.2.0.1, 1.2.0.post1 and 1.2.0+acme2.
func (v Version) IsPatch() bool {
	return v.Patch > 0 || v.number(3) > 0 || v.stage == after || v.revision > 1
}

// Compare orders versions. The prefix plays no part, and 1.2 equals v1.2.0 and 1.02.0.Final.
func Compare(a, b Version) int {
	if order := compareNumbers(a, b); order != 0 {
		return order
	}
	return compareSuffixes(a.suffix, b.suffix)
}

// IsBeyond is true if v is above the other and, if that is a pre-release, above the release that it leads to.
func (v Version) IsBeyond(other Version) bool {
	if other.stage == before {
		other.suffix = suffix{build: other.build, revision: other.revision}
	}
	return Compare(v, other) > 0
}

func compareNumbers(a, b Version) int {
	for place := range max(a.Numbers(), b.Numbers()) {
		if order := cmp.Compare(a.number(place), b.number(place)); order != 0 {
			return order
		}
	}
	return 0
}
