package claims

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A target is a pull request or a commit, as a text names it.
type target struct {
	pull   pullref.Number
	commit string
	// isForeign is set if it cannot be this repository's.
	isForeign bool
	// hasOtherOwner is set for a repository of the same name under another owner: a fork, or this one before it moved.
	hasOtherOwner bool
}

func (t target) isCommit() bool         { return t.commit != "" }
func (t target) isOwnPullRequest() bool { return t.pull != 0 && !t.isForeign && !t.hasOtherOwner }

const (
	byURL = `https?://([^\s/]+)/([\w.-]+/[\w.-]+)/` +
		`(?:(?:pull/\d+/commits|commit)/([0-9a-f]{7,64})|(?:pull|issues)/(\d+))\b(?:[/#?][\w/#?=&-]*)?`
	byName       = `([\w.-]+/[\w.-]+)(?:#(\d+)|@([0-9a-f]{7,64}))\b`
	byNumber     = `(?:#|\bgh-|\b(?:pr|pull request) ?#?)(\d+)\b`
	bySHA        = `\b([0-9a-f]{7,64})\b`
	anyReference = byURL + `|` + byName + `|` + byNumber + `|` + bySHA
)

// The groups of anyReference.
const (
	urlHost = iota + 1
	urlRepository
	urlCommit
	urlNumber
	namedRepository
	namedNumber
	namedCommit
	bareNumber
	bareCommit
)

var reference = regexp.MustCompile(`(?i)` + anyReference)

// readTarget turns a match of anyReference into a target. Only one form's groups are filled.
func readTarget(match []string, repo snapshot.Repository) target {
	t := target{commit: strings.ToLower(match[urlCommit] + match[namedCommit] + match[bareCommit])}
	if !t.isCommit() {
		number, ok := parseNumber(match[urlNumber] + match[namedNumber] + match[bareNumber])
		t.pull, t.isForeign = number, !ok
	}
	host := strings.TrimPrefix(strings.ToLower(match[urlHost]), "www.")
	if host != "" && !strings.Contains(strings.ToLower(repo.URL), "//"+host+"/") {
		t.isForeign = true
	}
	if name := match[urlRepository] + match[namedRepository]; name != "" && !repo.IsNamed(name) {
		_, project, _ := strings.Cut(name, "/")
		t.hasOtherOwner = strings.HasSuffix(strings.ToLower(repo.Name), "/"+strings.ToLower(project))
		t.isForeign = t.isForeign || !t.hasOtherOwner
	}
	return t
}

// Mentions returns the first few numbers in text that could name a pull request of the repository.
func Mentions(text string, repo snapshot.Repository) []pullref.Number {
	if !mayMention(text) {
		return nil
	}
	var numbers []pullref.Number
	for _, match := range reference.FindAllStringSubmatch(text, 20) {
		if t := readTarget(match, repo); t.isOwnPullRequest() && !slices.Contains(numbers, t.pull) {
			numbers = append(numbers, t.pull)
		}
	}
	return numbers
}

// capturedNumbers returns the number in the last group of each of a pattern's first few matches.
func capturedNumbers(pattern *regexp.Regexp, text string, most int) []pullref.Number {
	var numbers []pullref.Number
	for _, match := range pattern.FindAllStringSubmatch(text, most) {
		numbers = appendNumber(numbers, match[len(match)-1])
	}
	return numbers
}

func appendNumber(numbers []pullref.Number, text string) []pullref.Number {
	if number, ok := parseNumber(text); ok {
		return append(numbers, number)
	}
	return numbers
}

func parseNumber(text string) (number pullref.Number, ok bool) {
	number, err := pullref.Parse(text)
	return number, err == nil
}
