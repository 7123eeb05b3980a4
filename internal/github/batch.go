package github

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A Size is how many items one kind of request asks for. It halves after a timeout and grows back slowly.
type Size struct {
	mu            sync.Mutex
	current, most int
	proven        int // the largest that has succeeded
	failures      int // since the last success
	hold          int // successes until it may grow
}

const successesToGrow = 32

// NewSize starts at the largest size.
func NewSize(most int) *Size { return &Size{current: most, most: most} }

func (s *Size) get() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

func (s *Size) succeeded(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.proven = max(s.proven, n)
	s.failures = 0
	// A size that has worked before comes back quickly. Any other is tried only now and then.
	step := 1
	if s.proven > s.current {
		step = 16
	}
	s.hold -= step
	if s.hold <= 0 {
		s.current = min(s.most, s.current*2)
		s.hold = successesToGrow
	}
}

func (s *Size) timedOut(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures++
	// One failure of a size that has worked before is more likely random than caused by the size.
	if n > s.proven || s.failures > 1 {
		s.current = max(1, min(s.current, n/2))
		s.hold = successesToGrow
	}
}

// Each asks for all items, in parallel batches of about the given size. A batch that fails goes back
// to the queue, so ask must keep nothing from it.
func Each[T any](ctx context.Context, c *Client, items []T, batch int, ask func(context.Context, []T) error) error {
	if len(items) == 0 {
		return nil
	}
	size := NewSize(evenSize(len(items), batch))
	pending := queue[T]{items: items}
	group, ctx := errgroup.WithContext(ctx)
	for range min(c.opts.Concurrency, len(items)) {
		group.Go(func() error {
			for empty := false; !empty; {
				err := c.DoSized(ctx, size, func(ctx context.Context, most int) (int, error) {
					taken := pending.take(most)
					empty = len(taken) == 0
					if empty {
						return 0, nil
					}
					err := ask(ctx, taken)
					if err != nil {
						pending.putBack(taken)
					}
					return len(taken), err
				})
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// evenSize spreads the items evenly. Batches of under 100, which is GitHub's bound for a page,
// take up to a tenth more if that saves a nearly empty one.
func evenSize(items, batch int) int {
	batches := max(1, items/batch)
	if items > batches*min(batch+batch/10, max(batch, 100)) {
		batches++
	}
	return (items + batches - 1) / batches
}

type queue[T any] struct {
	mu              sync.Mutex
	items, returned []T
}

func (q *queue[T]) take(most int) []T {
	q.mu.Lock()
	defer q.mu.Unlock()
	again := min(most, len(q.returned))
	fresh := min(most-again, len(q.items))
	taken := slices.Concat(q.returned[:again], q.items[:fresh])
	q.returned, q.items = q.returned[again:], q.items[fresh:]
	return taken
}

func (q *queue[T]) putBack(items []T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.returned = append(q.returned, items...)
}
