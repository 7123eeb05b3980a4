package benchmark

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/dev/browsertest"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// inventHistory gives each line 100 pull requests on the default branch, 8 backports and 4 releases.
func inventHistory(lines int) *githubtest.Repo {
	repo := githubtest.NewRepo("acme/widget")
	number := 0
	land := func(base, body string) {
		number++
		repo.Land(githubtest.PR{Number: number, Author: "ana", Base: base, Body: body, Labels: []string{"kind/bug"}, Fork: true, Commits: 2})
	}
	for line := range lines {
		for i := range 100 {
			land("main", githubtest.Note(fmt.Sprintf("Fixed problem %d, which made the widget turn the other way round.", number+1)))
			if line > 0 && i%12 == 11 {
				land(fmt.Sprintf("release-1.%d", line-1), fmt.Sprintf("Backport of #%d", number))
			}
			if line > 0 && i%33 == 32 {
				repo.Tag(fmt.Sprintf("v1.%d.%d", line-1, i/33+1), fmt.Sprintf("release-1.%d", line-1))
			}
		}
		repo.Branch(fmt.Sprintf("release-1.%d", line), "main")
		repo.Tag(fmt.Sprintf("v1.%d.0", line), "main")
	}
	return repo
}

// BenchmarkHistory has no modelled latency, so its times are the work of relnotes and of the fake.
func BenchmarkHistory(b *testing.B) {
	for _, lines := range []int{40, 400} {
		b.Run(fmt.Sprint("lines=", lines), func(b *testing.B) {
			server := githubtest.New(b, inventHistory(lines))
			c := app.DefaultConnection()
			c.Repo, c.Token, c.Endpoints = server.Repo.Name(), githubtest.Token, github.EndpointsAt(server.URL)
			c.Clone, c.CacheDir = filepath.Join(b.TempDir(), "checkout"), b.TempDir()
			must(b, server.Repo.WriteCheckout(c.Clone))
			o := app.ReleaseOptions{Source: app.Source{Connection: c, Dependencies: true}}
			changelog := func(a *app.App) (app.Result, error) {
				document := app.DocumentOptions{ReleaseOptions: o, Template: "changelog", Links: true}
				return a.WholeChangelog(b.Context(), app.ChangelogOptions{DocumentOptions: document, File: filepath.Join(b.TempDir(), "C.md")}, app.Selection{})
			}
			dir := b.TempDir()
			site := func(a *app.App) (app.Result, error) {
				return a.Site(b.Context(), app.SiteOptions{ReleaseOptions: o, Dir: dir})
			}
			b.Run("changelog", func(b *testing.B) { benchmarkJob(b, server, lines, changelog) })
			b.Run("changelog again", func(b *testing.B) { benchmarkJob(b, server, lines, changelog) })
			b.Run("site", func(b *testing.B) { benchmarkJob(b, server, lines, site) })
			b.Run("browser", func(b *testing.B) { benchmarkIndex(b, "file://"+filepath.ToSlash(dir)+"/index.html") })
		})
	}
}

func benchmarkJob(b *testing.B, server *githubtest.Server, lines int, job func(*app.App) (app.Result, error)) {
	server.ResetStats()
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	for b.Loop() {
		a := &app.App{Config: &config.Config{}, Listener: console.New(&strings.Builder{}, "", func(string) string { return "" })}
		result, err := job(a)
		must(b, err)
		must(b, result.Files.Commit())
		a.Close()
		if want := 4*lines - 3; *result.Releases != want {
			b.Fatalf("%d releases, want %d", *result.Releases, want)
		}
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(server.Stats().Requests)/float64(b.N), "requests/op")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N)/1e6, "allocated-MB/op")
}

// benchmarkIndex times a site's first page. Each answer includes its layout.
func benchmarkIndex(b *testing.B, address string) {
	tab := browsertest.New(b)
	timed := func(name string, step func()) {
		start := time.Now()
		step()
		b.ReportMetric(float64(time.Since(start).Milliseconds()), name+"-ms")
	}
	answer := func(id, value, event, want string) func() {
		return func() {
			tab.Want(fmt.Sprintf(`new Promise((resolve) => {
				const count = document.querySelector("#count");
				const look = () => count.textContent.includes(%q) ? resolve(document.body.offsetHeight > 0) : setTimeout(look, 1);
				Object.assign(document.getElementById(%q), {value: %q}).dispatchEvent(new Event(%q));
				look();
			})`, want, id, value, event), "true")
		}
	}
	for b.Loop() {
		timed("open", func() { tab.Do(chromedp.Navigate(address)) })
		timed("first-search", answer("search", "problem #77", "input", "1 result"))
		timed("wide-search", answer("search", "widget", "input", "0 results"))
		timed("upgrade", answer("from", "v1.0.0", "change", "From v1.0.0"))
	}
	b.ReportMetric(0, "ns/op") // zero hides it
}
