package githubtest

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

// Token is the only token that a Server accepts.
const Token = "githubtest-token"

// Viewer is the account behind Token.
const Viewer = "github-actions[bot]"

const webURL = "https://github.com"

// TB is the part of testing.TB that a Server needs.
type TB interface {
	Errorf(format string, args ...any)
	Cleanup(func())
}

// Server serves a Repo on loopback, and any that [Server.AddRepo] puts beside it.
// It is safe for concurrent use.
type Server struct {
	URL  string // the REST base, without a trailing slash
	Repo *Repo

	t       TB
	id      int // the repository's, in URLs
	schema  *ast.Schema
	routes  []route
	closing chan struct{}
	asking  sync.Mutex // serialises the fault function, so that it may keep state

	// The Repo's lock guards the rest, which makes every answer consistent.
	name        string
	formerNames []string
	others      []*Server // one for each further repository, without a listener
	faults      func(Request) Fault
	latency     time.Duration
	workTime    WorkTime
	readOnly    bool
	maxBodies   int
	lagging     []int
	unindexed   []int
	ceiling     int
	keep        Keep
	rules       ReleaseRules
	stats       Stats
	inFlight    int
	logs        map[*commit][]*commit
	releases    []*Release
	latest      *Release
	comments    []*Comment
	// These give IDs, which a deletion does not free.
	releasesMade, assetsMade, commentsMade int
}

// Request describes a request to the fault function.
type Request struct {
	Seq       int // from 1
	GraphQL   bool
	Upload    bool // it went to the upload host
	Method    string
	Path      string // still escaped, without the /api/v3 prefix
	RawQuery  string // of the URL
	Query     string // the GraphQL text
	Variables map[string]any
	Body      string

	fault Fault
}

// Write reports whether the request asks for a change.
func (r Request) Write() bool { return !r.GraphQL && r.Method != http.MethodGet }

// Stats counts requests, refused ones included.
type Stats struct {
	Requests, REST, Writes int
	Bodies                 int // pull request bodies served
	MaxInFlight            int
}

// New starts a server that stops when the test ends.
func New(t TB, repo *Repo) *Server {
	s := newServer(t, repo, firstRepoID, gqlparser.MustLoadSchema(&ast.Source{Name: "schema.graphql", Input: schemaText}))
	server := httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
	s.URL = "http://" + server.Listener.Addr().String()
	server.Start()
	t.Cleanup(func() {
		close(s.closing)
		server.Close()
	})
	return s
}

func newServer(t TB, repo *Repo, id int, schema *ast.Schema) *Server {
	s := &Server{
		Repo: repo, t: t, id: id, name: repo.name, ceiling: 10_000, schema: schema,
		closing: make(chan struct{}),
		logs:    map[*commit][]*commit{},
	}
	s.routes = append(s.restRoutes(), s.assetRoutes()...)
	return s
}

// Env returns, as KEY=value, what a workflow would pass to reach this server.
func (s *Server) Env() []string {
	return []string{
		"GITHUB_API_URL=" + s.URL,
		"GITHUB_GRAPHQL_URL=" + s.URL + "/graphql",
		"GITHUB_SERVER_URL=" + webURL,
		"GITHUB_REPOSITORY=" + s.Repo.name,
		"GITHUB_TOKEN=" + Token,
	}
}

// Stats returns the counters.
func (s *Server) Stats() Stats {
	defer s.Repo.lock()()
	return s.stats
}

// ResetStats clears the counters, and restarts Request.Seq.
func (s *Server) ResetStats() {
	defer s.Repo.lock()()
	s.stats = Stats{}
}

type response struct {
	status int
	header http.Header
	body   string
	work   time.Duration // how long to hold it back
}

// obj is a JSON object.
type obj = map[string]any

func reply(status int, contentType, body string) response {
	return response{status: status, header: http.Header{"Content-Type": {contentType}}, body: body}
}

func replyJSON(status int, v any) response {
	body, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return reply(status, "application/json; charset=utf-8", string(body))
}

func replyMessage(status int, message string) response {
	return replyJSON(status, obj{"message": message, "documentation_url": "https://docs.github.com/rest"})
}

