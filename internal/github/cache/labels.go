package cache

import (
	"maps"
	"slices"
)

// LabelIDs lists the labels that the pull requests have.
func (c *Cache) LabelIDs() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Sorted(maps.Keys(c.index.Labels))
}

// PeekLabelIDs reads what LabelIDs will most likely give, before the time and the repository's present name are known.
func PeekLabelIDs(dir, host, repo string) []string {
	f := folder{path: pathOf(dir, host, repo)}
	return slices.Sorted(maps.Keys(f.readIndex().Labels))
}

// RenameLabels gives the labels their present names, by ID. A pull request with a label that has none is dropped.
func (c *Cache) RenameLabels(names map[string]string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.index.Labels {
		c.index.Labels[id] = names[id]
	}
	maps.DeleteFunc(c.index.Labels, func(_, name string) bool { return name == "" })
}

// labelNames returns the present names of a pull request's labels, unless one has been deleted.
func (c *Cache) labelNames(p Pull) (names []string, allExist bool) {
	hasName := func(id, name string) bool { return c.index.Labels[id] == name }
	if slices.EqualFunc(p.LabelIDs, p.Labels, hasName) {
		return p.Labels, true
	}
	for _, id := range p.LabelIDs {
		names = append(names, c.index.Labels[id])
	}
	return names, !slices.Contains(names, "")
}
