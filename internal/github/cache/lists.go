package cache

import (
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

type commitRange struct{ Base, Tip string }

// A commitList is the commits of a range, which never change. Until it is whole it holds pages of a comparison.
type commitList struct {
	Whole   bool
	Commits []snapshot.Commit
	Pages   Pages
	// Order is highest for the latest whole list from a base.
	Order int
}

// Pages are parts of a comparison, all of one size.
type Pages struct {
	Size     int
	ByNumber map[int][]snapshot.Commit
}

func hasCommit(commits []snapshot.Commit, sha string) bool {
	return slices.ContainsFunc(commits, func(c snapshot.Commit) bool { return c.SHA == sha })
}

// Commits returns a whole list from the base that holds base..tip, if there is one.
func (c *Cache) Commits(base, tip string) ([]snapshot.Commit, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for r, list := range c.lists.shard(commitRange{Base: base}) {
		if list.Value.Whole && (r.Tip == tip || hasCommit(list.Value.Commits, tip)) {
			return list.Value.Commits, true
		}
	}
	return nil, false
}

// LatestFrom returns the latest whole list that starts at base. A moving branch can be extended from it.
func (c *Cache) LatestFrom(base string) (tip string, commits []snapshot.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tip, latest := c.latestFrom(base)
	return tip, latest.Commits
}

func (c *Cache) latestFrom(base string) (tip string, latest commitList) {
	for r, list := range c.lists.shard(commitRange{Base: base}) {
		if list.Value.Order > latest.Order {
			tip, latest = r.Tip, list.Value
		}
	}
	return tip, latest
}

// Pages returns the pages of the comparison that have been read.
func (c *Cache) Pages(base, tip string) Pages {
	c.mu.Lock()
	defer c.mu.Unlock()
	list, _ := c.lists.get(commitRange{base, tip})
	return Pages{list.Pages.Size, maps.Clone(list.Pages.ByNumber)}
}

// AddPage records one page of a comparison, and drops any of another size.
func (c *Cache) AddPage(base, tip string, size, number int, commits []snapshot.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	list, _ := c.lists.get(commitRange{base, tip})
	if list.Pages.Size != size {
		list.Pages = Pages{size, map[int][]snapshot.Commit{}}
	}
	list.Pages.ByNumber[number] = commits
	c.lists.put(commitRange{base, tip}, list, c.folder.openedAt)
}

// SetCommits records a whole list, in place of those that it holds.
func (c *Cache) SetCommits(base, tip string, commits []snapshot.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, latest := c.latestFrom(base)
	for r := range c.lists.shard(commitRange{Base: base}) {
		if hasCommit(commits, r.Tip) {
			c.lists.delete(r)
		}
	}
	c.lists.put(commitRange{base, tip}, commitList{Whole: true, Commits: commits, Order: latest.Order + 1}, c.folder.openedAt)
}