func notFound() response { return replyMessage(http.StatusNotFound, "Not Found") }

func (s *Server) serve(w http.ResponseWriter, hr *http.Request) {
	body, err := io.ReadAll(hr.Body)
	if err != nil {
		return // the client gave up
	}
	req := describeRequest(hr, body)
	faults, latency := s.arrive(&req)
	var fault Fault
	if faults != nil {
		s.asking.Lock()
		fault = faults(req)
		s.asking.Unlock()
	}
	if fault == FaultHang {
		latency = 24 * time.Hour
	}
	var res response
	select {
	case <-time.After(latency):
		res = s.answer(req, hr, fault)
		time.Sleep(res.work)
	case <-hr.Context().Done():
		fault = FaultDrop
	case <-s.closing:
		fault = FaultDrop
	}
	// Leave before writing, or a serial client could seem to overlap itself.
	s.leave()
	send(w, req, res, fault)
}

func describeRequest(hr *http.Request, body []byte) Request {
	path := hr.URL.EscapedPath()
	req := Request{
		GraphQL: hr.Method == http.MethodPost && (path == "/graphql" || path == "/api/graphql"),
		Method:  hr.Method, Path: strings.TrimPrefix(path, "/api/v3"), RawQuery: hr.URL.RawQuery, Body: string(body),
	}
	req.Path, req.Upload = strings.CutPrefix(req.Path, uploadPrefix)
	var payload struct {
		Query     string
		Variables obj
	}
	// A malformed payload leaves an empty query, which is rejected later.
	if req.GraphQL && json.Unmarshal(body, &payload) == nil {
		req.Query, req.Variables = payload.Query, payload.Variables
	}
	return req
}

func (s *Server) arrive(req *Request) (func(Request) Fault, time.Duration) {
	defer s.Repo.lock()()
	s.stats.Requests++
	if !req.GraphQL {
		s.stats.REST++
	}
	if req.Write() {
		s.stats.Writes++
	}
	s.inFlight++
	s.stats.MaxInFlight = max(s.stats.MaxInFlight, s.inFlight)
	req.Seq = s.stats.Requests
	return s.faults, s.latency
}

func (s *Server) leave() {
	defer s.Repo.lock()()
	s.inFlight--
}

func (s *Server) answer(req Request, hr *http.Request, fault Fault) response {
	scheme, token, _ := strings.Cut(hr.Header.Get("Authorization"), " ")
	if token != Token || !strings.EqualFold(scheme, "bearer") && scheme != "token" {
		// GitHub can send this header with a 401, which must not look like a rate limit.
		return replyMessage(http.StatusUnauthorized, "Bad credentials").with("X-RateLimit-Remaining", "0")
	}
	if fault != NoFault && !slices.Contains(allFaults(), fault) {
		s.t.Errorf("githubtest: unknown fault %q", fault)
	}
	if res, refused := fault.refusal(req); refused {
		return res
	}
	addressee := s.addressee(req)
	if req.GraphQL {
		return addressee.graphQL(req, fault)
	}
	req.fault = fault
	return addressee.rest(req, hr)
}

func (r response) with(header, value string) response {
	r.header.Set(header, value)
	return r
}

func send(w http.ResponseWriter, req Request, res response, fault Fault) {
	switch fault {
	case FaultDrop:
		panic(http.ErrAbortHandler)
	case Fault502Applied:
		res = timeout()
	}
	h := w.Header()
	h.Set("X-RateLimit-Limit", "5000")
	h.Set("X-RateLimit-Remaining", "4999")
	h.Set("X-RateLimit-Reset", fmt.Sprint(time.Now().Add(time.Hour).Unix()))
	h.Set("X-RateLimit-Resource", "core")
	if req.GraphQL {
		h.Set("X-RateLimit-Resource", "graphql")
	}
	maps.Copy(h, res.header)
	h.Set("Content-Length", strconv.Itoa(len(res.body)))
	w.WriteHeader(res.status)
	if fault == FaultCutBody {
		// net/http closes a connection whose body falls short of its length.
		res.body = res.body[:len(res.body)/2]
	}
	_, _ = io.WriteString(w, res.body) // fails only if the client has gone
}
