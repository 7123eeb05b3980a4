// Package cache holds what GitHub has said about one repository, for this run and the next.
// It is disposable: losing any part of it costs requests, never correctness.
//
// The entries are spread over many small files, so that a run reads only those that it needs and writes only those
// that it changes. These files never change. One index names them, and is replaced whole. Each version of the index
// is consistent in itself, so a run may be killed at any moment, and of two runs at once the last to save wins.
package cache

import (
	"maps"
	"os"
	"sync"
	"time"

	"github.com/relnotes/relnotes/internal/input/pullref"
)

const (
	// A renamed account changes no update time, so even unedited pull requests must expire.
	// The other entries expire with them, which keeps the cache from growing for ever.
	lifetime         = 7 * 24 * time.Hour
	checkpointPeriod = 2 * time.Second
)

// A Cache is safe for concurrent use.
type Cache struct {
	mu     sync.Mutex
	folder *folder
	index  index

	pulls  *table[pullref.Number, Pull]
	links  *table[string, Link]
	lists  *table[commitRange, commitList]
	debuts *table[Debut, bool]
	// changes are the files of commits without a pull request.
	changes *table[string, []string]
	// files has the name of each file's text in blobs. The name is empty where the commit has no such file.
	files *table[fileAt, string]
	blobs *table[string, string]

	// What this run has learned holds for this run, even if it is too young or unsettled to keep.
	freshPulls map[pullref.Number]bool
	freshLinks map[string]bool

	nextCheckpoint time.Time
}

// The index is the part of the cache that every run reads.
type index struct {
	// ValidAt is a time up to which Updates has every update of a cached pull request.
	ValidAt time.Time
	Updates map[pullref.Number]entry[Update]
	// Labels has the present name of each label, by ID.
	Labels map[string]string
	Tables map[string]shardFiles
}

func newIndex() index {
	return index{Updates: map[pullref.Number]entry[Update]{}, Labels: map[string]string{}, Tables: map[string]shardFiles{}}
}

func (i index) fileNames() map[string]bool {
	names := map[string]bool{}
	for _, shards := range i.Tables {
		for _, file := range shards {
			names[file.Name] = true
		}
	}
	return names
}

// New returns an empty cache that is never saved.
func New() *Cache { return newCache(&folder{}, newIndex()) }

// Open finds the repository's cache. One that is missing or damaged opens empty.
func Open(dir, host, repo string, now time.Time) *Cache {
	f := &folder{path: pathOf(dir, host, repo), openedAt: now}
	return newCache(f, f.readIndex())
}

func newCache(f *folder, saved index) *Cache {
	// Updates outlive the entries that they may be correcting.
	maps.DeleteFunc(saved.Updates, func(_ pullref.Number, e entry[Update]) bool { return f.hasExpired(e.At.Add(lifetime / 2)) })
	c := &Cache{
		folder: f, index: saved, freshPulls: map[pullref.Number]bool{}, freshLinks: map[string]bool{},
		nextCheckpoint: time.Now().Add(checkpointPeriod),
	}
	c.pulls = newTable[pullref.Number, Pull](c, "pulls", shardOfPull)
	c.links = newTable[string, Link](c, "links", firstByte)
	c.lists = newTable[commitRange, commitList](c, "lists", func(r commitRange) string { return r.Base })
	c.changes = newTable[string, []string](c, "changes", firstByte)
	c.debuts = newTable[Debut, bool](c, "debuts", func(d Debut) string { return d.Login[:min(1, len(d.Login))] })
	c.files = newTable[fileAt, string](c, "files", func(f fileAt) string { return firstByte(f.Commit) })
	c.blobs = newTable[string, string](c, "blobs", firstByte)
	return c
}

// Checkpoint saves now and then, so that even a killed run leaves something to resume from.
func (c *Cache) Checkpoint() {
	c.mu.Lock()
	defer c.mu.Unlock()
	started := time.Now()
	if started.Before(c.nextCheckpoint) {
		return
	}
	_ = c.save() // the last Save reports a failure
	c.nextCheckpoint = time.Now().Add(max(checkpointPeriod, 10*time.Since(started)))
}

// Save writes the cache where Open looked for it, readable by the user alone.
func (c *Cache) Save() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.save()
}

// Unload saves the cache, and frees the memory of its large tables. What a later run could not use is forgotten.
func (c *Cache) Unload() {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.save() // what is not saved stays in memory, and the last Save reports the failure
	c.pulls.unload()
	c.lists.unload()
}

func (c *Cache) save() error {
	if c.folder.path == "" {
		return nil
	}
	if err := os.MkdirAll(c.folder.path, 0o700); err != nil {
		return err
	}
	for _, save := range []func() error{c.pulls.save, c.links.save, c.lists.save, c.debuts.save, c.changes.save, c.files.save, c.blobs.save} {
		if err := save(); err != nil {
			return err
		}
	}
	return c.folder.writeIndex(c.index)
}
