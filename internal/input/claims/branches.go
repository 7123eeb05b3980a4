package claims

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/pullref"
)

var (
	backportBranch = regexp.MustCompile(`(?i)back-?port|cherry[-_]?pick|(?:^|[/_-])(?:bp|cp|pick)[/_-]`)
	markedNumber   = regexp.MustCompile(`(?i)(?:#|(?:^|[/_-])pr[-_]?)(\d+)`)
	targetBranch   = regexp.MustCompile(`(?i)(\d)[-_/](?:to|on|onto|into|upstream|origin)[-_/].*`)
	// otherDigits are versions, dates and SHAs, which are no pull request's number.
	otherDigits = regexp.MustCompile(`(?i)(?:release|stable)[-_/]?v?\d+(?:\.\w+)*|` +
		`\d+(?:\.\w+)+|20\d\d-\d\d-\d\d|\b[0-9a-f]{7,}\b|[a-z]\d+`)
	baseVersion = regexp.MustCompile(`(\d+)\.(\d+)`)
	digits      = regexp.MustCompile(`\d+`)

	revertBranch   = regexp.MustCompile(`^revert[-_/](?:pr[-_]?|#)?([1-9]\d*)(?:$|[-_/])`)
	revertWithDate = regexp.MustCompile(`^revert.20\d\d-\d\d-\d\d`)
)

// readHeadBranch reads a backport's branch, such as backport-1-to-main, mergify/bp/main/pr-1 or cherry-pick-1-2-stable.
func (r *reader) readHeadBranch(head string) {
	lower := strings.ToLower(head)
	if !containsAny(lower, "port", "pick", "bp", "cp") || strings.HasPrefix(lower, "revert-") {
		return
	}
	verbAt := backportBranch.FindStringIndex(head)
	if verbAt == nil {
		return
	}
	numbers := capturedNumbers(markedNumber, head, mostClaims)
	if len(numbers) == 0 {
		beforeVerb, afterVerb := head[:verbAt[0]], head[verbAt[1]:]
		withoutFolders := beforeVerb[strings.LastIndexByte(beforeVerb, '/')+1:]
		numbers = r.bareNumbers(withoutFolders + "-" + afterVerb)
	}
	r.add(Claim{Verb: Backports, Words: head})
	for _, number := range numbers {
		r.add(Claim{Verb: Backports, Pull: number, Needs: OtherBranch, Words: head})
	}
}

// bareNumbers returns the numbers in a branch's name that are not part of the base branch, a version, a date or a SHA.
func (r *reader) bareNumbers(name string) []pullref.Number {
	if r.base != "" {
		name = strings.Replace(name, r.base, "-", 1)
	}
	if version := baseVersion.FindStringSubmatch(r.base); version != nil { // people write 1.7 as 1-7 too
		respelled := regexp.MustCompile(`(?:^|\D)` + version[1] + `[-_]` + version[2] + `(?:$|\D)`)
		name = respelled.ReplaceAllString(name, "-")
	}
	name = targetBranch.ReplaceAllString(name, "$1")
	name = otherDigits.ReplaceAllString(name, "-")
	return capturedNumbers(digits, name, 20)
}

// readRevertBranch reads the name that GitHub's Revert button gives a branch. People reuse such a branch for other
// work, so it is never sure, and it adds nothing to words that name the same pull request.
func (r *reader) readRevertBranch(head string) {
	name := strings.ToLower(head)
	// Only the first counts: revert-2-revert-1-topic reverts 2, and so restores 1.
	at := strings.Index(name, "revert")
	startsWord := at == 0 || (at > 0 && strings.ContainsAny(name[at-1:at], "/_-"))
	if !startsWord || revertWithDate.MatchString(name[at:]) {
		return
	}
	for _, number := range capturedNumbers(revertBranch, name[at:], 1) {
		isNamed := slices.ContainsFunc(r.found, func(c Claim) bool { return c.Verb == Reverts && c.Pull == number })
		if !isNamed {
			r.add(Claim{Verb: Reverts, Pull: number, Certainty: Unclear, Needs: Found, Words: head})
		}
	}
}
