package cache

import (
	"strconv"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A Pull is the response for one number.
type Pull struct {
	snapshot.PullRequest
	// Exists is false for a number that is an issue's, or nothing's.
	Exists     bool
	HeadCommit string
	// LinkedCount counts the pull requests that GitHub links to the merge commit. It is zero until GitHub has linked it.
	LinkedCount int
	// MergedIntoHead is nil until it has been asked for.
	MergedIntoHead *InnerPulls
	HasFiles       bool
	// LabelIDs match Labels one for one.
	LabelIDs []string
	// StackedOn landed in the same commit, from this one's base branch. HasStack says that they were asked for.
	StackedOn []pullref.Number
	HasStack  bool
	UpdatedAt time.Time
	// FetchedAt is zero for a response that must not be kept.
	FetchedAt time.Time
}

// InnerPulls are the latest pull requests that were merged into another's head branch.
type InnerPulls struct {
	Latest []InnerPull
	Total  int
	// NumberedCommits are those among the head's first whose subject has a number.
	NumberedCommits map[string]pullref.Number
}

// An InnerPull is one of InnerPulls.
type InnerPull struct {
	Number   int
	MergedAt time.Time
}

// Merged is false for a number that does not exist.
func (p Pull) Merged() bool { return !p.MergedAt.IsZero() }

// An Update says that a merged pull request changed. Commit is its merge commit or, failing that, its head.
type Update struct {
	Number pullref.Number
	At     time.Time
	Commit string
}

// shardOfPull keeps neighbouring numbers together, since a range mostly needs those.
func shardOfPull(number pullref.Number) string {
	const pullsPerShard = 64
	return strconv.Itoa(int(number) / pullsPerShard)
}

// ValidAt is how far back Revalidate needs updates.
func (c *Cache) ValidAt() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.index.ValidAt
}

// Revalidate drops what the updates outdate or, if they do not reach back to ValidAt, all that can change.
func (c *Cache) Revalidate(updates []Update, complete bool, validAt time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !complete {
		c.pulls.clear()
		c.links.clear()
		clear(c.index.Labels)
	}
	for _, u := range updates {
		c.index.Updates[u.Number] = entry[Update]{u, c.folder.openedAt}
		delete(c.freshPulls, u.Number)
	}
	c.index.ValidAt = validAt
}

// Forget drops all that can change, for when responses contradict each other.
func (c *Cache) Forget() { c.Revalidate(nil, false, time.Time{}) }

// Size estimates how many pull requests there are.
func (c *Cache) Size() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pulls.size()
}

// RecentMerges lists the pull requests that Revalidate has lately been told of, by the commit that they landed in.
func (c *Cache) RecentMerges() map[string][]pullref.Number {
	c.mu.Lock()
	defer c.mu.Unlock()
	numbers := map[string][]pullref.Number{}
	for number, update := range c.index.Updates {
		numbers[update.Value.Commit] = append(numbers[update.Value.Commit], number)
	}
	return numbers
}

// Pull returns what is known of a number. Only merged pull requests are revalidated,
// so of any other an earlier run tells no more than that it is not merged.
func (c *Cache) Pull(number pullref.Number) (p Pull, known, current bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p, known = c.pulls.get(number)
	isFresh := c.freshPulls[number]
	if !known || (!isFresh && c.isOutdated(p)) {
		return Pull{}, false, false
	}
	if p.Labels, known = c.labelNames(p); !known {
		return Pull{}, false, false
	}
	return p, true, p.Merged() || !p.Exists || isFresh
}

// isOutdated reports whether GitHub has listed another version of the pull request as its latest.
func (c *Cache) isOutdated(p Pull) bool {
	update, wasUpdated := c.index.Updates[pullref.Number(p.Number)]
	return wasUpdated && (!p.Merged() || !p.UpdatedAt.Equal(update.Value.At))
}

// AddPull records a response.
func (c *Cache) AddPull(p Pull) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pulls.put(pullref.Number(p.Number), p, p.FetchedAt)
	c.freshPulls[pullref.Number(p.Number)] = true
	for i, id := range p.LabelIDs {
		c.index.Labels[id] = p.Labels[i]
	}
}

// ExpireAfterRun keeps a pull request from later runs, since part of it is unknown.
func (c *Cache) ExpireAfterRun(number pullref.Number) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p, known := c.pulls.get(number); known {
		p.FetchedAt = time.Time{}
		c.pulls.put(number, p, p.FetchedAt)
	}
}
