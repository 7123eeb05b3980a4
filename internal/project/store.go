package project

import (
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// errNotAtHand means that an answer needs GitHub, which may not be asked yet.
var errNotAtHand = errors.New("the project's files are not all at hand")

// A store gives git objects from the cheapest place that has them: the cache, the checkout, then GitHub.
type store struct {
	checkout checkout.Dir // empty if there is none
	// remote is nil while no request may be made.
	remote *graphql.Repository

	objects map[string]checkout.Object
	cached  cachedObjects
	// cacheFile is empty if there is no cache.
	cacheFile string
	isChanged bool
}

// cachedObjects is what GitHub has said. An object never changes, so it is dropped only for lack of use.
type cachedObjects struct {
	Tip     Tip
	Objects map[string]checkout.Object
	UsedAt  map[string]time.Time
	// MergeBases are keyed by a checkout's commit and the default branch's project files.
	MergeBases map[string]string
	// Versions are the ids that a file has had, keyed by a merge base, the default branch's project files and the checkout's copy.
	Versions map[string][]string
}

// A Tip is the default branch, and its commit.
type Tip struct{ Branch, Commit string }

const keptUnused = 30 * 24 * time.Hour

// openStore starts empty if the cache is missing or damaged.
func openStore(cacheDir, repository string, dir checkout.Dir) *store {
	s := &store{checkout: dir, objects: map[string]checkout.Object{}, cached: noCachedObjects()}
	if cacheDir == "" {
		return s
	}
	s.cacheFile = filepath.Join(cacheDir, fmt.Sprintf("%.16x.files.v1", sha256.Sum256([]byte(strings.ToLower(repository)))))
	file, err := os.Open(s.cacheFile)
	if err != nil {
		return s
	}
	defer file.Close()
	if gob.NewDecoder(file).Decode(&s.cached) != nil {
		s.cached = noCachedObjects()
	}
	maps.DeleteFunc(s.cached.Objects, func(name string, object checkout.Object) bool {
		return object.Entries == nil && !isBlob(name, object.Content)
	})
	return s
}

func noCachedObjects() cachedObjects {
	return cachedObjects{
		Objects: map[string]checkout.Object{}, UsedAt: map[string]time.Time{}, MergeBases: map[string]string{}, Versions: map[string][]string{},
	}
}

// save keeps what GitHub has said for the next run, readable by the user alone.
func (s *store) save() error {
	if s.cacheFile == "" || !s.isChanged {
		return nil
	}
	s.isChanged = false
	for name := range s.objects {
		s.cached.UsedAt[name] = time.Now()
	}
	isUnused := func(name string) bool { return time.Since(s.cached.UsedAt[name]) > keptUnused }
	maps.DeleteFunc(s.cached.Objects, func(name string, _ checkout.Object) bool { return isUnused(name) })
	maps.DeleteFunc(s.cached.MergeBases, func(_, base string) bool { return isUnused(topFolder(base)) })
	maps.DeleteFunc(s.cached.Versions, func(key string, _ []string) bool { return isUnused(key) })
	maps.DeleteFunc(s.cached.UsedAt, func(name string, _ time.Time) bool { return isUnused(name) })
	if err := os.MkdirAll(filepath.Dir(s.cacheFile), 0o700); err != nil {
		return err
	}
	write := func(w io.Writer) error { return gob.NewEncoder(w).Encode(s.cached) }
	return atomicfile.Write(context.Background(), s.cacheFile, 0o600, write) // an interrupted run saves too
}

// learn records an object that GitHub gave.
func (s *store) learn(name string, object checkout.Object) {
	_, wasCached := s.cached.Objects[name]
	s.isChanged = s.isChanged || !wasCached
	s.cached.Objects[name] = object
	s.objects[name] = object
}

// load puts the named objects into s.objects.
func (s *store) load(ctx context.Context, names []string) error {
	isLoaded := func(name string) bool {
		if object, isCached := s.cached.Objects[name]; isCached {
			s.objects[name] = object
		}
		_, found := s.objects[name]
		return found
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	names = slices.DeleteFunc(names, isLoaded)
	if len(names) > 0 && s.checkout != "" {
		maps.Copy(s.objects, s.checkout.Objects(ctx, names))
		names = slices.DeleteFunc(names, isLoaded)
	}
	switch {
	case len(names) == 0:
		return nil
	case s.remote == nil:
		return errNotAtHand
	}
	return s.download(ctx, names)
}

// topFolder is the name of a commit's top folder, to git and to GitHub.
func topFolder(commit string) string { return commit + ":" }
