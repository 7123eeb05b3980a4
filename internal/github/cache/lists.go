package cache

import (
	"maps"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// A CommitList is the commits of Base..Tip, which never change. Until it is whole it holds pages of a comparison.
type CommitList struct {
	Base, Tip string
	Whole     bool
	Commits   []snapshot.Commit
	Pages     Pages
	UsedAt    time.Time
}

func (l *CommitList) reaches(tip string) bool {
	return l.Tip == tip || slices.ContainsFunc(l.Commits, func(c snapshot.Commit) bool { return c.SHA == tip })
}

// Pages are parts of a comparison, all of one size.
type Pages struct {
	Size     int
	ByNumber map[int][]snapshot.Commit
}

// Commits returns a whole list from the base that holds base..tip, if there is one.
func (c *Cache) Commits(base, tip string) ([]snapshot.Commit, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, list := range c.data.Lists {
		if list.Base == base && list.Whole && list.reaches(tip) {
			return c.list(base, list.Tip).Commits, true
		}
	}
	return nil, false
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

// SetCommits records a whole list, in place of those that it holds.
func (c *Cache) SetCommits(base, tip string, commits []snapshot.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	added := &CommitList{Base: base, Tip: tip, Whole: true, Commits: commits, UsedAt: c.file.openedAt}
	c.data.Lists = slices.DeleteFunc(c.data.Lists, func(l *CommitList) bool { return l.Base == base && added.reaches(l.Tip) })
	c.data.Lists = append(c.data.Lists, added)
	size := 0
	for i, list := range slices.Backward(c.data.Lists) {
		size += len(list.Commits)
		if size > keptCommits {
			c.data.Lists = c.data.Lists[i+1:]
			return
		}
	}
}

// list finds or starts a list, and makes it the last to be dropped.
func (c *Cache) list(base, tip string) *CommitList {
	list := &CommitList{Base: base, Tip: tip}
	if at := slices.IndexFunc(c.data.Lists, func(l *CommitList) bool { return l.Base == base && l.Tip == tip }); at >= 0 {
		list = c.data.Lists[at]
		c.data.Lists = slices.Delete(c.data.Lists, at, at+1)
	}
	list.UsedAt = c.file.openedAt
	c.data.Lists = append(c.data.Lists, list)
	return list
}
