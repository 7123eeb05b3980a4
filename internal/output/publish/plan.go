package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	gogithub "github.com/google/go-github/v60/github"
)

// A remoteRelease is one that GitHub has.
type remoteRelease = gogithub.RepositoryRelease

// A match says how surely a release on GitHub is the wanted one.
type match int

const (
	noMatch match = iota
	draftOfSameWork
	draftWithTag
	ownDraftWithTag
	publishedWithTag
)

func (want Release) match(r *remoteRelease) match {
	body := parseBody(r.GetBody())
	version, _ := want.Scheme.Parse(want.Tag)
	other, _ := want.Scheme.Parse(r.GetTagName())
	// A tag ends the work of a branch's draft that it holds. A release candidate does not.
	isOnlyACandidate := want.Scheme.IsPrerelease(want.Tag) && !want.Scheme.IsPrerelease(r.GetTagName())
	finishes := want.Branch == "" && want.Holds(r.GetTargetCommitish()) && !isOnlyACandidate
	sameWork := body.branch != "" && (body.branch == want.Branch || finishes)
	switch {
	case r.GetTagName() == want.Tag && !r.GetDraft():
		return publishedWithTag
	case want.Suggested && body.branch != "" && body.branch != want.Branch: // another branch has guessed the same
	case r.GetTagName() == want.Tag && body.marked:
		return ownDraftWithTag
	case r.GetTagName() == want.Tag:
		return draftWithTag
	// A draft for the previous release is waiting for a person to publish it.
	case r.GetDraft() && sameWork && other.Prefix == version.Prefix && r.GetTagName() != want.Previous:
		return draftOfSameWork
	}
	return noMatch
}

// find gives the best match, and the other drafts of that release. Among equals it takes one that a person has worked
// on, and then the oldest, so that two runs at once keep the same one.
func (want Release) find(releases []*remoteRelease) (best *remoteRelease, twins []*remoteRelease) {
	matches := slices.DeleteFunc(slices.Clone(releases), func(r *remoteRelease) bool { return want.match(r) == noMatch })
	if len(matches) == 0 {
		return nil, nil
	}
	rank := func(r *remoteRelease) int {
		if isUntouched(r) {
			return 2 * int(want.match(r))
		}
		return 2*int(want.match(r)) + 1
	}
	best = slices.MaxFunc(matches, func(a, b *remoteRelease) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(b.GetID(), a.GetID()))
	})
	branch := parseBody(best.GetBody()).branch
	for _, r := range matches {
		isSame := r.GetTagName() == best.GetTagName() || (branch != "" && parseBody(r.GetBody()).branch == branch)
		if r != best && r.GetDraft() && isSame {
			twins = append(twins, r)
		}
	}
	return best, twins
}

// isUntouched is true of a draft that holds nothing but what relnotes wrote.
func isUntouched(r *remoteRelease) bool {
	b := parseBody(r.GetBody())
	hasOwnText := !b.marked || b.format > format || b.isEdited() || strings.TrimSpace(b.before+b.after) != ""
	isRenamed := r.GetName() != r.GetTagName() || (b.suggested != "" && b.suggested != r.GetTagName())
	return r.GetDraft() && !hasOwnText && !isRenamed && len(r.Assets) == 0
}

// edit is what to send. It always has the tag, which a draft would otherwise lose. Of a published release, only the body changes.
func (want Release) edit(old *remoteRelease, releases []*remoteRelease) (edit *remoteRelease, handEdit string, err error) {
	// A guess gives way to the tag that a person has chosen for the draft.
	if b := parseBody(old.GetBody()); want.Suggested && b.marked && b.suggested != old.GetTagName() {
		want.Tag, want.Suggested = old.GetTagName(), false
	}
	body, handEdit, err := want.body(old.GetBody())
	if err != nil {
		return nil, "", err
	}
	edit = &remoteRelease{TagName: &want.Tag, Body: &body}
	if old != nil && !old.GetDraft() {
		return edit, handEdit, nil
	}
	isPrerelease := want.Scheme.IsPrerelease(want.Tag) || (old.GetPrerelease() && old.GetTagName() == want.Tag)
	edit.Draft = &want.Draft
	edit.Prerelease = &isPrerelease
	edit.TargetCommitish = &want.Commit
	if old.GetName() == "" || old.GetName() == old.GetTagName() {
		edit.Name = &want.Tag
	}
	tags := slices.Clone(want.Tags)
	for _, r := range releases {
		if !r.GetDraft() {
			tags = append(tags, r.GetTagName())
		}
	}
	latest := !isPrerelease && want.Scheme.IsHighest(want.Tag, tags)
	// A draft cannot be the latest.
	if !latest || !want.Draft {
		edit.MakeLatest = new(strconv.FormatBool(latest))
	}
	return edit, handEdit, nil
}

// describe writes those fields of a release that the edit sets.
func describe(r, edit *remoteRelease) string {
	if r == nil {
		return ""
	}
	text := "tag: " + r.GetTagName() + "\n"
	if edit.Name != nil {
		text += "name: " + r.GetName() + "\n"
	}
	if edit.Draft != nil {
		text += fmt.Sprintf("commit: %s\ndraft: %t\npre-release: %t\n", r.GetTargetCommitish(), r.GetDraft(), r.GetPrerelease())
	}
	return text + "\n" + asStored(r.GetBody()) + "\n"
}
