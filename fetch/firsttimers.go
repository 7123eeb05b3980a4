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
	earliest, mergesAt := s.knownMerges(snaps)
	debuts := make([][]cache.Debut, len(snaps))
	var unknown []cache.Debut
	for i, snap := range snaps {
		for _, debut := range s.possibleDebuts(snap) {
			if earliest[debut.Login] < debut.At {
				continue
			}
			debuts[i] = append(debuts[i], debut)
			if _, known := s.cache.IsDebut(debut); !known && !slices.Contains(unknown, debut) {
				unknown = append(unknown, debut)
			}
		}
	}
	if err := s.searchDebuts(ctx, unknown, mergesAt); err != nil {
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

// knownMerges gives the Unix time of each author's earliest merge in the ranges, and counts their merges in each second.
func (s *Session) knownMerges(snaps []*snapshot.Snapshot) (earliest map[string]int64, mergesAt map[cache.Debut]int) {
	var numbers []int
	for _, snap := range snaps {
		numbers = append(numbers, snap.Range.PullRequests...)
	}
	earliest, mergesAt = map[string]int64{}, map[cache.Debut]int{}
	for _, number := range sortedSet(numbers) {
		pull := s.pull(pullref.Number(number))
		merge := cache.Debut{Login: pull.Author.Login, At: pull.MergedAt.Unix()}
		mergesAt[merge]++
		if at, seen := earliest[merge.Login]; !seen || merge.At < at {
			earliest[merge.Login] = merge.At
		}
	}
	return earliest, mergesAt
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

// searchDebuts counts each author's merges up to and including the known one. Search hides a private profile
// without an error, so a count of zero leaves the author unknown.
func (s *Session) searchDebuts(ctx context.Context, debuts []cache.Debut, mergesAt map[cache.Debut]int) error {
	const (
		authorsPerQuery = 50
		indexDelay      = time.Hour
	)
	return each(ctx, s, "looking for first-time contributors", debuts, authorsPerQuery, func(ctx context.Context, batch []cache.Debut) error {
		var searches []string
		for _, debut := range batch {
			searches = append(searches, s.mergeSearch(debut, "<="))
			// One hit could be an earlier merge while the index lacks this one, and two could be of one stack.
			if s.remote.Client.Now().Sub(time.Unix(debut.At, 0)) < indexDelay || mergesAt[debut] > 1 {
				searches = append(searches, s.mergeSearch(debut, "<"))
			}
		}
		counts, err := s.remote.Count(ctx, searches)
		if err != nil {
			return err
		}
		for _, debut := range batch {
			upTo := counts[slices.Index(searches, s.mergeSearch(debut, "<="))]
			earlier := upTo - 1
			if at := slices.Index(searches, s.mergeSearch(debut, "<")); at >= 0 {
				earlier = counts[at]
			}
			if upTo > 0 {
				s.cache.AddDebut(debut, earlier == 0)
			}
		}
		return nil
	})
}

func (s *Session) mergeSearch(debut cache.Debut, comparison string) string {
	at := time.Unix(debut.At, 0).UTC().Format(time.RFC3339)
	return fmt.Sprintf("repo:%s is:pr is:merged author:%s merged:%s%s", s.remote, debut.Login, comparison, at)
}
