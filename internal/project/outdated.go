package project

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// outdated returns those of the checkout's changed files that only repeat what the default branch has had since base,
// as a map does that was backported and then corrected.
func (m *merger) outdated(ctx context.Context, changed, atTip Tree, base string) ([]string, error) {
	versions, err := m.versionsSince(ctx, base, changed, atTip)
	if err != nil {
		return nil, err
	}
	var paths []string
	for at, content := range changed {
		isCopy := func(id string) bool {
			if content == nil {
				return id == ""
			}
			return isBlob(id, content) || isBlob(id, withLF(content))
		}
		// A snapshot has the files as they were merged, and no history to tell a later edit by.
		isInSnapshot := m.isSnapshot && m.IsUnreadable && atTip[at] != nil
		if isInSnapshot || slices.ContainsFunc(versions[at], isCopy) {
			paths = append(paths, at)
		}
	}
	return paths, nil
}

// versionsSince gives, by path, the ids that the default branch has given each file since base, which may be empty.
// GitHub's word is good for as long as neither that file of the checkout nor those of the default branch change.
func (m *merger) versionsSince(ctx context.Context, base string, changed, atTip Tree) (ids map[string][]string, err error) {
	tipFiles := fingerprint(atTip)
	keyOf := func(at string) string { return base + " " + tipFiles + " " + fingerprint(Tree{at: changed[at]}) }
	ids = map[string][]string{}
	var unknown []string
	for at := range changed {
		cached, isCached := m.store.cached.Versions[keyOf(at)]
		m.store.cached.UsedAt[keyOf(at)] = time.Now()
		switch {
		case m.hasHistory:
			if ids[at], err = m.Checkout.Versions(ctx, base, m.tipCommit, at); err != nil {
				return nil, err
			}
		case isCached, m.isSnapshot:
			ids[at] = cached
		default:
			unknown = append(unknown, at)
		}
	}
	if len(unknown) == 0 {
		return ids, nil
	}
	if m.store.remote == nil {
		return nil, errNotAtHand
	}
	learnt, err := m.store.askVersions(ctx, base, m.tipCommit, unknown)
	for at, found := range learnt {
		ids[at] = found
		m.store.cached.Versions[keyOf(at)] = found
		m.store.isChanged = true
	}
	return ids, err
}

// A fileHistory has the latest commits that changed a file. File is nil where one deleted it.
type fileHistory struct {
	Commit struct {
		History struct{ Nodes []fileChange } `graphql:"history(first:100,path:$path)"`
	} `graphql:"... on Commit"`
}

type fileChange struct {
	OID  string
	File *struct{ Object graphql.Object } `graphql:"file(path:$path)"`
}

func (s *store) askVersions(ctx context.Context, base, tip string, paths []string) (map[string][]string, error) {
	var mu sync.Mutex
	ids := map[string][]string{}
	err := github.Each(ctx, s.remote.Client, paths, 1, func(ctx context.Context, batch []string) error {
		var q graphql.Query
		q.Bind("path", batch[0])
		atTip := graphql.Select[fileHistory](&q, "%s", q.Commit(tip))
		atBase := graphql.Select[fileHistory](&q, "%s", q.Commit(base))
		if err := s.remote.Send(ctx, &q); err != nil {
			return err
		}
		if atTip.Get() == nil {
			return github.Incomplete("no history for %s", batch[0])
		}
		found := []string{}
		for _, change := range atTip.Get().Commit.History.Nodes {
			isSame := func(other fileChange) bool { return other.OID == change.OID }
			switch before := atBase.Get(); {
			case before != nil && slices.ContainsFunc(before.Commit.History.Nodes, isSame):
			case change.File == nil:
				found = append(found, "")
			default:
				found = append(found, change.File.Object.OID)
			}
		}
		mu.Lock()
		defer mu.Unlock()
		ids[batch[0]] = found
		return nil
	})
	return ids, err
}
