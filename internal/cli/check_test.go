package cli_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/cli"
	"github.com/relnotes/relnotes/internal/cli/process"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func TestTheResultIsPrintedWhateverBecomesOfTheComment(t *testing.T) {
	repo, _ := githubtest.Parse("acme/widget", `[{pr: 1, state: open}]`)
	target, _ := url.Parse(githubtest.New(t, repo).URL)
	// A refusal leaves the check's own status. An outage does not.
	for answer, want := range map[int]int{http.StatusForbidden: 1, http.StatusNotFound: 1, http.StatusBadGateway: 3} {
		mux := http.NewServeMux()
		mux.Handle("/", httputil.NewSingleHostReverseProxy(target))
		mux.HandleFunc("POST /repos/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(answer) })
		front := httptest.NewServer(mux)
		t.Cleanup(front.Close)
		variables := map[string]string{"GITHUB_API_URL": front.URL, "GITHUB_TOKEN": githubtest.Token}
		var stdout, stderr strings.Builder
		env := process.Env{Stdout: &stdout, Stderr: &stderr, LookupEnv: func(name string) (string, bool) {
			return variables[name], variables[name] != ""
		}}
		status := cli.Run(t.Context(), strings.Fields("check --repo acme/widget --pr 1 --comment --retries 0 --no-cache"), env)
		if status != want || !strings.Contains(stdout.String(), "[no-note]") || !strings.Contains(stderr.String(), "on #1") {
			t.Errorf("after %d: status %d, want %d\n%s%s", answer, status, want, &stdout, &stderr)
		}
	}
}
