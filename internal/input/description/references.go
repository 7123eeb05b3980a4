package description

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// References are the changes that a pull request says it undoes or copies.
type References struct {
	Reverts       []pullref.Number
	PartlyReverts []pullref.Number
	// RevertedCommits may be abbreviated.
	RevertedCommits []string
	// Originals are the pull requests that this one is a backport of.
	Originals []pullref.Number
}

const (
	sentenceStart = `(?im)(?:^|[.!?][*_]* )[ *_]*(?:this +(?:pr +|is an automated +)?)?`
	oneReference  = `(?:\[[^\[\]\n]*\]\()?<?(?:(?:https?://([^\s/]+)/)?([\w.-]+/[\w.-]+)(?:#|/pull/)|#)(\d+)\b(?:[/#][\w/#-]*)?[>)]?`
)

var (
	revertPhrase    = regexp.MustCompile(sentenceStart + `(part(?:ial)?ly )?reverts:? +`)
	backportPhrase  = regexp.MustCompile(sentenceStart + `(?:cherry[ -]?pick|backport)(?: of)?:? +`)
	revertedCommit  = regexp.MustCompile(sentenceStart + `reverts commit ([0-9a-f]{7,64})\b`)
	listedReference = regexp.MustCompile(`(?i)^[ ,&]*(?:and +)?` + oneReference)
	inPart          = regexp.MustCompile(`(?i)^(?:['’]s\b|[ ,(]*(?:part(?:ial)?ly|in part)\b)`)
	anyReference    = regexp.MustCompile(oneReference)
	backportTitle   = regexp.MustCompile(`(?i)\(backport `)
	backportBranch  = regexp.MustCompile(`(?i)^(?:automated-cherry-pick-of((?:-#\d+)+)|cherry-pick-(\d+)-to-)`)
	digits          = regexp.MustCompile(`\d+`)
	subjectNumber   = regexp.MustCompile(`^Merge pull request #(\d+)|\(#(\d+)\)$`)
)

// References finds what pr, whose description this is, refers to in its own repository.
func (d Description) References(pr *snapshot.PullRequest, repo snapshot.Repository) References {
	var refs References
	if m := backportBranch.FindStringSubmatch(pr.HeadBranch); m != nil {
		for _, number := range digits.FindAllString(m[1]+m[2], -1) {
			refs.Originals = appendNumber(refs.Originals, number)
		}
	}
	// Most descriptions have neither word, and the patterns are slow by comparison.
	lower := strings.ToLower(d.prose)
	if strings.Contains(lower, "cherry") || strings.Contains(lower, "backport") {
		for _, at := range backportPhrase.FindAllStringIndex(d.prose, -1) {
			numbers, _ := listed(d.prose[at[1]:], repo)
			refs.Originals = append(refs.Originals, numbers...)
		}
	}
	for _, at := range backportTitle.FindAllStringIndex(pr.Title, -1) {
		numbers, _ := listed(pr.Title[at[1]:], repo)
		refs.Originals = append(refs.Originals, numbers...)
	}
	if strings.Contains(lower, "reverts") {
		for _, at := range revertPhrase.FindAllStringSubmatchIndex(d.prose, -1) {
			if numbers, rest := listed(d.prose[at[1]:], repo); at[2] >= 0 || inPart.MatchString(rest) {
				refs.PartlyReverts = append(refs.PartlyReverts, numbers...)
			} else {
				refs.Reverts = append(refs.Reverts, numbers...)
			}
		}
		refs.RevertedCommits = d.revertedCommits()
	}
	refs.PartlyReverts = distinct(refs.PartlyReverts, pr.Number)
	refs.Originals, refs.Reverts = distinct(refs.Originals, pr.Number), distinct(refs.Reverts, pr.Number)
	return refs
}

// RevertedCommits lists the commits that a commit message says it reverts.
func RevertedCommits(message string) []string {
	if !strings.Contains(strings.ToLower(message), "reverts commit") {
		return nil
	}
	return Scan(message).revertedCommits()
}

func (d Description) revertedCommits() []string {
	var shas []string
	for _, m := range revertedCommit.FindAllStringSubmatch(d.prose, -1) {
		shas = append(shas, strings.ToLower(m[1]))
	}
	return shas
}

// SubjectNumbers returns the numbers that stand where GitHub writes a pull request's in a commit's subject.
func SubjectNumbers(subject string) []pullref.Number {
	var numbers []pullref.Number
	for _, m := range subjectNumber.FindAllStringSubmatch(subject, -1) {
		numbers = appendNumber(numbers, m[1]+m[2])
	}
	return numbers
}

// Mentions returns the first few numbers in text that could name a pull request of the repository.
func Mentions(text string, repo snapshot.Repository) []pullref.Number {
	if !strings.Contains(text, "#") && !strings.Contains(text, "/pull/") {
		return nil
	}
	var numbers []pullref.Number
	for _, m := range anyReference.FindAllStringSubmatch(text, 20) {
		numbers = appendReference(numbers, m, repo)
	}
	return numbers
}

// listed reads the references at the start of text, such as "#1, #2 and #3".
func listed(text string, repo snapshot.Repository) (numbers []pullref.Number, rest string) {
	for {
		m := listedReference.FindStringSubmatch(text)
		if m == nil {
			return numbers, text
		}
		numbers, text = appendReference(numbers, m, repo), text[len(m[0]):]
	}
}

func appendReference(numbers []pullref.Number, match []string, repo snapshot.Repository) []pullref.Number {
	host, name, number := strings.TrimPrefix(strings.ToLower(match[1]), "www."), match[2], match[3]
	sameName := name == "" || repo.IsNamed(name)
	if !sameName || (host != "" && !strings.Contains(strings.ToLower(repo.URL), "//"+host+"/")) {
		return numbers
	}
	return appendNumber(numbers, number)
}

// appendNumber passes over numbers that the API would refuse.
func appendNumber(numbers []pullref.Number, text string) []pullref.Number {
	if n, err := pullref.Parse(text); err == nil {
		return append(numbers, n)
	}
	return numbers
}

// distinct drops repeats and the pull request's own number, and keeps the order.
func distinct(numbers []pullref.Number, own int) []pullref.Number {
	if len(numbers) == 0 {
		return nil
	}
	seen := map[pullref.Number]bool{pullref.Number(own): true}
	return slices.DeleteFunc(numbers, func(n pullref.Number) bool {
		repeated := seen[n]
		seen[n] = true
		return repeated
	})
}
