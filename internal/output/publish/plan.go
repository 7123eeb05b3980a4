package publish

import (
	"fmt"
	"slices"
	"strconv"

	gogithub "github.com/google/go-github/v60/github"
)

// find prefers the published release with the tag, then a draft with it, then our draft of the same work.
func (want Release) find(releases []*gogithub.RepositoryRelease) *gogithub.RepositoryRelease {
	version, _ := want.Scheme.Parse(want.Tag)
	var best *gogithub.RepositoryRelease
	bestRank := 0
	for _, r := range releases {
		body, rank := parseBody(r.GetBody()), 0
		other, _ := want.Scheme.Parse(r.GetTagName())
		// A tag ends the work of a branch's draft that it holds. A release candidate does not.
		isOnlyACandidate := want.Scheme.IsPrerelease(want.Tag) && !want.Scheme.IsPrerelease(r.GetTagName())
		finishes := want.Branch == "" && want.Holds(r.GetTargetCommitish()) && !isOnlyACandidate
		sameWork := body.branch != "" && (body.branch == want.Branch || finishes)
		switch {
		case r.GetTagName() == want.Tag && !r.GetDraft():
			rank = 4
		case want.Suggested && body.branch != "" && body.branch != want.Branch: // another branch has guessed the same
		case r.GetTagName() == want.Tag && body.marked:
			rank = 3
		case r.GetTagName() == want.Tag:
			rank = 2
		// A draft for the previous release is waiting for a person to publish it.
		case r.GetDraft() && sameWork && other.Prefix == version.Prefix && r.GetTagName() != want.Previous:
			rank = 1
		}
		if rank > bestRank {
			best, bestRank = r, rank
		}
	}
	return best
}

// edit is what to send. It always has the tag, which a draft would otherwise lose. Of a published release, only the body changes.
func (want Release) edit(old *gogithub.RepositoryRelease, releases []*gogithub.RepositoryRelease) (*gogithub.RepositoryRelease, error) {
	// A guess gives way to the tag that a person has chosen for the draft.
	if b := parseBody(old.GetBody()); want.Suggested && b.marked && b.suggested != old.GetTagName() {
		want.Tag, want.Suggested = old.GetTagName(), false
	}
	body, err := want.body(old.GetBody())
	if err != nil {
		return nil, err
	}
	edit := &gogithub.RepositoryRelease{TagName: &want.Tag, Body: &body}
	if old != nil && !old.GetDraft() {
		return edit, nil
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
	return edit, nil
}

// describe writes those fields of a release that the edit sets.
func describe(r, edit *gogithub.RepositoryRelease) string {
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
