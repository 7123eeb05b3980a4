package cache

import (
	"crypto/sha256"
	"maps"
	"time"
)

// commitFiles names a blob for each path. The name is empty where the commit has no such file.
type commitFiles struct {
	Blobs     map[string]string
	FetchedAt time.Time
}

// Files returns the texts of a commit's files, with nil for one that it lacks.
func (c *Cache) Files(sha string, paths []string) (texts []*string, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	texts = make([]*string, len(paths))
	for i, path := range paths {
		name, found := c.data.Files[sha].Blobs[path]
		if !found {
			return nil, false
		}
		if name != "" {
			texts[i] = new(c.data.Blobs[name])
		}
	}
	return texts, true
}

// AddFile records a response. Few texts change from one release to the next, so each is kept once.
func (c *Cache) AddFile(sha, path string, text *string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, found := c.data.Files[sha]; !found {
		c.data.Files[sha] = commitFiles{Blobs: map[string]string{}, FetchedAt: c.file.openedAt}
	}
	name := ""
	if text != nil {
		sum := sha256.Sum256([]byte(*text))
		name = string(sum[:])
		c.data.Blobs[name] = *text
	}
	c.data.Files[sha].Blobs[path] = name
}

func (c *contents) dropUnusedBlobs() {
	isUsed := map[string]bool{}
	for _, files := range c.Files {
		for _, name := range files.Blobs {
			isUsed[name] = true
		}
	}
	maps.DeleteFunc(c.Blobs, func(name, _ string) bool { return !isUsed[name] })
}
