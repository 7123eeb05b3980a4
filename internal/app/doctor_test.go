package app

import (
	"slices"
	"testing"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

type deaf struct{}

func (deaf) Info(string)               {}
func (deaf) Debug(string)              {}
func (deaf) Warn(string)               {}
func (deaf) Progress(string, int, int) {}
func (deaf) EndProgress()              {}

func TestDoctorFindsWhatOnlyAThoroughRunSees(t *testing.T) {
	repo, err := githubtest.Parse("acme/widget", `
- {tag: v1}
- {branch: develop}
- {pr: 1, onto: develop, by: rebase}
- {pr: 3, fork: true, from: develop}
- {branch: other}`)
	if err != nil {
		t.Fatal(err)
	}
	for number := 100; number < 200; number++ { // so that it is not among the latest merges
		repo.Land(githubtest.PR{Number: number, Base: "other"})
	}
	source := Source{Connection: DefaultConnection(), From: "v1"}
	source.Repo = "acme/widget"
	source.Token = githubtest.Token
	source.Endpoints = github.EndpointsAt(githubtest.New(t, repo).URL)
	a := App{Config: &config.Config{}, Getenv: func(string) string { return "" }, Listener: deaf{}}
	var last Diagnosis
	err = a.Doctor(t.Context(), source, func(d Diagnosis) { last = d })
	const want = "v1..main differs when it is read without --thorough: #1 is found only one way"
	if err != nil || last.Health != Broken || last.Text != want {
		t.Errorf("got %+v, %v", last, err)
	}
}

func TestDoctorStopsWhenGitHubDoes(t *testing.T) {
	server := githubtest.New(t, githubtest.NewRepo("acme/widget"))
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		if r.Seq > 2 {
			return githubtest.Fault500
		}
		return ""
	})
	source := Source{Connection: DefaultConnection()}
	source.Repo = "acme/widget"
	source.Retries = 0
	source.Token = githubtest.Token
	source.Endpoints = github.EndpointsAt(server.URL)
	a := App{Config: &config.Config{}, Getenv: func(string) string { return "" }, Listener: deaf{}}
	var queries []Health
	err := a.Doctor(t.Context(), source, func(d Diagnosis) {
		if d.Subject == "queries" {
			queries = append(queries, d.Health)
		}
	})
	if err != nil || !slices.Equal(queries, []Health{Broken, Notable}) {
		t.Errorf("got %v, %v", queries, err)
	}
}

func TestDoctorExpectsSearchToFindAKnownMerge(t *testing.T) {
	for _, c := range []struct {
		private []string
		want    Health
	}{{[]string{"ana"}, Healthy}, {[]string{"ana", "bo"}, Broken}} {
		repo, err := githubtest.Parse("acme/widget", `[{pr: 1, author: ana}, {pr: 2, author: bo}]`)
		if err != nil {
			t.Fatal(err)
		}
		repo.PrivateUsers = c.private
		a, connection := appFor(t, repo)
		var queries []Diagnosis
		err = a.Doctor(t.Context(), Source{Connection: connection}, func(d Diagnosis) {
			if d.Subject == "queries" {
				queries = append(queries, d)
			}
		})
		if err != nil || queries[0].Health != c.want {
			t.Errorf("with the private profiles %v: %+v, %v", c.private, queries, err)
		}
	}
}

func appFor(t *testing.T, repo *githubtest.Repo) (*App, Connection) {
	c := DefaultConnection()
	c.Repo = "acme/widget"
	c.NoCache = true
	c.Token = githubtest.Token
	c.Endpoints = github.EndpointsAt(githubtest.New(t, repo).URL)
	return &App{Config: &config.Config{}, Getenv: func(string) string { return "" }, Listener: deaf{}}, c
}
