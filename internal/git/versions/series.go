package versions

import (
	"regexp"
	"strings"
)

const seriesWord = `(nightly|canary|snapshot|dev)`

// These find the word of a series in lower-case text. Each has it in one group.
var (
	seriesInSuffix = regexp.MustCompile(`(?:^|\.)` + seriesWord + `(?:\.|$)`)
	// In a longer prefix, as in volume-snapshot-v1.0.0, the word is part of a package's name.
	seriesInPrefix = regexp.MustCompile(`^` + seriesWord + `[._/-]?$|[._/-](nightly)[._/-]?$`)
	// Without a version, the word ends the tag or leads to a date, a counter or a commit.
	seriesInName = regexp.MustCompile(`(?:^|[^a-z])` + seriesWord + `(?:[._-]build)?(?:$|[._/-]?(?:v?\d|g?[\da-f]{7,}$))`)
)

// Series is "nightly", "canary", "snapshot" or "dev" for the tag of such a build, and empty for any other.
// These builds follow one another, apart from the alphas, betas and candidates of a release.
func (s Scheme) Series(tag string) string {
	v, isVersion := s.Parse(tag)
	if !isVersion {
		return wordIn(seriesInName, tag)
	}
	if word := wordIn(seriesInSuffix, strings.Join(v.words, ".")); word != "" {
		return word
	}
	return wordIn(seriesInPrefix, v.Prefix)
}

func wordIn(form *regexp.Regexp, text string) string {
	match := form.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return ""
	}
	return strings.Join(match[1:], "")
}
