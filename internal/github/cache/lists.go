package cache

import (
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// A CommitList is the commits of Base..Tip, which never change. Until it is whole it holds pages of a comparison.
type CommitList struct {
	Base, Tip string
	Whole     bool
	Commits   []snapshot.Commit
	Pages     Pages
}

// Pages are parts of a comparison, all of one size.
type Pages struct {
	Size     int
	ByNumber map[int][]snapshot.Commit
}

// Commits returns the whole list for Base..Tip, if there is one.
func (c *Cache) Commits(base, tip string) ([]snapshot.Commit, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	list := c.list(base, tip)
	return list.Commits, list.Whole
}

// LatestFrom returns the latest whole list that starts at base. A moving branch can be extended from it.
func (c *Cache) LatestFrom(base string) (tip string, commits []snapshot.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, list := range slices.Backward(c.data.Lists) {
		if list.Base == base && list.Whole {
			return list.Tip, list.Commits
		}
	}
	return "", nil
}

// Pages returns the pages of the comparison that have been read.
func (c *Cache) Pages(base, tip string) Pages {
	c.mu.Lock()
	defer c.mu.Unlock()
	pages := c.list(base, tip).Pages
	return Pages{pages.Size, maps.Clone(pages.ByNumber)}
}

// AddPage records one page of a comparison, and drops any of another size.
func (c *Cache) AddPage(base, tip string, size, number int, commits []snapshot.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	list := c.list(base, tip)
	if list.Pages.Size != size {
		list.Pages = Pages{size, map[int][]snapshot.Commit{}}
	}
	list.Pages.ByNumber[number] = commits
}

// SetCommits records a whole list.
func (c *Cache) SetCommits(base, tip string, commits []snapshot.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*c.list(base, tip) = CommitList{Base: base, Tip: tip, Whole: true, Commits: commits}
}

// list finds or starts a list, and makes it the last to be dropped.
func (c *Cache) list(base, tip string) *CommitList {
	list := &CommitList{Base: base, Tip: tip}
	if at := slices.IndexFunc(c.data.Lists, func(l *CommitList) bool { return l.Base == base && l.Tip == tip }); at >= 0 {
		list = c.data.Lists[at]
		c.data.Lists = slices.Delete(c.data.Lists, at, at+1)
	}
	c.data.Lists = append(c.data.Lists[max(0, len(c.data.Lists)+1-keptLists):], list)
	return list
}
