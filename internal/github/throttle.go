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
}

// successesToWiden is how many requests must succeed before one more may be in flight.
const successesToWiden = 8

func newThrottle(most int, maxWait time.Duration) *throttle {
	return &throttle{
		changed: make(chan struct{}), width: most, most: most, lastChange: -1,
		waitLeft: maxWait, defaultWait: time.Minute,
	}
}

func (t *throttle) enter(ctx context.Context) error {
	for ctx.Err() == nil {
		t.mu.Lock()
		pause, changed := time.Until(t.pausedUntil), t.changed
		if pause <= 0 && t.inFlight < t.width {
			t.inFlight++
			t.mu.Unlock()
			return nil
		}
		t.mu.Unlock()
		if pause > 0 {
			_ = sleep(ctx, pause) // the loop's condition sees a cancellation
			continue
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (t *throttle) leave() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.inFlight--
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *throttle) succeeded() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.successes++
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

// pause holds all requests for the time that GitHub named or, if it named none, for a minute that doubles each time.
// It fails if the run's pauses would add up to more than allowed.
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
