package publish

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github"
)

const (
	// GitHub's list ends here.
	listedReleases = 1000
	// Drafts are at the head of the list, so the search for them ends after this many published releases in a row.
	draftlessRun = 200
)

func (r Repository) path(format string, args ...any) string {
	return "repos/" + r.Owner + "/" + r.Name + fmt.Sprintf(format, args...)
}

// candidates are the drafts, the newest releases, and the published one with this tag, however old it is.
func (r Repository) candidates(ctx context.Context, tag string) ([]*remoteRelease, error) {
	releases, err := github.List(ctx, r.Client, r.path("/releases"), func(read []*remoteRelease) bool {
		last := read[max(0, len(read)-draftlessRun):]
		return len(read) >= listedReleases || (len(last) == draftlessRun && !slices.ContainsFunc(last, (*remoteRelease).GetDraft))
	})
	// A page that has shrunk can reach over the end.
	isPastTheEnd := github.Status(err) == http.StatusUnprocessableEntity && len(releases) > 0
	if err != nil && !isPastTheEnd {
		return nil, fmt.Errorf("listing releases: %w", err)
	}
	published, err := r.get(ctx, "tags/"+url.PathEscape(tag))
	if published != nil && err == nil {
		releases = slices.DeleteFunc(releases, func(r *remoteRelease) bool { return r.GetID() == published.GetID() })
		releases = append(releases, published)
	}
	return releases, err
}

// get reads the release with an ID, or "tags/TAG". It is nil if there is none.
func (r Repository) get(ctx context.Context, which string) (*remoteRelease, error) {
	release, err := github.Get(ctx, r.Client, r.path("/releases/%s", which), func(r *remoteRelease) bool { return r.GetID() != 0 })
	if err != nil {
		return nil, fmt.Errorf("reading the release: %w", err)
	}
	return release, nil
}

// look reads the release as it is now. Once found or made, it is followed by its ID: its tag can change, and the list can lag.
func (p *publication) look(ctx context.Context) (err error) {
	if p.current == nil {
		return p.search(ctx)
	}
	p.current, err = p.get(ctx, fmt.Sprint(p.current.GetID()))
	if err == nil && p.current == nil {
		return changedMeanwhile("deleted")
	}
	return err
}

// search picks the release out of GitHub's list. Branches are listed only if a draft with another tag may be the one.
func (p *publication) search(ctx context.Context) (err error) {
	p.others, err = p.candidates(ctx, p.want.Tag)
	if err != nil {
		return err
	}
	mayFollow := func(r *remoteRelease) bool { return p.want.match(r) == draftOfSameWork }
	if slices.ContainsFunc(p.others, mayFollow) {
		p.want.branchedLines, err = p.want.listBranchedLines(ctx)
	}
	p.current, p.twins = p.want.find(p.others)
	return err
}

// listBranchedLines gives the lines that have a release branch. Those are the repository's, and not a component's.
func (want Release) listBranchedLines(ctx context.Context) ([]versions.Line, error) {
	if wanted, _ := want.Scheme.Parse(want.Tag); strings.ContainsAny(wanted.Prefix, "/@") {
		return nil, nil
	}
	branches, err := want.Branches(ctx)
	return versions.LinesOf(branches), err
}
