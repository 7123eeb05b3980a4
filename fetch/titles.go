package fetch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/titles"
)

// titleReach is how many first parents are searched for the target of a revert that gives only its title.
const titleReach = 300

// revertedByTitle lists the commits before the history whose title is all that a revert in it names.
// It takes the nearest two with a title, so that the ledger can see when that is ambiguous.
func (f *follower) revertedByTitle(ctx context.Context, floor snapshot.End) ([]string, error) {
	wanted := f.unknownTitles()
	if len(wanted) == 0 {
		return nil, nil
	}
	base, err := f.Resolve(ctx, fmt.Sprintf("%s~%d", floor.SHA, titleReach))
	if err != nil && !errors.Is(err, ErrUnknownRef) {
		return nil, err
	}
	before, err := f.commitsBeyond(ctx, base.SHA, floor.SHA)
	if err != nil {
		return nil, err
	}
	var found []string
	count := map[string]int{}
	for at, commit := range slices.Backward(before.Commits) {
		if key := titleKeyOf(commit); wanted[key] && count[key] < 2 && before.MergedBy[at] == history.Mainline {
			count[key]++
			found = append(found, commit.SHA)
		}
	}
	return found, nil
}

// unknownTitles has the keys of the titles that reverts quote, with no other name, and that nothing in the history has.
func (f *follower) unknownTitles() map[string]bool {
	wanted := map[string]bool{}
	namesTarget := map[int]bool{}
	for _, claim := range f.claimsInParts {
		if claim.Verb == claims.Reverts && claim.by != 0 && claim.Certainty == claims.Sure && f.isFound(claim.Claim) {
			namesTarget[int(claim.by)] = true
		}
	}
	for _, claim := range f.claimsInParts {
		isHeadline := claim.Source == claims.Title || claim.by == 0
		isQuoted := strings.ContainsAny(claim.Words, `":`)
		if claim.Verb == claims.Reverts && claim.Title != "" && isHeadline && isQuoted && !namesTarget[int(claim.by)] && !f.isFound(claim.Claim) {
			wanted[claims.BareTitleKey(claim.Title)] = true
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	for _, part := range f.parts {
		for _, commit := range part.Commits {
			delete(wanted, titleKeyOf(commit))
		}
	}
	return wanted
}

// isFound reports whether a claim names a pull request or a commit that exists.
func (f *follower) isFound(claim claims.Claim) bool {
	return len(f.pullsNamedBy(claim)) > 0 || (claim.Commit != "" && (f.commit(claim.Commit) != nil || f.cache.IsCommit(claim.Commit)))
}

// titleKeyOf reads the title of a pull request from its merge or squash commit, and else takes the subject.
func titleKeyOf(commit snapshot.Commit) string {
	subject, body, _ := strings.Cut(commit.Message, "\n")
	if strings.HasPrefix(subject, "Merge pull request ") {
		subject = history.Subject(strings.TrimSpace(body))
	}
	return claims.BareTitleKey(titles.WithoutNumber(subject))
}
