package cache

// A Debut is a merge that may have been its author's first. At is in Unix time.
type Debut struct {
	Login string
	At    int64
}

// IsDebut reports whether the author had no earlier merge.
func (c *Cache) IsDebut(d Debut) (isDebut, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.debuts.get(d)
}

// AddDebut records a response.
func (c *Cache) AddDebut(d Debut, isDebut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.debuts.put(d, isDebut, c.folder.openedAt)
}
