package fetch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A batchQuery asks the same of many keys, as aliases in parallel queries.
type batchQuery[Key comparable, Value any] struct {
	stage string
	size  int
	// choose adds one key to the query, and returns the way to read its value. If the value has a list
	// that did not fit in one page, there is also a cursor.
	choose func(q *graphql.Query, key Key) func() (value Value, cursor string, err error)
	// complete reads the rest of such a list.
	complete func(ctx context.Context, value *Value, cursor string) error
	// store is called for one whole value at a time.
	store func(Key, Value)
	// skip is told of each key that GitHub keeps failing on while it is up. Without skip, such a key fails the run.
	skip func(Key)
}

func (b batchQuery[Key, Value]) run(ctx context.Context, s *Session, keys []Key) error {
	type result struct {
		key    Key
		value  Value
		cursor string
	}
	var mu sync.Mutex
	var incomplete []result
	ask := func(ctx context.Context, batch []Key) error {
		var q graphql.Query
		readers := make([]func() (Value, string, error), len(batch))
		for i, key := range batch {
			readers[i] = b.choose(&q, key)
		}
		if err := s.remote.Send(ctx, &q); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		// A batch that fails is asked again, so nothing is stored until all of it has been read.
		results := make([]result, len(batch))
		for i, read := range readers {
			value, cursor, err := read()
			if err != nil {
				return err
			}
			results[i] = result{batch[i], value, cursor}
		}
		for _, r := range results {
			if r.cursor == "" {
				b.store(r.key, r.value)
			} else {
				incomplete = append(incomplete, r)
			}
		}
		return nil
	}
	skipper := github.NewSkipper[Key](s.remote.Client, s.remote.Ping)
	if b.skip != nil {
		ask = skipper.Wrap(ask)
	}
	if err := each(ctx, s, b.stage, keys, b.size, ask); err != nil {
		return err
	}
	for _, r := range incomplete {
		err := b.complete(ctx, &r.value, r.cursor)
		if err == nil {
			b.store(r.key, r.value)
		} else if b.skip != nil {
			err = skipper.Excuse(ctx, r.key, err)
		}
		if err != nil {
			return err
		}
	}
	for _, key := range skipper.Skipped() {
		b.skip(key)
	}
	return nil
}

// each is github.Each with a progress report, unless the stage has no name.
func each[T any](ctx context.Context, s *Session, stage string, items []T, size int, ask func(context.Context, []T) error) error {
	if len(items) == 0 || stage == "" {
		return github.Each(ctx, s.remote.Client, items, size, ask)
	}
	s.announceLongStage(stage, (len(items)+size-1)/size)
	var mu sync.Mutex
	done := 0
	s.progress(stage, done, len(items))
	err := github.Each(ctx, s.remote.Client, items, size, func(ctx context.Context, batch []T) error {
		if err := ask(ctx, batch); err != nil {
			return err
		}
		s.cache.Checkpoint()
		mu.Lock()
		defer mu.Unlock()
		done += len(batch)
		s.progress(stage, done, len(items))
		return nil
	})
	if err != nil {
		return fmt.Errorf("%s: %w", stage, err)
	}
	return nil
}

// announceLongStage tells the user, before the wait, of work that one hour's quota cannot pay for. A query costs a point.
func (s *Session) announceLongStage(stage string, queries int) {
	quota := s.remote.Client.HourlyPoints()
	if quota == 0 || queries <= quota {
		return
	}
	advice := fmt.Sprintf("pass --max-wait %dh to wait for more", (queries+quota-1)/quota)
	if s.opts.CacheDir != "" {
		advice += ", or run again each hour: the cache keeps what has been read"
	}
	s.log("%s needs about %d requests, and the token may make %d an hour; %s", stage, queries, quota, advice)
}

// together runs steps that share nothing of the session but its client and its cache.
func together(ctx context.Context, steps ...func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, step := range steps {
		group.Go(func() error { return step(ctx) })
	}
	return group.Wait()
}

func selectPull[T any](q *graphql.Query, number pullref.Number) graphql.Field[T] {
	return graphql.Select[T](q, "pullRequest(number:%s)", q.Number(int(number)))
}

// restOfPull reads one of a pull request's connections from the cursor on.
func restOfPull[Pull, Item any](ctx context.Context, s *Session, number pullref.Number, what, cursor string,
	connection func(*Pull) *graphql.Page[Item],
) ([]Item, error) {
	pages := graphql.Pager[Item]{
		Repository: s.remote, What: fmt.Sprintf("%s of %s", what, number), Cursor: cursor,
		Select: func(q *graphql.Query) graphql.Field[graphql.Page[Item]] {
			return graphql.Inside(selectPull[Pull](q, number), connection)
		},
	}
	return pages.Rest(ctx)
}

func sortedSet[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}
