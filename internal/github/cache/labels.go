package cache

import (
	"maps"
	"slices"
)

// LabelIDs lists the labels that the pull requests have.
func (c *Cache) LabelIDs() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.data.labelIDs()
}

func (c *contents) labelIDs() []string {
	isUsed := map[string]bool{}
	for _, p := range c.Pulls {
		for _, id := range p.LabelIDs {
			isUsed[id] = true
		}
	}
	return slices.Sorted(maps.Keys(isUsed))
}

// RenameLabels gives the labels their present names, by ID. A pull request with a label that has none is dropped.
func (c *Cache) RenameLabels(names map[string]string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for number, p := range c.data.Pulls {
		p.Labels = nil // snapshots share the old list
		for _, id := range p.LabelIDs {
			p.Labels = append(p.Labels, names[id])
		}
		if slices.Contains(p.Labels, "") {
			delete(c.data.Pulls, number)
		} else {
			c.data.Pulls[number] = p
		}
	}
}
