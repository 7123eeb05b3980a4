package fetch

import (
	"context"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

type linkNode struct {
	Number      int
	Merged      bool
	MergeCommit *graphql.Object
	Repository  struct{ NameWithOwner string }
}

type commitLinks struct {
	sha          string
	nodes        []linkNode
	noSuchCommit bool
}

// loadLinks puts in the cache which pull requests GitHub associates with each commit.
// Names from people's text may be abbreviated, or be no commit's.
func (s *Session) loadLinks(ctx context.Context, shas, names []string) error {
	isName := map[string]bool{}
	for _, name := range names {
		isName[name] = true
	}
	shas = slices.DeleteFunc(slices.Concat(shas, names), func(sha string) bool {
		_, known := s.cache.Link(sha)
		return known
	})
	return batchQuery[string, commitLinks]{
		stage: "looking up commits", size: graphql.PageSize, complete: s.addMoreLinks, store: s.storeLinks,
		choose: func(q *graphql.Query, sha string) func() (commitLinks, string, error) {
			page, found := selectLinks(q, sha, "first:20")
			return func() (commitLinks, string, error) {
				if isName[sha] && found() == "" {
					return commitLinks{sha: sha, noSuchCommit: true}, "", nil
				}
				nodes, cursor, err := page.Get().Read(pullsOf(sha))
				return commitLinks{sha: sha, nodes: nodes}, cursor, err
			}
		},
	}.run(ctx, s, shas)
}

func selectLinks(q *graphql.Query, sha, paging string) (page graphql.Field[graphql.Page[linkNode]], found func() string) {
	commit := graphql.Commit(sha)
	if !graphql.IsSHA(sha) {
		commit = "object(expression:" + q.Variable(sha+"^{commit}") + ")"
	}
	return graphql.SelectOfCommit[graphql.Page[linkNode]](q, commit, "associatedPullRequests("+paging+")")
}

func pullsOf(sha string) string { return "pull requests for commit " + history.Short(sha) }

func (s *Session) addMoreLinks(ctx context.Context, links *commitLinks, cursor string) error {
	pages := graphql.Pager[linkNode]{
		Repository: s.remote, What: pullsOf(links.sha), Cursor: cursor,
		Select: func(q *graphql.Query) graphql.Field[graphql.Page[linkNode]] {
			page, _ := selectLinks(q, links.sha, "first:$first,after:$after")
			return page
		},
	}
	more, err := pages.Rest(ctx)
	links.nodes = append(links.nodes, more...)
	return err
}

// storeLinks leaves out open pull requests, and those of other repositories in the fork network.
func (s *Session) storeLinks(sha string, links commitLinks) {
	if links.noSuchCommit {
		s.cache.AddNoSuchCommit(sha, s.remote.Client.Now())
		return
	}
	var pulls []cache.LinkedPull
	for _, node := range links.nodes {
		if node.Merged && strings.EqualFold(node.Repository.NameWithOwner, s.repository.Name) {
			pull := cache.LinkedPull{Number: pullref.Number(node.Number)}
			if node.MergeCommit != nil {
				pull.MergeCommit = node.MergeCommit.OID
			}
			pulls = append(pulls, pull)
		}
	}
	s.cache.AddLink(sha, pulls, s.remote.Client.Now())
}
