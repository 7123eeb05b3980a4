package versions

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A suffix is all that follows a version's numbers.
type suffix struct {
	// qualifier and build are as written. The build is what follows "+".
	qualifier, build string
	stage            stage
	// words are the qualifier's words and numbers, in one spelling.
	words []string
	// vendor and revision are "acme" and 2 in +acme2: the second release that a vendor made of those numbers.
	vendor   string
	revision int
}

// A stage places a qualifier before, at or after the release that the numbers name.
type stage int

const (
	before stage = iota - 1
	final
	after
)

// development is the word for a build on the way to whatever stands before it.
const development = "dev"

var (
	suffixForm  = regexp.MustCompile(`^([\w.-]*)(?:\+([\w.+-]+))?$`)
	wordOrDigit = regexp.MustCompile(`[a-z]+|\d+`)

	// These match words that are joined by dots.
	finalForm      = regexp.MustCompile(`^(?:(?:final|release|ga|stable|lts)(?:\.\d+)*|v\.\d{8,})$`)
	afterForm      = regexp.MustCompile(`^(?:(?:post|sp|patch|hotfix)(?:\.\d+)*|pl?(?:\.\d+)+)(?:\.dev(?:\.\d+)?)?$`)
	prereleaseWord = regexp.MustCompile(
		`(?:^|\.)(?:dev|alpha|beta|milestone|pre|preview|prerelease|rc|cr|ea|snapshot|nightly|canary)(?:\.|$)`)

	revisionForm = regexp.MustCompile(`^([a-z][a-z\d]*[a-z])(\d{1,2})$`)
	// A counter, a commit or a platform names no vendor.
	notAVendor = regexp.MustCompile(`^(?:build|jdk|jre|java|py|cuda|g?[\da-f]+)$`)
)

// readSuffix takes any qualifier after a hyphen, as SemVer does, and otherwise only those that it knows.
// So 1.2.x is no version, and nor is 1.1.1a, which is an alpha in some projects and a patch in others.
func readSuffix(text string) (suffix, bool) {
	m := suffixForm.FindStringSubmatch(text)
	if m == nil {
		return suffix{}, false
	}
	s := suffix{qualifier: m[1], build: m[2], words: spellOut(wordsOf(m[1])), revision: 1}
	if build := revisionForm.FindStringSubmatch(s.build); build != nil && !notAVendor.MatchString(build[1]) {
		s.vendor = build[1]
		s.revision, _ = strconv.Atoi(build[2])
	}
	joined := strings.Join(s.words, ".")
	switch {
	case s.qualifier == "":
	case finalForm.MatchString(joined):
		s.words = s.words[1:]
	case afterForm.MatchString(joined):
		s.stage = after
	case prereleaseWord.MatchString(joined), s.qualifier[0] == '-' && joined != "":
		s.stage = before
	default:
		return suffix{}, false
	}
	return s, true
}

func wordsOf(text string) []string { return wordOrDigit.FindAllString(strings.ToLower(text), -1) }

// spellOut replaces the abbreviation in a1, b2, c3, CR4 and M5. The full words are in alphabetical order.
func spellOut(words []string) []string {
	if len(words) < 2 || !isNumber(words[1]) {
		return words
	}
	switch words[0] {
	case "a":
		words[0] = "alpha"
	case "b":
		words[0] = "beta"
	case "m":
		words[0] = "milestone"
	case "c", "cr":
		words[0] = "rc"
	}
	return words
}

// compareSuffixes lets the build decide only between versions that are otherwise equal, since SemVer ignores it.
func compareSuffixes(a, b suffix) int {
	return cmp.Or(
		cmp.Compare(a.stage, b.stage),
		compareWords(a.words, b.words),
		cmp.Compare(a.revision, b.revision),
		CompareNames(a.build, b.build),
	)
}

// CompareNames orders any texts by their words and numbers, so build-9 is below build-10.
func CompareNames(a, b string) int { return compareWords(wordsOf(a), wordsOf(b)) }

// A wordKind orders what can stand at one place of a list of words.
type wordKind int

const (
	developmentWord wordKind = iota
	noWord
	numberWord
	otherWord
)

func compareWords(a, b []string) int {
	for place := range max(len(a), len(b)) {
		kindA, wordA := wordAt(a, place)
		kindB, wordB := wordAt(b, place)
		order := cmp.Compare(kindA, kindB)
		if order == 0 && kindA == numberWord {
			order = cmp.Compare(len(wordA), len(wordB)) // they may be too long for an int
		}
		order = cmp.Or(order, strings.Compare(wordA, wordB))
		if order != 0 {
			return order
		}
	}
	return 0
}

func wordAt(words []string, place int) (wordKind, string) {
	switch {
	case place >= len(words):
		return noWord, ""
	case words[place] == development:
		return developmentWord, ""
	case isNumber(words[place]):
		return numberWord, strings.TrimLeft(words[place], "0")
	}
	return otherWord, words[place]
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

// saysPrerelease is true if a word after the text's first number is one such as rc or beta.
func saysPrerelease(text string) bool {
	words := wordsOf(text)
	first := slices.IndexFunc(words, isNumber)
	return first >= 0 && prereleaseWord.MatchString(strings.Join(words[first:], "."))
}
