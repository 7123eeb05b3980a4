package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// maxReleaseBody is counted in bytes, the strictest reading of GitHub's limit.
const maxReleaseBody = 125_000

// listedReleases is where GitHub's list of releases ends.
const listedReleases = 1000

// Release is a GitHub release.
type Release struct {
	ID                int
	Tag, Name, Body   string
	Target            string // target_commitish
	Draft, Prerelease bool
	MakeLatest        string // as last sent: "", "true", "false" or "legacy"
	Assets            []Asset
}

// AddRelease seeds a release as the API would create it, and returns its ID.
func (s *Server) AddRelease(r Release) int {
	defer s.Repo.lock()()
	stored := &Release{Draft: true}
	assets := r.Assets
	r.Assets = nil
	if res := s.saveRelease(stored, r, r.MakeLatest, http.StatusCreated); res.status != http.StatusCreated {
		fail("release %q: %s", r.Tag, res.body)
	}
	for _, asset := range assets {
		s.addAsset(stored, asset)
	}
	return stored.ID
}

// ChangeRelease does what a person or another tool might, with no check.
func (s *Server) ChangeRelease(id int, change func(*Release)) {
	defer s.Repo.lock()()
	change(s.release(id))
}

func (s *Server) release(id int) *Release {
	for _, r := range s.releases {
		if r.ID == id {
			return r
		}
	}
	return nil
}

func (s *Server) isImmutable(r *Release) bool { return s.rules.Immutable && !r.Draft }

// Releases returns every release, oldest first.
func (s *Server) Releases() []Release {
	defer s.Repo.lock()()
	var all []Release
	for _, r := range s.releases {
		release := *r
		release.Assets = slices.Clone(r.Assets)
		all = append(all, release)
	}
	return all
}

func (s *Server) releaseJSON(r *Release) obj {
	assets := []obj{}
	for _, asset := range r.Assets {
		assets = append(assets, s.assetJSON(asset))
	}
	uploads := cmp.Or(s.rules.UploadHost, s.URL) + uploadPrefix
	return obj{
		"id": r.ID, "tag_name": r.Tag, "name": r.Name, "body": r.Body,
		"target_commitish": cmp.Or(r.Target, DefaultBranch), "draft": r.Draft, "prerelease": r.Prerelease,
		"assets": assets, "immutable": s.isImmutable(r),
		"upload_url": fmt.Sprintf("%s/repos/%s/releases/%d/assets{?name,label}", uploads, s.name, r.ID),
		"html_url":   fmt.Sprintf("%s/%s/releases/tag/%s", webURL, s.name, r.slug()),
	}
}

func (r *Release) untagged() string { return fmt.Sprintf("untagged-%020x", r.ID) }

func (r *Release) slug() string {
	if r.Draft {
		return r.untagged()
	}
	return r.Tag
}

func (s *Server) replyRelease(r *Release) response {
	if r == nil {
		return notFound()
	}
	return replyJSON(http.StatusOK, s.releaseJSON(r))
}

func (s *Server) published(tag string) *Release {
	for _, r := range s.releases {
		if r.Tag == tag && !r.Draft {
			return r
		}
	}
	return nil
}

func (s *Server) latestRelease(call) response  { return s.replyRelease(s.latest) }
func (s *Server) getRelease(c call) response   { return s.replyRelease(s.release(c.number())) }
func (s *Server) releaseByTag(c call) response { return s.replyRelease(s.published(c.arg)) }

func (s *Server) listReleases(c call) response {
	visible := slices.DeleteFunc(slices.Clone(s.releases), func(r *Release) bool { return r.Draft && s.readOnly })
	slices.Reverse(visible)
	page, link := paginate(c, visible, 30, s.releaseJSON)
	switch {
	case s.rules.LargestPage > 0 && len(page) > s.rules.LargestPage:
		return replyMessage(http.StatusGatewayTimeout, "We couldn't respond to your request in time.")
	case len(visible) > listedReleases && len(page) > 0 && page[len(page)-1]["id"].(int) <= visible[listedReleases].ID:
		return replyMessage(http.StatusUnprocessableEntity, "Only the first 1000 results are available.")
	}
	return replyPage(page, link)
}

