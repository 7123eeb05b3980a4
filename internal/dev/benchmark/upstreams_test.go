package benchmark

import (
	"fmt"
	"io"
	"testing"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

const pullsPerRepo = 40

// BenchmarkUpstreams reads a product and repositories that are tagged with it, with no checkout.
func BenchmarkUpstreams(b *testing.B) {
	for _, count := range []int{5, 50} {
		b.Run(fmt.Sprint("upstreams=", count), func(b *testing.B) {
			server := githubtest.New(b, inventRepo("acme/widget", pullsPerRepo))
			server.SetLatency(perRequest)
			server.SetWorkTime(githubtest.WorkTime{PerBody: perBody, PerItem: perItem})
			source := app.Source{Connection: app.DefaultConnection()}
			source.Repo, source.Token, source.Endpoints = server.Repo.Name(), githubtest.Token, github.EndpointsAt(server.URL)
			source.From, source.To, source.NoClone = "v1.0.0", "v1.1.0", true
			for i := range count {
				name := fmt.Sprint("acme/part", i)
				server.AddRepo(inventRepo(name, pullsPerRepo))
				source.Upstreams = append(source.Upstreams, name)
			}
			benchmarkCaches(b, server, func(b *testing.B, cacheDir string) {
				source.CacheDir = cacheDir
				mergeUpstreams(b, source)
			})
		})
	}
}

func mergeUpstreams(b *testing.B, source app.Source) {
	a := &app.App{Config: &config.Config{}, Listener: console.New(io.Discard, "", func(string) string { return "" })}
	defer a.Close()
	_, release, err := a.Release(b.Context(), app.ReleaseOptions{Source: source})
	must(b, err)
	if want := pullsPerRepo * (1 + len(source.Upstreams)); len(release.Notes) != want {
		b.Fatalf("%d notes, want %d", len(release.Notes), want)
	}
}
