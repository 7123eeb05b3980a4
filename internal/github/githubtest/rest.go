package githubtest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const firstRepoID = 4242

// repoByID is where GitHub's redirects and Link headers point.
func (s *Server) repoByID() string { return "/repositories/" + strconv.Itoa(s.id) }

type route struct {
	pattern *regexp.Regexp // of "METHOD /path", below the repository
	handle  func(call) response
}

// call is a routed REST request.
type call struct {
	Request
	arg       string // what the route captured, unescaped
	accept    string
	query     url.Values
	canonical string // the URL under repoByID, without its query
}

func (s *Server) restRoutes() []route {
	on := func(pattern string, handle func(call) response) route {
		return route{regexp.MustCompile("^" + pattern + "$"), handle}
	}
	return []route{
		on(`GET /compare/(.+)`, s.compare),
		on(`GET /git/blobs/(\w+)`, s.getBlob),
		on(`GET /releases()`, s.listReleases),
		on(`GET /releases/latest()`, s.latestRelease),
		on(`GET /releases/tags/(.+)`, s.releaseByTag),
		on(`POST /releases()`, s.createRelease),
		on(`PATCH /releases/(\d+)`, s.editRelease),
		on(`DELETE /releases/(\d+)`, s.deleteRelease),
		on(`GET /issues/(\d+)/comments`, s.listComments),
		on(`POST /issues/(\d+)/comments`, s.createComment),
		on(`PATCH /issues/comments/(\d+)`, s.editComment),
		on(`DELETE /issues/comments/(\d+)`, s.deleteComment),
	}
}

var repoPath = regexp.MustCompile(`^(?:/repos/([^/]+/[^/]+)|/repositories/\d+)(/.+)$`)

func (s *Server) rest(req Request, hr *http.Request) response {
	defer s.Repo.lock()()
	if parts := repoPath.FindStringSubmatch(req.Path); parts != nil {
		name, below := parts[1], parts[2]
		for _, r := range s.routes {
			if m := r.pattern.FindStringSubmatch(req.Method + " " + below); m != nil {
				arg, _ := url.PathUnescape(m[1]) // net/http has checked the escapes
				base := "http://" + hr.Host + strings.TrimSuffix(hr.URL.EscapedPath(), req.Path)
				return s.dispatch(name, r, call{req, arg, hr.Header.Get("Accept"), hr.URL.Query(), base + s.repoByID() + below})
			}
		}
	}
	s.t.Errorf("githubtest: unknown route %s %s", req.Method, req.Path)
	return notFound()
}

func (s *Server) dispatch(name string, r route, c call) response {
	switch {
	case name != "" && !s.knownAs(name):
		return notFound()
	case name != "" && !strings.EqualFold(name, s.name):
		status := http.StatusMovedPermanently
		if c.Write() {
			status = http.StatusTemporaryRedirect
		}
		return replyMessage(status, "Moved Permanently").with("Location", strings.TrimSuffix(c.canonical+"?"+c.RawQuery, "?"))
	case c.Write() && s.readOnly:
		return replyMessage(http.StatusForbidden, "Resource not accessible by integration")
	}
	return r.handle(c)
}

func (c call) number() int {
	n, _ := strconv.Atoi(c.arg) // an overflow matches nothing, and so gives a 404
	return n
}

// decode reads the JSON body, failing the test on a field that is not modelled.
func (s *Server) decode(c call, v any) bool {
	d := json.NewDecoder(strings.NewReader(c.Body))
	d.DisallowUnknownFields()
	err := d.Decode(v)
	if err != nil {
		s.t.Errorf("githubtest: invalid body for %s %s: %v", c.Method, c.Path, err)
	}
	return err == nil
}

func badJSON() response { return replyMessage(http.StatusBadRequest, "Problems parsing JSON") }

func invalid(resource, field, code, message string) response {
	detail := obj{"resource": resource, "field": field, "code": code}
	if message != "" {
		detail["message"] = message
	}
	return replyJSON(http.StatusUnprocessableEntity, obj{"message": "Validation Failed", "errors": []obj{detail}})
}

