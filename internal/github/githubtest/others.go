package githubtest

import (
	"fmt"
	"slices"
	"strings"
)

// AddRepo serves a further repository at the same address. Faults, latency, work time and the counts of requests
// are shared. The other settings, and Stats.Bodies, stay those of the first repository.
func (s *Server) AddRepo(repo *Repo) {
	defer s.Repo.lock()()
	other := newServer(s.t, repo, s.id+len(s.others)+1, s.schema)
	other.URL, other.workTime = s.URL, s.workTime
	s.others = append(s.others, other)
}

// addressee finds the server of the repository that a request is about. The first one answers for an unknown name.
func (s *Server) addressee(req Request) *Server {
	defer s.Repo.lock()()
	if at := slices.IndexFunc(s.others, req.isAbout); at >= 0 {
		return s.others[at]
	}
	return s
}

// isAbout goes by the variables owner and name of a query, so one query cannot read two repositories.
func (r Request) isAbout(s *Server) bool {
	if r.GraphQL {
		return s.knownAs(fmt.Sprint(r.Variables["owner"], "/", r.Variables["name"]))
	}
	parts := repoPath.FindStringSubmatch(r.Path)
	return parts != nil && (s.knownAs(parts[1]) || strings.HasPrefix(r.Path, s.repoByID()+"/"))
}
