package versions

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// The methods here write other versions in a version's own style. They give "" where that style cannot be told.

// NextMajor follows v1.2.3 with v2.0.0.
func (v Version) NextMajor() string { return v.Start(Line{v.Major + 1, 0}) }

// NextMinor follows v1.2.3 with v1.3.0.
func (v Version) NextMinor() string { return v.Start(Line{v.Major, v.Minor + 1}) }

// Start is the first release of a line.
func (v Version) Start(line Line) string { return v.write(1, line.Major, line.Minor) }

// NextPatch is the smallest step within the line: v1.2.1 after v1.2, 1.2.3.5 after 1.2.3.4, +acme2 after +acme1.
func (v Version) NextPatch() string {
	switch {
	case v.vendor != "":
		return v.write(v.revision+1, v.Major, v.Minor, v.Patch, v.number(3))
	case v.number(3) > 0:
		return v.write(1, v.Major, v.Minor, v.Patch, v.number(3)+1)
	}
	return v.write(1, v.Major, v.Minor, v.Patch+1)
}

// Final is the release that a pre-release leads to.
func (v Version) Final() string {
	return v.write(v.revision, v.Major, v.Minor, v.Patch, v.number(3))
}

// write keeps the count of numbers, unless one more is needed, and their leading zeros.
func (v Version) write(revision int, numbers ...int) string {
	digits := make([]string, mostNumbers)
	count := min(v.Numbers(), mostNumbers)
	for place := range digits {
		number := 0
		if place < len(numbers) {
			number = numbers[place]
		}
		if number > 0 {
			count = max(count, place+1)
		}
		digits[place] = strconv.Itoa(number)
		if v.isPadded(place) {
			digits[place] = fmt.Sprintf("%0*d", len(v.digits[place]), number)
		}
	}
	return v.withDigits(digits[:count], revision)
}

func (v Version) isPadded(place int) bool {
	return place < v.Numbers() && len(v.digits[place]) > 1 && v.digits[place][0] == '0'
}

func (v Version) withDigits(digits []string, revision int) string {
	tag := v.Prefix + v.letterV + strings.Join(digits, ".")
	switch {
	case v.stage == final && len(v.words) > 0: // a counter or a date, as in .v20310901
		return ""
	case v.stage == final:
		tag += v.qualifier
	case v.qualifier[0] == '.' && strings.ContainsFunc(v.qualifier, unicode.IsUpper): // .Final or .RELEASE may follow .CR1
		return ""
	}
	switch {
	case v.vendor != "":
		return fmt.Sprintf("%s+%s%d", tag, v.vendor, revision)
	case strings.ContainsFunc(v.build, unicode.IsDigit): // a counter or a commit
		return ""
	}
	return tag
}
