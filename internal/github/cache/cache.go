// Package cache holds what GitHub has said about one repository, for this run and the next.
// Its file is disposable: losing it costs requests, never correctness.
package cache

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

const (
	// A renamed account changes no update time, so even unedited pull requests must expire.
	// The other entries expire with them, which keeps the file from growing for ever.
	lifetime = 7 * 24 * time.Hour
	// GitHub links a merge to its commits within seconds or minutes.
	linkDelay = time.Hour
	// Enough for the longest history that can be listed, and its branches.
	keptCommits = 400_000
)

// A Cache is safe for concurrent use.
type Cache struct {
	mu   sync.Mutex
	data contents
	// What this run has learned holds for this run, even if it is too young or unsettled to keep.
	freshPulls map[pullref.Number]bool
	freshLinks map[string]bool
	file       file
}

type contents struct {
	// ValidAt is a time up to which Pulls and Merges reflect every update.
	ValidAt time.Time
	Pulls   map[pullref.Number]Pull
	Merges  map[pullref.Number]merge
	Links   map[string]Link
	Lists   []*CommitList
	Debuts  map[Debut]bool
	Files   map[string]commitFiles
	Blobs   map[string]string
}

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

type merge struct {
	Commit string
	SeenAt time.Time
}

// A Link holds the merged pull requests that GitHub associates with a commit.
type Link struct {
	Pulls               []LinkedPull
	KnownSince, AskedAt time.Time
	// NoSuchCommit can be true only of a name from someone's text.
	NoSuchCommit bool
}

// A LinkedPull has an empty MergeCommit if GitHub records none.
type LinkedPull struct {
	Number      pullref.Number
	MergeCommit string
}

// An Update says that a merged pull request changed. Commit is its merge commit or, failing that, its head.
type Update struct {
	Number pullref.Number
	At     time.Time
	Commit string
}

// New returns an empty cache that is never saved.
func New() *Cache {
	return &Cache{
		data: contents{
			Pulls: map[pullref.Number]Pull{}, Merges: map[pullref.Number]merge{}, Links: map[string]Link{},
			Debuts: map[Debut]bool{}, Files: map[string]commitFiles{}, Blobs: map[string]string{},
		},
		freshPulls: map[pullref.Number]bool{}, freshLinks: map[string]bool{},
	}
}

func (c *contents) expire(now time.Time) {
	old := func(t time.Time) bool { return now.Sub(t).Abs() > lifetime }
	maps.DeleteFunc(c.Pulls, func(_ pullref.Number, p Pull) bool { return old(p.FetchedAt) })
	maps.DeleteFunc(c.Links, func(_ string, l Link) bool { return old(l.AskedAt) })
	// These outlive the entries that they may be correcting.
	maps.DeleteFunc(c.Merges, func(_ pullref.Number, m merge) bool { return old(m.SeenAt.Add(lifetime / 2)) })
	c.Lists = slices.DeleteFunc(c.Lists, func(l *CommitList) bool { return old(l.UsedAt) })
	maps.DeleteFunc(c.Files, func(_ string, f commitFiles) bool { return old(f.FetchedAt) })
	c.dropUnusedBlobs()
}

// ValidAt is how far back Revalidate needs updates.
func (c *Cache) ValidAt() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.data.ValidAt
}

// Revalidate drops what the updates outdate or, if they do not reach back to ValidAt, all that can change.
func (c *Cache) Revalidate(updates []Update, complete bool, validAt time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !complete {
		clear(c.data.Pulls)
		clear(c.data.Links)
	}
	for _, u := range updates {
		if p := c.data.Pulls[u.Number]; !p.Merged() || !p.UpdatedAt.Equal(u.At) {
			delete(c.data.Pulls, u.Number)
		}
		c.data.Merges[u.Number] = merge{u.Commit, c.file.openedAt}
	}
	c.data.ValidAt = validAt
}

// Forget drops all that can change, for when responses contradict each other.
func (c *Cache) Forget() { c.Revalidate(nil, false, time.Time{}) }

// Size counts the pull requests.
func (c *Cache) Size() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.data.Pulls)
}

// ByMergeCommit lists the pull requests known to have landed in each commit. One may be there twice.
func (c *Cache) ByMergeCommit() map[string][]pullref.Number {
	c.mu.Lock()
	defer c.mu.Unlock()
	numbers := map[string][]pullref.Number{}
	for number, p := range c.data.Pulls {
		numbers[p.MergeCommit] = append(numbers[p.MergeCommit], number)
	}
	for number, m := range c.data.Merges {
		numbers[m.Commit] = append(numbers[m.Commit], number)
	}
	return numbers
}

// Pull returns what is known of a number. Only merged pull requests are revalidated,
// so of any other an earlier run tells no more than that it is not merged.
func (c *Cache) Pull(number pullref.Number) (p Pull, known, current bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p, known = c.data.Pulls[number]
	return p, known, known && (p.Merged() || !p.Exists || c.freshPulls[number])
}

// AddPull records a response.
func (c *Cache) AddPull(p Pull) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.data.Pulls[pullref.Number(p.Number)] = p
	c.freshPulls[pullref.Number(p.Number)] = true
}

// ExpireAfterRun keeps a pull request from later runs, since part of it is unknown.
func (c *Cache) ExpireAfterRun(number pullref.Number) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p, known := c.data.Pulls[number]; known {
		p.FetchedAt = time.Time{}
		c.data.Pulls[number] = p
	}
}

// Link returns a commit's pull requests. "None" is believed only once it has held for a while:
// a commit's date does not say when it was pushed.
func (c *Cache) Link(sha string) (pulls []LinkedPull, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l := c.data.Links[sha]
	return l.Pulls, c.freshLinks[sha] || len(l.Pulls) > 0 || l.AskedAt.Sub(l.KnownSince) >= linkDelay
}

// KnownSince records that GitHub has had the commit since that time, which may be long before it was first asked about.
func (c *Cache) KnownSince(sha string, since time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if l, known := c.data.Links[sha]; known && since.Before(l.KnownSince) {
		l.KnownSince = since
		c.data.Links[sha] = l
	}
}

// AddLink records a response.
func (c *Cache) AddLink(sha string, pulls []LinkedPull, now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l, known := c.data.Links[sha]
	if !known {
		l.KnownSince = now
	}
	c.data.Links[sha] = Link{Pulls: pulls, KnownSince: l.KnownSince, AskedAt: now}
	c.freshLinks[sha] = true
}

// AddNoSuchCommit records that a name is no commit's.
func (c *Cache) AddNoSuchCommit(name string, now time.Time) {
	c.AddLink(name, nil, now)
	c.mu.Lock()
	defer c.mu.Unlock()
	l := c.data.Links[name]
	l.NoSuchCommit = true
	c.data.Links[name] = l
}

// IsCommit is true unless AddNoSuchCommit has said otherwise.
func (c *Cache) IsCommit(name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.data.Links[name].NoSuchCommit
}
