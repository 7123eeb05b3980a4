package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
)

// maxReleaseBody is counted in bytes, the strictest reading of GitHub's limit.
const maxReleaseBody = 125_000

// Release is a GitHub release.
type Release struct {
	ID                int
	Tag, Name, Body   string
	Target            string // target_commitish
	Draft, Prerelease bool
	MakeLatest        string // as last sent: "", "true", "false" or "legacy"
	Assets            int    // how many files were uploaded
}

// AddRelease seeds a release as the API would create it, and returns its ID.
func (s *Server) AddRelease(r Release) int {
	defer s.Repo.lock()()
	stored := &Release{Draft: true}
	if res := s.saveRelease(stored, r, r.MakeLatest, http.StatusCreated); res.status != http.StatusCreated {
		fail("release %q: %s", r.Tag, res.body)
	}
	return stored.ID
}

// Releases returns every release, oldest first.
func (s *Server) Releases() []Release {
	defer s.Repo.lock()()
	var all []Release
	for _, r := range s.releases {
		all = append(all, *r)
	}
	return all
}

func (s *Server) releaseJSON(r *Release) obj {
	return obj{
		"id": r.ID, "tag_name": r.Tag, "name": r.Name, "body": r.Body,
		"target_commitish": cmp.Or(r.Target, DefaultBranch), "draft": r.Draft, "prerelease": r.Prerelease,
		"assets":   slices.Repeat([]obj{{"state": "uploaded"}}, r.Assets),
		"html_url": fmt.Sprintf("%s/%s/releases/tag/%s", webURL, s.name, r.slug()),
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
func (s *Server) releaseByTag(c call) response { return s.replyRelease(s.published(c.arg)) }

func (s *Server) listReleases(c call) response {
	visible := slices.DeleteFunc(slices.Clone(s.releases), func(r *Release) bool { return r.Draft && s.readOnly })
	slices.Reverse(visible)
	return replyPage(paginate(c, visible, 30, s.releaseJSON))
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
	return s.saveRelease(stored, next, in.MakeLatest, status)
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
