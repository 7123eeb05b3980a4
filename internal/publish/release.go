// Package publish writes to GitHub: a release, and one comment on a pull request. Both are safe to repeat.
package publish

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/versions"
)

// A Repository is where to write. Its name must be the current one: a redirect would turn a write into a read.
type Repository struct {
	Client      *github.Client
	Owner, Name string
}

// A Release is what should be on GitHub.
type Release struct {
	Tag, Commit string
	// Suggested is set if Tag is only a guess, which must not take the name of an existing tag.
	Suggested bool
	// Branch, FirstCommit and Previous find the draft of the same work again after its tag has changed.
	// Branch is empty once the work is tagged.
	Branch, FirstCommit, Previous string
	Draft                         bool
	// Force replaces a body that relnotes did not write.
	Force bool
	// Notes renders them in at most that many bytes.
	Notes func(room int) (string, error)
}

// A Result says what was done or, after a dry run, would be.
type Result struct {
	Created, Changed, IsDraft bool
	URL                       string
	// Before and After describe the release, for a diff.
	Before, After string
}

// Release creates or updates the release.
func (r Repository) Release(ctx context.Context, want Release, dryRun bool) (Result, error) {
	tags, err := r.Client.Refs(ctx, r.Owner, r.Name, "refs/tags/")
	if err != nil {
		return Result{}, err
	}
	if want.Suggested && slices.Contains(tags, want.Tag) {
		return Result{}, failure.WithHint(failure.Input("the suggested version %s is already a tag", want.Tag), "name the release with --tag, or start the range later")
	}
	var result Result
	err = r.Client.Write(ctx, "contents: write", func(ctx context.Context) (github.Request, error) {
		releases, err := github.ListAll(ctx, r.Client, func(ctx context.Context, page gogithub.ListOptions) ([]*gogithub.RepositoryRelease, *gogithub.Response, error) {
			return r.Client.REST.Repositories.ListReleases(ctx, r.Owner, r.Name, &page)
		})
		if err != nil {
			return nil, fmt.Errorf("listing releases: %w", err)
		}
		old := want.find(releases)
		edit, err := want.edit(old, tags, releases)
		if err != nil {
			return nil, err
		}
		result.URL, result.IsDraft = old.GetHTMLURL(), edit.GetDraft()
		if old != nil && describe(old, edit) == describe(edit, edit) {
			return nil, nil
		}
		result.Created, result.Changed, result.Before, result.After = old == nil, true, describe(old, edit), describe(edit, edit)
		if dryRun {
			return nil, nil
		}
		return func(ctx context.Context) (err error) {
			var saved *gogithub.RepositoryRelease
			if old == nil {
				saved, _, err = r.Client.REST.Repositories.CreateRelease(ctx, r.Owner, r.Name, edit)
			} else {
				saved, _, err = r.Client.REST.Repositories.EditRelease(ctx, r.Owner, r.Name, old.GetID(), edit)
			}
			if result.URL = saved.GetHTMLURL(); err == nil && saved.GetID() == 0 {
				return github.Incomplete("no release for an answer")
			}
			return err
		}, nil
	})
	return result, err
}

// find prefers the published release with the tag, then a draft with it, then our draft of the same work.
func (want Release) find(releases []*gogithub.RepositoryRelease) *gogithub.RepositoryRelease {
	version, _ := versions.Parse(want.Tag)
	var best *gogithub.RepositoryRelease
	bestRank := 0
	for _, r := range releases {
		body, rank := parseBody(r.GetBody()), 0
		other, _ := versions.Parse(r.GetTagName())
		sameWork := body.branch != "" && (body.branch == want.Branch || body.firstCommit == want.FirstCommit)
		switch {
		case r.GetTagName() == want.Tag && !r.GetDraft():
			rank = 4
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
func (want Release) edit(old *gogithub.RepositoryRelease, tags []string, releases []*gogithub.RepositoryRelease) (*gogithub.RepositoryRelease, error) {
	body, err := want.body(old.GetBody())
	if err != nil {
		return nil, err
	}
	edit := &gogithub.RepositoryRelease{TagName: &want.Tag, Body: &body}
	if old != nil && !old.GetDraft() {
		return edit, nil
	}
	version, isVersion := versions.Parse(want.Tag)
	edit.Draft, edit.Prerelease, edit.TargetCommitish = &want.Draft, new(version.IsPrerelease()), &want.Commit
	if old.GetName() == "" || old.GetName() == old.GetTagName() {
		edit.Name = &want.Tag
	}
	for _, r := range releases {
		if !r.GetDraft() {
			tags = append(slices.Clip(tags), r.GetTagName())
		}
	}
	latest := isVersion && !version.IsPrerelease() && !slices.ContainsFunc(tags, func(tag string) bool {
		other, ok := versions.Parse(tag)
		return ok && other.Prefix == version.Prefix && !other.IsPrerelease() && versions.Compare(other, version) > 0
	})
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
