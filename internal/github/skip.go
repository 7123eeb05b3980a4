package github

import (
	"context"
	"errors"
	"slices"
	"sync"
)

const (
	// Each failure can take GitHub ten seconds, so one item gets fewer retries than a whole run does.
	mostRetriesOfOne = 3
	// Beyond this many skipped items, more than those that were answered, the items are not what is at fault.
	freeSkips = 10
)

// A Skipper lets a run go on without the items that GitHub fails on every time, although it is up.
type Skipper[T comparable] struct {
	client *Client
	ping   Request

	mu       sync.Mutex
	failures map[T]int
	answered int
	skipped  []T
}

// NewSkipper makes one. Ping is a light request that shows whether GitHub is up.
func NewSkipper[T comparable](c *Client, ping Request) *Skipper[T] {
	return &Skipper[T]{client: c, ping: ping, failures: map[T]int{}}
}

// Skipped lists the items that were given up on.
func (s *Skipper[T]) Skipped() []T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.skipped)
}

// Wrap adapts a function for Each, which then halves a failing batch until the item at fault is alone.
func (s *Skipper[T]) Wrap(ask func(context.Context, []T) error) func(context.Context, []T) error {
	return func(ctx context.Context, batch []T) error {
		err := ask(ctx, batch)
		s.mu.Lock()
		if err == nil {
			s.answered += len(batch)
		}
		maySkip := len(s.skipped) < freeSkips+s.answered
		s.mu.Unlock()
		if !maySkip || !isTooHeavy(err) || !s.isUp(ctx) {
			return err
		}
		// The ping's success keeps these failures from counting as an outage.
		s.client.throttle.succeeded()
		if len(batch) == 1 && s.skipsAfterFailure(batch[0]) {
			return nil
		}
		return err
	}
}

// Excuse skips an item whose own requests have failed for good, if GitHub is up. Otherwise it returns the failure.
func (s *Skipper[T]) Excuse(ctx context.Context, item T, failure error) error {
	if !isTooHeavy(failure) || !s.isUp(ctx) {
		return failure
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skipped = append(s.skipped, item)
	return nil
}

func (s *Skipper[T]) isUp(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, longestWork)
	defer cancel()
	return s.ping(ctx) == nil
}

func (s *Skipper[T]) skipsAfterFailure(item T) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures[item]++
	if s.failures[item] <= min(s.client.opts.Retries, mostRetriesOfOne) {
		return false
	}
	s.skipped = append(s.skipped, item)
	return true
}

func isTooHeavy(err error) bool {
	problem, ok := errors.AsType[*Error](err)
	return ok && problem.kind == tooHeavy
}
