package fetch

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// Renaming or deleting a label moves no pull request's update time, so the cached ones are read again by their IDs.

type label struct{ ID, Name string }

func addLabels(pull *cache.Pull, labels []label) {
	for _, l := range labels {
		pull.Labels = append(pull.Labels, l.Name)
		pull.LabelIDs = append(pull.LabelIDs, l.ID)
	}
}

// likelyLabelIDs serves the first query, which comes before the cache can be opened.
func (s *Session) likelyLabelIDs() []string {
	if s.opts.CacheDir == "" || s.cacheOpen {
		return s.cache.LabelIDs()
	}
	return cache.PeekLabelIDs(s.opts.CacheDir, s.remote.Client.REST.BaseURL.Host, s.remote.String())
}

// selectLabelNames reads names by ID. The name is empty for a label that GitHub does not give.
func selectLabelNames(q *graphql.Query, ids []string) (read func() map[string]string) {
	nodes := graphql.SelectNodes[struct {
		Label label `graphql:"... on Label"`
	}](q, ids)
	return func() map[string]string {
		names := map[string]string{}
		for _, id := range ids {
			names[id] = ""
		}
		for _, node := range nodes() {
			if node != nil {
				names[node.Label.ID] = node.Label.Name
			}
		}
		return names
	}
}

// renameLabels needs a request of its own only if the first query could not foresee the labels,
// as when the repository has been renamed.
func (s *Session) renameLabels(ctx context.Context) error {
	ids, names := s.cache.LabelIDs(), s.recent.labelNames
	isUnasked := func(id string) bool {
		_, asked := names[id]
		return !asked
	}
	if slices.ContainsFunc(ids, isUnasked) {
		var q graphql.Query
		graphql.Select[string](&q, "nameWithOwner") // a query must select something of the repository
		read := selectLabelNames(&q, ids)
		if err := s.remote.Client.Do(ctx, func(ctx context.Context) error { return s.remote.Send(ctx, &q) }); err != nil {
			return err
		}
		names = read()
	}
	s.cache.RenameLabels(names)
	return nil
}
