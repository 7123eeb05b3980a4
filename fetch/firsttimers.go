package fetch

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

var plainLogin = regexp.MustCompile(`^[\w-]+$`)

// addFirstTimers asks of each author whether they had a pull request merged before their first in the range.
// A search that fails leaves them unknown, since no change is missing for it.
func (s *Session) addFirstTimers(ctx context.Context, snaps ...*snapshot.Snapshot) error {
	earliest := s.cache.EarliestMerges()
	debuts := make([][]cache.Debut, len(snaps))
	var unknown []cache.Debut
	for i, snap := range snaps {
		for _, debut := range s.possibleDebuts(snap) {
			if earliest[debut.Login].Unix() < debut.At {
				continue
			}
			debuts[i] = append(debuts[i], debut)
			if _, known := s.cache.IsDebut(debut); !known && !slices.Contains(unknown, debut) {
				unknown = append(unknown, debut)
			}
		}
	}
	if err := s.searchDebuts(ctx, unknown); err != nil {
		s.log("first-time contributors are left out: %v", err)
		return ctx.Err()
	}
	for i, snap := range snaps {
		logins := []string{}
		for _, debut := range debuts[i] {
			if isDebut, _ := s.cache.IsDebut(debut); isDebut {
				logins = append(logins, debut.Login)
			}
		}
		snap.FirstTimers = &logins
	}
	return nil
}

// possibleDebuts has the first merge of each person in the range.
func (s *Session) possibleDebuts(snap *snapshot.Snapshot) []cache.Debut {
	first := map[string]int64{}
	for _, number := range snap.Range.PullRequests {
		pull := s.pull(pullref.Number(number))
		at, seen := first[pull.Author.Login]
		if !pull.Author.IsApp && plainLogin.MatchString(pull.Author.Login) && (!seen || pull.MergedAt.Unix() < at) {
			first[pull.Author.Login] = pull.MergedAt.Unix()
		}
	}
	var debuts []cache.Debut
	for _, login := range slices.Sorted(maps.Keys(first)) {
		debuts = append(debuts, cache.Debut{Login: login, At: first[login]})
	}
	return debuts
}

func (s *Session) searchDebuts(ctx context.Context, debuts []cache.Debut) error {
	const searchesPerQuery = 50
	return each(ctx, s, "looking for first-time contributors", debuts, searchesPerQuery, func(ctx context.Context, batch []cache.Debut) error {
		var searches []string
		for _, debut := range batch {
			before := time.Unix(debut.At, 0).UTC().Format(time.RFC3339)
			searches = append(searches, fmt.Sprintf("repo:%s is:pr is:merged author:%s merged:<%s", s.remote, debut.Login, before))
		}
		counts, err := s.remote.Count(ctx, searches)
		for i, count := range counts {
			s.cache.AddDebut(batch[i], count == 0)
		}
		return err
	})
}
