package templates

import (
	"os"
	"testing"

	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/notes"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sample is the demo release with something in every part of the data model.
func sample(t testing.TB) (*notes.Release, Options) {
	snap, err := demo.Snapshot()
	must(t, err)
	var opts notes.Options
	must(t, opts.Maps.Load(os.DirFS("../testdata/formats/maps-v1"), "maps"))
	release, err := notes.Build(snap, opts)
	must(t, err)
	return release, Options{
		Downloads:   []DownloadGroup{{"Source Code", []Download{{"conveyor-src.tar.gz", "https://dl.example.com/v1.4.0/conveyor-src.tar.gz", 1024, "0123abcd"}}}},
		Images:      []Image{{Name: "registry.example.com/conveyor:v1.4.0", Architectures: []string{"amd64", "arm64"}}},
		Handwritten: []string{"# Known Issues\n\n`conveyorctl top` flickers over slow links."},
	}
}

func render(t *testing.T, text string) (string, error) {
	release, opts := sample(t)
	template, err := Parse("own.tmpl", text)
	if err != nil {
		return "", err
	}
	opts.NoLinks = true
	document, err := template.Render(t.Context(), release, opts)
	return string(document), err
}
