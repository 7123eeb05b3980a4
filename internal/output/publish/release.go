// Package publish writes to GitHub: a release, and one comment on a pull request. Both are safe to repeat.
package publish

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// A Repository is where to write. Its name must be the current one: a redirect would turn a write into a read.
type Repository struct{ *graphql.Repository }

// A Release is what should be on GitHub.
type Release struct {
	Tag, Commit string
	// Tags are all that the repository has.
	Tags []string
	// Scheme says which of them are releases.
	Scheme versions.Scheme
	// Suggested is set if Tag is only a guess, which must not take the name of an existing tag.
	Suggested bool
	// Branch, Holds and Previous find the draft of the same work again after its tag has changed.
	// Branch is empty once the work is tagged, and Holds reports whether the range has a commit.
	Branch, Previous string
	Holds            func(sha string) bool
	Draft            bool
	// Force replaces a body that relnotes did not write, discards edits between its markers, and publishes
	// notes for another commit than the tag's.
	Force bool
	// Extras are the flags, without dashes, that add a part to the notes which a later run could forget.
	Extras []string
	// Notes renders them in at most that many bytes.
	Notes func(room int) (string, error)
}

// A Result says what was done or, after a dry run, would be.
type Result struct {
	Created, Changed, IsDraft, WasDraft bool
	Tag, URL                            string
	Warnings                            []notes.Warning
	// Removed has the URL of each twin draft that nobody had touched.
	Removed []string
	// Before and After describe the release, for a diff.
	Before, After string
}

// Release creates or updates the release.
func (r Repository) Release(ctx context.Context, want Release, dryRun bool) (Result, error) {
	if want.Suggested && slices.Contains(want.Tags, want.Tag) {
		return Result{}, failure.WithHint(failure.Input("the suggested version %s is already a tag", want.Tag), "name the release with --tag, or start the range later")
	}
	var result Result
	misplaced, err := r.misplacedTag(ctx, want)
	if err != nil {
		return result, err
	}
	var twins []*remoteRelease
	var handEdit, dropped string
	err = r.Client.Write(ctx, "contents: write", func(ctx context.Context) (github.Request, error) {
		releases, err := r.releases(ctx)
		if err != nil {
			return nil, err
		}
		var old *remoteRelease
		old, twins = want.find(releases)
		edit, overruled, err := want.edit(old, releases)
		if err != nil {
			return nil, err
		}
		handEdit = cmp.Or(overruled, handEdit) // after a lost response, the edit has been moved already
		dropped = cmp.Or(dropped, want.dropped(old.GetBody()))
		if misplaced != "" && !edit.GetDraft() && !want.Force {
			return nil, failure.WithHint(failure.Input("%s", misplaced), "end the range at the tag, or pass --force")
		}
		result.Tag, result.URL, result.IsDraft = edit.GetTagName(), old.GetHTMLURL(), edit.GetDraft()
		if old != nil && describe(old, edit) == describe(edit, edit) {
			return nil, nil
		}
		result.WasDraft = old.GetDraft()
		result.Created, result.Changed, result.Before, result.After = old == nil, true, describe(old, edit), describe(edit, edit)
		if dryRun {
			return nil, nil
		}
		return func(ctx context.Context) (err error) {
			var saved *remoteRelease
			if old == nil {
				saved, _, err = r.Client.REST.Repositories.CreateRelease(ctx, r.Owner, r.Name, edit)
			} else {
				saved, _, err = r.Client.REST.Repositories.EditRelease(ctx, r.Owner, r.Name, old.GetID(), edit)
			}
			result.URL = saved.GetHTMLURL()
			if err == nil && saved.GetID() == 0 {
				return github.Incomplete("no release in the response")
			}
			return err
		}, nil
	})
	if err != nil {
		return result, err
	}
	result.warn(warning.MisplacedTag, misplaced)
	result.warn(warning.HandEdit, handEdit)
	result.warn(warning.DroppedPart, dropped)
	for _, twin := range twins {
		isRemoved := isUntouched(twin)
		if isRemoved && !dryRun {
			isRemoved, err = r.removeDraft(ctx, twin.GetID())
		}
		switch {
		case err != nil:
			return result, err
		case isRemoved:
			result.Removed = append(result.Removed, twin.GetHTMLURL())
		default:
			result.warn(warning.Twin, fmt.Sprintf("%s has a second draft, which someone has edited: %s", result.Tag, twin.GetHTMLURL()))
		}
	}
	return result, nil
}

func (r *Result) warn(code, message string) {
	if message != "" {
		r.Warnings = append(r.Warnings, notes.Warning{Code: code, Message: message})
	}
}

func (r Repository) releases(ctx context.Context) ([]*remoteRelease, error) {
	list := func(ctx context.Context, page gogithub.ListOptions) ([]*remoteRelease, *gogithub.Response, error) {
		return r.Client.REST.Repositories.ListReleases(ctx, r.Owner, r.Name, &page)
	}
	releases, err := github.ListAll(ctx, r.Client, list)
	if err != nil {
		return nil, fmt.Errorf("listing releases: %w", err)
	}
	return releases, nil
}

// removeDraft looks once more, and leaves a draft that a person has touched or published meanwhile.
func (r Repository) removeDraft(ctx context.Context, id int64) (isGone bool, err error) {
	err = r.Client.Write(ctx, "contents: write", func(ctx context.Context) (github.Request, error) {
		releases, err := r.releases(ctx)
		at := slices.IndexFunc(releases, func(r *remoteRelease) bool { return r.GetID() == id })
		isGone = at < 0 || isUntouched(releases[at])
		if at < 0 || !isGone {
			return nil, err
		}
		return func(ctx context.Context) error {
			_, err := r.Client.REST.Repositories.DeleteRelease(ctx, r.Owner, r.Name, id)
			return unlessGone(err)
		}, nil
	})
	return isGone, err
}

// unlessGone forgives a deletion that another run was first to make.
func unlessGone(err error) error {
	if github.Status(err) == http.StatusNotFound {
		return nil
	}
	return err
}

// misplacedTag says so if the tag exists at another commit than the one that the notes end at.
func (r Repository) misplacedTag(ctx context.Context, want Release) (message string, err error) {
	if !slices.Contains(want.Tags, want.Tag) {
		return "", nil
	}
	commit, err := graphql.Require(ctx, r.Repository, "commit for the tag "+want.Tag, func(q *graphql.Query) graphql.Field[graphql.Object] {
		return graphql.Select[graphql.Object](q, "object(expression:%s)", q.Variable("refs/tags/"+want.Tag+"^{commit}"))
	})
	if err != nil || commit.OID == want.Commit {
		return "", err
	}
	return fmt.Sprintf("the tag %s is at %s, but the notes end at %s", want.Tag, history.Short(commit.OID), history.Short(want.Commit)), nil
}
