package github

import (
	"context"
	"sync"
	"time"
)

// throttle bounds the requests in flight, narrows when GitHub pushes back, and holds them all during a rate limit.
type throttle struct {
	mu                    sync.Mutex
	changed               chan struct{}
	inFlight, width, most int
	successes, lastChange int
	pausedUntil           time.Time
	waitLeft, defaultWait time.Duration
	gauge                 gauge
}

// successesToWiden is how many requests must succeed before one more may be in flight.
const successesToWiden = 8

// firstWait is the pause for a rate limit that names no time.
const firstWait = time.Minute

func newThrottle(most int, maxWait time.Duration) *throttle {
	return &throttle{
		changed: make(chan struct{}), width: most, most: most, lastChange: -1,
		waitLeft: maxWait, defaultWait: firstWait,
	}
}

func (t *throttle) enter(ctx context.Context) error {
	for ctx.Err() == nil {
		t.mu.Lock()
		pause, changed := time.Until(t.pausedUntil), t.changed
		pause = max(pause, t.gauge.delay(t.inFlight))
		if pause <= 0 && t.inFlight < t.width {
			t.inFlight++
			t.mu.Unlock()
			return nil
		}
		t.mu.Unlock()
		var pauseEnds <-chan time.Time
		if pause > 0 {
			pauseEnds = time.After(pause)
		}
		select {
		case <-pauseEnds:
		case <-changed:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (t *throttle) leave(took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.inFlight--
	t.gauge.add(took)
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *throttle) succeeded() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.successes++
	// A response that arrives during a pause was asked for before it, and does not show that the limit has lifted.
	if !time.Now().Before(t.pausedUntil) {
		t.defaultWait = firstWait
	}
	if t.width < t.most && t.successes-t.lastChange >= successesToWiden {
		t.setWidth(t.width + 1)
	}
}

func (t *throttle) setWidth(width int) {
	t.width = max(1, width)
	t.lastChange = t.successes
}

func (t *throttle) successCount() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.successes
}

// slowDown halves the width, once for a group of requests that fail together.
func (t *throttle) slowDown() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lastChange != t.successes {
		t.setWidth(t.width / 2)
	}
}

// pace keeps the rest of the run under the secondary limit.
func (t *throttle) pace() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.gauge.isObeyed = true
}

// pause holds all requests for the time that GitHub named or, if it named none, for a minute that doubles
// until a request succeeds. It fails if the run's pauses would add up to more than allowed.
func (t *throttle) pause(named time.Duration) (wait time.Duration, isNew, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	already := max(0, time.Until(t.pausedUntil))
	wait = named
	switch {
	case named == 0 && already > 0:
		return already, false, true
	case named == 0:
		wait = t.defaultWait
		t.defaultWait *= 2
	}
	extra := max(0, wait-already)
	if extra > t.waitLeft {
		return wait, false, false
	}
	if already == 0 {
		t.setWidth(t.width / 2)
	}
	t.waitLeft -= extra
	t.pausedUntil = time.Now().Add(already + extra)
	return wait, already == 0 || extra > 2*time.Second, true
}
