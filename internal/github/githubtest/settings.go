package githubtest

import (
	"slices"
	"strings"
	"time"
)

// SetFaults installs the function that picks each request's fault; nil removes
// it. Calls never overlap, and the function may use the Server and the Repo.
func (s *Server) SetFaults(pick func(Request) Fault) {
	defer s.Repo.lock()()
	s.faults = pick
}

// SetLatency delays every answer, which lets concurrent requests overlap.
func (s *Server) SetLatency(d time.Duration) {
	defer s.Repo.lock()()
	s.latency = d
}

// SetReadOnly takes push access from the token: writes get a 403, and draft
// releases are hidden.
func (s *Server) SetReadOnly(readOnly bool) {
	defer s.Repo.lock()()
	s.readOnly = readOnly
}

// ReleaseRules are what differs between repositories and servers.
type ReleaseRules struct {
	Immutable   bool   // the assets of a published release cannot change
	NoDigests   bool   // as on an older Enterprise Server
	LargestPage int    // a page with more releases times out; 0 lifts the limit
	UploadHost  string // what upload_url starts with; by default, the server's URL
}

// SetReleaseRules replaces the rules.
func (s *Server) SetReleaseRules(rules ReleaseRules) {
	defer s.Repo.lock()()
	s.rules = rules
}

// Keep says which end of a comparison survives the ceiling.
type Keep int

// The ends.
const (
	KeepOldest Keep = iota
	KeepNewest
)

// SetCompareCeiling caps the commits that a REST comparison lists, by default
// at the oldest 10,000. total_commits and ahead_by stay true.
func (s *Server) SetCompareCeiling(commits int, keep Keep) {
	defer s.Repo.lock()()
	s.ceiling, s.keep = commits, keep
}

// MaxBodies times out every query that would return more than n pull request
// bodies; 0 lifts the limit.
func (s *Server) MaxBodies(n int) {
	defer s.Repo.lock()()
	s.maxBodies = n
}

// Lag leaves these pull requests out of associatedPullRequests, as GitHub does
// just after a merge. Each call replaces the last.
func (s *Server) Lag(numbers ...int) {
	defer s.Repo.lock()()
	s.lagging = slices.Clone(numbers)
}

// LagSearch leaves these pull requests out of search, whose index follows a merge late. Each call replaces the last.
func (s *Server) LagSearch(numbers ...int) {
	defer s.Repo.lock()()
	s.unindexed = slices.Clone(numbers)
}

// Rename gives the repository a new "owner/name". GraphQL follows the old one
// and REST redirects it. Env and checkouts keep the old one.
func (s *Server) Rename(name string) {
	defer s.Repo.lock()()
	s.formerNames, s.name = append(s.formerNames, s.name), name
}

func (s *Server) knownAs(name string) bool {
	same := func(other string) bool { return strings.EqualFold(name, other) }
	return same(s.name) || slices.ContainsFunc(s.formerNames, same)
}
