package publish

import (
	"fmt"
	"slices"
	"strconv"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/output/handedit"
)

// A remoteRelease is one that GitHub has.
type remoteRelease = gogithub.RepositoryRelease

func isPublished(r *remoteRelease) bool { return r != nil && !r.GetDraft() }

// edit is what to send. It always has the tag, which a draft would otherwise lose.
// Of a published release, only the body and what a flag asks for change.
func (want Release) edit(old *remoteRelease, releases []*remoteRelease) (edit *remoteRelease, merged handedit.Result, err error) {
	oldTag := want.tagOf(old)
	oldBody := parseBody(old.GetBody())
	// A guess gives way to the tag that a person has chosen for the draft.
	if want.Suggested && oldBody.marked && oldTag != "" && oldTag != oldBody.suggested {
		want.Tag = oldTag
		want.Suggested = false
	}
	if isPublished(old) && oldTag != want.Tag {
		return nil, merged, changedMeanwhile("published as " + oldTag)
	}
	want.Draft = want.Draft && !isPublished(old)
	if want.Draft {
		want.assets = want.assetCommits(old)
	}
	body, merged, err := want.body(old.GetBody())
	if err != nil {
		return nil, merged, err
	}
	isLatest, err := want.isLatest(old, releases)
	if err != nil {
		return nil, merged, err
	}
	edit = &remoteRelease{TagName: &want.Tag, Body: &body}
	if isPublished(old) {
		edit.Prerelease = want.Prerelease
		if want.Latest != nil {
			edit.MakeLatest = new(strconv.FormatBool(isLatest))
		}
		return edit, merged, nil
	}
	edit.Prerelease = new(want.isPrerelease(old))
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
	// A draft cannot be the latest.
	if !isLatest || !want.Draft {
		edit.MakeLatest = new(strconv.FormatBool(isLatest))
	}
	return edit, merged, nil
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
