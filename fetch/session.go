package fetch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// A Session holds the client, the cache and the tags of one repository, so that many snapshots can share them.
// It serves one call at a time.
type Session struct {
	holder
	opts       Options
	remote     *graphql.Repository
	repository snapshot.Repository
	cache      *cache.Cache
	cacheOpen  bool
	// isSibling is set if the client is another session's.
	isSibling bool
	// hasLeftCheckout keeps that from being said for each range.
	hasLeftCheckout bool
	tags            tagList
	recent          recentPage
	// defaultTip is the default branch with its templates, once Refs has read it.
	defaultTip *endQuery
	// depths count the ancestors of some commits.
	depths map[string]int
	// seenNull names what has come back as null with no error.
	seenNull []string
}

// holder lets the commands publish through the session's client.
type holder = graphql.Holder

// Open makes no request. Of the options it takes all but those that choose a range and what to fetch of it.
func Open(opts Options) (*Session, error) {
	repo, err := github.ParseRepo(opts.Repo)
	if err != nil {
		return nil, err
	}
	if opts.Token == "" {
		return nil, failure.Input("no token; GitHub's GraphQL API needs one, even for a public repository")
	}
	endpoints := github.EndpointsOf(repo)
	if opts.APIURL != "" {
		endpoints = github.EndpointsAt(opts.APIURL)
	}
	endpoints.GraphQL = cmp.Or(opts.GraphQLURL, endpoints.GraphQL)
	client, err := github.New(github.Options{
		Endpoints: endpoints, Token: opts.Token, Timeout: opts.RequestTimeout,
		Retries: opts.Retries, MaxWait: opts.MaxWait, Concurrency: opts.Concurrency, Log: opts.Log,
	})
	if err != nil {
		return nil, err
	}
	remote := &graphql.Repository{Client: client, Owner: repo.Owner, Name: repo.Name}
	return &Session{holder: graphql.Hold(remote), opts: opts, remote: remote, cache: cache.New(), depths: map[string]int{}}, nil
}

// Sibling opens a session with another repository on the same host. The two share one client, and so one limit on requests.
// It has a cache of its own, reads no checkout, and is to be closed first.
func (s *Session) Sibling(name string) (*Session, error) {
	repo, err := github.ParseRepo(name)
	if err != nil {
		return nil, err
	}
	opts := s.opts
	opts.Clone = ""
	opts.Progress = nil
	remote := &graphql.Repository{Client: s.remote.Client, Owner: repo.Owner, Name: repo.Name}
	return &Session{
		holder: graphql.Hold(remote), opts: opts, remote: remote, cache: cache.New(), depths: map[string]int{}, isSibling: true,
	}, nil
}

// Close saves the cache. Call it after a failure too, so that the next run resumes.
func (s *Session) Close() {
	if err := s.cache.Save(); err != nil {
		s.log("the cache was not saved, so the next run will need more requests: %v", err)
	}
	if s.isSibling {
		return
	}
	s.debug("made %d requests", s.remote.Client.Requests())
	s.remote.Client.Close()
}

// selectRepository adds the repository's own fields. The result takes them in, and follows a rename.
func (s *Session) selectRepository(q *graphql.Query) (read func() error) {
	name := graphql.Select[string](q, "nameWithOwner")
	url := graphql.Select[string](q, "url")
	branch := graphql.Select[named](q, "defaultBranchRef")
	return func() error {
		if name.Get() == nil || url.Get() == nil || !strings.Contains(*name.Get(), "/") {
			return github.Incomplete("no name for repository %s", s.remote)
		}
		if branch.Get() == nil && s.isFirstNull("default branch") {
			return github.Incomplete("no default branch for %s", s.remote)
		}
		s.repository.Name = *name.Get()
		s.repository.URL = *url.Get()
		s.repository.DefaultBranch = cmp.Or(branch.Get(), &named{}).Name
		if !strings.EqualFold(s.repository.Name, s.remote.String()) {
			s.repository.FormerName = s.remote.String()
			s.log("%s is now named %s", s.remote, s.repository.Name)
		}
		s.remote.Owner, s.remote.Name, _ = strings.Cut(s.repository.Name, "/")
		return nil
	}
}

// isFirstNull says to ask once more about a null with no error, which may be a fault or the truth.
func (s *Session) isFirstNull(what string) bool {
	if slices.Contains(s.seenNull, what) {
		return false
	}
	s.seenNull = append(s.seenNull, what)
	return s.opts.Retries >= 0
}

func (s *Session) log(format string, args ...any) {
	if s.opts.Log != nil {
		s.opts.Log(fmt.Sprintf(format, args...))
	}
}

func (s *Session) debug(format string, args ...any) {
	if s.opts.Debug != nil {
		s.opts.Debug(fmt.Sprintf(format, args...))
	}
}

func (s *Session) progress(stage string, done, total int) {
	if s.opts.Progress != nil {
		s.opts.Progress(stage, done, total)
	}
}
