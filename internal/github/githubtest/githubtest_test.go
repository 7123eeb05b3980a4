package githubtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const sample = `
- {push: Add files, files: {a.txt: one, a/b.txt: two, a-b: three}, as: files}
- {tag: v1.0.0, annotated: true}
- {pr: 1, author: ana, note: Fixed a leak., labels: [kind/bug], commits: 2, files: {a.txt: new}}
- {pr: 2, author: "dependabot[bot]", by: squash, files: [go.mod]}
- {pr: 3, author: "", by: rebase, messages: [First, Second], from: v1.0.0}
- {branch: side, from: pr:1}
- {push: "Pick <short:pr:2>", onto: side, date: 2023-05-01}
- {pr: 4, head: side}
- {pr: 5, merge-commit: pr:4}
- {pr: 6, state: open, shares: [pr:2]}
- {pr: 1, repo: fork/widget, shares: [pr:2]}
- {orphan: pages}
- {edit: 2, note: Bumped.}
`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// strictness counts the failures that a server reports.
type strictness struct {
	*testing.T
	failures atomic.Int32
}

func (s *strictness) Errorf(string, ...any) { s.failures.Add(1) }

func start(t TB) *Server {
	repo, err := Parse("acme/widget", sample)
	if err != nil {
		panic(err)
	}
	return New(t, repo)
}

// do returns "STATUS BODY", or the transport's error.
func do(s *Server, method, path, body string) string {
	req, _ := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	req.Header.Set("Authorization", "Bearer "+Token)
	res, err := (&http.Client{Timeout: time.Second}).Do(req)
	if err != nil {
		return err.Error()
	}
	defer res.Body.Close()
	out, err := io.ReadAll(res.Body)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(res.StatusCode, " ", string(out))
}

func query(s *Server, fields string) string {
	body, _ := json.Marshal(obj{
		"query":     `query($o:String!$n:String!){repository(owner:$o,name:$n){` + fields + `}}`,
		"variables": obj{"o": "acme", "n": "widget"},
	})
	return do(s, "POST", "/api/graphql", string(body))
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCheckoutAgreesWithGit(t *testing.T) {
	r, dir := start(t).Repo, t.TempDir()
	check(t, r.WriteCheckout(dir))
	r.Land(PR{Number: 9})
	check(t, r.WriteCheckout(dir))
	run := func(args ...string) []string {
		out, err := git(dir, "", args...)
		check(t, err)
		return strings.Fields(out)
	}
	shas := func(commits []*commit) (out []string) {
		for _, c := range commits {
			out = append(out, c.sha)
		}
		return out
	}
	run("fsck", "--strict")
	if got, want := shas(log(r.must("main"))), run("rev-list", "HEAD"); !slices.Equal(got, want) {
		t.Errorf("history is %v, git has %v", got, want)
	}
	if got := run("show", "HEAD:a.txt", "v1.0.0:a/b.txt"); got[0] != "newtwo" {
		t.Errorf("files hold %q", got)
	}
	revs := []string{"v1.0.0", "main", "main~2", "main^2", "side", "pages"}
	for _, base := range revs {
		for _, head := range revs {
			got, want := shas(r.diverge(r.must(base), r.must(head)).ahead), run("rev-list", r.SHA(base)+".."+r.SHA(head))
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Errorf("%s..%s is %v, git has %v", base, head, got, want)
			}
		}
	}
}

func TestBadHistory(t *testing.T) {
	for history, want := range map[string]string{
		"- {pr: 1, lables: [a]}":  `unknown key "lables"`,
		"- {tag: v1, by: squash}": `unknown key "by"`,
		"- {tag: v1, at: nope}":   `unknown revision "nope"`,
		"- {pr: 1}\n- {pr: 1}":    "line 2",
		"- {note: x}":             "a step starts with",
	} {
		_, err := Parse("acme/widget", history)
		contains(t, fmt.Sprint(err), want)
	}
}

