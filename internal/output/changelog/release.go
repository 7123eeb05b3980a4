package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A release is what a heading names. Files hold looser versions than tags do, such as 2025.01 and 1.2.3.4.
type release struct {
	// key is equal for headings that name the same release.
	key string
	// numbers is empty for a name that is not a version.
	numbers           []int
	prerelease, build string
}

var (
	version = regexp.MustCompile(`^(|\S*?[^\d.])v?(\d{1,9}(?:\.\d{1,9})+)(-[\w.-]+)?(\+[\w.-]+)?$`)
	// "Since v1.2.0" and "Upgrading v1.2.0" are parts of a release, not releases.
	notAName = regexp.MustCompile(`^(?:since|from|to|in|for|before|after|upgrad\w+|migrat\w+)$`)
)

// releaseOf reads headings such as "v1.2.0", "[1.2.0] - 2025-01-01" and "Widget 1.2.0 (beta)".
func releaseOf(h outline.Heading) release {
	words := strings.FieldsFunc(strings.ToLower(h.Text), func(r rune) bool { return strings.ContainsRune(" []():,–—", r) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "-" || word == "/" })
	for i, word := range words[:min(len(words), 2)] {
		m := version.FindStringSubmatch(word)
		if m == nil || h.Nested || h.Level > 3 || words[len(words)-1] == "changelog" {
			continue
		}
		if i > 0 && (h.Level > 2 || notAName.MatchString(words[0]) || (h.Level > 1 && strings.Count(m[2], ".") < 2)) {
			break
		}
		r := release{key: m[1] + m[2] + m[3] + m[4], prerelease: m[3], build: m[4]}
		for digits := range strings.SplitSeq(m[2], ".") {
			n, _ := strconv.Atoi(digits)
			r.numbers = append(r.numbers, n)
		}
		return r
	}
	if len(words) > 0 && words[0] == unreleased {
		return release{key: unreleased}
	}
	return release{key: outline.Anchor(h.Text)}
}

const unreleased = "unreleased"

func (r release) isVersion() bool { return len(r.numbers) > 0 }

// isBelow is true if r belongs further down the file. Names that are not versions stand on top.
func (r release) isBelow(other release) bool {
	if !r.isVersion() || !other.isVersion() {
		return r.isVersion()
	}
	return cmp.Or(
		slices.Compare(r.numbers, other.numbers),
		semver.Compare("v0.0.0"+r.prerelease, "v0.0.0"+other.prerelease),
		len(r.build)-len(other.build), strings.Compare(r.build, other.build),
	) < 0
}
