package publish

import (
	"cmp"
	"fmt"
	"regexp"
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

// untagged is what GitHub makes of a draft's tag when an update does not send it again.
var untagged = regexp.MustCompile(`^untagged-[0-9a-f]+$`)

// tagOf is a release's tag or, if one of relnotes' drafts has lost that, the one it had. It is empty if that is unknown.
func (want Release) tagOf(r *remoteRelease) string {
	if !r.GetDraft() || !untagged.MatchString(r.GetTagName()) {
		return r.GetTagName()
	}
	b := parseBody(r.GetBody())
	_, isVersion := want.Scheme.Parse(r.GetName())
	if b.marked && (isVersion || r.GetName() == want.Tag) {
		return cmp.Or(b.suggested, b.tag, r.GetName())
	}
	return cmp.Or(b.suggested, b.tag)
}

func (want Release) match(r *remoteRelease) match {
	body := parseBody(r.GetBody())
	tag := want.tagOf(r)
	version, _ := want.Scheme.Parse(want.Tag)
	other, _ := want.Scheme.Parse(tag)
	// A tag ends the work of a branch's draft that it holds. A release candidate does not.
	isOnlyACandidate := want.Scheme.IsPrerelease(want.Tag) && !want.Scheme.IsPrerelease(tag)
	finishes := want.Branch == "" && want.Holds(r.GetTargetCommitish()) && !isOnlyACandidate
	sameWork := body.branch != "" && (body.branch == want.Branch || finishes)
	switch {
	case tag == want.Tag && !r.GetDraft():
		return publishedWithTag
	case want.Suggested && body.branch != "" && body.branch != want.Branch: // another branch has guessed the same
	case tag == want.Tag && body.marked:
		return ownDraftWithTag
	case tag == want.Tag:
		return draftWithTag
	// A draft whose tag exists is waiting for a person, or for that tag's own run, to publish it.
	case r.GetDraft() && sameWork && other.Prefix == version.Prefix && tag != want.Previous && !slices.Contains(want.Tags, tag):
		return draftOfSameWork
	}
	return noMatch
}

// find gives the best match, and the other drafts of that release. Among equals it takes one that a person has worked
// on, and then the oldest, so that two runs at once keep the same one.
func (want Release) find(releases []*remoteRelease) (best *remoteRelease, twins []*remoteRelease) {
	var matches []*remoteRelease
	for _, r := range releases {
		if want.tagOf(r) == "" && parseBody(r.GetBody()).marked {
			twins = append(twins, r) // it may be this release or another, so it is only named
		} else if want.match(r) != noMatch {
			matches = append(matches, r)
		}
	}
	if len(matches) == 0 {
		return nil, twins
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
		isSame := want.tagOf(r) == want.tagOf(best) || (branch != "" && parseBody(r.GetBody()).branch == branch)
		if r.GetID() != best.GetID() && r.GetDraft() && isSame {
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
	oldTag := want.tagOf(old)
	oldBody := parseBody(old.GetBody())
	// A guess gives way to the tag that a person has chosen for the draft.
	if want.Suggested && oldBody.marked && oldTag != "" && oldTag != oldBody.suggested {
		want.Tag = oldTag
		want.Suggested = false
	}
	isPublished := old != nil && !old.GetDraft()
	if isPublished && oldTag != want.Tag {
		return nil, "", changedMeanwhile("published as " + oldTag)
	}
	body, handEdit, err := want.body(old.GetBody())
	if err != nil {
		return nil, "", err
	}
	edit = &remoteRelease{TagName: &want.Tag, Body: &body}
	if isPublished {
		return edit, handEdit, nil
	}
	isPrerelease := want.Scheme.IsPrerelease(want.Tag) || (old.GetPrerelease() && oldTag == want.Tag)
	edit.Prerelease = &isPrerelease
	// In an update, "draft: true" would withdraw a release that a person has published a moment ago.
	if old == nil || !want.Draft {
		edit.Draft = &want.Draft
	}
	// An existing tag needs no target, and one can take a further permission.
	if !slices.Contains(want.Tags, want.Tag) {
		edit.TargetCommitish = &want.Commit
	}
	if old.GetName() == "" || old.GetName() == oldTag {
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
	if edit.TargetCommitish != nil {
		text += "commit: " + r.GetTargetCommitish() + "\n"
	}
	if edit.Draft != nil {
		text += fmt.Sprintf("draft: %t\n", r.GetDraft())
	}
	if edit.Prerelease != nil {
		text += fmt.Sprintf("pre-release: %t\n", r.GetPrerelease())
	}
	return text + "\n" + asStored(r.GetBody()) + "\n"
}
