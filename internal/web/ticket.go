package web

import (
	"crypto/rand"
	"crypto/subtle"
	"sync/atomic"
	"time"
)

// ticketLife is ample for a browser to start.
const ticketLife = 2 * time.Minute

// A ticket is exchanged for the secret, once. It stands in for the secret where other users of the machine can read it.
type ticket struct {
	code    string
	expires time.Time
	isUsed  atomic.Bool
}

func newTicket() *ticket { return &ticket{code: rand.Text(), expires: time.Now().Add(ticketLife)} }

func (t *ticket) hasCode(code string) bool {
	return subtle.ConstantTimeCompare([]byte(code), []byte(t.code)) == 1
}

// use reports whether the ticket was still good.
func (t *ticket) use() bool { return time.Now().Before(t.expires) && !t.isUsed.Swap(true) }