func TestGraphQL(t *testing.T) {
	s := start(t)
	for _, c := range [][2]string{
		{`p:pullRequest(number:2){author{__typename login}}`, `200 {"data":{"repository":{"p":{"author":{"__typename":"Bot","login":"dependabot"}}}}}`},
		{`p:pullRequest(number:99){number}`, `{"p":null}},"errors":[{"type":"NOT_FOUND","path":["repository","p"]`},
		{`pullRequest(number:3){author{login} commits(last:1){nodes{commit{message}}}}`, `{"author":null,"commits":{"nodes":[{"commit":{"message":"Second"}}]}}`},
		{`object(expression:"v1.0.0"){__typename}`, `"Tag"`},
		{`object(expression:"refs/tags/v1.0.0^{commit}"){... on Commit{file(path:"a/b.txt"){object{... on Blob{text}}}}}`, `{"text":"two"}`},
		{`object(expression:"pr:1"){oid}`, `{"object":null}}}`},
		{`object(oid:"` + s.Repo.SHA("pr:2") + `"){... on Commit{associatedPullRequests(first:5){nodes{number}}}}`, `[{"number":1},{"number":2},{"number":6}]`},
		{`ref(qualifiedName:"refs/heads/side"){name compare(headRef:"v1.0.0"){aheadBy behindBy}}`, `{"compare":{"aheadBy":0,"behindBy":4},"name":"side"}`},
		{`refs(refPrefix:"refs/heads/",query:"a",first:1){nodes{name}pageInfo{hasNextPage}}`, `[{"name":"main"}],"pageInfo":{"hasNextPage":true}`},
		{`pullRequests(states:MERGED,orderBy:{field:UPDATED_AT,direction:DESC},first:2){nodes{number}}`, `[{"number":2},{"number":5}]`},
	} {
		contains(t, query(s, c[0]), c[1])
	}
}

func TestMistakesFailTheTest(t *testing.T) {
	tb := &strictness{T: t}
	s := start(tb)
	for _, fields := range []string{
		`stars`,
		`pullRequest(number:2147483648){number}`,
		`pullRequest(number:99){labels(first:101){nodes{name}}}`,
		`pullRequests{nodes{number}}`,
		`pullRequests(first:1,after:""){nodes{number}}`,
		`object(oid:"abc1234"){oid}`,
		`pullRequests(first:100){nodes{commits(last:100){nodes{commit{parents(first:100){totalCount}}}}}}`,
	} {
		if got := query(s, fields); tb.failures.Swap(0) != 1 {
			t.Errorf("%s was accepted: %s", fields, got)
		}
	}
	if do(s, "GET", "/user", ""); tb.failures.Load() != 1 {
		t.Error("an unknown route was accepted")
	}
}

func TestREST(t *testing.T) {
	s := start(t)
	for _, c := range [][4]string{
		{"GET", "/compare/v1.0.0...side?per_page=1&page=2", "", `"status":"ahead","total_commits":4`},
		{"GET", "/compare/pages...main", "", "No common ancestor"},
		{"POST", "/releases", `{"tag_name":"v2","draft":true,"target_commitish":"side"}`, "201"},
		{"GET", "/releases/tags/v2", "", "404"},
		{"PATCH", "/releases/1", `{"body":"x"}`, `"tag_name":"untagged-`},
		{"PATCH", "/releases/1", `{"tag_name":"v2","draft":false}`, "200"},
		{"GET", "/releases/latest", "", `"tag_name":"v2"`},
		{"POST", "/releases", `{"tag_name":"v2"}`, "already_exists"},
		{"POST", "/issues/6/comments", `{"body":"a"}`, Viewer},
		{"PATCH", "/issues/comments/1", `{"body":"b"}`, "200"},
		{"GET", "/issues/6/comments", "", `[{"body":"b"`},
	} {
		contains(t, do(s, c[0], "/api/v3/repos/acme/widget"+c[1], c[2]), c[3])
	}
	if s.Repo.TagSHA("v2") != s.Repo.SHA("side") {
		t.Error("publishing did not create the tag at its target")
	}
	s.Rename("acme/gadget")
	contains(t, do(s, "POST", "/repos/acme/widget/releases", `{"tag_name":"v3"}`), "acme/gadget/releases/tag/v3")
	s.SetReadOnly(true)
	contains(t, do(s, "POST", "/repos/acme/gadget/releases", `{"tag_name":"v4"}`), "403")
}

func TestEveryFaultChangesTheAnswer(t *testing.T) {
	const fields = `p:pullRequest(number:1){labels(first:5){nodes{name}}}`
	s := start(t)
	healthy := query(s, fields)
	for _, fault := range Faults() {
		s.SetFaults(func(Request) Fault { return fault })
		if query(s, fields) == healthy {
			t.Errorf("%s had no effect", fault)
		}
	}
}

func BenchmarkCheckoutOf5000PRs(b *testing.B) {
	for b.Loop() {
		r := NewRepo("acme/widget")
		for n := 1; n <= 5000; n++ {
			r.Land(PR{Number: n, Commits: 2, By: []Method{Merge, Squash, Rebase}[n%3], Files: []string{fmt.Sprint(n)}})
		}
		if err := r.WriteCheckout(b.TempDir()); err != nil {
			b.Fatal(err)
		}
	}
}
