package cache

import (
	"maps"
	"time"
)

// A table is a map that is kept in many small files, called shards.
// A shard is read when one of its keys is first needed, and written only if it has changed.
type table[K comparable, V any] struct {
	folder  *folder
	shardOf func(K) string
	// saved is the table's part of the index.
	saved   shardFiles
	loaded  map[string]map[K]entry[V]
	changed map[string]bool
}

// An entry expires a lifetime after At.
type entry[V any] struct {
	Value V
	At    time.Time
}

// shardFiles says which file has each shard.
type shardFiles map[string]shardFile

type shardFile struct {
	Name    string
	Entries int
	SavedAt time.Time
}

// newTable gives access to the shards that the index lists under a name.
func newTable[K comparable, V any](c *Cache, name string, shardOf func(K) string) *table[K, V] {
	saved := c.index.Tables[name]
	if saved == nil {
		saved = shardFiles{}
		c.index.Tables[name] = saved
	}
	maps.DeleteFunc(saved, func(_ string, file shardFile) bool { return c.folder.hasExpired(file.SavedAt) })
	return &table[K, V]{
		folder: c.folder, shardOf: shardOf, saved: saved,
		loaded: map[string]map[K]entry[V]{}, changed: map[string]bool{},
	}
}

// firstByte spreads hexadecimal names over 256 shards.
func firstByte(name string) string { return name[:min(2, len(name))] }

// shard returns the entries that are kept together with a key. A missing or damaged file has none.
func (t *table[K, V]) shard(key K) map[K]entry[V] {
	name := t.shardOf(key)
	if entries, isLoaded := t.loaded[name]; isLoaded {
		return entries
	}
	entries := map[K]entry[V]{}
	if file, isSaved := t.saved[name]; isSaved && t.folder.read(file.Name, &entries) != nil {
		clear(entries)
	}
	maps.DeleteFunc(entries, func(_ K, e entry[V]) bool { return t.folder.hasExpired(e.At) })
	t.loaded[name] = entries
	return entries
}

func (t *table[K, V]) get(key K) (value V, found bool) {
	e, found := t.shard(key)[key]
	return e.Value, found
}

func (t *table[K, V]) put(key K, value V, at time.Time) {
	t.shard(key)[key] = entry[V]{value, at}
	t.changed[t.shardOf(key)] = true
}

func (t *table[K, V]) delete(key K) {
	delete(t.shard(key), key)
	t.changed[t.shardOf(key)] = true
}

func (t *table[K, V]) clear() {
	clear(t.saved)
	clear(t.loaded)
	clear(t.changed)
}

// unload frees the shards that can be read again.
func (t *table[K, V]) unload() {
	maps.DeleteFunc(t.loaded, func(name string, _ map[K]entry[V]) bool { return !t.changed[name] })
}

// size counts the entries without reading any, so it may include some that have expired.
func (t *table[K, V]) size() int {
	size := 0
	for _, entries := range t.loaded {
		size += len(entries)
	}
	for name, file := range t.saved {
		if _, isLoaded := t.loaded[name]; !isLoaded {
			size += file.Entries
		}
	}
	return size
}

// save writes each changed shard to a new file, which no run reads until the index names it.
func (t *table[K, V]) save() error {
	for name := range t.changed {
		file, err := t.folder.add(t.loaded[name])
		if err != nil {
			return err
		}
		t.saved[name] = shardFile{Name: file, Entries: len(t.loaded[name]), SavedAt: t.folder.openedAt}
		delete(t.changed, name)
	}
	return nil
}
