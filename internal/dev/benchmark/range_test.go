package benchmark

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// The model of GitHub's speed.
const (
	perRequest = 250 * time.Millisecond
	perBody    = 30 * time.Millisecond
	perItem    = 3 * time.Millisecond
)

// prose is 2 KB of a description.
var prose = strings.Repeat("<!-- Say what this does. -->\nIt makes the `widget` turn the other way round.\n\n", 25)

func BenchmarkRange(b *testing.B) {
	for _, pulls := range []int{20, 400, 2000} {
		b.Run(fmt.Sprint("pulls=", pulls), func(b *testing.B) {
			server := githubtest.New(b, inventRepo("acme/widget", pulls))
			server.SetLatency(perRequest)
			server.SetWorkTime(githubtest.WorkTime{PerBody: perBody, PerItem: perItem})
			checkout := filepath.Join(b.TempDir(), "checkout")
			must(b, server.Repo.WriteCheckout(checkout))

			b.Run("commits=checkout", func(b *testing.B) { benchmarkRuns(b, server, checkout, pulls) })
			b.Run("commits=github", func(b *testing.B) { benchmarkRuns(b, server, "", pulls) })
		})
	}
}

// inventRepo has the pull requests between v1.0.0 and v1.1.0. Each is merged from a fork, with one commit or two.
func inventRepo(name string, pulls int) *githubtest.Repo {
	repo := githubtest.NewRepo(name)
	repo.Tag("v1.0.0", "")
	for number := 1; number <= pulls; number++ {
		repo.Land(githubtest.PR{
			Number:  number,
			Author:  "ana",
			Body:    prose + githubtest.Note(fmt.Sprintf("Fixed problem %d.", number)),
			Labels:  []string{"kind/bug", "sig/node"},
			Fork:    true,
			Commits: 1 + number%2,
		})
	}
	repo.Tag("v1.1.0", "")
	return repo
}

func benchmarkRuns(b *testing.B, server *githubtest.Server, checkout string, pulls int) {
	opts := fetch.Options{
		Repo:    server.Repo.Name(),
		Token:   githubtest.Token,
		APIURL:  server.URL,
		From:    "v1.0.0",
		To:      "v1.1.0",
		Modules: []string{"go.mod"},
		Clone:   checkout,
	}
	benchmarkCaches(b, server, func(b *testing.B, cacheDir string) {
		opts.CacheDir = cacheDir
		generate(b, opts, pulls)
	})
}

// benchmarkCaches measures a run with an empty cache, and with the cache that such a run leaves.
func benchmarkCaches(b *testing.B, server *githubtest.Server, run func(b *testing.B, cacheDir string)) {
	b.Run("cache=empty", func(b *testing.B) {
		server.ResetStats()
		for b.Loop() {
			run(b, b.TempDir())
		}
		report(b, server)
	})
	b.Run("cache=full", func(b *testing.B) {
		cacheDir := b.TempDir()
		run(b, cacheDir)
		server.ResetStats()
		for b.Loop() {
			run(b, cacheDir)
		}
		report(b, server)
	})
}

func generate(b *testing.B, opts fetch.Options, wantNotes int) {
	snap, err := fetch.Range(b.Context(), opts)
	must(b, err)
	release, err := notes.Build(snap, notes.Options{})
	must(b, err)
	if len(release.Notes) != wantNotes {
		b.Fatalf("%d notes, want %d", len(release.Notes), wantNotes)
	}
	template, err := templates.Builtin(templates.Default)
	must(b, err)
	_, err = template.Render(b.Context(), release, templates.Options{})
	must(b, err)
}

func report(b *testing.B, server *githubtest.Server) {
	b.ReportMetric(0, "ns/op") // zero hides it
	b.ReportMetric(float64(server.Stats().Requests)/float64(b.N), "requests/op")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "modelled-s/op")
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
