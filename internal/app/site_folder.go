package app

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/templates"
)

// A siteFolder is where a site is written. People keep files there too, so each of the site's has a marker.
type siteFolder struct {
	dir, repository string
}

var (
	siteMarker = regexp.MustCompile(`(?m)^(?:<!--|/\*) relnotes:site format=\d+ id=[0-9a-f]{16} `)
	// unmarkedSiteFile matches how a page, the feed and the catalogue started before they had markers.
	unmarkedSiteFile = regexp.MustCompile(
		`(?m)^<meta name="generator" content="relnotes site">\s+<meta name="viewport" [^>]*>\s+<meta name="color-scheme" ` +
			`|^<feed [^>]*>\s+<generator>relnotes site</generator>` +
			`|^// Written by relnotes site\.\s+globalThis\.relnotesCatalogue = `)
)

// marker differs for each repository and file, so that a person's copy of a page is never removed as the site's.
func (f siteFolder) marker(name string) string {
	id := sha256.Sum256([]byte(strings.ToLower(f.repository) + " " + name))
	return fmt.Sprintf("relnotes:site format=1 id=%.8x", id)
}

func (f siteFolder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// withMarker adds the marker as a comment. The doctype of a page and the declaration of a feed must stay first.
func (f siteFolder) withMarker(name string, content []byte) []byte {
	if path.Ext(name) == ".js" {
		return slices.Concat([]byte("/* "+f.marker(name)+" */\n"), content)
	}
	first, rest, _ := bytes.Cut(content, []byte("\n"))
	return slices.Concat(first, []byte("\n<!-- "+f.marker(name)+" -->\n"), rest)
}

// head reads as much of a file as a marker can be in. A missing file is empty.
func (f siteFolder) head(name string) ([]byte, error) {
	const size = 1000
	info, err := os.Stat(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil || !info.Mode().IsRegular() {
		return nil, failure.Input("%s is not a regular file, so the site cannot have it", f.path(name))
	}
	file, err := os.Open(f.path(name))
	if err != nil {
		return nil, failure.Input("%w", err)
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

// checkReplaceable fails if one of the files exists and is not a site's.
func (f siteFolder) checkReplaceable(names ...string) error {
	for _, name := range names {
		head, err := f.head(name)
		if err != nil {
			return err
		}
		if len(head) > 0 && !siteMarker.Match(head) && !unmarkedSiteFile.Match(head) {
			err := failure.Input("%s was not written by relnotes site, so it is not replaced", f.path(name))
			return failure.WithHint(err, "give the site a folder of its own")
		}
	}
	return nil
}

// write leaves a file alone if it already has the content, so that its date stays.
func (f siteFolder) write(ctx context.Context, name string, content []byte) (changed bool, err error) {
	content = f.withMarker(name, content)
	if holds(f.path(name), content) {
		return false, nil
	}
	if err := f.checkReplaceable(name); err != nil {
		return false, err
	}
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
		return false, err
	}
	return true, atomicfile.Write(ctx, f.path(name), 0o666, atomicfile.Bytes(content))
}

// removePagesOfGoneTags removes the site's pages that belong to none of the repository's tags, and gives their paths.
func (f siteFolder) removePagesOfGoneTags(tags []versions.Tag) (removed []string, err error) {
	stem := func(name string) string { return strings.TrimRight(strings.TrimSuffix(name, ".html"), "_") }
	hasTag := map[string]bool{}
	for _, tag := range tags {
		hasTag[stem(templates.PageOf(tag.Name))] = true
	}
	files, err := os.ReadDir(f.path("releases"))
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		name := "releases/" + file.Name()
		if hasTag[stem(name)] || !file.Type().IsRegular() {
			continue
		}
		if head, err := f.head(name); err != nil || !bytes.Contains(head, []byte(f.marker(name))) {
			continue // a file that cannot be read is not known to be the site's
		}
		if err := os.Remove(f.path(name)); err != nil {
			return removed, err
		}
		removed = append(removed, f.path(name))
	}
	return removed, nil
}
