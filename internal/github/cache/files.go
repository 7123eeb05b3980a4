package cache

import (
	"crypto/sha256"
	"fmt"
)

type fileAt struct{ Commit, Path string }

// Files returns the texts of a commit's files, with nil for one that it lacks.
func (c *Cache) Files(sha string, paths []string) (texts []*string, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	texts = make([]*string, len(paths))
	for i, path := range paths {
		name, found := c.files.get(fileAt{sha, path})
		if name != "" {
			texts[i] = new(string)
			*texts[i], found = c.blobs.get(name)
		}
		if !found {
			return nil, false
		}
	}
	return texts, true
}

// AddFile records a response. Few texts change from one release to the next, so each is kept once.
func (c *Cache) AddFile(sha, path string, text *string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	name := ""
	if text != nil {
		name = fmt.Sprintf("%x", sha256.Sum256([]byte(*text)))
		c.blobs.put(name, *text, c.folder.openedAt)
	}
	c.files.put(fileAt{sha, path}, name, c.folder.openedAt)
}
