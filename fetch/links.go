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
	// message is asked for only of a name.
	message *string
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
		_, hasMessage := s.cache.Message(sha)
		return known && (!isName[sha] || hasMessage)
	})
	return batchQuery[string, commitLinks]{
		stage: "looking up commits", size: graphql.PageSize, complete: s.addMoreLinks, store: s.storeLinks,
		choose: func(q *graphql.Query, sha string) func() (commitLinks, string, error) {
			page, found := selectLinks(q, sha, "first:20")
			message := func() *string { return nil }
			if isName[sha] {
				field, _ := graphql.SelectOfCommit[string](q, selectNamed(q, sha), "message")
				message = field.Get
			}
			return func() (commitLinks, string, error) {
				if isName[sha] && found() == "" {
					return commitLinks{sha: sha, noSuchCommit: true}, "", nil
				}
				nodes, cursor, err := page.Get().Read(pullsOf(sha))
				return commitLinks{sha: sha, nodes: nodes, message: message()}, cursor, err
			}
		},
	}.run(ctx, s, shas)
}

func selectLinks(q *graphql.Query, sha, paging string) (page graphql.Field[graphql.Page[linkNode]], found func() string) {
	return graphql.SelectOfCommit[graphql.Page[linkNode]](q, selectNamed(q, sha), "associatedPullRequests("+paging+")")
}

func selectNamed(q *graphql.Query, name string) string {
	if graphql.IsSHA(name) {
		return q.Commit(name)
	}
	return "object(expression:" + q.Variable(name+"^{commit}") + ")"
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
	if links.message != nil {
		s.cache.AddMessage(sha, *links.message)
	}
}

// messageOf is that of a commit that was looked up by a name.
func (s *Session) messageOf(name string) string {
	message, _ := s.cache.Message(name)
	return message
}
