package cache

import (
	"time"

	"github.com/relnotes/relnotes/internal/input/pullref"
)

// GitHub links a merge to its commits within seconds or minutes.
const linkDelay = time.Hour

// A Link holds the merged pull requests that GitHub associates with a commit.
type Link struct {
	Pulls               []LinkedPull
	KnownSince, AskedAt time.Time
	// NoSuchCommit can be true only of a name from someone's text.
	NoSuchCommit bool
	// Only a commit that was looked up by such a name has its message.
	Message    string
	HasMessage bool
}

// A LinkedPull has an empty MergeCommit if GitHub records none.
type LinkedPull struct {
	Number      pullref.Number
	MergeCommit string
}

// Link returns a commit's pull requests. "None" is believed only once it has held for a while:
// a commit's date does not say when it was pushed.
func (c *Cache) Link(sha string) (pulls []LinkedPull, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l, found := c.links.get(sha)
	return l.Pulls, found && (c.freshLinks[sha] || len(l.Pulls) > 0 || l.AskedAt.Sub(l.KnownSince) >= linkDelay)
}

// KnownSince records that GitHub has had the commit since that time, which may be long before it was first asked about.
func (c *Cache) KnownSince(sha string, since time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if l, known := c.links.get(sha); known && since.Before(l.KnownSince) {
		l.KnownSince = since
		c.links.put(sha, l, l.AskedAt)
	}
}

// AddLink records a response.
func (c *Cache) AddLink(sha string, pulls []LinkedPull, now time.Time) {
	c.addLink(sha, Link{Pulls: pulls, AskedAt: now})
}

// AddNoSuchCommit records that a name is no commit's.
func (c *Cache) AddNoSuchCommit(name string, now time.Time) {
	c.addLink(name, Link{NoSuchCommit: true, AskedAt: now})
}

func (c *Cache) addLink(sha string, l Link) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l.KnownSince = l.AskedAt
	if earlier, known := c.links.get(sha); known {
		l.KnownSince = earlier.KnownSince
		l.Message, l.HasMessage = earlier.Message, earlier.HasMessage
	}
	c.links.put(sha, l, l.AskedAt)
	c.freshLinks[sha] = true
}

// IsCommit is true unless AddNoSuchCommit has said otherwise.
func (c *Cache) IsCommit(name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	l, _ := c.links.get(name)
	return !l.NoSuchCommit
}

// AddMessage records the message of a commit whose link has been added.
func (c *Cache) AddMessage(name, message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l, _ := c.links.get(name)
	l.Message, l.HasMessage = message, true
	c.links.put(name, l, l.AskedAt)
}

// Message returns what AddMessage recorded. A name that is no commit's is known to have none.
func (c *Cache) Message(name string) (message string, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l, _ := c.links.get(name)
	return l.Message, l.HasMessage || l.NoSuchCommit
}
