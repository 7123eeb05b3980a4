package claims

import (
	"regexp"
	"slices"
	"strings"
)

var pullRequestTrailer = regexp.MustCompile(`(?im)^ *(?:pull[ -]request(?:[ -]resolved)?|pr[ -]url|pr|` +
	`github-pull-request|github-pr|gh-pr|merges): *(\S+) *$`)

// readLanding finds the pull request whose work a commit is, when a bot or a person pushed it instead of merging.
func (r *reader) readLanding(subject, message string) {
	if !mayMention(message) {
		return
	}
	for _, number := range trailingNumbers(subject) {
		r.add(Claim{Verb: Lands, Pull: number, Title: subject, Needs: SameTitle, Words: subject})
	}
	for _, match := range pullRequestTrailer.FindAllStringSubmatch(message, 20) {
		for _, number := range Mentions(match[1], r.repo) {
			r.add(Claim{Verb: Lands, Pull: number, Words: match[0]})
		}
	}
	if slices.ContainsFunc(r.found, func(c Claim) bool { return c.Verb == Reverts }) {
		return // what it mentions is what it reverts
	}
	for line := range strings.Lines(message) {
		r.addMentions(Claim{Verb: Lands, Certainty: Unclear, Words: line}, line[:min(len(line), longestLine)])
	}
}
