// Package artifacts lists and hashes the files of a release, for its downloads tables and its assets on GitHub.
package artifacts

import (
	"cmp"
	"context"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sync/errgroup"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/folder"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/templates"
)

// List finds the files under dir. They have no hash or URL yet.
func List(dir string) ([]templates.Download, error) {
	names, err := folder.Files(os.DirFS(dir))
	if err != nil {
		return nil, textfile.Unreadable("the artifacts folder "+dir, err)
	}
	files := make([]templates.Download, len(names))
	for i, name := range names {
		info, err := os.Stat(filepath.Join(dir, name))
		if err == nil && !info.Mode().IsRegular() {
			err = errors.New("not a regular file")
		}
		if err != nil {
			return nil, textfile.Unreadable(filepath.Join(dir, name), err)
		}
		files[i] = templates.Download{Name: name, Size: info.Size()}
	}
	if len(files) == 0 {
		return nil, failure.Input("the artifacts folder %s is empty", dir)
	}
	return files, nil
}

// Hash streams the files through SHA-512 in parallel. Progress counts megabytes.
func Hash(ctx context.Context, dir string, files []templates.Download, progress func(stage string, done, total int)) error {
	var done atomic.Int64
	var total int64
	for _, file := range files {
		total += file.Size
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		group.Go(func() error {
			sum := sha512.New()
			err := stream(ctx, filepath.Join(dir, files[i].Name), sum, func(n int64) {
				progress("hashing artifacts (MB)", int(done.Add(n)>>20), int(total>>20))
			})
			files[i].SHA512 = hex.EncodeToString(sum.Sum(nil))
			return err
		})
	}
	return group.Wait()
}

func stream(ctx context.Context, name string, sum io.Writer, onRead func(bytes int64)) error {
	f, err := os.Open(name)
	if err != nil {
		return textfile.Unreadable(name, err)
	}
	defer f.Close()
	for ctx.Err() == nil {
		n, err := io.CopyN(sum, f, 16<<20)
		onRead(n)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("hashing artifacts: %w", err)
		}
	}
	return ctx.Err()
}

// A Group is one table, and the patterns for its files. One with no pattern takes the files that no other does.
type Group struct {
	Title    string
	Patterns []string
}

const otherFiles = "Other Files"

// DefaultGroups are Kubernetes' tables. Its source archive is named after the project alone.
func DefaultGroups(project string) []Group {
	return []Group{
		{"Source Code", []string{"*-src.*", "*-src-*", "*-source.*", "*-source-*", project + ".tar.gz"}},
		{"Client Binaries", []string{"*-client-*"}},
		{"Server Binaries", []string{"*-server-*"}},
		{"Node Binaries", []string{"*-node-*"}},
	}
}

// Arrange puts each file in the first group that matches, and leaves none out.
// In location, {file} stands for the file's path, {name} for the last part of that, and {asset} for GitHub's name for it.
func Arrange(files []templates.Download, groups []Group, location string) []templates.DownloadGroup {
	groups = append(slices.Clone(groups), Group{Title: otherFiles})
	rest := slices.IndexFunc(groups, func(g Group) bool { return len(g.Patterns) == 0 })
	tables := make([]templates.DownloadGroup, len(groups))
	for _, file := range files {
		placeholders := strings.NewReplacer("{file}", escapePath(file.Name), "{name}", escapePath(path.Base(file.Name)),
			"{asset}", AssetName(file.Name))
		file.URL = placeholders.Replace(location)
		at := slices.IndexFunc(groups, func(g Group) bool { return g.Takes(file.Name) })
		if at < 0 {
			at = rest
		}
		tables[at] = templates.DownloadGroup{Title: groups[at].Title, Files: append(tables[at].Files, file)}
	}
	return slices.DeleteFunc(tables, func(t templates.DownloadGroup) bool { return len(t.Files) == 0 })
}

// Takes matches a file by its path or its name, in any letter case.
func (g Group) Takes(name string) bool {
	return slices.ContainsFunc(g.Patterns, func(pattern string) bool {
		pattern, name := strings.ToLower(pattern), strings.ToLower(name)
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern, path.Base(name))
	})
}

// Location completes a --download-url to URL/VERSION/{file}, adding only the parts that it lacks.
// It defaults to the assets of the GitHub release.
func Location(downloadURL, repositoryURL, version string) string {
	location := cmp.Or(downloadURL, assetsURL(repositoryURL, version)+"{asset}")
	version = escapePath(version)
	location = strings.ReplaceAll(location, "{version}", version)
	if strings.Contains(location, "{file}") || strings.Contains(location, "{name}") || strings.Contains(location, "{asset}") {
		return location
	}
	location, query, _ := strings.Cut(location, "?")
	location = strings.TrimSuffix(location, "/") + "/"
	if !strings.Contains(location, strings.TrimPrefix(version, "v")+"/") {
		location += version + "/"
	}
	return strings.TrimSuffix(location+"{file}?"+query, "?")
}

func escapePath(name string) string { return (&url.URL{Path: name}).EscapedPath() }
