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
	// foreign is set for another repository's, and doubtful for one with this one's name under another owner.
	foreign, doubtful bool
}

const (
	byURL    = `https?://([^\s/]+)/([\w.-]+/[\w.-]+)/(?:(?:pull/\d+/commits|commit)/([0-9a-f]{7,64})|(?:pull|issues)/(\d+))\b(?:[/#?][\w/#?=&-]*)?`
	byName   = `([\w.-]+/[\w.-]+)(?:#(\d+)|@([0-9a-f]{7,64}))\b`
	byNumber = `(?:#|\bgh-|\b(?:pr|pull request) ?#?)(\d+)\b`
	bySHA    = `\b([0-9a-f]{7,64})\b`
	// anyReference has the groups that readTarget takes.
	anyReference = byURL + `|` + byName + `|` + byNumber + `|` + bySHA
)

var (
	reference     = regexp.MustCompile(`(?i)` + anyReference)
	subjectNumber = regexp.MustCompile(`^Merge pull request #(\d+)|\(#(\d+)\)$`)
	lastNumber    = regexp.MustCompile(`(?i)\s*\((?:#|gh-)(\d+)\)\s*$`)
	anyNumber     = regexp.MustCompile(`(?i)\s*\((?:#|gh-)\d+\)`)
	// What backports put around a title: brackets, an emoji, a number.
	branchPrefix   = regexp.MustCompile(`^(?:[\s\p{So}\x{fe0f}]|(?:\[[^\]]*\]|\([^)]*\)):?)+`)
	branchSuffix   = regexp.MustCompile(`(?:\s|\[[^\]]*\]|\([^)]*\)|#\d+)+$`)
	numberInSuffix = regexp.MustCompile(`(?i)(?:#|\(gh-)(\d+)`)
)

func readTarget(match []string, repo snapshot.Repository) target {
	host, name := strings.TrimPrefix(strings.ToLower(match[1]), "www."), match[2]+match[5]
	t := target{commit: strings.ToLower(match[3] + match[7] + match[9])}
	if t.commit == "" {
		number, err := pullref.Parse(match[4] + match[6] + match[8])
		t.pull, t.foreign = number, err != nil
	}
	if host != "" && !strings.Contains(strings.ToLower(repo.URL), "//"+host+"/") {
		t.foreign = true
	}
	if name != "" && !repo.IsNamed(name) {
		_, project, _ := strings.Cut(name, "/")
		t.doubtful = strings.HasSuffix(strings.ToLower(repo.Name), "/"+strings.ToLower(project))
		t.foreign = t.foreign || !t.doubtful
	}
	return t
}

// Mentions returns the first few numbers in text that could name a pull request of the repository.
func Mentions(text string, repo snapshot.Repository) []pullref.Number {
	if !strings.Contains(text, "#") && !strings.Contains(text, "/pull/") && !strings.Contains(strings.ToLower(text), "gh-") {
		return nil
	}
	var numbers []pullref.Number
	for _, match := range reference.FindAllStringSubmatch(text, 20) {
		if t := readTarget(match, repo); t.pull != 0 && !t.foreign && !t.doubtful && !slices.Contains(numbers, t.pull) {
			numbers = append(numbers, t.pull)
		}
	}
	return numbers
}

// SubjectNumbers returns the numbers that stand where GitHub writes a pull request's in a commit's subject.
func SubjectNumbers(subject string) []pullref.Number {
	var numbers []pullref.Number
	for _, match := range subjectNumber.FindAllStringSubmatch(subject, -1) {
		numbers = appendNumber(numbers, match[1]+match[2])
	}
	return numbers
}

// trailingNumbers reads "Title (#1) (GH-2)" from the end.
func trailingNumbers(title string) []pullref.Number {
	var numbers []pullref.Number
	for range 3 {
		if match := lastNumber.FindStringSubmatch(title); match != nil {
			numbers = appendNumber(numbers, match[1])
			title = strings.TrimSuffix(title, match[0])
		}
	}
	return numbers
}

// titleNumbers reads the numbers among the brackets that a title ends with.
func titleNumbers(title string) []pullref.Number {
	var numbers []pullref.Number
	for _, match := range numberInSuffix.FindAllStringSubmatch(branchSuffix.FindString(title), 3) {
		numbers = appendNumber(numbers, match[1])
	}
	return numbers
}

func appendNumber(numbers []pullref.Number, text string) []pullref.Number {
	if number, err := pullref.Parse(text); err == nil {
		return append(numbers, number)
	}
	return numbers
}

// TitleKey is equal for titles that differ only in letter case, whitespace, quotes and numbers such as "(#1)".
func TitleKey(title string) string {
	title = strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"'“”`", r) {
			return -1
		}
		return r
	}, anyNumber.ReplaceAllString(strings.ToLower(title), ""))
	// This is what git calls the revert of a revert.
	title = strings.ReplaceAll(title, "reapply ", "revert revert ")
	return strings.TrimSuffix(strings.Join(strings.Fields(title), " "), ".")
}

// BareTitleKey is TitleKey without any "[branch]" before or after the title.
func BareTitleKey(title string) string {
	return TitleKey(branchSuffix.ReplaceAllString(branchPrefix.ReplaceAllString(title, ""), ""))
}

// CopiesTitle reports whether a title is another one, but for any "[branch]" before or after either.
func CopiesTitle(title, original string) bool {
	title, original = BareTitleKey(title), BareTitleKey(original)
	return original != "" && (title == original || strings.HasSuffix(title, ": "+original))
}
