package cache

import "time"

// A Debut is a merge that may have been its author's first. At is in Unix time.
type Debut struct {
	Login string
	At    int64
}

// IsDebut never changes, so it does not expire.
func (c *Cache) IsDebut(d Debut) (isDebut, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	isDebut, known = c.data.Debuts[d]
	return isDebut, known
}

// AddDebut records a response.
func (c *Cache) AddDebut(d Debut, isDebut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.data.Debuts[d] = isDebut
}

// EarliestMerges has the time of the earliest known merge of each login.
func (c *Cache) EarliestMerges() map[string]time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	earliest := map[string]time.Time{}
	for _, p := range c.data.Pulls {
		if at, seen := earliest[p.Author.Login]; p.Merged() && (!seen || p.MergedAt.Before(at)) {
			earliest[p.Author.Login] = p.MergedAt
		}
	}
	return earliest
}

// MergeCounts says how many known pull requests each login had merged in each second.
func (c *Cache) MergeCounts() map[Debut]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	counts := map[Debut]int{}
	for _, p := range c.data.Pulls {
		if p.Merged() {
			counts[Debut{p.Author.Login, p.MergedAt.Unix()}]++
		}
	}
	return counts
}
