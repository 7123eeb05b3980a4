package cache

// ChangedFiles returns the paths that a commit changed.
func (c *Cache) ChangedFiles(sha string) (paths []string, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.changes.get(sha)
}

// AddChangedFiles records a commit's paths, which never change.
func (c *Cache) AddChangedFiles(sha string, paths []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changes.put(sha, paths, c.folder.openedAt)
}
