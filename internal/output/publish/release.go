// Package publish writes to GitHub: a release, and one comment on a pull request. Both are safe to repeat.
package publish

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/internal/output/handedit"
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
	// Branches lists the repository's branches, to tell which drafts stay with a release branch.
	Branches func(context.Context) ([]string, error)
	Draft    bool
	// Latest and Prerelease are nil to let the tag decide.
	Latest, Prerelease *bool
	// Fails, if it is set, reports whether the run will fail given these warnings. Such a run makes nothing public.
	Fails func([]notes.Warning) bool
	// Run is what the notes are made from. Its Force also replaces a body that relnotes did not write, and publishes
	// notes for another commit than the tag's.
	handedit.Run
	Notes func(Place) (string, error)
	// Upload are the files to put on the release, of which Progress is told.
	Upload   []artifacts.Asset
	Progress func(stage string, done, total int)

	branchedLines []versions.Line
	assets        assetCommits
}

// A Place is what the notes are rendered for.
type Place struct {
	// Tag is the one that the release turns out to have.
	Tag      string
	IsPublic bool
	Room     Room
}

const writePermission = "contents: write"

// A publication is the state of one call of Release.
type publication struct {
	Repository
	want   Release
	dryRun bool
	result Result

	// current is the release as GitHub last gave it, or nil, and sent is the last edit of it.
	current, sent *remoteRelease
	others, twins []*remoteRelease
	// harmlessTarget replaces a draft's target that GitHub has refused.
	harmlessTarget               *string
	checkedTag, misplaced, stale string
	editWarnings                 []notes.Warning
	// editedTwins are the URLs of the twins that stay.
	editedTwins []string
}

// Release creates or updates the release. Assets go up before the body that lists them is written, and before a draft is
// published, which can make it immutable.
func (r Repository) Release(ctx context.Context, want Release, dryRun bool) (Result, error) {
	if want.Suggested && slices.Contains(want.Tags, want.Tag) {
		return Result{}, failure.WithHint(failure.Input("the suggested version %s is already a tag", want.Tag),
			"name the release with --tag, or start the range later")
	}
	p := &publication{Repository: r, want: want, dryRun: dryRun}
	if want.Fails != nil { // a twin that stays is a warning, which must be known before anything is public
		if _, err := p.nextEdit(ctx); err != nil {
			return p.result, err
		}
		if err := p.removeTwins(ctx); err != nil {
			return p.result, err
		}
	}
	if len(want.Upload) > 0 {
		if err := p.write(ctx, p.planDraft); err != nil {
			return p.result, err
		}
		if err := p.upload(ctx); err != nil {
			return p.result, err
		}
	}
	if err := p.write(ctx, p.planUpdate); err != nil {
		return p.result, err
	}
	err := p.removeTwins(ctx)
	p.describeOutcome()
	return p.result, err
}

// planDraft gives the assets a place, if there is none. It also finds any fault that would stop the release later.
func (p *publication) planDraft(ctx context.Context) (github.Request, error) {
	edit, err := p.nextEdit(ctx)
	if err != nil || p.current != nil {
		return nil, err
	}
	edit.Draft = new(true)
	edit.MakeLatest = nil
	return p.request(edit), nil
}

func (p *publication) planUpdate(ctx context.Context) (github.Request, error) {
	edit, err := p.nextEdit(ctx)
	if err != nil || p.isFrozen() {
		return nil, err
	}
	movesLatest, err := p.movesLatest(ctx)
	isUpToDate := !movesLatest && describe(p.current, edit) == describe(edit, edit)
	if err != nil || isUpToDate {
		return nil, err
	}
	request := p.request(edit)
	if movesLatest {
		p.result.Before = fmt.Sprintf("latest: %t\n%s", !*p.want.Latest, p.result.Before)
		p.result.After = fmt.Sprintf("latest: %t\n%s", *p.want.Latest, p.result.After)
	}
	return request, nil
}

// isFrozen is true of a published release in a run that fails: any change to it would be public.
func (p *publication) isFrozen() bool { return p.result.HeldBack && isPublished(p.current) }

// nextEdit looks at the release, and returns the edit that would make it the wanted one.
func (p *publication) nextEdit(ctx context.Context) (*remoteRelease, error) {
	if err := p.look(ctx); err != nil {
		return nil, err
	}
	edit, err := p.editOfCurrent(ctx)
	if err != nil {
		return nil, err
	}
	if !p.result.IsDraft && p.want.Fails != nil && p.want.Fails(p.warnings()) {
		p.result.HeldBack = true
		p.want.Draft = true
		return p.editOfCurrent(ctx)
	}
	return edit, nil
}

// editOfCurrent also notes what the edit gives cause to warn of.
func (p *publication) editOfCurrent(ctx context.Context) (*remoteRelease, error) {
	old := p.current
	edit, merged, err := p.want.edit(old, p.others)
	if err != nil {
		return nil, err
	}
	if old.GetDraft() && edit.TargetCommitish == nil {
		edit.TargetCommitish = p.harmlessTarget
	}
	// What an earlier look found still counts, since after a lost response the body no longer shows it.
	p.editWarnings = appendNew(p.editWarnings, merged.Warnings)
	p.result.Notices = appendNew(p.result.Notices, merged.Notices)
	p.result.Notes = merged.Text
	p.result.Tag = edit.GetTagName()
	p.result.Body = edit.GetBody()
	p.result.IsDraft = p.want.Draft && (old == nil || old.GetDraft())
	if !p.result.IsDraft {
		p.stale = cmp.Or(p.staleWarning(), p.stale) // a published body forgets which assets are stale
	}
	if err := p.checkTag(ctx, edit.GetTagName()); err != nil {
		return nil, err
	}
	if p.misplaced != "" && !p.result.IsDraft && !p.want.Force {
		return nil, failure.WithHint(failure.Input("%s", p.misplaced), "end the range at the tag, or pass --force")
	}
	return edit, nil
}

// request notes the change, and returns what makes it. That is nil in a dry run.
func (p *publication) request(edit *remoteRelease) github.Request {
	old := p.current
	p.sent = edit
	p.result.Changed = true
	p.result.Created = p.result.Created || old == nil
	p.result.Released = old.GetDraft() && !p.want.Draft
	p.result.Before = describe(old, edit)
	p.result.After = describe(edit, edit)
	if p.dryRun {
		return nil
	}
	return func(ctx context.Context) (err error) {
		var saved *remoteRelease
		if old == nil {
			saved, _, err = p.Client.REST.Repositories.CreateRelease(ctx, p.Owner, p.Name, edit)
		} else {
			saved, _, err = p.Client.REST.Repositories.EditRelease(ctx, p.Owner, p.Name, old.GetID(), edit)
		}
		if err != nil {
			return err
		}
		if saved.GetID() == 0 {
			return github.Incomplete("no release in the response")
		}
		p.current = saved
		p.result.IsDraft = saved.GetDraft() // a person may have published it a moment ago
		return nil
	}
}

func changedMeanwhile(how string) error {
	return failure.WithHint(fmt.Errorf("the release was %s while relnotes was working on it", how), "run again")
}

// unlessGone forgives a deletion that another run was first to make.
func unlessGone(err error) error {
	if github.Status(err) == http.StatusNotFound {
		return nil
	}
	return err
}
