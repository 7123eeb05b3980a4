package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A release is what a heading names.
type release struct {
	// key is equal for headings that name the same release.
	key string
	// version is zero for a name that is not one.
	version versions.Version
}

// "Since v1.2.0" and "Upgrading v1.2.0" are parts of a release, not releases.
var notAName = regexp.MustCompile(`^(?:since|from|to|in|for|before|after|upgrad\w+|migrat\w+)$`)

// releaseOf reads headings such as "v1.2.0", "[1.2.0] - 2025-01-01" and "Widget 1.2.0 (beta)".
func releaseOf(h outline.Heading) release {
	words := strings.FieldsFunc(strings.ToLower(h.Text), func(r rune) bool { return strings.ContainsRune(" []():,–—", r) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "-" || word == "/" })
	for i, word := range words[:min(len(words), 2)] {
		v, isVersion := versions.ParseName(word)
		if !isVersion || h.Nested || h.Level > 3 || words[len(words)-1] == "changelog" {
			continue
		}
		if i > 0 && (h.Level > 2 || notAName.MatchString(words[0]) || (h.Level > 1 && v.Numbers() < 3)) {
			break
		}
		return release{key: v.Prefix + v.Bare(), version: v}
	}
	if len(words) > 0 && words[0] == unreleased {
		return release{key: unreleased}
	}
	return release{key: outline.Anchor(h.Text)}
}

const unreleased = "unreleased"

func (r release) isVersion() bool { return r.version.Numbers() > 0 }

// isBelow is true if r belongs further down the file. Names that are not versions stand on top.
func (r release) isBelow(other release) bool {
	if !r.isVersion() || !other.isVersion() {
		return r.isVersion()
	}
	return versions.Compare(r.version, other.version) < 0
}

// isClosedBy also takes the keys that earlier relnotes wrote: the heading's anchor for a version such as 1.2.0rc1,
// and one with its "v" for gears-0.7-fork-v1.0.0.
func (p place) isClosedBy(marker endMarker) bool {
	if marker.release == p.key {
		return true
	}
	return p.isVersion() && (marker.release == outline.Anchor(p.heading.Text) || marker.release == p.version.Tag)
}