// paginate returns the requested page as JSON objects, and its Link header.
func paginate[T any](c call, items []T, size int, toJSON func(T) obj) (page []obj, link string) {
	return paginateUpTo(c, items, size, 100, toJSON)
}

func paginateUpTo[T any](c call, items []T, size, largest int, toJSON func(T) obj) (page []obj, link string) {
	if n, _ := strconv.Atoi(c.query.Get("per_page")); n > 0 {
		size = min(n, largest)
	}
	number, _ := strconv.Atoi(c.query.Get("page"))
	last := (len(items) + size - 1) / size
	number = min(max(number, 1), last+1)
	page = []obj{}
	for _, item := range items[min((number-1)*size, len(items)):min(number*size, len(items))] {
		page = append(page, toJSON(item))
	}
	if number < last {
		at := func(n int) string {
			c.query.Set("page", strconv.Itoa(n))
			return c.canonical + "?" + c.query.Encode()
		}
		link = fmt.Sprintf(`<%s>; rel="next", <%s>; rel="last"`, at(number+1), at(last))
	}
	return page, link
}

func replyPage(body any, link string) response {
	res := replyJSON(http.StatusOK, body)
	if link != "" {
		res.header.Set("Link", link)
	}
	return res
}

func (s *Server) compare(c call) response {
	baseRev, headRev, _ := strings.Cut(c.arg, "...")
	base, head := s.Repo.resolve(baseRev, nil), s.Repo.resolve(headRev, nil)
	if base == nil || head == nil {
		return notFound()
	}
	d := s.Repo.diverge(base, head)
	if d.mergeBase == nil {
		return replyMessage(http.StatusNotFound, fmt.Sprintf("No common ancestor between %s and %s.", baseRev, headRev))
	}
	if s.Repo.TooLargeToCompare {
		detail := obj{"resource": "Comparison", "field": "diff", "code": "not_available"}
		return replyJSON(http.StatusInternalServerError, obj{"message": "Server Error: the diff takes too long", "errors": []obj{detail}})
	}
	// By date, so that under clock skew a parent may follow its child.
	commits := d.ahead
	slices.SortStableFunc(commits, func(a, b *commit) int { return a.date.Compare(b.date) })
	limit, keep := s.ceiling, s.keep
	if !c.query.Has("page") && !c.query.Has("per_page") {
		limit, keep = min(limit, 250), KeepNewest
	}
	if limit = min(limit, len(commits)); keep == KeepNewest {
		commits = commits[len(commits)-limit:]
	}
	page, link := paginateUpTo(c, commits[:limit], 250, cmp.Or(s.Repo.LargestComparePage, 1000), commitJSON)

	status := "identical"
	switch {
	case len(d.ahead) > 0 && d.behind > 0:
		status = "diverged"
	case len(d.ahead) > 0:
		status = "ahead"
	case d.behind > 0:
		status = "behind"
	}
	return replyPage(obj{
		"status": status, "ahead_by": len(d.ahead), "behind_by": d.behind, "total_commits": len(d.ahead),
		"base_commit": commitJSON(base), "merge_base_commit": commitJSON(d.mergeBase), "commits": page,
	}, link).after(s.workTime.of(0, len(page)))
}

func commitJSON(c *commit) obj {
	parents := []obj{}
	for _, p := range c.parents {
		parents = append(parents, obj{"sha": p.sha})
	}
	when := obj{"date": c.date}
	return obj{"sha": c.sha, "parents": parents, "commit": obj{"message": c.message, "author": when, "committer": when}}
}

func (s *Server) getBlob(c call) response {
	o := s.Repo.objects[c.arg]
	switch {
	case o.kind != "blob":
		return notFound()
	case strings.Contains(c.accept, ".raw"):
		return reply(http.StatusOK, "text/plain; charset=utf-8", o.data)
	}
	return replyJSON(http.StatusOK, obj{"sha": c.arg, "size": len(o.data), "encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(o.data))})
}
