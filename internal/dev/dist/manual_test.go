package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/relnotes/relnotes/internal/markdown/outline"
)

const moduleFolder = "../../.."

func TestNoLinkInTheRepositoryIsDead(t *testing.T) {
	for _, link := range deadLinks(t, os.DirFS(moduleFolder)) {
		t.Error(link)
	}
}

func TestNoLinkInAnArchiveIsDead(t *testing.T) {
	stage := t.TempDir()
	t.Chdir(moduleFolder)
	must(t, addManuals(stage, "v1.2.3"))
	var packed bytes.Buffer
	must(t, packZip(&packed, os.DirFS(stage)))
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	must(t, err)

	_, err = fs.Stat(archive, "README.md") // whose links lead to the rest
	must(t, err)
	for _, link := range deadLinks(t, archive) {
		t.Error(link)
	}
}

func TestLinksIntoTheSourceBecomeWords(t *testing.T) {
	const kept = "[maps](maps.md#format), [the action](../action.yml), [Go](https://go.dev), [below](#below)"
	for link, want := range map[string]string{
		kept:                                    kept,
		"[the rules](../notes/rules.go#L3)":     "the rules (`notes/rules.go` in the source)",
		"[testdata/golden](../testdata/golden)": "`testdata/golden` in the source",
	} {
		if got := unlinkSource("docs/page.md", link); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDeadFilesAndAnchorsAreFound(t *testing.T) {
	files := fstest.MapFS{
		"README.md": {Data: []byte("# Top\n\n[a](docs/a.md#one) [b](docs/a.md#two) ![c](c.png) [d](#top) `[e](e)`")},
		"docs/a.md": {Data: []byte("# One\n\n| A |\n|---|\n| [f](../README.md) [g](g.md) [h](https://example.com/h) |")},
	}
	want := []string{"README.md links to docs/a.md#two", "README.md links to c.png", "docs/a.md links to g.md"}
	if got := deadLinks(t, files); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// deadLinks lists the relative links, in all markdown but test data, whose file or heading does not exist.
func deadLinks(t *testing.T, files fs.FS) []string {
	var dead []string
	must(t, fs.WalkDir(files, ".", func(page string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata", page == ".git" && entry.IsDir(), page == folder:
			return fs.SkipDir
		case path.Ext(page) != ".md":
			return nil
		}
		for _, link := range linksIn(t, files, page) {
			if isDead(t, files, page, link) {
				dead = append(dead, page+" links to "+link)
			}
		}
		return nil
	}))
	return dead
}

func linksIn(t *testing.T, files fs.FS, page string) []string {
	source, err := fs.ReadFile(files, page)
	must(t, err)
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	var links []string
	must(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			links = append(links, string(node.Destination))
		case *ast.Image:
			links = append(links, string(node.Destination))
		}
		return ast.WalkContinue, nil
	}))
	return links
}

func isDead(t *testing.T, files fs.FS, page, link string) bool {
	parsed, err := url.Parse(link)
	must(t, err)
	if parsed.IsAbs() {
		return false
	}
	target := page
	if parsed.Path != "" {
		target = path.Join(path.Dir(page), parsed.Path)
	}
	if parsed.Fragment == "" || path.Ext(target) != ".md" {
		_, err := fs.Stat(files, target)
		return err != nil
	}
	source, err := fs.ReadFile(files, target)
	isTarget := func(heading outline.Heading) bool { return heading.Anchor == parsed.Fragment }
	return err != nil || !slices.ContainsFunc(outline.Headings(string(source)), isTarget)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
