package github

import (
	"strings"
	"testing"
)

func environment(pairs string) func(string) string {
	return func(name string) string {
		for pair := range strings.FieldsSeq(pairs) {
			if value, ok := strings.CutPrefix(pair, name+"="); ok {
				return value
			}
		}
		return ""
	}
}

// These tests only work out addresses. They send nothing.
func TestLocateAndToken(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // no gh
	const (
		tokens  = " GH_TOKEN=gh GITHUB_TOKEN=github "
		actions = "GITHUB_SERVER_URL=https://git.example GITHUB_API_URL=https://git.example/api/v3 GITHUB_REPOSITORY=a/b"
	)
	for _, c := range []struct{ flag, remote, env, want string }{
		{"a/b", "", tokens, "a/b https://api.github.com/graphql gh"},
		{"https://www.github.com/a/b/pull/1", "", "GITHUB_TOKEN=github", "a/b https://api.github.com/graphql github"},
		{"", "git@github.com:a/b.git", tokens, "a/b https://api.github.com/graphql gh"},
		{"", "git@work-alias:a/b.git", tokens, "a/b https://api.github.com/graphql gh"},
		{"", "git@github.com-work:a/b.git", tokens, "a/b https://api.github.com/graphql gh"},
		{"", "https://forge.example/a/b", "GH_ENTERPRISE_TOKEN=ent", "only the checkout's remote names"},
		{"", "ssh://git@git.example:2222/a/b", tokens + "GH_HOST=git.example GH_ENTERPRISE_TOKEN=ent", "a/b https://git.example/api/graphql ent"},
		{"a/b", "https://git.example/other/project", tokens, "a/b https://api.github.com/graphql gh"},
		{"", "", tokens + "GH_REPO=corp.ghe.com/a/b GITHUB_REPOSITORY=c/d", "a/b https://api.corp.ghe.com/graphql gh"},
		{"a/b", "", tokens + "GH_HOST=git.example", "no token for git.example"},
		{"", "", tokens + actions, "a/b https://git.example/api/graphql github"},
		{"other.example/a/b", "", tokens + actions, "no token for other.example"},
		{"widget", "", tokens, "does not name a repository"},
		{"", "/srv/git/widget", tokens, "no repository is given"},
	} {
		getenv, token := environment(c.env), ""
		repo, endpoints, err := Locate(c.flag, strings.Fields(c.remote), getenv)
		if err == nil {
			token, _, err = Token(t.Context(), repo, endpoints, getenv)
		}
		got := repo.String() + " " + endpoints.GraphQL + " " + token
		if err != nil {
			got = err.Error()
		}
		if got != c.want && (err == nil || !strings.Contains(got, c.want)) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestPlainHTTPIsForLoopbackOnly(t *testing.T) {
	for address, allowed := range map[string]bool{
		"http://127.0.0.1:8080": true, "http://localhost": true, "http://[::1]:1": true, "https://git.example": true,
		"http://git.example": false, "http://127.0.0.1.example": false, "git.example": false,
	} {
		if err := EndpointsAt(address).check(); (err == nil) != allowed {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
