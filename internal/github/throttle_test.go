package github

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on synctest's clock, so they measure no real time.

func newTestClient(t *testing.T) *Client {
	c, err := New(Options{Endpoints: EndpointsAt("http://127.0.0.1")})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAnOutageEndsWithinTwoMinutes(t *testing.T) {
	for _, failsAfter := range []time.Duration{0, 10 * time.Second, DefaultTimeout} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := Each(t.Context(), newTestClient(t), make([]int, 2000), 50, func(ctx context.Context, _ []int) error {
				_ = sleep(ctx, failsAfter)
				return &Error{kind: tooHeavy, Message: "down"}
			})
			if took := time.Since(start); err == nil || took > 2*time.Minute || took < 15*time.Second {
				t.Errorf("with failures after %s: %v after %s", failsAfter, err, took)
			}
		})
	}
}

func TestALimitWithNoTimeWaitsLongerEachTimeUpToMaxWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var tried []string
		err := newTestClient(t).Do(t.Context(), func(context.Context) error {
			tried = append(tried, time.Since(start).String())
			return &Error{kind: limited, Message: "limited"}
		})
		if got := strings.Join(tried, " "); got != "0s 1m0s 3m0s 7m0s 15m0s" || err == nil {
			t.Errorf("tried at %s, then %v", got, err)
		}
	})
}

func TestALimitHalvesTheRequestsInFlight(t *testing.T) {
	th := newThrottle(8, time.Hour)
	th.pause(time.Second)
	th.pause(time.Second)
	if th.width != 4 {
		t.Errorf("width %d after one pause, want 4", th.width)
	}
	for range successesToWiden {
		th.succeeded()
	}
	if th.width != 5 {
		t.Errorf("width %d after some successes, want 5", th.width)
	}
}

func TestTheWaitStartsAgainAfterASuccess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, client := time.Now(), newTestClient(t)
		for range 6 {
			var next error = &Error{kind: limited, Message: "limited"}
			err := client.Do(t.Context(), func(context.Context) (err error) {
				err, next = next, nil
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		if took := time.Since(start); took != 6*time.Minute {
			t.Errorf("six limits took %s", took)
		}
	})
}

func TestARunMeetsTheSecondaryLimitOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const requests, each = 300, 3 * time.Second
		var mu sync.Mutex
		var served []time.Time
		refused, start := 0, time.Now()
		admit := func() bool {
			mu.Lock()
			defer mu.Unlock()
			served = slices.DeleteFunc(served, func(at time.Time) bool { return time.Since(at) >= time.Minute })
			if time.Duration(len(served))*each >= time.Minute {
				refused++
				return false
			}
			served = append(served, time.Now())
			return true
		}
		err := Each(t.Context(), newTestClient(t), make([]int, requests), 1, func(ctx context.Context, _ []int) error {
			if !admit() {
				return &Error{kind: limited, isSecondary: true, Message: "limited"}
			}
			return sleep(ctx, each)
		})
		if took := time.Since(start); err != nil || refused > DefaultConcurrency || took > requests*each*5/4 {
			t.Errorf("%d refused in %s, then %v", refused, took, err)
		}
	})
}