func (s *Server) createRelease(c call) response {
	return s.writeRelease(c, &Release{Draft: true}, Release{}, http.StatusCreated)
}

func (s *Server) editRelease(c call) response {
	i := slices.IndexFunc(s.releases, func(r *Release) bool { return r.ID == c.number() })
	if i < 0 {
		return notFound()
	}
	next := *s.releases[i]
	if next.Draft {
		next.Tag = next.untagged() // unless the request sends the tag again
	}
	return s.writeRelease(c, s.releases[i], next, http.StatusOK)
}

func (s *Server) deleteRelease(c call) response {
	i := slices.IndexFunc(s.releases, func(r *Release) bool { return r.ID == c.number() })
	if i < 0 {
		return notFound()
	}
	s.releases = slices.Delete(s.releases, i, i+1)
	return reply(http.StatusNoContent, "", "")
}

// writeRelease lays the request's fields over next and saves the result.
func (s *Server) writeRelease(c call, stored *Release, next Release, status int) response {
	var in struct {
		Tag               *string `json:"tag_name"`
		Target            *string `json:"target_commitish"`
		MakeLatest        string  `json:"make_latest"`
		Name, Body        *string
		Draft, Prerelease *bool
	}
	if !s.decode(c, &in) {
		return badJSON()
	}
	set(&next.Tag, in.Tag)
	set(&next.Target, in.Target)
	set(&next.Name, in.Name)
	set(&next.Body, in.Body)
	set(&next.Draft, in.Draft)
	set(&next.Prerelease, in.Prerelease)
	// The target that a release already has counts too, and so does one that an existing tag makes needless.
	if s.changesWorkflows(next.Target) {
		return replyMessage(http.StatusForbidden, "Resource not accessible by integration").
			with("X-Accepted-GitHub-Permissions", "contents=write; contents=write,workflows=write")
	}
	return s.saveRelease(stored, next, in.MakeLatest, status)
}

// changesWorkflows reports whether a release at rev takes a permission that a workflow's token cannot have.
func (s *Server) changesWorkflows(rev string) bool {
	target := s.Repo.resolve(cmp.Or(rev, DefaultBranch), nil)
	if target == nil {
		return false
	}
	for path, f := range target.tree.files {
		if strings.HasPrefix(path, ".github/workflows/") && f.blob != s.Repo.tip(DefaultBranch).tree.files[path].blob {
			return true
		}
	}
	return false
}

// saveRelease replaces stored with next. A new release starts as a draft with
// no ID, so that creating and publishing follow the same rules.
func (s *Server) saveRelease(stored *Release, next Release, makeLatest string, status int) response {
	rival := s.published(next.Tag)
	_, tagged := s.Repo.tags[next.Tag]
	target := s.Repo.resolve(cmp.Or(next.Target, DefaultBranch), nil)
	switch {
	case next.Tag == "":
		return invalid("Release", "tag_name", "missing_field", "")
	case len(next.Body) > maxReleaseBody:
		return invalid("Release", "body", "custom", "body is too long (maximum is 125000 characters)")
	case rival != nil && rival != stored:
		return invalid("Release", "tag_name", "already_exists", "")
	case !tagged && target == nil:
		return invalid("Release", "target_commitish", "invalid", "")
	case !slices.Contains([]string{"", "true", "false", "legacy"}, makeLatest):
		return invalid("Release", "make_latest", "invalid", "")
	}
	if !tagged && !next.Draft {
		s.Repo.tags[next.Tag] = tag{target, target.sha}
	}
	next.ID, next.MakeLatest = stored.ID, cmp.Or(makeLatest, next.MakeLatest)
	if next.ID == 0 {
		s.releases = append(s.releases, stored)
		s.releasesMade++
		next.ID = s.releasesMade
	}
	switch {
	case next.Draft || next.Prerelease || makeLatest == "false":
		if s.latest == stored {
			s.latest = nil
		}
	case stored.Draft || makeLatest == "true":
		s.latest = stored
	}
	*stored = next
	return replyJSON(status, s.releaseJSON(stored))
}
