package fetch

import (
	"context"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A query for 100 whole pull requests is reported to time out.
const pullsPerQuery = 50

// A ref.
type named struct{ Name string }

func names(items []named) []string {
	var all []string
	for _, item := range items {
		all = append(all, item.Name)
	}
	return all
}

type pullNode struct {
	Number                   int
	Title, Body, URL         string
	BaseRefName, HeadRefName string
	HeadRefOID               string `graphql:"headRefOid"`
	IsCrossRepository        bool
	MergedAt, ClosedAt       *time.Time
	UpdatedAt                time.Time
	Author                   *struct {
		Typename   string `graphql:"__typename"`
		Login, URL string
	}
	MergeCommit *struct {
		OID    string
		Linked *struct{ TotalCount int } `graphql:"associatedPullRequests(first:1)"`
	}
	Labels *graphql.Page[label] `graphql:"labels(first:100)"`
}

// pull is what has been loaded for a number.
func (s *Session) pull(number pullref.Number) cache.Pull {
	pull, _, _ := s.cache.Pull(number)
	return pull
}

// loadPulls puts the numbers in the cache. Hints need no fresh response for what is known not to be merged.
func (s *Session) loadPulls(ctx context.Context, numbers []pullref.Number, areHints bool) error {
	numbers = slices.DeleteFunc(sortedSet(numbers), func(number pullref.Number) bool {
		_, known, current := s.cache.Pull(number)
		return current || (known && areHints)
	})
	return batchQuery[pullref.Number, cache.Pull]{
		stage: "reading pull requests", size: pullsPerQuery, choose: s.selectWholePull, complete: s.addMoreLabels,
		store: func(_ pullref.Number, pull cache.Pull) { s.cache.AddPull(pull) },
	}.run(ctx, s, numbers)
}

func (s *Session) selectWholePull(q *graphql.Query, number pullref.Number) func() (cache.Pull, string, error) {
	field := selectPull[pullNode](q, number)
	askedAt := s.remote.Client.Now()
	return func() (pull cache.Pull, moreLabels string, err error) {
		switch node := field.Get(); {
		case field.NotFound():
			pull.Number = int(number)
		case node == nil || node.Number != int(number) || node.URL == "":
			return pull, "", github.Incomplete("nothing for pull request %s", number)
		default:
			pull, moreLabels, err = node.read()
		}
		// Update times count whole seconds, so a second edit in this one could never be seen.
		if pull.UpdatedAt.Before(askedAt.Add(-time.Second)) || pull.UpdatedAt.After(s.remote.Client.Now().Add(2*time.Second)) {
			pull.FetchedAt = askedAt
		}
		return pull, moreLabels, err
	}
}

func (n *pullNode) read() (p cache.Pull, moreLabels string, err error) {
	labels, moreLabels, err := n.Labels.Read("labels for " + pullref.Number(n.Number).String())
	p = cache.Pull{
		PullRequest: snapshot.PullRequest{
			Number: n.Number, Title: n.Title, Body: n.Body, URL: n.URL,
			BaseBranch: n.BaseRefName, HeadBranch: n.HeadRefName, HeadInRepository: !n.IsCrossRepository,
		},
		Exists: true, HeadCommit: n.HeadRefOID, UpdatedAt: n.UpdatedAt,
	}
	addLabels(&p, labels)
	if n.Author != nil {
		p.Author = snapshot.Author{Login: n.Author.Login, URL: n.Author.URL, IsApp: n.Author.Typename == "Bot"}
	}
	if n.MergedAt != nil {
		p.MergedAt = n.MergedAt.UTC()
	} else if n.ClosedAt != nil {
		p.ClosedAt = n.ClosedAt.UTC()
	}
	if n.MergedAt != nil && n.MergeCommit != nil {
		p.MergeCommit = n.MergeCommit.OID
		if n.MergeCommit.Linked != nil {
			p.LinkedCount = n.MergeCommit.Linked.TotalCount
		}
	}
	return p, moreLabels, err
}

func (s *Session) addMoreLabels(ctx context.Context, pull *cache.Pull, cursor string) error {
	type labelled struct {
		Labels *graphql.Page[label] `graphql:"labels(first:$first,after:$after)"`
	}
	labels, err := restOfPull(ctx, s, pullref.Number(pull.Number), "labels", cursor,
		func(p *labelled) *graphql.Page[label] { return p.Labels })
	addLabels(pull, labels)
	return err
}
