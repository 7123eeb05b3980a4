package fetch

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/input/description"
)

// A query for 100 whole pull requests is reported to time out.
const pullsPerQuery = 50

type label struct{ Name string }

type pullNode struct {
	Number                   int
	Title, Body, URL         string
	BaseRefName, HeadRefName string
	HeadRefOID               string `graphql:"headRefOid"`
	IsCrossRepository        bool
	MergedAt                 *time.Time
	UpdatedAt                time.Time
	Author                   *struct {
		Typename   string `graphql:"__typename"`
		Login, URL string
	}
	MergeCommit *struct {
		OID     string
		Sharers *struct{ TotalCount int } `graphql:"associatedPullRequests(first:1)"`
	}
	Labels *page[label] `graphql:"labels(first:100)"`
}

// loadPulls puts the numbers in the cache. Hints need no fresh answer for what is known not to be merged.
func (f *fetcher) loadPulls(ctx context.Context, numbers []int, areHints bool) error {
	numbers = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(numbers))), func(number int) bool {
		_, known, current := f.cache.Pull(number)
		return current || (known && areHints)
	})
	var overflow overflow[cache.Pull]
	err := each(ctx, f, "reading pull requests", numbers, pullsPerQuery, func(ctx context.Context, batch []int) error {
		return f.askPulls(ctx, batch, &overflow)
	})
	if err != nil {
		return err
	}
	for _, more := range overflow.items {
		labels, err := f.moreLabels(ctx, more.item.Number, more.cursor)
		if err != nil {
			return err
		}
		more.item.Labels = append(more.item.Labels, labelNames(labels)...)
		f.cache.AddPull(more.item)
	}
	return nil
}

func (f *fetcher) askPulls(ctx context.Context, numbers []int, overflow *overflow[cache.Pull]) error {
	var q query
	slots := make([]*slot[pullNode], len(numbers))
	for i, number := range numbers {
		slots[i] = add[pullNode](&q, "pullRequest(number:%d)", number)
	}
	asked := f.client.Now()
	if err := f.send(ctx, &q); err != nil {
		return err
	}
	pulls, cursors := make([]cache.Pull, len(numbers)), make([]string, len(numbers))
	for i, s := range slots {
		var err error
		switch {
		case s.notFound():
			pulls[i].Number = numbers[i]
		case s.value == nil || s.value.Number != numbers[i] || s.value.URL == "":
			return github.Incomplete("nothing for pull request #%d", numbers[i])
		default:
			if pulls[i], cursors[i], err = s.value.pull(); err != nil {
				return err
			}
		}
		// Update times count whole seconds, so a second edit in this one could never be seen.
		if updated := pulls[i].UpdatedAt; updated.Before(asked.Add(-time.Second)) || updated.After(f.client.Now().Add(2*time.Second)) {
			pulls[i].FetchedAt = asked
		}
	}
	for i, pull := range pulls {
		if !overflow.add(pull, cursors[i]) {
			f.cache.AddPull(pull)
		}
	}
	return nil
}

func (n *pullNode) pull() (p cache.Pull, moreLabels string, err error) {
	labels, moreLabels, err := n.Labels.read(fmt.Sprintf("labels for #%d", n.Number))
	p = cache.Pull{
		PullRequest: snapshot.PullRequest{
			Number: n.Number, Title: n.Title, Body: n.Body, URL: n.URL, Labels: labelNames(labels),
			BaseBranch: n.BaseRefName, HeadBranch: n.HeadRefName,
		},
		Exists: true, HeadCommit: n.HeadRefOID, FromFork: n.IsCrossRepository, UpdatedAt: n.UpdatedAt,
	}
	if n.Author != nil {
		p.Author = snapshot.Author{Login: n.Author.Login, URL: n.Author.URL, IsApp: n.Author.Typename == "Bot"}
	}
	if n.MergedAt != nil {
		p.MergedAt = n.MergedAt.UTC()
	}
	if n.MergedAt != nil && n.MergeCommit != nil {
		if p.MergeCommit = n.MergeCommit.OID; n.MergeCommit.Sharers != nil {
			p.Sharers = n.MergeCommit.Sharers.TotalCount
		}
	}
	return p, moreLabels, err
}

func labelNames(labels []label) []string {
	var names []string
	for _, l := range labels {
		names = append(names, l.Name)
	}
	return names
}

func (f *fetcher) moreLabels(ctx context.Context, number int, cursor string) ([]label, error) {
	type labelled struct {
		Labels *page[label] `graphql:"labels(first:$first,after:$after)"`
	}
	return restOfPull(ctx, f, "labels", number, cursor, func(p *labelled) *page[label] { return p.Labels })
}

// restOfPull reads one of a pull request's connections from the cursor on.
func restOfPull[Pull, Item any](ctx context.Context, f *fetcher, what string, number int, cursor string, connection func(*Pull) *page[Item]) ([]Item, error) {
	pages := pager[Item]{f: f, what: fmt.Sprintf("%s of #%d", what, number), cursor: cursor, choose: func(q *query) func() *page[Item] {
		s := add[Pull](q, "pullRequest(number:%d)", number)
		return func() *page[Item] {
			if s.value == nil {
				return nil
			}
			return connection(s.value)
		}
	}}
	return pages.rest(ctx)
}

// withReferences returns the pull requests with the originals of those that are backports, through any chain,
// and the ones that they revert.
func (f *fetcher) withReferences(ctx context.Context, pending []int) ([]snapshot.PullRequest, error) {
	// Bounds what descriptions that name thousands of numbers can cost.
	const mostPerPull, longestChain = 100, 20
	seen, found := map[int]bool{}, map[int]snapshot.PullRequest{}
	for depth := 0; len(pending) > 0 && depth <= longestChain; depth++ {
		if err := f.loadPulls(ctx, pending, false); err != nil {
			return nil, err
		}
		var next []int
		for _, number := range pending {
			pull, _, _ := f.cache.Pull(number)
			if seen[number] || !pull.Exists {
				continue
			}
			seen[number], pull.Files, pull.MoreFiles = true, nil, false
			found[number] = pull.PullRequest
			refs := description.Scan(pull.Body).References(&pull.PullRequest, f.snap.Repository)
			named := slices.Concat(refs.Originals, refs.Reverts)
			next = append(next, named[:min(len(named), mostPerPull)]...)
		}
		pending = next
	}
	pulls := make([]snapshot.PullRequest, 0, len(found))
	for _, number := range slices.Sorted(maps.Keys(found)) {
		pulls = append(pulls, found[number])
	}
	return pulls, nil
}
